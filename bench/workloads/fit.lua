-- obb.fit on a cloud of points. The answers are the box's sizes, once it is seen to hold every point.
local measure = require "bench.measure"
local obb = require "obb"
local scenes = require "bench.scenes"

-- The clouds are stretched by these, sheared and so lie along no axis.
local STRETCH = {30, 20, 10}

local CLOUDS = {
  solid = function(draw)
    return draw(-1, 1), draw(-1, 1), draw(-1, 1)
  end,
  hollow = scenes.direction, -- every point is a corner of the hull
}

local function new_cloud(job)
  local draw, points = scenes.generator(), {}
  for first = 1, job.count * job.dimensions, job.dimensions do
    local x, y, z = CLOUDS[job.cloud](draw, job.dimensions)
    x, y, z = x * STRETCH[1], y * STRETCH[2], z * STRETCH[3]
    points[first], points[first + 1] = x - 0.4 * y, y + 0.3 * x
    points[first + 2] = job.dimensions == 3 and z + 0.2 * x or nil
  end
  return points
end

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
  local points, box = new_cloud(job), nil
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
