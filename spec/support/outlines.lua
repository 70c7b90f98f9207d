-- Flat lists of 2D points, and plain geometry on them that never asks obb.
local outlines = {}

--- `count` points from `point(i)`, for i from 0.
function outlines.build(count, point)
  local points = {}
  for i = 0, count - 1 do points[2 * i + 1], points[2 * i + 2] = point(i) end
  return points
end

function outlines.map(points, change)
  return outlines.build(#points / 2, function(i) return change(points[2 * i + 1], points[2 * i + 2]) end)
end

--- Turned about the origin, then moved.
function outlines.placed(points, angle, dx, dy)
  local cos, sin = math.cos(angle), math.sin(angle)
  return outlines.map(points, function(x, y) return dx + (cos * x - sin * y), dy + (sin * x + cos * y) end)
end

--- Calls `visit` with the outline in both windings, from each of its points.
function outlines.each_order(points, visit)
  local count = #points / 2
  for first = 0, count - 1 do
    for step = -1, 1, 2 do
      visit(outlines.build(count, function(i)
        local index = math.floor((first + step * i) % count)
        return points[2 * index + 1], points[2 * index + 2]
      end))
    end
  end
end

--- Points at equal angles round the origin, each `radius(i)` from it; 1 by default.
function outlines.radial(count, radius)
  return outlines.build(count, function(i)
    local r, angle = radius and radius(i) or 1, 2 * math.pi * i / count
    return r * math.cos(angle), r * math.sin(angle)
  end)
end

--- Positive when the outline turns from +x toward +y.
function outlines.area(points)
  local sum, x, y = 0.0, points[1] + 0.0, points[2] + 0.0
  for i = 3, #points - 3, 2 do
    sum = sum + (points[i] - x) * (points[i + 3] - y) - (points[i + 1] - y) * (points[i + 2] - x)
  end
  return sum / 2
end

--- By the number of edges that a ray from the point crosses.
function outlines.contains(points, x, y)
  local inside, ax, ay = false, points[#points - 1], points[#points]
  for i = 1, #points, 2 do
    local bx, by = points[i], points[i + 1]
    if (ay > y) ~= (by > y) and x < ax + (y - ay) / (by - ay) * (bx - ax) then inside = not inside end
    ax, ay = bx, by
  end
  return inside
end

function outlines.reversed(points)
  return outlines.build(#points / 2, function(i) return points[#points - 2 * i - 1], points[#points - 2 * i] end)
end

--- Anticlockwise, with +y up.
function outlines.rectangle(x, y, width, height)
  return {x, y, x + width, y, x + width, y + height, x, y + height}
end

return outlines
