-- Draws a Grid. Cells that their tile fills are drawn as one solid, by its outline; any other cell as its part.
-- Lattice coordinates count cells from the grid's lowest corner, so cell (i, j, k) ends at (i, j, k).
-- luacheck: read globals love

local root = (...):match("^(.*)[./]draw[./]grid$")
local obb = require(root)
local pen = require(root .. ".draw.pen")

local VIEW_MARGIN = 4 -- in cells: how far beyond the view to look for tiles that overhang into it
local AXES = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
local AXIS_PAIRS = {{1, 2, 3}, {1, 3, 2}, {2, 3, 1}} -- each with the axis that is square to both

---@class obb.draw.Lattice
---@field grid obb.Grid
---@field dimensions integer
---@field counts integer[] three; in 2D the last is 1
---@field origin number[] the lowest corner, in the world
---@field steps number[][] one cell along each of three axes, in the world
---@field fills table<integer, boolean> by tile, once it has been met: whether it is a box that fills its cell

---@return obb.draw.Lattice
local function lattice_of(grid)
  local dimensions, counts, size = select(2, obb.type(grid)), {grid:getCellCounts()}, {grid:getCellSize()}
  local frame = dimensions == 2 and obb.OBB(0, 0, 1, 1, grid:getAngle())
    or obb.OBB(0, 0, 0, 1, 1, 1, grid:getQuaternion())
  local axes, scale, offset = {frame:getAxes()}, {grid:getScale()}, {grid:getOffset()}
  local origin, steps = {grid:getPosition()}, {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}
  for axis = 1, dimensions do
    for n = 1, dimensions do
      local unit = axes[(axis - 1) * dimensions + n] * scale[axis]
      origin[n], steps[axis][n] = origin[n] + unit * offset[axis], unit * size[axis]
    end
  end
  origin[3], counts[3] = origin[3] or 0, counts[3] or 1
  return {grid = grid, dimensions = dimensions, counts = counts, origin = origin, steps = steps, fills = {}}
end

local function to_world(lattice, i, j, k)
  local o, u, v, w = lattice.origin, lattice.steps[1], lattice.steps[2], lattice.steps[3]
  return o[1] + i * u[1] + j * v[1] + k * w[1], o[2] + i * u[2] + j * v[2] + k * w[2],
    o[3] + i * u[3] + j * v[3] + k * w[3]
end

-- One lattice coordinate of a point in the world.
local function along(lattice, axis, x, y, z)
  local o, u = lattice.origin, lattice.steps[axis]
  return ((x - o[1]) * u[1] + (y - o[2]) * u[2] + (z - o[3]) * u[3]) / (u[1] ^ 2 + u[2] ^ 2 + u[3] ^ 2)
end

local function part_at(lattice, i, j, k)
  return lattice.grid:getPart(i + lattice.counts[1] * (j - 1 + lattice.counts[2] * (k - 1)))
end

-- Whether the cell's part is a solid box with every corner on a corner of the cell.
local function is_filled_by_part(lattice, i, j, k)
  local part, cell, dimensions = part_at(lattice, i, j, k), {i, j, k}, lattice.dimensions
  if obb.type(part) ~= "OBB" or math.min(part:getSize()) == 0 then
    return false
  end
  local p, is_filled = part:getPoints(), true
  for at = 1, #p, dimensions do
    for axis = 1, dimensions do
      local from_middle = along(lattice, axis, p[at], p[at + 1], dimensions == 3 and p[at + 2] or 0) - cell[axis] + 0.5
      is_filled = is_filled and math.abs(math.abs(from_middle) - 0.5) < 1e-4
    end
  end
  return is_filled
end

-- Nil for an empty cell or one outside the grid; otherwise whether its tile fills it.
local function is_full(lattice, i, j, k)
  local counts, fills = lattice.counts, lattice.fills
  if i < 1 or j < 1 or k < 1 or i > counts[1] or j > counts[2] or k > counts[3] then
    return nil
  end
  local tile = lattice.grid:getCell(i, j, lattice.dimensions == 3 and k or nil)
  if tile > 0 and fills[tile] == nil then
    fills[tile] = is_filled_by_part(lattice, i, j, k)
  end
  return fills[tile]
end

-- The first and last cells along an axis that the screen or canvas may show, in 2D.
local function range_in_view(lattice, axis)
  local width, height = pen.target_size()
  local low, high = math.huge, -math.huge
  for corner = 0, 3 do
    local x, y = love.graphics.inverseTransformPoint(corner % 2 * width, corner < 2 and 0 or height)
    local at = along(lattice, axis, x, y, 0)
    low, high = math.min(low, at), math.max(high, at)
  end
  low, high = math.floor(low) + 1 - VIEW_MARGIN, math.ceil(high) + VIEW_MARGIN
  return low > 1 and low or 1, high < lattice.counts[axis] and high or lattice.counts[axis]
end

-- Fills a full cell, or draws its sides that no full neighbour hides.
local function full_cell_2d(lattice, i, j, mode)
  local x1, y1 = to_world(lattice, i - 1, j - 1, 0)
  local x2, y2 = to_world(lattice, i, j - 1, 0)
  local x3, y3 = to_world(lattice, i, j, 0)
  local x4, y4 = to_world(lattice, i - 1, j, 0)
  if mode == "fill" then
    return love.graphics.polygon("fill", x1, y1, x2, y2, x3, y3, x4, y4)
  end
  if not is_full(lattice, i, j - 1, 1) then pen.line(x1, y1, x2, y2) end
  if not is_full(lattice, i + 1, j, 1) then pen.line(x2, y2, x3, y3) end
  if not is_full(lattice, i, j + 1, 1) then pen.line(x3, y3, x4, y4) end
  if not is_full(lattice, i - 1, j, 1) then pen.line(x4, y4, x1, y1) end
end

-- Draws a full cell's edges at which the solid's surface turns, outward or inward. Two faces meet at such an edge,
-- and the one that faces along the earlier axis draws it.
local function full_cell_3d(lattice, i, j, k, project)
  for _, axes in ipairs(AXIS_PAIRS) do
    local n, u, e = AXES[axes[1]], AXES[axes[2]], AXES[axes[3]]
    for out = -1, 1, 2 do
      local fi, fj, fk = i + out * n[1], j + out * n[2], k + out * n[3] -- the cell before the face
      for side = -1, is_full(lattice, fi, fj, fk) and -2 or 1, 2 do
        local di, dj, dk = side * u[1], side * u[2], side * u[3]
        if not is_full(lattice, i + di, j + dj, k + dk) or is_full(lattice, fi + di, fj + dj, fk + dk) then
          local a, b, c = (i + fi + di - e[1] - 1) / 2, (j + fj + dj - e[2] - 1) / 2, (k + fk + dk - e[3] - 1) / 2
          local x, y, z = to_world(lattice, a, b, c)
          pen.line_3d(project, x, y, z, to_world(lattice, a + e[1], b + e[2], c + e[3]))
        end
      end
    end
  end
end

---@param grid obb.Grid
---@param mode "line"|"fill" in 2D
---@param project obb.draw.Project? in 3D
---@param draw_part fun(part: obb.Shape, mode: "line"|"fill", project: obb.draw.Project?)
return function(grid, mode, project, draw_part)
  local lattice = lattice_of(grid)
  local first_i, last_i, first_j, last_j = 1, lattice.counts[1], 1, lattice.counts[2]
  if not project then
    first_i, last_i = range_in_view(lattice, 1)
    first_j, last_j = range_in_view(lattice, 2)
  end
  for k = 1, lattice.counts[3] do
    for j = first_j, last_j do
      for i = first_i, last_i do
        local full = is_full(lattice, i, j, k)
        local part = full == false and part_at(lattice, i, j, k)
        if part then
          draw_part(part, mode, project)
        elseif full and project then
          full_cell_3d(lattice, i, j, k, project)
        elseif full then
          full_cell_2d(lattice, i, j, mode)
        end
      end
    end
  end
end
