-- The instruments of a worker: its process's CPU time, and its Lua heap.
local measure = {}

---@param work fun(...): any
---@return number seconds
---@return any result of `work(...)`
function measure.time(work, ...)
  local start = os.clock()
  local result = work(...)
  return os.clock() - start, result
end

---@param work fun(...): any
---@return number bytes that `work(...)` allocates
function measure.garbage(work, ...)
  collectgarbage("stop")
  local before = collectgarbage("count")
  work(...)
  local after = collectgarbage("count")
  collectgarbage("restart")
  return (after - before) * 1024
end

---@return number bytes in use once everything unreachable is finalized and freed
function measure.heap()
  local bytes = math.huge
  repeat
    local before = bytes
    collectgarbage()
    bytes = collectgarbage("count") * 1024
  until bytes >= before
  return bytes
end

return measure
