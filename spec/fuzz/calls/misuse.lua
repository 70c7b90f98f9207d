-- Actions that no careful script would take.
local callbacks = require "spec.fuzz.calls.callbacks"
local events = require "spec.fuzz.calls.events"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local obb = require "obb"
local rollback = require "spec.fuzz.calls.rollback"
local scene = require "spec.fuzz.calls.scene"

local unpack = table.unpack or unpack

local misuse = {}

local ghosts = {} -- worlds that a finalizer has handed back

local function foreigner()
  local name, arguments = make.shape(5 - scene.dimensions)
  return (select(2, scene.call(name, obb[name], unpack(arguments))))
end

local function ghost() return input.pick(ghosts) end
local function unruly() return callbacks.unruly(scene.world()) end

local OBJECTS = {scene.shape, scene.world, scene.ray, scene.shape, scene.world, foreigner, ghost, unruly,
  rollback.snapshot}

local function object()
  return input.pick(OBJECTS)()
end

local function functions_of(owner)
  local functions, names = obb.type(owner) and debug.getmetatable(owner).__index or obb, {}
  if not next(functions) then return functions_of(nil) end -- a snapshot has no methods
  for name, value in pairs(functions) do names[#names + 1] = type(value) == "function" and name or nil end
  table.sort(names)
  return functions, names
end

--- Calls any function or method with any values.
function misuse.call()
  local self = object()
  local functions, names = functions_of(self)
  local name, arguments, count = input.pick(names), {}, input.integer(0, 8)
  if functions ~= obb then arguments[1] = input.one_in(8) and make.anything(object) or self end
  for i = functions == obb and 1 or 2, count do
    arguments[i] = i == 2 and input.one_in(2) and object() or make.anything(object)
  end
  if name == "update" and scene.members(arguments[1]) then return events.update(arguments[1]) end
  scene.has_respond_hooks = scene.has_respond_hooks or name == "on"
  local _, result = scene.call(name, functions[name], unpack(arguments, 1, math.max(count, 1)))
  if obb.type(result) then tostring(result) end
end

--- Drops a world with its shapes still in it. A finalizer may bring it back, before or after its own has run.
function misuse.abandon()
  local world = scene.world()
  scene.abandon(world)
  if input.one_in(2) then scene.litter(function() ghosts[#ghosts + 1] = world end) end
end

function misuse.collect()
  collectgarbage(input.pick {"collect", "step"})
end

return misuse
