local obb = require "obb"
local Random = require "spec.support.random"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local slice, spread = vector.slice, vector.spread

local ROUNDS, SEED = Random.search(40)

-- The least first result of `ask` over the pairs of parts, or nil.
local function least(scene, ask)
  local best
  for _, b in ipairs(scene.of_b) do
    for _, a in ipairs(scene.of_a) do
      local value = ask(a[1], b[1], b[2])
      if value and (not best or value < best) then best = value end
    end
  end
  return best
end

local laws = {}

function laws.overlap(scene)
  local depth = least(scene, function(a, b) return a:collides(b) and -a:penetration(b) end)
  local gap = least(scene, function(a, b) return (a:distance(b)) end)
  local found = {scene.a:distance(scene.b)}
  expect.near(gap, found[1], 1e-9, "the distance")
  expect.near(0, vector.distance({scene.b:closestPoint(spread(slice(found, 2 + scene.n, scene.n)))},
    slice(found, 2 + scene.n, scene.n)), 1e-9, "the point's distance from b")
  if scene.is_on_grid and math.abs(depth or gap) < 1e-12 then return end
  assert(scene.a:collides(scene.b) == (depth ~= nil), "collides")
  expect.near(depth and -depth, (scene.a:penetration(scene.b)), 1e-9, "the depth")
end

function laws.contacts(scene)
  local joined = {}
  least(scene, function(a, b)
    for _, number in ipairs(a:contacts(b)) do joined[#joined + 1] = number end
  end)
  local found = scene.a:contacts(scene.b)
  if scene.is_on_grid then return expect.near(#joined == 0, #found == 0) end -- ties may pick other patches
  expect.points(vector.split(joined, scene.n), vector.split(found, scene.n), 1e-7, "the contacts")
end

function laws.sweep(scene)
  local step = vector.times(scene.random:direction(scene.n), 14)
  if scene.is_on_grid then step = vector.build(scene.n, function() return scene.random:integer(-1, 1) * 8 end) end
  local function sweep(a, b) return (a:clone():translate(spread(vector.times(step, -0.5))):sweep(b, spread(step))) end
  local mover = scene.a:clone():translate(spread(vector.times(step, -0.5)))
  local found = {mover:sweep(scene.b, spread(step))}
  expect.near(least(scene, sweep), found[1], 1e-7, "the time of impact")
  if not found[1] then return end
  local normal, part = slice(found, 2 + scene.n, scene.n), found[2 + 2 * scene.n]
  expect.near(1, vector.length(normal), 1e-12, "the normal's length")
  assert((part ~= nil) == composites.is_type(obb.type(scene.b)), "a part is given just for a shape with parts")
  expect.near(found[1], sweep(scene.a, scene.b:getPart(part or 1)), 1e-6, "the time at which that part is hit")
  assert(found[1] == 0 or vector.dot(normal, step) < 0, "the normal does not oppose the step")
end

local function check_ray(scene, from, to)
  local ray, nearest = obb.RayTo(spread(from, to)), nil
  for _, part in ipairs(scene.of_b) do
    local distance = part[1]:raycast(ray)
    if distance and (not nearest or distance < nearest) then nearest = distance end
  end
  local found = {scene.b:raycast(ray)}
  assert(scene.b:collides(ray) == (found[1] ~= nil), "collides disagrees with raycast")
  if scene.is_on_grid and found[1] and found[1] < (nearest or math.huge) - 1e-9 then -- it may take a graze for a hit
    nearest = found[1]
    expect.near(0, scene.b:distance(obb.Capsule(spread({ray:at(nearest)}, {ray:at(nearest)}, 0))), 1e-12, "a graze")
  end
  expect.near(nearest, found[1], 1e-7, "the distance along " .. expect.show {from, to})
  if not nearest then return end
  local point, normal = slice(found, 2, scene.n), slice(found, 2 + scene.n, scene.n)
  expect.near(point, {scene.b:getPart(found[2 + 2 * scene.n]):closestPoint(spread(point))}, 1e-9, "the part")
  if nearest > 1e-9 then expect.near(1, vector.length(normal), 1e-12, "the normal's length") end
  if nearest > 1e-9 then expect.at_most(1e-12, vector.dot(normal, {ray:getDirection()}), "the normal's slant") end
end

local function check_point(scene, point)
  local nearest, is_inside = math.huge, false
  for _, part in ipairs(scene.of_b) do
    nearest = math.min(nearest, vector.distance(point, {part[1]:closestPoint(spread(point))}))
    is_inside = is_inside or part[1]:contains(spread(point))
  end
  expect.near(nearest, vector.distance(point, {scene.b:closestPoint(spread(point))}), 1e-9, "the closest point")
  if is_inside or nearest > 1e-12 then assert(scene.b:contains(spread(point)) == is_inside, "contains") end
end

local function check_projection(scene, axis)
  local low, high = math.huge, -math.huge
  for _, part in ipairs(scene.of_b) do
    local first, last = part[1]:project(spread(axis))
    low, high = math.min(low, first), math.max(high, last)
  end
  expect.near({low, high}, {scene.b:project(spread(axis))}, 1e-9, "the projection")
  return low, high
end

local function check_alone(scene)
  local random, n, bounds = scene.random, scene.n, {scene.b:getBounds()}
  local function point()
    return scene.is_on_grid and vector.build(n, function() return random:integer(-8, 8) / 2 end) or random:vector(n, 5)
  end
  for _ = 1, 6 do
    check_ray(scene, point(), point())
    check_point(scene, point())
  end
  check_projection(scene, random:direction(n))
  for i = 1, n do expect.near({check_projection(scene, vector.axis(n, i))}, {bounds[i], bounds[n + i]}) end
end

local function draw(random, name, dimensions, options)
  if composites.is_type(name) then return composites.random(random, name, dimensions, options) end
  return (shapes.random(random, dimensions, {size = 3, grid = options.grid, stretched = options.placed}))
end

-- A third of the scenes each: as made, placed anyhow, and of round numbers.
local function play(first, second, dimensions, rounds, law)
  for round = 1, rounds do
    local seed = table.concat({first, second, dimensions, round, SEED}, " ")
    local random, options = Random.new(seed), {placed = round % 3 == 1, grid = round % 3 == 2}
    local a, b = draw(random, first, dimensions, options), draw(random, second, dimensions, options)
    a:translate(spread(vector.axis(dimensions, 1, random:pick {0, 0, 3, 7})))
    local ok, message = pcall(law, {
      a = a, b = b, of_a = composites.parts(a), of_b = composites.parts(b), n = dimensions, random = random,
      is_on_grid = options.grid,
    })
    if not ok then error(("%s\nseed '%s'"):format(tostring(message), seed), 0) end
  end
end

describe("A query equals brute force over getPart:", function()
  composites.each_type(function(name, dimensions)
    it(("rays, points and bounds of a %dD %s"):format(dimensions, name), function()
      play("convex", name, dimensions, 2 * ROUNDS, check_alone)
    end)

    for _, law in ipairs {"overlap", "contacts", "sweep"} do
      it(("%s of a %dD %s and a convex shape, each way"):format(law, dimensions, name), function()
        play("convex", name, dimensions, ROUNDS, laws[law])
        play(name, "convex", dimensions, ROUNDS, laws[law])
      end)

      it(("%s of a %dD %s and each shape with parts"):format(law, dimensions, name), function()
        for _, other in ipairs(composites.TYPES[dimensions]) do play(name, other, dimensions, ROUNDS / 6, laws[law]) end
      end)
    end
  end)
end)

describe("A sweep that starts deep in a shape with parts", function()
  it("gives a part and a unit normal, also when rounding blurs the parts", function()
    local rod = obb.OBB(0, 0, 0, 0, 0, 1e12):setEuler(2, 0, 1)
    local sheet = obb.OBB(5e11, 0, 0, 1e12, 0, 1):setEuler(2, 0, 0)
    local grid = obb.Grid(1, 1, 1, 1, 1, 1):setCell(1, 1, 1, 1):setTile(1, sheet)
    for _, pair in ipairs {{rod, grid}, {obb.Compound {rod}, obb.Compound {sheet}}} do
      local t, _, _, _, nx, ny, nz, part = pair[1]:sweep(pair[2], 0, 0, 0)
      expect.near({0, 1, 1}, {t, nx * nx + ny * ny + nz * nz, part}, 1e-9)
    end
  end)
end)
