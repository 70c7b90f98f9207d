-- Cuts a model's polygons into triangles. obb.decompose does the work for a concave one, seen along an axis. It drops
-- corners that lie in line, so those are put back: a neighbouring face may meet them, and would leave a crack.

local root = (...):match("^(.*)[./]model%.faces$")
local obb = require(root)

local abs, max = math.abs, math.max

local faces = {}

local MAX_CORNERS = 10000 -- as obb.decompose takes
local IN_LINE = 1e-12 -- of the largest coordinate: more than obb.decompose takes for rounding
local TINY = 1e-120 -- obb may round a smaller coordinate to 0

local function add_triangle(indices, a, b, c)
  local count = #indices
  indices[count + 1], indices[count + 2], indices[count + 3] = a, b, c
end

local function add_fan(indices, apex, rim, first)
  for i = first, #rim - 1 do
    add_triangle(indices, apex, rim[i], rim[i + 1])
  end
end

-- The face as a flat 2D outline, seen along the axis that shows most of its area (Newell's normal), anticlockwise.
-- It is a quarter of the size, so that the length of any side is within obb's limit.
local function project(points, corners)
  local origin, x, y, z = 3 * corners[1], 0, 0, 0
  local ax, ay, az = 0, 0, 0
  for i = 2, #corners do
    local at = 3 * corners[i]
    local bx, by = points[at - 2] - points[origin - 2], points[at - 1] - points[origin - 1]
    local bz = points[at] - points[origin]
    x, y, z = x + (ay * bz - az * by), y + (az * bx - ax * bz), z + (ax * by - ay * bx)
    ax, ay, az = bx, by, bz
  end
  local u, v, area = -2, -1, z
  if abs(x) > max(abs(y), abs(z)) then
    u, v, area = -1, 0, x
  elseif abs(y) > abs(z) then
    u, v, area = 0, -2, y
  end
  if area < 0 then
    u, v = v, u
  end
  local outline = {}
  for i, corner in ipairs(corners) do
    local a, b = points[3 * corner + u] / 4, points[3 * corner + v] / 4
    outline[2 * i - 1], outline[2 * i] = abs(a) < TINY and 0.0 or a, abs(b) < TINY and 0.0 or b
  end
  return outline
end

local function always_turns_left(outline)
  local last = #outline
  local ax, ay, bx, by = outline[last - 3], outline[last - 2], outline[last - 1], outline[last]
  for i = 1, last, 2 do
    local cx, cy = outline[i], outline[i + 1]
    if (bx - ax) * (cy - by) <= (by - ay) * (cx - bx) then
      return false
    end
    ax, ay, bx, by = bx, by, cx, cy
  end
  return true
end

-- A world with a point at each different corner, whose user data is its vertex; and those vertices by x and y.
local function index_corners(outline, corners)
  local world, vertex_at = obb.World(), {}
  for i, vertex in ipairs(corners) do
    local x, y = outline[2 * i - 1], outline[2 * i]
    vertex_at[x] = vertex_at[x] or {}
    if not vertex_at[x][y] then
      vertex_at[x][y] = vertex
      world:add(obb.Circle(x, y, 0):setUserData(vertex))
    end
  end
  return world, vertex_at
end

-- The vertices that lie strictly between two corners, in order.
local function vertices_between(world, ax, ay, bx, by, tolerance)
  local dx, dy, vertices, along = bx - ax, by - ay, {}, {}
  for _, point in ipairs(world:query(obb.Capsule(ax, ay, bx, by, tolerance))) do
    local x, y = point:getPosition()
    local vertex, distance = point:getUserData(), (x - ax) * dx + (y - ay) * dy
    if distance > 0 and distance < dx * dx + dy * dy then
      vertices[#vertices + 1], along[vertex] = vertex, distance
    end
  end
  table.sort(vertices, function(a, b) return along[a] < along[b] or along[a] == along[b] and a < b end)
  return vertices
end

-- `sides` lists the vertices along each side of a convex piece, from its start and without its end. Each is fanned from
-- the last vertex of the side before, which leaves a core with no corners in line.
local function add_piece(indices, sides)
  local core = {}
  for i, side in ipairs(sides) do
    core[i] = side[#side]
  end
  for i, side in ipairs(sides) do
    add_fan(indices, core[i - 1] or core[#core], side, 1)
  end
  add_fan(indices, core[1], core, 2)
end

local function add_pieces(indices, pieces, outline, corners)
  local world, vertex_at = index_corners(outline, corners)
  local reach = 0
  for _, number in ipairs(outline) do
    reach = max(reach, abs(number))
  end
  for _, piece in ipairs(pieces) do
    local sides, ax, ay = {}, piece[#piece - 1], piece[#piece]
    for i = 1, #piece / 2 do
      local bx, by = piece[2 * i - 1], piece[2 * i]
      sides[i] = vertices_between(world, ax, ay, bx, by, IN_LINE * reach)
      table.insert(sides[i], 1, vertex_at[ax][ay])
      ax, ay = bx, by
    end
    add_piece(indices, sides)
  end
end

-- Nil for an outline that crosses itself or has no area.
local function decompose(outline)
  local is_cut, pieces = pcall(obb.decompose, outline)
  if is_cut then
    return pieces
  elseif not tostring(pieces):find("(the outline ", 1, true) then
    error(pieces, 0)
  end
end

--- Appends the triangles of a face to `indices`, wound as it is. One that is convex, crosses itself or has no area
--- becomes a fan.
---@param points number[] x, y and z of each vertex
---@param corners integer[] the face's vertices
---@param indices integer[]
---@return string? cause of a failure
function faces.triangulate(points, corners, indices)
  if #corners > MAX_CORNERS then
    return ("a face has more than %d corners"):format(MAX_CORNERS)
  end
  local outline = #corners > 3 and project(points, corners)
  local pieces = outline and not always_turns_left(outline) and decompose(outline)
  if pieces then
    add_pieces(indices, pieces, outline, corners)
  else
    add_fan(indices, corners[1], corners, 2)
  end
end

return faces
