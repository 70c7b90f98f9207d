-- Seeded clouds of points, each a cube or a sphere that is stretched and sheared so as to lie along no axis.
local scenes = require "bench.scenes"

local clouds = {}

local STRETCH = {30, 20, 10}
local X_BY_Y, Y_BY_X, Z_BY_X = -0.4, 0.3, 0.2

local DRAWS = {
  solid = function(draw)
    return draw(-1, 1), draw(-1, 1), draw(-1, 1)
  end,
  hollow = scenes.direction, -- every point is a corner of the hull
}
local VOLUMES = {solid = 8, hollow = 4 / 3 * math.pi}

---@param job bench.Job its `cloud` is "solid" or "hollow"
---@return number[] points a flat list
function clouds.points(job)
  local draw, points = scenes.generator(), {}
  for first = 1, job.count * job.dimensions, job.dimensions do
    local x, y, z = DRAWS[job.cloud](draw, job.dimensions)
    x, y, z = x * STRETCH[1], y * STRETCH[2], z * STRETCH[3]
    points[first], points[first + 1] = x + X_BY_Y * y, y + Y_BY_X * x
    points[first + 2] = job.dimensions == 3 and z + Z_BY_X * x or nil
  end
  return points
end

---@param cloud "solid"|"hollow"
---@return number volume of the figure that holds it, in 3D
function clouds.volume(cloud)
  return VOLUMES[cloud] * STRETCH[1] * STRETCH[2] * STRETCH[3] * (1 - X_BY_Y * Y_BY_X)
end

return clouds
