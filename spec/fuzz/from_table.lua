-- obb.fromTable on damaged tables. It must refuse each with a cause, or make something that works.
local check = require "spec.fuzz.support.check"
local damage = require "spec.fuzz.support.damage"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local obb = require "obb"

local unpack = table.unpack or unpack

local WORDS = {"OBB", "Polygon", "Circle", "Sphere", "Capsule", "Hull", "Compound", "Grid", "Mesh", "Ray", "World",
  "center", "corner", "angle", "quaternion", "size", "points", "radius", "ends", "length", "x", "y", "z", "parts",
  "counts", "cells", "tiles", "tile", "shape", "format", "layers", "oneWay"}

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

local function try(stored)
  local loads, object = pcall(obb.fromTable, stored)
  if not loads then return check.refusal(object) end
  check.storable(object)
  if obb.type(object) == "Ray" then return end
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
    local object = sound_object(input.integer(2, 3))
    if object then
      check.storable(object)
      try(damage(object:toTable(), WORDS))
    end
  end
end
