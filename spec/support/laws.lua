-- What must hold for any two shapes. Each law takes a scene: `{a, b}`, their `plans` and `models`, the `dimensions`,
-- a `step`, a `ray` (`from`, `to`), the `tolerance` that rounding earns at the scene's size and, for a long step,
-- more `search_steps`.
local obb = require "obb"
local expect = require "spec.support.expect"
local Model = require "spec.support.model"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local add, dot, slice, spread, times = vector.add, vector.dot, vector.slice, vector.spread, vector.times

local SLOP = obb.slop

local laws = {}

local function expect_unit(normal)
  expect.near(1, vector.length(normal), 1e-12, "the normal's length")
end

local function expect_within(room, model, point, what)
  expect.at_most(room, model:distance_to(point), what)
end

--- `collides`, `penetration` and `distance` agree with one another, whichever shape asks.
function laws.symmetry(scene)
  local a, b = scene.a, scene.b
  local collides = a:collides(b)
  assert(collides == b:collides(a), "collides is not symmetric")
  assert(collides == (a:penetration(b) ~= nil), "penetration disagrees with collides")
  assert(not collides or a:distance(b) == 0, "distance disagrees with collides")
  expect.near((a:penetration(b)), (b:penetration(a)), scene.tolerance, "the depth")
  expect.near((a:distance(b)), (b:distance(a)), scene.tolerance, "the distance")
end

--- The normal leads out by the depth, and the model knows no shorter way.
function laws.penetration(scene)
  local a, b, results = scene.models[1], scene.models[2], {scene.a:penetration(scene.b)}
  if not results[1] then return end
  local depth, normal = results[1], slice(results, 2, scene.dimensions)
  expect_unit(normal)
  expect.at_least(0, depth, "the depth")
  expect.at_most(scene.tolerance - a:separation(b), depth, "the depth")
  expect.near(depth, a:overlap(b, normal), scene.tolerance, "the overlap along the normal")
  local moved = scene.a:clone():translate(spread(times(normal, depth)))
  expect.near(0, moved:penetration(scene.b) or moved:distance(scene.b), scene.tolerance, "the gap once moved")
end

--- The points lie on the shapes, that far apart, and the model knows none that are nearer.
function laws.distance(scene)
  local a, b, results = scene.models[1], scene.models[2], {scene.a:distance(scene.b)}
  local on_a, on_b = slice(results, 2, scene.dimensions), slice(results, 2 + scene.dimensions, scene.dimensions)
  expect_within(scene.tolerance, a, on_a, "the point's distance from a")
  expect_within(scene.tolerance, b, on_b, "the point's distance from b")
  expect.near(results[1], vector.distance(on_a, on_b), scene.tolerance, "the points' distance")
  if scene.a:collides(scene.b) then return end
  expect.at_most(a:distance(b) + scene.tolerance, results[1], "the distance")
  expect.at_least(results[1] - 1e4 * scene.tolerance, a:separation(b), "the model's gap")
end

--- There are contacts just when the shapes are within the slop: distinct, between the two surfaces, and one of
--- them halfway through the deepest overlap.
function laws.contacts(scene)
  local a, b = scene.models[1], scene.models[2]
  local points, distance = vector.split(scene.a:contacts(scene.b), scene.dimensions), scene.a:distance(scene.b)
  if #points == 0 then return expect.at_least(SLOP - scene.tolerance, distance, "the gap without contacts") end
  expect.at_most(SLOP + scene.tolerance, distance, "the gap with contacts")
  expect.at_most(scene.dimensions == 2 and 2 or 8, #points, "the number of contacts")
  local way_out, error_at_deepest = {scene.a:penetration(scene.b)}, math.huge
  local depth, normal = way_out[1] or 0, slice(way_out, 2, scene.dimensions)
  for i, point in ipairs(points) do
    expect_within(depth / 2 + 2 * SLOP + scene.tolerance, a, point, "a contact's distance from a")
    expect_within(depth / 2 + 2 * SLOP + scene.tolerance, b, point, "a contact's distance from b")
    for j = 1, i - 1 do assert(vector.distance(point, points[j]) > 0, "a contact is repeated") end
    local below_surface = way_out[1] and select(2, b:project(normal)) - dot(point, normal) or 0
    error_at_deepest = math.min(error_at_deepest, math.abs(below_surface - depth / 2))
  end
  expect.at_most(2 * SLOP + scene.tolerance, error_at_deepest, "the error of the deepest contact")
end

-- The least signed distance along the step, up to `last`. It is convex, so the search steps ever more finely.
local function least_gap(scene, last)
  local mover, low, high, least = scene.a:clone(), 0, last, math.huge
  local function gap(t)
    mover:setPosition(spread(add(scene.plans[1].position, scene.step, t)))
    local value = -(mover:penetration(scene.b) or -mover:distance(scene.b))
    least = math.min(least, value)
    return value
  end
  gap(low)
  gap(high)
  for _ = 1, scene.search_steps or 55 do
    local left, right = low + 0.45 * (high - low), high - 0.45 * (high - low)
    if gap(left) < gap(right) then high = right else low = left end
  end
  return least
end

--- A sweep misses nothing that stepping finds, and ends at the first touch.
function laws.sweep(scene)
  local results, tolerance = {scene.a:sweep(scene.b, spread(scene.step))}, scene.tolerance
  local t, least = results[1], least_gap(scene, 1)
  if not t then return expect.at_least(-SLOP - tolerance, least, "the least gap on a miss") end
  expect.at_most(-SLOP + tolerance, least, "the least gap on a hit")
  assert(t >= 0 and t <= 1, "t is outside 0..1")
  local point, normal = slice(results, 2, scene.dimensions), slice(results, 2 + scene.dimensions, scene.dimensions)
  local moved, b = Model.new(scene.plans[1], times(scene.step, t)), scene.models[2]
  expect_unit(normal)
  expect_within(2 * SLOP + tolerance, moved, point, "the point's distance from the moved a")
  expect_within(2 * SLOP + tolerance, b, point, "the point's distance from b")
  local depth = scene.a:penetration(scene.b) or 0
  local overlap = moved:overlap(b, normal)
  if depth > SLOP + tolerance then return expect.near({0, depth}, {t, overlap}, tolerance, "t and the way out") end
  if t > 0 then expect.near(0, least_gap(scene, t), tolerance, "the least gap up to t") end
  expect.near(SLOP / 2, overlap, SLOP / 2 + tolerance, "the overlap along the normal")
  assert(dot(normal, scene.step) < 0 or depth > SLOP - tolerance, "the normal does not oppose the step")
end

--- A ray stops at the first point of `b`, with a normal that has all of `b` behind it.
function laws.raycast(scene)
  local from, b, tolerance = scene.ray.from, scene.models[2], scene.tolerance
  local ray = obb.RayTo(spread(from, scene.ray.to))
  local results = {scene.b:raycast(ray)}
  assert(scene.b:collides(ray) == (results[1] ~= nil), "collides disagrees with raycast")
  if not results[1] then
    local path = Model.segment(from, scene.ray.to)
    expect.at_least(-tolerance, path:distance(b), "the distance on a miss")
    return expect.at_least(-1e4 * tolerance, path:separation(b), "the gap on a miss")
  end
  local point, normal = slice(results, 2, scene.dimensions), slice(results, 2 + scene.dimensions, scene.dimensions)
  assert(results[1] >= 0 and results[1] <= ray:getLength(), "the distance is off the ray")
  expect.near({ray:at(results[1])}, point, tolerance, "the point")
  expect_within(tolerance, b, point, "the point's distance from the shape")
  if vector.length(normal) == 0 then return expect.near(0, results[1], 0, "the distance from inside") end
  expect_unit(normal)
  expect.near(select(2, b:project(normal)), dot(point, normal), tolerance, "the shape's reach along the normal")
  if results[1] > tolerance then expect.at_most(1e-12, dot(normal, {ray:getDirection()}), "the normal's slant") end
end

--- `contains`, `closestPoint` and `getBounds` agree with the model.
function laws.points(scene)
  local point, model, tolerance = scene.ray.from, scene.models[2], scene.tolerance
  local closest, bounds = {scene.b:closestPoint(spread(point))}, {scene.b:getBounds()}
  expect_within(tolerance, model, closest, "the closest point's distance from the shape")
  expect.near(model:distance_to(point), vector.distance(point, closest), tolerance, "the distance to the closest point")
  if scene.b:contains(spread(point)) then
    expect.near(point, closest, 0, "the closest point from inside")
  else
    expect.at_least(-tolerance, Model.segment(point, point):separation(model), "the gap of a point outside")
  end
  for i = 1, scene.dimensions do
    local axis = vector.axis(scene.dimensions, i)
    expect.near({model:project(axis)}, {bounds[i], bounds[i + scene.dimensions]}, tolerance, "the bounds")
  end
end

--- Completes a scene that has `plans`, `step`, `ray` and `tolerance`, and checks a law. A failure shows the scene.
function laws.check(law, scene)
  local first, second = scene.plans[1], scene.plans[2]
  scene.a, scene.b, scene.dimensions = shapes.build(first), shapes.build(second), first.dimensions
  scene.models = {Model.new(first), Model.new(second)}
  local ok, message = pcall(law, scene)
  if ok then return end
  error(("%s\na = %s\nb = %s\nstep = %s\nray = %s"):format(tostring(message), shapes.source(first),
    shapes.source(second), expect.show(scene.step), expect.show {scene.ray.from, scene.ray.to}), 0)
end

return laws
