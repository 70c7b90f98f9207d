-- Calls whose cost must not grow with the callbacks or shapes that they pass over.
local measure = require "bench.measure"
local obb = require "obb"

local CASTS = 2000

local cases = {}

--- A ray along a row of boxes, with a filter that keeps the first. The answer is the sum of the distances.
function cases.first_hit(job)
  local world, ray = obb.World(), obb.Ray(0, 0, 1, 0)
  local filter = job.filter == "table" and {mask = 1} or function() return true end
  for i = 1, job.count do
    world:add(obb.OBB(2 * i, 0, 1, 1))
  end
  return CASTS, function()
    local sum = 0
    for _ = 1, CASTS do
      sum = sum + select(2, world:raycast(ray, filter))
    end
    return sum
  end
end

--- Hooks of rising priority are added, run once and removed, by handle and by owner. The answer counts all three.
function cases.hooks(job)
  return job.count, function()
    local world, names, total = obb.World(), {}, 0
    local function hook() total = total + 1 end
    world:add(world:add(obb.Circle(0, 0, 1)):clone())
    for i = 1, job.count do
      local handle = world:on("enter", hook, {priority = i, owner = i})
      names[i] = i % 2 == 0 and handle or i
    end
    world:update()
    for i = 1, job.count do
      total = total + world:off(names[i])
    end
    return total + #names
  end
end

---@param job bench.Job
---@return bench.Workload
return function(job)
  local count, work = cases[job.case](job)
  local answer
  return {
    round = function()
      local time
      time, answer = measure.time(work)
      return {time = time / count}
    end,
    answers = function()
      return {answer / count}
    end,
  }
end
