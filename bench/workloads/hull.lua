-- obb.Hull on a cloud of points. The answers are its volume and its count of corners. Without `most`, it must also
-- hold every point.
local clouds = require "bench.clouds"
local measure = require "bench.measure"
local obb = require "obb"

local unpack = table.unpack or unpack

-- The sum of the signed tetrahedra from the origin to each triangle.
local function volume_of(hull)
  local triangles, sum = hull:getTriangles(), 0
  for i = 1, #triangles, 9 do
    local ax, ay, az, bx, by, bz, cx, cy, cz = unpack(triangles, i, i + 8)
    sum = sum + ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx)
  end
  return sum / 6
end

local function holds_all(hull, points)
  local probe = obb.Sphere(0, 0, 0, obb.slop)
  for i = 1, #points, 3 do
    if not hull:collides(probe:setPosition(points[i], points[i + 1], points[i + 2])) then
      return false
    end
  end
  return true
end

---@param job bench.Job
---@return bench.Workload
return function(job)
  local points, hull = clouds.points(job), nil
  return {
    round = function()
      measure.heap()
      local time
      time, hull = measure.time(obb.Hull, points, job.most)
      return {time = time}
    end,
    answers = function()
      assert(job.most or holds_all(hull, points), "a point lies outside the hull")
      return {volume_of(hull), #hull:getPoints() / 3}
    end,
  }
end
