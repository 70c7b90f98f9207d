-- Filters, responses, hooks and finalizers that take their orders from the input.
local check = require "spec.fuzz.support.check"
local input = require "spec.fuzz.support.input"
local obb = require "obb"
local parts = require "spec.fuzz.calls.parts"
local scene = require "spec.fuzz.calls.scene"

local callbacks = {}

local MAX_DEPTH = 4
local ANSWERS = input.weighted {{3, {}}, {2, {"slide"}}, {1, {"stop"}}, {2, {"bounce"}}, {2, {"cross"}},
  {1, {"ignore"}}, {1, {false}}, {1, {true}}, {1, {"through"}}}

--- Set by the target: `act` performs any one action, and `upset` one that rearranges a world's memory.
callbacks.act, callbacks.upset = nil, nil

local function meddle()
  if input.is_spent() or scene.depth >= MAX_DEPTH then return end
  local was_in_call = scene.is_in_call
  scene.is_in_call, scene.meddled = false, scene.meddled + 1
  local succeeded, message = xpcall(input.one_in(2) and callbacks.upset or callbacks.act, debug.traceback)
  check.that(succeeded, "an action raises nothing", message)
  scene.is_in_call = was_in_call
end

-- What a callback may do to the shapes that it is given. `part` is that of a response, or some other value.
local function tamper(world, shape, part)
  local was_in_call = scene.is_in_call
  scene.is_in_call, scene.meddled = false, scene.meddled + 1
  if shape.setCell and not input.one_in(4) then
    parts.edit(shape, type(part) == "number" and part or nil)
  elseif input.one_in(2) then
    scene.keep(shape)
  else
    scene.send(world, "remove", shape)
  end
  if input.one_in(4) then scene.send(world, "add", shape) end
  scene.is_in_call = was_in_call
end

local BLOCKS = {slide = true, stop = true, bounce = true, cross = false, ignore = false, [false] = false}

--- By shape and then by part, or 0 for a convex shape, whether the first valid answer about it made it a solid. A move
--- that wants to know replaces the table.
callbacks.blocks = setmetatable({}, {__mode = "k"})

--- Serves as a filter, a response or any hook of that world.
function callbacks.unruly(world)
  return function(...)
    local deed, shape = input.integer(1, 16), select(input.integer(1, 2), ...)
    local other, part = select(2, ...), select(4 + scene.dimensions, ...)
    if deed >= 9 and deed <= 12 then meddle() end
    if deed >= 13 and deed <= 14 and obb.type(shape) then tamper(world, shape, part) end
    if deed == 15 then collectgarbage() end
    if deed == 16 then error(scene.ERROR) end
    local answer = input.pick(ANSWERS)[1]
    if obb.type(other) then
      local blocks = callbacks.blocks[other] or {}
      if blocks[part or 0] == nil then blocks[part or 0] = BLOCKS[answer] end
      callbacks.blocks[other] = blocks
    end
    return answer
  end
end

-- An eager collector finishes a whole cycle at each step, and starts the next at once.
local function set_collector(is_eager)
  collectgarbage("setpause", is_eager and 0 or 200)
  collectgarbage("setstepmul", is_eager and (jit and 0 or 1000) or 200)
  if not jit then collectgarbage("incremental", 0, 0, is_eager and 30 or 13) end
  if is_eager then collectgarbage() end
end

local AMBUSHED_CALLS = 4

--- Performs an action whose first calls collect at every allocation, and lets a finalizer act at one of those.
function callbacks.ambush()
  if scene.depth > 0 or scene.around then return end
  local wait, calls = input.integer(0, 7), AMBUSHED_CALLS
  local function finalize()
    if scene.is_in_call then wait = wait - 1 end
    if wait >= 0 and scene.around then
      scene.litter(finalize)
    elseif scene.is_in_call then
      meddle()
    end
  end
  function scene.around(is_before)
    if is_before then calls = calls - 1 end
    if calls >= 0 then set_collector(is_before and wait >= 0) end
  end
  scene.litter(finalize)
  input.pick {callbacks.act, callbacks.upset}()
  scene.around = nil
end

return callbacks
