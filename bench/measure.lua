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

--- A round is timed in laps, each of which keeps its best. Otherwise a slow entrant would be the less likely to get
--- through a whole round undisturbed, and a noisy machine would flatter the fast one.
---@param count integer
---@return fun(work: fun(lap: integer)): number, number run gives the sum of the best laps so far, and the longest
function measure.laps(count)
  local best = {}
  return function(work)
    local sum, longest = 0, 0
    for lap = 1, count do
      best[lap] = math.min(best[lap] or math.huge, (measure.time(work, lap)))
      sum, longest = sum + best[lap], math.max(longest, best[lap])
    end
    return sum, longest
  end
end

--- Does the work twice. The first time regains what the collector took back, such as call stack and interned names.
---@param work fun(...): any
---@return number bytes that `work(...)` allocates the second time
function measure.garbage(work, ...)
  collectgarbage("stop")
  work(...)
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
