-- The anchor of a mover and the rule for its path, worked out from the manual's words with rays and points alone.
local obb = require "obb"
local vector = require "spec.support.vector"

local anchor = {}

local spread = vector.spread

local function dot_at(point)
  return (#point == 2 and obb.Circle or obb.Sphere)(spread(point, 0))
end

--- How deep a point is in a shape, or 0.
function anchor.depth(point, shape)
  return dot_at(point):penetration(shape) or 0
end

--- The middle of a convex shape's core.
function anchor.middle(shape)
  local position = {shape:getPosition()}
  local kind, dimensions = obb.type(shape), #position
  local corners = (kind == "Circle" or kind == "Sphere") and {shape:getBounds()}
    or kind == "Capsule" and {shape:getEnds()} or shape:getPoints()
  local points, sum = vector.split(corners, dimensions), vector.filled(dimensions, 0)
  for _, point in ipairs(points) do sum = vector.add(sum, vector.subtract(point, position)) end
  return vector.add(position, sum, 1 / #points)
end

--- The position if it is strictly inside the shape, and otherwise its middle.
function anchor.of(shape)
  local position = {shape:getPosition()}
  return anchor.depth(position, shape) > 2 * obb.slop and position or anchor.middle(shape)
end

-- For each solid on the way, the distances at which the path enters and leaves it, earliest first.
local function stretches(solids, from, to)
  local span, list = vector.subtract(to, from), {}
  local length = vector.length(span)
  local there, back = obb.Ray(spread(from, span, length)), obb.Ray(spread(to, vector.times(span, -1), length))
  for _, solid in ipairs(solids) do
    local enters = solid:raycast(there)
    if enters then list[#list + 1] = {enters, length - (solid:raycast(back) or length), solid = solid} end
  end
  table.sort(list, function(a, b) return a[1] < b[1] end)
  return list
end

--- The first solid that an anchor may not pass through on its straight way, or nil. A buried one is let through
--- whatever it meets until it comes out.
function anchor.trespass(solids, from, to)
  if vector.distance(from, to) == 0 then return end
  local buried_until = -math.huge
  for _, solid in ipairs(solids) do
    if solid:distance(dot_at(from)) <= obb.slop / 10 then buried_until = 0 end
  end
  for _, stretch in ipairs(stretches(solids, from, to)) do
    if stretch[1] > buried_until + 10 * obb.slop then return stretch.solid end
    buried_until = math.max(buried_until, stretch[2])
  end
end

return anchor
