-- Actions on shapes and rays.
local brute = require "spec.fuzz.calls.brute"
local check = require "spec.fuzz.support.check"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local obb = require "obb"
local scene = require "spec.fuzz.calls.scene"
local vector = require "spec.support.vector"

local unpack = table.unpack or unpack

local shapes = {}

local tolerance = brute.tolerance

function shapes.create()
  scene.keep(input.one_in(4) and select(2, scene.send(scene.shape(), "clone")) or scene.new_shape())
end

function shapes.change()
  local shape, name, arguments = scene.shape(), make.change(scene.dimensions)
  if not shape[name] then return end
  local before, meddled = shape:toTable(), scene.meddled
  local is_done = scene.send(shape, name, unpack(arguments))
  if scene.meddled ~= meddled then return end
  check.that(is_done or check.equal(before, shape:toTable()), "a refused " .. name .. " changes nothing", before,
    arguments)
  for i, number in ipairs(is_done and name == "setEnds" and {shape:getEnds()} or {}) do
    check.that(math.abs(number - arguments[i]) <= tolerance(shape, shape), "a capsule has its ends", before, arguments)
  end
end

function shapes.store()
  local object = input.one_in(4) and scene.ray() or scene.shape()
  scene.send(object, "toTable")
  check.storable(object)
end

-- Whether the last results are a normal, but for the part of a shape that was hit.
local function ends_in_normal(results, target)
  local square, last = 0, target and brute.has_parts(target) and #results - 1 or #results
  for i = last - scene.dimensions + 1, last do square = square + results[i] ^ 2 end
  return math.abs(square - 1) < 1e-9
end

-- Positive when `a`, shifted, is apart from `b`, and negative when in it. nil if the shift passes the limits.
local function gap(a, shift, b)
  local moved = a:clone()
  if not pcall(moved.translate, moved, unpack(shift)) then return end
  return (moved:distance(b) or math.huge) - (moved:penetration(b) or 0)
end

local function lies_on(shape, point, margin)
  local is_within_limits, nearest = pcall(function() return {shape:closestPoint(unpack(point))} end)
  return not is_within_limits or vector.length(vector.subtract(point, nearest)) <= margin
end

local function check_measures(a, b, penetration, distance)
  local dimensions, margin = scene.dimensions, tolerance(a, b)
  local on_a, on_b = vector.slice(distance, 2, dimensions), vector.slice(distance, 2 + dimensions, dimensions)
  check.that(lies_on(a, on_a, margin) and lies_on(b, on_b, margin), "the nearest points are on the shapes", a, b)
  if penetration[1] and (brute.has_parts(a) or brute.has_parts(b)) then return end -- it frees only the deepest pair
  local way = penetration[1] and vector.times({unpack(penetration, 2)}, penetration[1]) or vector.subtract(on_b, on_a)
  check.that(math.abs(gap(a, way, b) or 0) <= margin, "the way out, or across, ends in touch", a, b)
end

function shapes.compare()
  local a, b = scene.shape(), scene.shape()
  local collides, penetration, distance = a:collides(b), {a:penetration(b)}, {a:distance(b)}
  check.that(check.is_finite {penetration, distance, a:contacts(b)}, "a pair's answers are finite", a, b)
  check.that(collides == b:collides(a), "collides is symmetric", a, b)
  check.that(collides == (penetration[1] ~= nil), "penetration agrees with collides", a, b)
  check.that(not collides or penetration[1] >= 0 and ends_in_normal(penetration), "a penetration has a normal", a, b)
  if not distance[1] then return check.that(not collides, "a shape with no parts meets nothing", a, b) end
  check.that(distance[1] >= 0 and (not collides or distance[1] == 0), "distance agrees with collides", a, b)
  check.that(not collides or #a:contacts(b) > 0, "shapes that collide have a contact", a, b)
  check_measures(a, b, penetration, distance)
end

function shapes.sweep()
  local a, b, step = scene.shape(), scene.shape(), input.list(scene.dimensions)
  local meddled, hit = scene.meddled, {scene.send(a, "sweep", b, unpack(step))}
  if not hit[1] or scene.meddled ~= meddled then return end
  local t, margin = hit[2], tolerance(a, b, vector.length(step)) + 2 * obb.slop
  check.that(not t or t >= 0 and t <= 1 and ends_in_normal(hit, b), "a sweep has a time and a normal", a, b, step, hit)
  if t == 0 then return end
  local sample = t or input.byte() / 255
  local left = gap(a, vector.times(step, sample), b) or 0
  check.that(left >= -margin and (not t or left <= margin), "a sweep stops in touch", a, b, step, hit, sample)
end

-- What it may miss is measured by its diagonal. In 2D any moment of the way can be posed, and in 3D its end.
function shapes.swing()
  local a, b, pose, dimensions = scene.shape(), scene.shape(), make.pose(scene.dimensions), scene.dimensions
  local meddled, hit = scene.meddled, {scene.send(a, "sweepTo", b, unpack(pose))}
  if not hit[1] or scene.meddled ~= meddled then return end
  local t, bounds = hit[2], vector.split({a:getBounds()}, dimensions)
  check.that(not t or t >= 0 and t <= 1 and ends_in_normal(hit, b), "a swing has a time and a normal", a, b, pose, hit)
  if t == 0 or t and dimensions == 3 or not bounds[1] then return end
  local sample, start = t or dimensions == 3 and 1 or input.byte() / 255, {a:getPosition()}
  start[3] = start[3] or a:getAngle()
  local between = sample == 1 and pose or vector.add(start, vector.subtract(pose, start), sample)
  local moved = a:clone():setPose(unpack(between))
  local margin = 10 * tolerance(a, b, brute.reach(moved)) + 2 * obb.slop
  local left = gap(moved, vector.filled(dimensions, 0), b)
  local missed = margin + 1e-3 * vector.distance(bounds[1], bounds[2])
  check.that(left >= -missed and (not t or left <= margin), "a swing stops in touch", a, b, pose, hit, sample)
end

function shapes.cast()
  local shape, ray = scene.shape(), scene.ray()
  local hit = {shape:raycast(ray)}
  check.that(check.is_finite(hit), "a hit is finite", shape, ray)
  check.that(shape:collides(ray) == (hit[1] ~= nil), "raycast agrees with collides", shape, ray)
  if not hit[1] or hit[1] == 0 then return end
  check.that(hit[1] > 0 and hit[1] <= ray:getLength() and ends_in_normal(hit, shape), "a hit is on the ray",
    shape, ray, hit)
  local margin = tolerance(shape, shape, hit[1])
  check.that(lies_on(shape, vector.slice(hit, 2, scene.dimensions), margin), "a hit is on the shape", shape, ray, hit)
end

local GETTERS = {"getPosition", "getBounds", "getPoints", "getTriangles", "getAxes", "getEnds", "getSize",
  "getUserData", "getPartCount", "getOneWay"}

function shapes.read()
  local shape, name = scene.shape(), input.pick(GETTERS)
  if input.one_in(4) then scene.send(shape, "setUserData", input.pick {scene.shape, scene.world, input.number}()) end
  if shape[name] then scene.send(shape, name) end
  scene.send(scene.ray(), "at", input.number())
end

function shapes.probe()
  local name = input.pick {"contains", "closestPoint", "project", "toLocal", "toWorld"}
  scene.send(scene.shape(), name, unpack(input.list(scene.dimensions)))
end

return shapes
