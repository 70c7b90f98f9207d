-- The garbage collector, made to act alike on every Lua.
local collector = {}

--- Frees all that is unreachable, including what a finalizer held on to for a cycle.
function collector.collect()
  for _ = 1, 3 do collectgarbage() end
end

--- An object that calls `action` when it is collected.
function collector.with_finalizer(action)
  if not newproxy then return setmetatable({}, {__gc = action}) end
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = action
  return proxy
end

return collector
