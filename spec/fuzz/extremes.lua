-- Shapes with parts whose sizes, scales and places run from the least double to the limits, and are mixed. Rounding
-- swamps their answers, so it demands only that those are whole and finite.
local Random = require "spec.support.random"
local check = require "spec.fuzz.support.check"
local composites = require "spec.support.composites"
local input = require "spec.fuzz.support.input"
local obb = require "obb"
local vector = require "spec.support.vector"

local spread, unpack = vector.spread, table.unpack or unpack

local MAGNITUDES = {1, 1, 1, 0.1, 3, 1e-9, 1e-20, 1e-40, 1e-160, 1e-300, 5e-324, 1e6, 1e12, 1e13, 4e14, 1e15}
local PART_COUNTS = {1, 3, 9, 70}

local random, dimensions -- a scene takes more choices than an input has bytes

local function magnitude() return random:pick(MAGNITUDES) end

-- Often nil, which lets each number have a magnitude of its own.
local function shared_magnitude() return random:chance(0.6) and magnitude() or nil end

local function number()
  return random:chance(0.3) and 0 or random:pick {-1, 1} * magnitude() * (random:chance(0.5) and 1 or random:unit())
end

local function point(reach)
  return reach and random:vector(dimensions, reach) or vector.build(dimensions, number)
end

local function results_of(succeeded, ...)
  if succeeded then return ... end
  check.refusal((...))
end

-- Nothing if the call is refused.
local function try(...) return results_of(pcall(...)) end

local function place(shape)
  if random:chance(0.4) then try(shape.setScale, shape, number()) end
  if random:chance(0.3) then try(shape.setScale, shape, spread(point())) end
  if random:chance(0.3) then try(shape.setOffset, shape, spread(point())) end
  if random:chance(0.4) then shape:setPose(spread(point(0), random:rotation(dimensions))) end
  if random:chance(0.4) then shape:setPosition(spread(point())) end
  if shape.setEnds and random:chance(0.3) then try(shape.setEnds, shape, spread(point(), point())) end
  if random:chance(0.2) then try(shape.setOneWay, shape, spread(point())) end
  return shape
end

local CONVEX = {
  function(size) return "OBB", point(size()), vector.build(dimensions, function() return size(0.2) end) end,
  function(size) return dimensions == 2 and "Circle" or "Sphere", point(size()), size(0.5) end,
  function(size) return "Capsule", point(size()), point(size()), size(0.5) end,
}

local function from_numbers(name, ...) return try(obb[name], spread(...)) end

local function convex(reach)
  reach = reach or magnitude()
  local function size(chance_of_zero) return random:chance(chance_of_zero or 0) and 0 or reach end
  local shape
  if random:chance(0.25) then
    shape = try(dimensions == 2 and obb.Polygon or obb.Hull, vector.build(dimensions + 1, function()
      return point(reach)
    end))
  else
    shape = from_numbers(random:pick(CONVEX)(size))
  end
  return shape and (random:chance(0.3) and place(shape) or shape) or convex(1)
end

local function compound(count)
  local reach = shared_magnitude()
  local parts = vector.build(count or random:pick(PART_COUNTS), function() return convex(reach) end)
  return place(try(obb.Compound, parts) or compound(1))
end

local function grid()
  local size = magnitude()
  local counts = vector.build(dimensions, function() return random:pick {1, 2, 5, dimensions == 2 and 70 or 17} end)
  local shape = from_numbers("Grid", counts, vector.build(dimensions, function()
    return random:chance(0.7) and size or magnitude()
  end))
  if not shape then return grid() end
  local count = shape:getPartCount()
  shape:setCells(vector.build(count, function() return random:chance(20 / count) and random:integer(1, 3) or 0 end))
  if random:chance(0.5) then try(shape.setTile, shape, 2, convex(random:chance(0.5) and size or nil)) end
  if random:chance(0.5) then try(shape.setTile, shape, 3, compound(3)) end
  return place(shape)
end

local function mesh()
  local reach = shared_magnitude()
  return place(obb.Mesh(vector.build(3 * random:pick(PART_COUNTS), function() return point(reach) end)))
end

local function check_hit(name, target, hit, ...)
  check.that(check.is_finite(hit), name .. " gives finite numbers", hit, target, ...)
  if not (hit[1] and composites.is_type(obb.type(target))) then return end
  local part = hit[2 + 2 * dimensions]
  check.that(part and part >= 1 and part <= target:getPartCount(), name .. " names a part", hit, target, ...)
end

local function question(world, a, b)
  local ray, step = from_numbers("Ray", point(), point()), point()
  check.storable(a)
  check.storable(try(a.getPart, a, random:integer(1, a:getPartCount())) or a)
  if ray then check_hit("raycast", a, {a:raycast(ray)}, ray) end
  check_hit("sweep", b, {a:sweep(b, unpack(step))}, a, step)
  check_hit("sweepTo", b, {try(a.sweepTo, a, b, vector.spread(step, random:rotation(dimensions)))}, a, step)
  check.that(check.is_finite {world:nearest(a, math.huge)}, "the nearest shape is finitely near", a, world:getShapes())
  check.that(a:collides(b) == b:collides(a), "collides is symmetric", a, b)
  check.that(check.is_finite {{a:penetration(b)}, {a:distance(b)}, a:contacts(b)}, "a pair's answers are finite", a, b)
  check.that(check.is_finite {{a:closestPoint(unpack(step))}, {try(a.project, a, unpack(step))}},
    "a point's answers are finite", a, step)
  check.that(check.is_finite {try(world.testMove, world, a, unpack(step))}, "a move is finite", a, step,
    world:getShapes())
end

local function up() return random:chance(0.5) and point() or vector.axis(dimensions, 2) end

local function walk_and_shove(world, shape)
  if shape:getPartCount() > 9 and obb.type(shape) == "Compound" then return end -- one walk of it can take seconds
  local step = point()
  local legs = {up = up(), slope = random:pick {0, 1e-9, 0.9, math.pi / 2}, step = math.abs(number()),
    snap = random:chance(0.5) and math.abs(number()) or nil}
  for _, call in ipairs {{world.walk, legs}, {world.shove, {up = random:chance(0.7) and up() or nil}}} do
    step[dimensions + 1] = call[2]
    check.that(check.is_finite {try(call[1], world, shape, unpack(step))}, "a walk or a shove is finite", shape, step,
      world:getShapes())
  end
end

return function(bytes)
  input.start(bytes)
  dimensions = input.integer(2, 3)
  random = Random.new(input.text(16))
  local world = obb.World(dimensions)
  for _ = 1, 3 do
    world:add(input.pick {convex, compound, grid, dimensions == 3 and mesh or grid}():setStatic(input.one_in(2)))
  end
  local shapes = world:getShapes()
  for _, shape in ipairs(shapes) do question(world, shape, input.pick(shapes)) end
  for _, shape in ipairs(shapes) do walk_and_shove(world, shape) end
  for _, shape in ipairs(shapes) do check.storable(shape) end
  world:update()
end
