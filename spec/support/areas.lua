-- Plain geometry on a model's flat points and indices, which never asks obb.
local areas = {}

--- The vector area of a polygon, given by its vertices: its normal, as long as its area if it is flat.
function areas.normal(points, corners)
  local normal, origin = {0, 0, 0}, 3 * corners[1] - 3
  for i = 2, #corners - 1 do
    local a, b = 3 * corners[i] - 3, 3 * corners[i + 1] - 3
    for axis = 1, 3 do
      local u, v = axis % 3 + 1, (axis + 1) % 3 + 1
      normal[axis] = normal[axis] + ((points[a + u] - points[origin + u]) * (points[b + v] - points[origin + v]) -
        (points[a + v] - points[origin + v]) * (points[b + u] - points[origin + u])) / 2
    end
  end
  return normal
end

function areas.area(points, corners)
  local normal = areas.normal(points, corners)
  return math.sqrt(normal[1] ^ 2 + normal[2] ^ 2 + normal[3] ^ 2)
end

--- The area of all the triangles, and that of the smallest.
function areas.total_area(points, indices)
  local total, least = 0, math.huge
  for i = 1, #indices, 3 do
    local area = areas.area(points, {indices[i], indices[i + 1], indices[i + 2]})
    total, least = total + area, math.min(least, area)
  end
  return total, least
end

--- The edges of some polygons that no opposite edge cancels, as `{["1 2"] = count}`.
function areas.boundary(polygons)
  local edges = {}
  for _, corners in ipairs(polygons) do
    for i, from in ipairs(corners) do
      local to = corners[i % #corners + 1]
      local edge, back = ("%d %d"):format(from, to), ("%d %d"):format(to, from)
      if edges[back] then
        edges[back] = edges[back] > 1 and edges[back] - 1 or nil
      elseif from ~= to then
        edges[edge] = (edges[edge] or 0) + 1
      end
    end
  end
  return edges
end

return areas
