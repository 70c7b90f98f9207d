-- The hull of a few 3D points by brute force, for model.lua.
local vector = require "spec.support.vector"

local polytope = {}

local add, cross, dot, subtract = vector.add, vector.cross, vector.dot, vector.subtract

local function heights(points, origin, normal)
  local low, high = 0, 0
  for _, point in ipairs(points) do
    local height = dot(subtract(point, origin), normal)
    low, high = math.min(low, height), math.max(high, height)
  end
  return low, high
end

local function add_triangle(found, points, i, j, k)
  local normal = cross(subtract(points[j], points[i]), subtract(points[k], points[i]))
  local low, high = heights(points, points[i], normal)
  local noise = 1e-13 * vector.length(normal)
  if noise == 0 or (low < -noise and high > noise) then return end
  found.is_solid = high - low > 2 * noise
  found.triangles[#found.triangles + 1] = {i, j, k, normal = vector.times(normal, high > noise and -1 or 1)}
  for _, edge in ipairs {{i, j}, {i, k}, {j, k}} do
    local key = edge[1] .. " " .. edge[2]
    if not found.edges[key] then found.edges[key], found.edges[#found.edges + 1] = true, edge end
  end
end

local known = setmetatable({}, {__mode = "k"})

--- Takes corners that span about 1. Gives `is_solid`, and as lists of indexes the `triangles` that have all the corners
--- behind their `normal`, and their `edges`. Those of a face with many corners overlap.
function polytope.of(points)
  if known[points] then return known[points] end
  local found = {triangles = {}, edges = {#points < 3 and {1, #points} or nil}}
  for i = 1, #points do
    for j = i + 1, #points do
      for k = j + 1, #points do add_triangle(found, points, i, j, k) end
    end
  end
  known[points] = found
  return found
end

function polytope.holds(points, point)
  local found = polytope.of(points)
  for _, triangle in ipairs(found.triangles) do
    if dot(subtract(point, points[triangle[1]]), triangle.normal) > 0 then return false end
  end
  return found.is_solid
end

--- The foot of the perpendicular from a point, or nil if it misses. It is a blend of the corners, so it lies in the
--- triangle even if that is a sliver.
function polytope.foot(a, b, c, point)
  local base, side, offset = subtract(b, a), subtract(c, a), subtract(point, a)
  local square = dot(base, base)
  local up = add(side, base, -dot(side, base) / square)
  up = add(up, base, -dot(up, base) / square)
  local of_c = dot(offset, up) / dot(side, up)
  local of_b = dot(add(offset, side, -of_c), base) / square
  if of_b >= 0 and of_c >= 0 and of_b + of_c <= 1 then return add(add(a, base, of_b), side, of_c) end
end

return polytope
