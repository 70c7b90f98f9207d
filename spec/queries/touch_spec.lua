-- Shapes typed in whole numbers that meet at one point exactly, from either side of a slanted plane.
local obb = require "obb"
local expect = require "spec.support.expect"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local add, dot, join, spread, times = vector.add, vector.dot, vector.join, vector.spread, vector.times

local ROUNDS, SEED = Random.search(3)

-- Whole vectors of whole length.
local NORMALS = {
  [2] = {{1, 0}, {3, 4}, {5, 12}, {8, 15}, {20, 21}},
  [3] = {{1, 0, 0}, {3, 4, 0}, {5, 12, 0}, {1, 2, 2}, {2, 3, 6}, {4, 4, 7}, {2, 6, 9}},
}

local function whole(random, dimensions, reach)
  return vector.build(dimensions, function() return random:integer(-reach, reach) end)
end

local function draw_normal(random, dimensions)
  local parts = random:shuffle(join(random:pick(NORMALS[dimensions])))
  return vector.build(dimensions, function(i) return parts[i] * random:pick {-1, 1} end)
end

-- A whole vector in the plane, or with `lift` 1, one that leaves it. Never zero.
local function draw_step(random, normal, lift)
  local step = whole(random, #normal, 9)
  if lift == 0 then step = normal[3] and vector.cross(normal, step) or times({-normal[2], normal[1]}, step[1]) end
  local is_fit = dot(step, step) > 0 and (lift == 0 or dot(step, normal) > 0)
  return is_fit and step or draw_step(random, normal, lift)
end

-- Each gives the constructor's name and arguments for a shape that holds `point` and lies where `normal` points.
local drawers = {}

function drawers.OBB(random, point, normal)
  local size = vector.build(#point, function() return random:integer(0, 9) end)
  local center = vector.build(#point, function(i)
    if normal[i] == 0 then return point[i] + size[i] * random:integer(-2, 2) / 4 end
    return point[i] + size[i] * (normal[i] > 0 and 0.5 or -0.5)
  end)
  return "OBB", join(center, size)
end

function drawers.Polygon(random, point, normal)
  local along, apex = draw_step(random, normal, 0), add(point, draw_step(random, normal, 1))
  local second = random:chance(0.5) and add(point, along, -random:integer(0, 2)) or point
  local third = random:chance(0.5) and point == second and add(apex, along) or add(point, along)
  return "Polygon", {join(second, third, apex)}
end

-- It meets the plane at a corner, along an edge or with a face, and may have no other corners.
function drawers.Hull(random, point, normal)
  local corners, sum = {}, {0, 0, 0}
  for i = 1, random:integer(0, 3) do
    local step = draw_step(random, normal, 0)
    corners[i], sum = add(point, step), add(sum, step)
  end
  corners[#corners + 1] = add(point, sum, -random:integer(0, 1))
  for _ = 1, random:integer(0, 4) do corners[#corners + 1] = add(point, draw_step(random, normal, 1)) end
  return "Hull", {random:shuffle(corners)}
end

function drawers.Circle(random, point, normal)
  local steps = random:integer(0, 3)
  return #point == 2 and "Circle" or "Sphere", join(add(point, normal, steps), steps * vector.length(normal))
end
drawers.Sphere = drawers.Circle

function drawers.Capsule(random, point, normal)
  local steps, lift = random:integer(0, 2), random:integer(0, 1)
  local center, along = add(point, normal, steps), draw_step(random, normal, lift)
  local ends = random:shuffle {add(center, along, (lift - 1) * random:integer(0, 3)), add(center, along)}
  return "Capsule", join(ends[1], ends[2], steps * vector.length(normal))
end

local function build(name, arguments)
  local shape = type(arguments[1]) == "table" and obb[name](arguments[1]) or obb[name](spread(arguments))
  return shape, ("obb.%s(%s)"):format(name, expect.show(arguments):sub(2, -2))
end

local function each_draw(seed, dimensions, visit)
  local random = Random.new(SEED .. seed .. dimensions)
  for _ = 1, 40 * ROUNDS do
    visit(random, whole(random, dimensions, random:pick {5, 1000}), draw_normal(random, dimensions))
  end
end

describe("a typed touch", function()
  shapes.each_pair(function(first, second, dimensions)
    it(("of a %dD %s and %s collides, and the least gap does not"):format(dimensions, first, second), function()
      each_draw(first .. second, dimensions, function(random, point, normal)
        local a, source_a = build(drawers[first](random, point, normal))
        local b, source_b = build(drawers[second](random, point, times(normal, -1)))
        local what = source_a .. ", " .. source_b
        assert(a:collides(b), what)
        expect.near({0, 0}, {a:penetration(b) or false, (a:distance(b))}, 1e-12, what)
        assert(#a:contacts(b) > 0, what)
        assert(not a:sweep(b, spread(draw_step(random, normal, 0))), what)
        assert(not a:translate(spread(times(normal, 2 ^ -36))):collides(b), what)
      end)
    end)
  end)

  shapes.each_type(function(name, dimensions)
    it(("of a %dD %s holds for a point and for a ray"):format(dimensions, name), function()
      each_draw(name, dimensions, function(random, point, normal)
        local shape, source = build(drawers[name](random, point, normal))
        local along, out = draw_step(random, normal, 0), draw_step(random, times(normal, -1), 1)
        local what = ("%s, with point, along, out = %s"):format(source, expect.show {point, along, out})
        assert(shape:contains(spread(point)), "contains: " .. what)
        assert(shape:collides(obb.Ray(spread(add(point, along, -3), along))), "grazes: " .. what)
        assert(shape:collides(obb.RayTo(spread(add(point, along, -3), point))), "grazes and ends: " .. what)
        local arriving = shape:raycast(obb.RayTo(spread(add(point, out), point)))
        expect.near(vector.length(out), arriving, 1e-9, "ends: " .. what)
        local leaving = {shape:raycast(obb.Ray(spread(point, out)))}
        expect.near(0, leaving[1], 1e-12, "starts: " .. what)
        expect.near(1, vector.length(vector.slice(leaving, 2 + dimensions, dimensions)), 1e-12, "starts: " .. what)
        local lifted = add(point, normal, -2 ^ -36)
        assert(not shape:contains(spread(lifted)), "lifted point: " .. what)
        assert(not shape:collides(obb.Ray(spread(add(lifted, along, -3), along))), "lifted ray: " .. what)
      end)
    end)
  end)
end)

describe("a side typed in decimals", function()
  local function each_pair_of_sides(visit)
    local random = Random.new(SEED .. "decimals")
    for _ = 1, 300 * ROUNDS do
      local function decimal() return random:integer(1, random:pick {9, 999, 99999}) / 10 end
      visit(random:pick {-1, 0, 1} * decimal(), decimal(), decimal())
    end
  end

  it("is where a Rect, a polygon, a segment, a point and a ray meet", function()
    each_pair_of_sides(function(x, width, other)
      local rect, what = obb.Rect(x, 0, width, 1), expect.show {x, width, other}
      assert(rect:contains(x, 0.5), what)
      assert(rect:collides(obb.Polygon {x, 0, x, 1, x - other, 0.5}), what)
      assert(rect:collides(obb.Capsule(x - other, 0.3, x, 0.5, 0)), what)
      assert(rect:collides(obb.Ray(x, -other, 0, 1)), what)
      expect.near({0, x, 0.5, -1, 0}, {rect:raycast(obb.Ray(x, 0.5, -1, 0))}, 0, what)
      assert(rect:collides(obb.RayTo(x - other, 0.5, x, 0.5)), what)
    end)
  end)

  it("has a corner that a ray hits from any side, and that stays in a Rect as it turns", function()
    each_pair_of_sides(function(x, y, other)
      local rect, what = obb.Rect(x, y, other, 0.7), expect.show {x, y, other}
      assert(rect:collides(obb.RayTo(other, -0.3, x, y)) and rect:collides(obb.RayTo(-y, other, x, y)), what)
      assert(rect:setAngle(other):contains(x, y), what)
    end)
  end)

  it("is where a Rect ends and the next begins", function()
    each_pair_of_sides(function(x, width, other)
      assert(obb.Rect(x, 0, width, 1):collides(obb.Rect(x + width, 0, other, 1)), expect.show {x, width, other})
    end)
  end)

  it("is shared by polygons and by segments that list the same corner", function()
    each_pair_of_sides(function(x, y, other)
      local what = expect.show {x, y, other}
      local left, right = obb.Polygon {x, y, x - other, y, x - 1, y + 1}, obb.Polygon {x, y, x + 1, y - other, x + 3, y}
      local first, second = obb.Capsule(x - other, y - 0.3, x, y, 0), obb.Capsule(x, y, x + 0.7, y + other, 0)
      assert(left:collides(right) and first:collides(second) and first:collides(right) and second:collides(left), what)
      assert(left:contains(x, y) and first:contains(x, y) and second:contains(x, y), what)
      assert(obb.Capsule(other, 0.1, y, x, y, 0.3, 0):collides(obb.Capsule(x, y, 0.3, 0.7, other, x, 0)), what)
    end)
  end)
end)
