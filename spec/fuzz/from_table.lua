-- obb.fromTable on damaged tables. It must refuse each with a cause, or make something that works.
local check = require "spec.fuzz.support.check"
local damage = require "spec.fuzz.support.damage"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local obb = require "obb"

local unpack = table.unpack or unpack

local WORDS = {"OBB", "Polygon", "Circle", "Sphere", "Capsule", "Hull", "Compound", "Grid", "Mesh", "Ray", "World",
  "center", "corner", "angle", "quaternion", "size", "points", "radius", "ends", "length", "x", "y", "z", "parts",
  "counts", "cells", "tiles", "tile", "shape", "format", "layers", "oneWay", "shapes", "removed", "touching", "after",
  "pair"}

local function sound_object(dimensions)
  local name, arguments, edits = input.pick {make.convex, make.convex, make.composite, make.ray}(dimensions)
  local made, object = pcall(obb[name], unpack(arguments))
  for _, edit in ipairs(made and edits or {}) do pcall(object[edit[1]], object, unpack(edit[2])) end
  for _ = 1, made and input.integer(0, 3) or 0 do
    name, arguments = make.change(dimensions)
    pcall(object[name], object, unpack(arguments))
  end
  return made and object
end

-- Its shapes have touched, and some have since been removed, or added again.
local function sound_world(dimensions)
  local world = obb.World(dimensions)
  for _ = 1, input.integer(0, 3) do
    local shape = sound_object(dimensions)
    for _ = 1, shape and shape.getBounds and input.integer(1, 3) or 0 do world:add(shape:clone()) end
  end
  for _, shape in ipairs(world:update():getShapes()) do
    if input.one_in(3) and world:remove(shape) and input.one_in(2) then world:add(shape) end
  end
  return world
end

local function try_world(world)
  local stored, snapshot, parted = world:toTable(), world:save(), 0
  world:on("exit", function(a, b) parted = parted + (obb.type(a) and obb.type(b) and 1) end)
  world:clear():update()
  for _, pair in ipairs(stored.touching) do
    if pair.layers[1] == 0 or pair.layers[2] == 0 then parted = parted + 1 end -- no hook hears of a shape on no layer
  end
  check.that(parted == #stored.touching, "each stored pair has one exit", stored)
  check.that(check.equal(stored, world:restore(snapshot):toTable()), "a stored world can be restored", stored)
  check.storable(world:update())
end

local function try(stored)
  local loads, object = pcall(obb.fromTable, stored)
  if not loads then return check.refusal(object) end
  check.storable(object)
  if obb.type(object) == "Ray" then return end
  if obb.type(object) == "World" then return try_world(object) end
  local world = obb.World(select(2, obb.type(object)))
  local copy = world:add(object:clone())
  local is_met = copy:getLayers() ~= 0 and object:distance(copy) ~= nil -- one with no parts is at no distance
  check.that(world:query(object, -1)[1] == (is_met and copy or nil), "a shape meets its copy", object)
  check.that(check.is_finite {object:penetration(copy)}, "a penetration is finite", object)
  for number = 1, math.min(object:getPartCount(), 12) do
    local is_given, part = pcall(object.getPart, object, number)
    if not is_given then check.refusal(part) elseif part then check.storable(part) end
  end
end

return function(bytes)
  input.start(bytes)
  while not input.is_spent() do
    local object = (input.one_in(3) and sound_world or sound_object)(input.integer(2, 3))
    if object then
      check.storable(object)
      try(damage(object:toTable(), WORDS))
    end
  end
end
