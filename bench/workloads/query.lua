-- One `query` on couples of shapes. The answers are its results for each couple in turn, after their count. A list
-- stands for its numbers, true for 1, and false or nil for none.
local calls = require "bench.calls"
local cases = require "bench.cases"
local measure = require "bench.measure"
local specimens = require "bench.specimens"

local function as_list(first, ...)
  if type(first) == "table" then
    return first
  end
  return first and {tonumber(first) or 1, ...} or {}
end

---@param job bench.Job
---@return bench.Workload
return function(job)
  local scene, aims = specimens.scene(job)
  local firsts, seconds = cases.shapes(job, scene, "first"), cases.shapes(job, scene, "second")
  local loop, once = cases.compile(calls.couple(job.query), job.dimensions, firsts, seconds, {}, aims)
  return {
    round = function()
      return {time = measure.time(loop) / aims.count}
    end,
    answers = function()
      local answers = {}
      for i = 1, aims.count do
        local results = as_list(once(i))
        answers[#answers + 1] = #results
        for _, value in ipairs(results) do
          answers[#answers + 1] = value
        end
      end
      return answers
    end,
  }
end
