-- What the laws of properties_spec.lua do not reach: their hulls are small, and their rays seldom meet an edge.
local obb = require "obb"
local expect = require "spec.support.expect"
local hulls = require "spec.support.hulls"
local laws = require "spec.support.laws"
local Random = require "spec.support.random"
local scenes = require "spec.support.scenes"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"
local views = require "spec.support.views"

local add, cross, dot, subtract = vector.add, vector.cross, vector.dot, vector.subtract
local spread, times = vector.spread, vector.times

local ROUNDS, SEED = Random.search(3)

describe("a Hull of a box's corners", function()
  local function as_hull(plan)
    local points = vector.split(obb.OBB(spread(0, 0, 0, plan.size)):getPoints(), 3)
    return {
      type = "Hull", dimensions = 3, points = points,
      position = plan.position, rotation = plan.rotation, scale = plan.scale, offset = plan.offset,
    }
  end

  -- Calls `compare(boxes, twins, scene)` with two pairs of shapes. A second box has a hull for its twin half the time.
  local function each_scene(family, other_type, compare)
    local random = Random.new(SEED .. family .. other_type)
    for _ = 1, 30 * ROUNDS do
      local scene = scenes.families[family](random, {"OBB", other_type}, 3)
      local box, other = scene.plans[1], scene.plans[2]
      if family == "grid" then box.rotation, other.rotation = {0, 0, 0, 1}, {0, 0, 0, 1} end
      local twin = other.size and random:chance(0.5) and as_hull(other) or other
      local ok, message = pcall(compare, {shapes.build(box), shapes.build(other)},
        {shapes.build(as_hull(box)), shapes.build(twin)}, scene)
      if not ok then
        error(("%s\na = %s\nb = %s\nstep, ray = %s"):format(tostring(message), shapes.source(box), shapes.source(twin),
          expect.show {scene.step, scene.ray.from, scene.ray.to}), 0)
      end
    end
  end

  -- The answers that do not depend on how a tie is broken.
  local function measures(pair, scene)
    local a, b, ray = pair[1], pair[2], obb.RayTo(spread(scene.ray.from, scene.ray.to))
    return {
      a:collides(b), a:penetration(b) or false, (a:distance(b)), a:sweep(b, spread(scene.step)) or false,
      #a:contacts(b) > 0, a:raycast(ray) or false, a:contains(spread(scene.ray.from)),
      {a:closestPoint(spread(scene.ray.from))}, {a:getBounds()}, {a:project(1, -2, 2)},
    }
  end

  local function details(pair, scene)
    local a, b = pair[1], pair[2]
    local is_apart = not a:collides(b) -- otherwise a shared point may be any
    return {
      {a:penetration(b)}, {b:penetration(a)}, is_apart and {a:distance(b)},
      is_apart and {a:sweep(b, spread(scene.step))}, is_apart and {b:sweep(a, spread(times(scene.step, -1)))},
      {a:raycast(obb.RayTo(spread(scene.ray.from, scene.ray.to)))},
    }
  end

  for _, other in ipairs(shapes.TYPES[3]) do
    it("gives the box's depths, points and normals against a " .. other, function()
      each_scene("stretched", other, function(boxes, twins, scene)
        expect.near(measures(boxes, scene), measures(twins, scene))
        expect.near(details(boxes, scene), details(twins, scene))
        expect.points(vector.split(boxes[1]:contacts(boxes[2]), 3), vector.split(twins[1]:contacts(twins[2]), 3))
        expect.points(vector.split(boxes[1]:getPoints(), 3), hulls.corners(twins[1]))
      end)
    end)

    it("touches, grazes and misses as the box does, in whole numbers, against a " .. other, function()
      each_scene("grid", other, function(boxes, twins, scene)
        expect.near(measures(boxes, scene), measures(twins, scene), other == "OBB" and 1e-12 or 1e-9)
      end)
    end)
  end
end)

describe("a ray against a hull", function()
  local WEDGE = {{0, 0, -2}, {4, 0, -2}, {0, 3, -2}, {0, 0, 2}, {4, 0, 2}, {0, 3, 2}}
  local TRIANGLE = {{0, 0, 0}, {4, 0, 0}, {0, 3, 0}}
  local HAIR = 2 ^ -36

  -- Gives a function that casts a ray at the hull of the points, and expects a distance, a point and a normal or else
  -- a miss.
  local function caster(view, points)
    local hull = obb.Hull(vector.map(points, function(point) return view:map(point) end))
    return function(origin, direction, ...)
      local ray, expected = view:ray(origin, direction), view:results(...)
      expect.near(expected, {hull:raycast(ray)}, 1e-12)
      assert(hull:collides(ray) == (#expected > 0), "collides disagrees")
    end
  end

  it("meets a slanted face", views.solid(function(view)
    caster(view, WEDGE)({9, 1.5, 1}, {-1, 0, 0}, 7, {2, 1.5, 1}, {0.6, 0.8, 0})
  end))

  it("takes the face that it most opposes at an edge or a corner", views.solid(function(view)
    local cast = caster(view, WEDGE)
    cast({-3, -4, 1}, {3, 4, 0}, 5, {0, 0, 1}, {0, -1, 0})
    cast({-2, -3, 8}, {2, 3, -6}, 7, {0, 0, 2}, {0, 0, 1})
    cast({9, 0, 2}, {-1, 0, 0}, 5, {4, 0, 2}, {0.6, 0.8, 0})
  end))

  it("hits an edge that it only grazes, and misses it by a hair", views.solid(function(view)
    local cast = caster(view, WEDGE)
    cast({4, 5, 1}, {0, -1, 0}, 5, {4, 0, 1}, {0.6, 0.8, 0})
    cast({4 + HAIR, 5, 1}, {0, -1, 0})
    cast({0, 0, 9}, {0, 0, -1}, 7, {0, 0, 2}, {0, 0, 1})
    cast({0, -HAIR, 9}, {0, 0, -1})
  end))

  it("gives 0 and the normal from the surface, and no normal from inside", views.solid(function(view)
    local cast = caster(view, WEDGE)
    for _, direction in ipairs {{1, 0, 0}, {-1, 0, 0}, {4, -3, 0}, {0, 0, 1}} do
      cast({2, 1.5, 1}, direction, 0, {2, 1.5, 1}, {0.6, 0.8, 0})
      cast({2 - HAIR, 1.5, 1}, direction, 0, {2 - HAIR, 1.5, 1}, {0, 0, 0})
    end
    cast({2 + HAIR, 1.5, 1}, {1, 0, 0})
  end))

  it("meets a flat one from either side, and edge on", views.solid(function(view)
    local cast = caster(view, TRIANGLE)
    cast({1, 1, 5}, {0, 0, -1}, 5, {1, 1, 0}, {0, 0, 1})
    cast({4, 0, -5}, {0, 0, 1}, 5, {4, 0, 0}, {0, 0, -1})
    cast({2 + HAIR, 1.5, 5}, {0, 0, -1})
    cast({9, 1.5, 0}, {-1, 0, 0}, 7, {2, 1.5, 0}, {0.6, 0.8, 0})
    cast({9, 1.5, HAIR}, {-1, 0, 0})
    cast({1, 1, 0}, {0, 3, 4}, 0, {1, 1, 0}, {0, 0, -1})
  end))

  it("meets a segment and a point", views.solid(function(view)
    for _, points in ipairs {{{0, 0, 0}}, {{0, 0, 0}, {0, 4, 0}}} do
      local cast = caster(view, points)
      cast({5, 0, 0}, {-1, 0, 0}, 5, {0, 0, 0}, {1, 0, 0})
      cast({0, -5, 0}, {0, 1, 0}, 5, {0, 0, 0}, {0, -1, 0})
      cast({5, 0, HAIR}, {-1, 0, 0})
    end
  end))

  it("misses beyond the tip of a needle, where the planes are within rounding", views.solid(function(view)
    caster(view, {{0, 0, 0}, {-1, 1 + 1e-12, 0}, {-1, 1, 1e-12}, {-1, 1, 0}})({1e-4, -1e-4, 5}, {0, 0, -1})
  end))

  it("hits each corner and edge that it is aimed at, from near or far", function()
    local random = Random.new(SEED .. "aimed")
    for _ = 1, 40 * ROUNDS do
      local hull, plan = shapes.random(random, 3, {type = "Hull", stretched = true})
      local corners = hulls.corners(hull)
      for _, corner in ipairs(corners) do
        local goal = add(corner, subtract(random:pick(corners), corner), random:pick {0, random:unit()})
        local from = add(goal, random:direction(3), random:pick {1, 10, 1e6})
        local what = ("%s, from %s"):format(shapes.source(plan), expect.show {from, goal})
        local distance = hull:raycast(obb.RayTo(spread(from, goal)))
        expect.at_most(vector.distance(from, goal) + 1e-9, assert(distance, what), what)
      end
    end
  end)
end)

describe("a hull that is thinner than a hundred millionth of its width", function()
  it("touches each of its corners", function()
    local random = Random.new(SEED .. "wafers")
    for _ = 1, 100 * ROUNDS do
      local thickness = 10 ^ random:between(-13, -8)
      local points = vector.map(hulls.prism(random:integer(4, 12), 2), function(p)
        return {p[1], p[2], p[3] * thickness}
      end)
      local hull = obb.Hull(hulls.placed(points, random:rotation(3)))
      for _, corner in ipairs(hulls.corners(hull)) do
        expect.at_most(1e-14, (hull:distance(obb.Sphere(spread(corner, 0)))))
        assert(hull:contains(spread(corner)))
      end
    end
  end)

  it("crosses a box as thin, whose edges are parallel to its own but for rounding", function()
    local x, y, z, w = -0.47220161841473718, 0.52433481368841983, 0.029457558283876202, -0.70797661471321571
    local wedge = {
      type = "Hull", dimensions = 3, points = {{-1, 0, -1}, {1, 0, -1}, {1, 1, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 1, 1}},
      position = {0.44587928101952046, -0.52918314619273743, 1.4216739656275175}, rotation = {x, y, z, w},
      scale = {1, 6.186374597924769e-11, 1},
    }
    local sheet = {
      type = "OBB", dimensions = 3, size = {3, 3, 3}, scale = {1, -1, 2.0858824594331824e-09},
      position = {0.60680071867284346, 0.058125943746535236, 1.0622684512314651}, rotation = {w, z, -y, -x},
    }
    local step = {0.39272038249473562, 0.29572945847270282, -2.1232792535520693}
    laws.check(laws.sweep, {plans = {wedge, sheet}, step = step, ray = {}, tolerance = 1e-11})
  end)
end)

-- So many faces of their difference are nearly as near that EPA runs out of room, and SAT takes over.
describe("a round hull of many corners, nearly concentric", function()
  local function reach(corners, axis)
    local most, x, y, z = -math.huge, axis[1], axis[2], axis[3]
    for _, corner in ipairs(corners) do
      local along = x * corner[1] + y * corner[2] + z * corner[3]
      if along > most then most = along end
    end
    return most
  end

  -- Its corners and triangles, and each edge with the two corners across it.
  local function outline_of(hull)
    local outline, seen = {corners = hulls.corners(hull), triangles = hulls.triangles(hull), edges = {}}, {}
    for _, t in ipairs(outline.triangles) do
      for i = 1, 3 do
        local from, to, wing = t[i], t[i % 3 + 1], t[(i + 1) % 3 + 1]
        local edge = {from = from, along = subtract(to, from), subtract(wing, from)}
        local twin = seen[expect.show {to, from}]
        seen[expect.show {from, to}] = edge
        if twin then twin[2], outline.edges[#outline.edges + 1] = subtract(wing, to), twin end
      end
    end
    return outline
  end

  -- 1 or -1 if the edge is the lowest or the highest part of its hull along the axis, and otherwise 0.
  local function side_of(edge, axis)
    local left, right = dot(edge[1], axis), dot(edge[2], axis)
    return left >= 0 and right >= 0 and 1 or left <= 0 and right <= 0 and -1 or 0
  end

  local function overlap(a, b, axis)
    return (reach(b.corners, axis) + reach(a.corners, times(axis, -1))) / vector.length(axis)
  end

  local function least_overlap(a, b)
    local least = math.huge
    for _, t in ipairs(a.triangles) do least = math.min(least, overlap(a, b, times(t.normal, -1))) end
    for _, t in ipairs(b.triangles) do least = math.min(least, overlap(a, b, t.normal)) end
    for _, own in ipairs(a.edges) do
      for _, other in ipairs(b.edges) do
        local axis = cross(own.along, other.along)
        local side = side_of(own, axis)
        local is_face = side ~= 0 and side_of(other, axis) == -side -- of their Minkowski difference
        if is_face then least = math.min(least, overlap(a, b, times(axis, side))) end
      end
    end
    return least
  end

  -- The corners are spread evenly, on a Fibonacci spiral.
  local function globe(random, count)
    local hull = obb.Hull(vector.build(count, function(i)
      local z, angle = (2 * i - 1) / count - 1, i * math.pi * (3 - math.sqrt(5))
      return {math.sqrt(1 - z * z) * math.cos(angle), math.sqrt(1 - z * z) * math.sin(angle), z}
    end))
    hull:setScale(random:pick {-1, 1}, random:pick {1, 1.001}, 1)
    return hull:setPose(spread(random:vector(3, random:pick {0, 1e-3}), random:rotation(3)))
  end

  local function expect_way_out(depth, first, second, a, b)
    local results = {first:penetration(second)}
    expect.near(depth, results[1], 1e-12)
    expect.near(depth, overlap(a, b, vector.slice(results, 2, 3)), 1e-12)
  end

  it("leaves another by the least overlap on any face or pair of edges #long", function()
    local random = Random.new(SEED .. "globes")
    for _ = 1, ROUNDS do
      local first, second = globe(random, random:integer(100, 150)), globe(random, random:integer(100, 150))
      local a, b = outline_of(first), outline_of(second)
      local depth = least_overlap(a, b)
      expect_way_out(depth, first, second, a, b)
      expect_way_out(depth, second, first, b, a)
    end
  end)

  it("lets out a small box, and a ball", function()
    local random = Random.new(SEED .. "kernels")
    for _ = 1, ROUNDS do
      local hull, box = globe(random, 400), obb.OBB(spread(0, 0, 0, 0.002, 0.003, 0.004, random:rotation(3)))
      local a, b = outline_of(obb.Hull(box:getPoints())), outline_of(hull)
      expect_way_out(least_overlap(a, b), box, hull, a, b)
      local point = {corners = {{0, 0, 0}}, triangles = {}, edges = {}}
      expect.near(least_overlap(point, b) + 0.5, (obb.Sphere(0, 0, 0, 0.5):penetration(hull)), 1e-12)
    end
  end)
end)
