-- The garbage collector, made to act alike on every Lua.
local collector = {}

--- Frees all that is unreachable, including what a finalizer held on to for a cycle. LuaJIT's traces go first,
--- since one may keep any closure that it calls, and which are compiled differs from run to run.
function collector.collect()
  if jit then jit.flush() end
  for _ = 1, 3 do collectgarbage() end
end

--- The bytes that are reachable.
function collector.bytes_in_use()
  collector.collect()
  return collectgarbage("count") * 1024
end

--- Runs a function on a stack of its own, so that no dead register keeps what it made.
function collector.apart(action)
  coroutine.wrap(action)()
end

--- Returns `watch(value)`, which gives the value back; `survivors()`, which counts those that are still reachable;
--- and the weak set of them.
function collector.watcher()
  local watched = setmetatable({}, {__mode = "k"})
  local function watch(value)
    watched[value] = true
    return value
  end
  local function survivors()
    collector.collect()
    local count = 0
    for _ in pairs(watched) do count = count + 1 end
    return count
  end
  return watch, survivors, watched
end

--- Makes the collector run without a pause. Returns a function that undoes it.
--- With `by_whole_cycles` each step finishes a cycle whatever the heap's size, which is sure but slow.
function collector.hurry(by_whole_cycles)
  -- Lua 5.4 may be in generational mode, which ignores pause and speed. It caps the speed, but takes longer steps.
  local mode = _VERSION == "Lua 5.4" and collectgarbage("incremental", 0, 0, by_whole_cycles and 30 or 13)
  local pause = collectgarbage("setpause", 0)
  local speed = collectgarbage("setstepmul", by_whole_cycles and not mode and 1e6 or 1000)
  collectgarbage()
  return function()
    collectgarbage("setpause", pause)
    collectgarbage("setstepmul", speed)
    if not mode then return end
    collectgarbage("incremental", 0, 0, 13)
    collectgarbage(mode)
  end
end

--- The bytes that an action allocates.
function collector.bytes_made(action)
  collectgarbage("stop")
  local before = collectgarbage("count")
  local succeeded, message = pcall(action)
  local bytes = (collectgarbage("count") - before) * 1024
  collectgarbage("restart")
  assert(succeeded, message)
  return bytes
end

--- An object that calls `action` when it is collected.
function collector.with_finalizer(action)
  if not newproxy then return setmetatable({}, {__gc = action}) end
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = action
  return proxy
end

return collector
