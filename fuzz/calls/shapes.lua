-- Actions on shapes and rays.
local check = require "fuzz.support.check"
local input = require "fuzz.support.input"
local make = require "fuzz.support.make"
local scene = require "fuzz.calls.scene"

local unpack = table.unpack or unpack

local shapes = {}

function shapes.create()
  scene.keep(input.one_in(4) and select(2, scene.send(scene.shape(), "clone")) or scene.new_shape())
end

function shapes.change()
  local shape, name, arguments = scene.shape(), make.change(scene.dimensions)
  if not shape[name] then return end
  local before, meddled = shape:toTable(), scene.meddled
  if scene.send(shape, name, unpack(arguments)) or scene.meddled ~= meddled then return end
  check.that(check.equal(before, shape:toTable()), "a refused " .. name .. " changes nothing", before, arguments)
end

function shapes.store()
  local object = input.one_in(4) and scene.ray() or scene.shape()
  scene.send(object, "toTable")
  check.storable(object)
end

-- Whether the last results are a normal.
local function ends_in_normal(results)
  local square = 0
  for i = #results - scene.dimensions + 1, #results do square = square + results[i] ^ 2 end
  return math.abs(square - 1) < 1e-9
end

function shapes.compare()
  local a, b = scene.shape(), scene.shape()
  local collides, penetration, distance = a:collides(b), {a:penetration(b)}, {a:distance(b)}
  check.that(check.is_finite {penetration, distance, a:contacts(b)}, "a pair's answers are finite", a, b)
  check.that(collides == b:collides(a), "collides is symmetric", a, b)
  check.that(collides == (penetration[1] ~= nil), "penetration agrees with collides", a, b)
  check.that(not collides or penetration[1] >= 0 and ends_in_normal(penetration), "a penetration has a normal", a, b)
  check.that(distance[1] >= 0 and (not collides or distance[1] == 0), "distance agrees with collides", a, b)
  check.that(not collides or #a:contacts(b) > 0, "shapes that collide have a contact", a, b)
end

function shapes.sweep()
  local a, b, step = scene.shape(), scene.shape(), input.list(scene.dimensions)
  local hit = {scene.send(a, "sweep", b, unpack(step))}
  if not (hit[1] and hit[2]) then return end
  check.that(hit[2] >= 0 and hit[2] <= 1 and ends_in_normal(hit), "a sweep has a time and a normal", a, b, step, hit)
end

function shapes.cast()
  local shape, ray = scene.shape(), scene.ray()
  local hit = {shape:raycast(ray)}
  check.that(check.is_finite(hit), "a hit is finite", shape, ray)
  check.that(shape:collides(ray) == (hit[1] ~= nil), "raycast agrees with collides", shape, ray)
  if not hit[1] or hit[1] == 0 then return end
  check.that(hit[1] > 0 and hit[1] <= ray:getLength() and ends_in_normal(hit), "a hit is on the ray", shape, ray, hit)
end

function shapes.probe()
  scene.send(scene.shape(), input.pick {"contains", "closestPoint", "project"}, unpack(input.list(scene.dimensions)))
end

return shapes
