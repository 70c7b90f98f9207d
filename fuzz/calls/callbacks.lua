-- Filters, responses, hooks and finalizers that take their orders from the input.
local check = require "fuzz.support.check"
local input = require "fuzz.support.input"
local obb = require "obb"
local scene = require "fuzz.calls.scene"

local callbacks = {}

local MAX_DEPTH = 4
local ANSWERS = input.weighted {{3, {}}, {2, {"slide"}}, {1, {"stop"}}, {2, {"bounce"}}, {2, {"cross"}},
  {1, {"ignore"}}, {1, {false}}, {1, {true}}, {1, {"through"}}}

--- Set by the target: performs any one action.
callbacks.act = nil

local function meddle()
  if input.is_spent() or scene.depth >= MAX_DEPTH then return end
  local was_in_call = scene.is_in_call
  scene.is_in_call, scene.meddled = false, scene.meddled + 1
  local succeeded, message = xpcall(callbacks.act, debug.traceback)
  check.that(succeeded, "an action raises nothing", message)
  scene.is_in_call = was_in_call
end

-- What a callback may do to the shapes that it is given.
local function tamper(world, shape)
  local was_in_call = scene.is_in_call
  scene.is_in_call, scene.meddled = false, scene.meddled + 1
  if input.one_in(2) then scene.keep(shape) else scene.send(world, "remove", shape) end
  if input.one_in(4) then scene.send(world, "add", shape) end
  scene.is_in_call = was_in_call
end

--- Serves as a filter, a response or any hook of that world.
function callbacks.unruly(world)
  return function(...)
    local deed, shape = input.integer(1, 16), select(input.integer(1, 2), ...)
    if deed >= 9 and deed <= 12 then meddle() end
    if deed >= 13 and deed <= 14 and obb.type(shape) then tamper(world, shape) end
    if deed == 15 then collectgarbage() end
    if deed == 16 then error(scene.ERROR) end
    return input.pick(ANSWERS)[1]
  end
end

local function set_collector(pause, step)
  collectgarbage("setpause", pause)
  collectgarbage("setstepmul", step)
  if _VERSION == "Lua 5.4" then collectgarbage("incremental", 0, 0, pause == 0 and 30 or 13) end
  collectgarbage()
end

local is_ambushed = false

--- Performs an action with a whole collection at each allocation, and lets a finalizer act at one of them.
function callbacks.ambush()
  if is_ambushed or scene.depth > 0 then return end
  local wait, patience = input.integer(0, 11), 200
  local function finalize()
    patience = patience - 1
    if not is_ambushed then return end
    if scene.is_in_call then wait = wait - 1 end
    if wait >= 0 and patience > 0 then return scene.litter(finalize) end
    if scene.is_in_call then meddle() end
  end
  is_ambushed = true
  set_collector(0, 1000)
  scene.litter(finalize)
  callbacks.act()
  is_ambushed = false
  set_collector(200, 200)
end

return callbacks
