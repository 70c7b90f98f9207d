-- The edges of a surface of triangles that are worth drawing: its rims and creases, each once.

local pen = require((...):match("^(.*)[./]edges$") .. ".pen")

local LEAST_CREASE = 1e-6 -- in radians: two triangles that meet at less are drawn as one face

local edges = {}

local function corner_name(p, at)
  return ("%.17g %.17g %.17g"):format(p[at], p[at + 1], p[at + 2])
end

-- The unit vector from an edge into its triangle, square to the edge. It is NaN if the triangle has no area.
local function inward(p, from, to, apex)
  local ux, uy, uz = p[to] - p[from], p[to + 1] - p[from + 1], p[to + 2] - p[from + 2]
  local vx, vy, vz = p[apex] - p[from], p[apex + 1] - p[from + 1], p[apex + 2] - p[from + 2]
  local nx, ny, nz = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
  local x, y, z = ny * uz - nz * uy, nz * ux - nx * uz, nx * uy - ny * ux
  local length = pen.length(x, y, z)
  return x / length, y / length, z / length
end

--- An edge is left out if its triangles lie in one plane and on both sides of it, whatever their winding.
---@param p number[] nine numbers a triangle
---@return integer[] ends two for each edge: where its ends start in `p`
function edges.find(p)
  local all, by_name = {}, {}
  for at = 1, #p, 9 do
    local names = {[0] = corner_name(p, at), corner_name(p, at + 3), corner_name(p, at + 6)}
    for from = 0, 2 do
      local to = (from + 1) % 3
      local name = names[from] < names[to] and names[from] .. "," .. names[to] or names[to] .. "," .. names[from]
      local edge, x, y, z = by_name[name], inward(p, at + 3 * from, at + 3 * to, at + 3 * (3 - from - to))
      if x ~= x then
        break
      elseif not edge then
        all[#all + 1] = {x, y, z, from = at + 3 * from, to = at + 3 * to}
        by_name[name] = all[#all]
      elseif pen.length(x + edge[1], y + edge[2], z + edge[3]) < LEAST_CREASE then
        edge.is_seam = true
      elseif pen.length(x - edge[1], y - edge[2], z - edge[3]) >= LEAST_CREASE then
        edge.is_crease = true
      end
    end
  end
  local ends = {}
  for _, edge in ipairs(all) do
    if edge.is_crease or not edge.is_seam then
      ends[#ends + 1], ends[#ends + 2] = edge.from, edge.to
    end
  end
  return ends
end

---@param ends integer[] as `edges.find` gave them, for these triangles in any pose
---@param p number[]
---@param project obb.draw.Project
function edges.draw(ends, p, project)
  for index = 1, #ends, 2 do
    local a, b = ends[index], ends[index + 1]
    pen.line_3d(project, p[a], p[a + 1], p[a + 2], p[b], p[b + 1], p[b + 2])
  end
end

return edges
