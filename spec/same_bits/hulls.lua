-- The scenario's building of hulls. Their queries are among those of all shapes.
local obb = require "obb"
local random = require "spec.same_bits.random"
local record = require("spec.same_bits.digest").record

-- The corners of small boxes in one turned frame, so that many are coplanar or equal but for rounding.
local function turned_blocks(count, depth)
  local points, block = {}, obb.OBB(random.number(-9, 9), 0, 0, 1, 1, depth, random.quaternion())
  for _ = 1, count do
    block:setOffset(random.integer(0, 3), random.integer(0, 3), depth * random.integer(0, 3))
    for _, number in ipairs(block:getPoints()) do points[#points + 1] = number end
  end
  return points
end

local function record_hull(points, most)
  local hull = obb.Hull(points, most)
  record(hull:toTable(), hull:setScale(1, -2, 3):setQuaternion(random.quaternion()):getTriangles())
end

return function(section)
  for count = 1, 60 do
    local points = random.list(count * math.ceil(count / 4), random.vector, 3, -20, 20)
    record_hull(points)
    record_hull(points, random.integer(4, 20))
    record_hull(turned_blocks(count, count % 2))
  end
  section "hulls"
end
