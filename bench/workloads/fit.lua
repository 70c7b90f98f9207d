-- obb.fit on a cloud of points. The answers are the box's sizes, once it is seen to hold every point.
local clouds = require "bench.clouds"
local measure = require "bench.measure"
local obb = require "obb"

local function holds_all(box, points, dimensions)
  for i = 1, #points, dimensions do
    if not box:contains(points[i], points[i + 1], dimensions == 3 and points[i + 2] or nil) then
      return false
    end
  end
  return true
end

---@param job bench.Job
---@return bench.Workload
return function(job)
  local points, box = clouds.points(job), nil
  return {
    round = function()
      measure.heap()
      local time
      time, box = measure.time(obb.fit, points, job.dimensions)
      return {time = time}
    end,
    answers = function()
      assert(holds_all(box, points, job.dimensions), "a point lies outside the fitted box")
      return {box:getSize()}
    end,
  }
end
