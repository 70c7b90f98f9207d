-- Each call of one list of bench/calls.lua, on shapes of the kinds `first` and `second`. The figures are time1 and
-- garbage1 for the list's first call, and so on; an answer is a sum over one call's results.
local calls = require "bench.calls"
local cases = require "bench.cases"
local measure = require "bench.measure"
local scenes = require "bench.scenes"
local specimens = require "bench.specimens"

-- Replaces each shape that collides with the world by one that does not.
local function keep_free(shapes, world)
  local free = {}
  for _, shape in ipairs(shapes) do
    free[#free + 1] = not world:collides(shape) and shape or nil
  end
  for i = 1, #shapes do
    shapes[i] = free[i % #free + 1]
  end
end

local function digest(...)
  local sum = 0
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if type(value) == "userdata" then
      value = digest(value:getBounds())
    elseif type(value) == "table" then
      value = #value
    end
    sum = sum + (tonumber(value) or value and 1 or 0)
  end
  return sum
end

-- Each call has shapes of its own, so that a setter changes no other call's.
local function new_loops(job, library)
  local level = job.count and scenes.of(job)
  local scene, aims = specimens.scene(job, level and level.high[1])
  local world, loops = level and library.static_world(level), {}
  local rays, seconds = library.rays(aims, job.dimensions), cases.shapes(job, scene, "second")
  if world then
    keep_free(seconds, world)
  end
  for index, call in ipairs(calls[job.list]) do
    if calls.applies(call, job.first, job.dimensions) and not (call.is_corrected and job.versus == "release") then
      local firsts = cases.shapes(job, scene, "first")
      local loop, once = cases.compile(call, job.dimensions, firsts, seconds, rays, aims, world)
      loops[#loops + 1] = {index = index, loop = loop, once = once}
    end
  end
  return loops, aims.count
end

---@param job bench.Job
---@return bench.Workload
return function(job, library)
  local loops, count = new_loops(job, library)
  return {
    round = function()
      local figures = {}
      for _, case in ipairs(loops) do
        figures["garbage" .. case.index] = measure.garbage(case.loop) / count
        figures["time" .. case.index] = measure.time(case.loop) / count
      end
      return figures
    end,
    answers = function()
      local sums = {}
      for k, case in ipairs(loops) do
        sums[k] = 0
        for i = 1, count do
          sums[k] = sums[k] + digest(case.once(i))
        end
      end
      return sums
    end,
  }
end
