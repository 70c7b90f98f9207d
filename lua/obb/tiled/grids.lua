-- Merges a block of a tile layer into a Grid.

local root = (...):match("^(.*)[./]tiled%.grids$")
local obb = require(root)
local cells = require(root .. ".tiled.cells")
local fields = require(root .. ".tiled.fields")

---@class obb.tiled.Lattice where cells lie: the top left of a cell's box is (x + i * step_x, y + j * step_y)
---@field x number
---@field y number
---@field step_x number
---@field step_y number
---@field slant integer i is column - slant * row, and j is row + slant * column: 1 if isometric, else 0

---@class obb.tiled.Stamp what one gid gives, in the cell whose box starts at the origin
---@field parts {shape: obb.Shape, object: table?}[]
---@field entry? table

---@class obb.tiled.Merged
---@field grid obb.Grid
---@field entries table<integer, table> by the number of the Grid's tile

local grids = {}

local MAX_TILES = 65535
local NO_ENTRY = {}

-- The upright Grid round a slanted block has four cells for each of a square block's, and more for a thin one's.
local MAX_SPARENESS, SMALL_GRID = 64, 2 ^ 22

local function new_grid(block, lattice)
  local slant, width, height = lattice.slant, block.width, block.height
  local columns, rows = width + slant * (height - 1), height + slant * (width - 1)
  if columns * rows > math.max(MAX_SPARENESS * width * height, SMALL_GRID) then
    fields.fail("an isometric layer of %g by %g cells is too thin to merge; turn on Map Properties > Infinite", width,
      height)
  end
  local i, j = block.left - slant * (block.top + height - 1), block.top + slant * block.left
  return obb.Grid(columns, rows, lattice.step_x, lattice.step_y)
    :setPosition(lattice.x + i * lattice.step_x, lattice.y + j * lattice.step_y)
end

local function fills_cell(parts, lattice)
  local box = #parts == 1 and parts[1].shape
  if not box or obb.type(box) ~= "OBB" then
    return false
  end
  local left, top, right, bottom = box:getBounds()
  local width, height = box:getSize()
  return left == 0 and top == 0 and right == lattice.step_x and bottom == lattice.step_y
    and width * height == right * bottom
end

local function tile_shape(parts)
  local shapes = {}
  for index, part in ipairs(parts) do
    shapes[index] = part.shape
  end
  return #shapes == 1 and shapes[1] or obb.Compound(shapes)
end

--- One Grid; none if no cell has a shape, and a further one whenever the numbers for tiles run out.
---@param block obb.tiled.Block
---@param lattice obb.tiled.Lattice
---@param stamp_of fun(gid: any, column: number, row: number): obb.tiled.Stamp
---@return obb.tiled.Merged[]
function grids.merge(block, lattice, stamp_of)
  local merged = {}
  local grid, set_cell, entries ---@type obb.Grid, function, table
  local numbers, box_numbers, count = {[0] = 0}, {}, 0 -- those in use in `grid`: by gid, by entry, and how many

  local function new_number(entry)
    if not grid or count == MAX_TILES then
      grid, entries, numbers, box_numbers, count = new_grid(block, lattice), {}, {[0] = 0}, {}, 0
      merged[#merged + 1], set_cell = {grid = grid, entries = entries}, grid.setCell
    end
    count = count + 1
    entries[count] = entry
    return count
  end

  -- A full box is left to the Grid, which is quickest with its own, and shares a number with those of the same entry.
  local function number_of(gid, column, row)
    local stamp, number = stamp_of(gid, column, row), 0
    if fills_cell(stamp.parts, lattice) then
      number = box_numbers[stamp.entry or NO_ENTRY] or new_number(stamp.entry)
      box_numbers[stamp.entry or NO_ENTRY] = number
    elseif #stamp.parts > 0 then
      number = new_number(stamp.entry)
      grid:setTile(number, tile_shape(stamp.parts))
    end
    numbers[gid] = number
    return number
  end

  -- A call for each cell is as quick as setCells, whose list would be several times the size of the Grid.
  cells.each(block, function(gids, first, last, column, row)
    local across, down, slant = column - block.left, row - block.top, lattice.slant
    local shift, j = across + slant * (block.height - 1 - down) + 1 - first, down + slant * across + 1
    shift, j = math.floor(shift), math.floor(j) -- integers are quicker, where Lua has them
    for index = first, last do
      local number = numbers[gids[index]] or number_of(gids[index], column + (index - first), row)
      if number ~= 0 then
        set_cell(grid, index + shift, j, number)
      end
      j = j + slant
    end
  end)
  return merged
end

return grids
