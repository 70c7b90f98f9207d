-- Finds the tile behind a global tile id, and works out where Tiled draws it.

local root = (...):match("^(.*)[./]tiled%.tilesets$")
local fields = require(root .. ".tiled.fields")
local frames = require(root .. ".tiled.frames")
local isometric = require(root .. ".tiled.isometric")

---@class obb.tiled.Tile one tile, with the flips of one use of it
---@field id number within its tileset
---@field gid number without its flips
---@field tileset table
---@field entry? table its table in the tileset, which only a tile with something to say has
---@field objects table[] its collision shapes
---@field width? number unknown in old exports, and if its image was missing
---@field height? number
---@field flip_x boolean
---@field flip_y boolean
---@field flip_diagonal boolean

local tilesets = {}

local FLAG_UNIT = 2 ^ 28 -- the top four bits of a gid are flags

-- The point of a tile object's box that lies at its x and y, as fractions of its size.
local ANCHORS = {
  topleft = {0, 0}, top = {0.5, 0}, topright = {1, 0},
  left = {0, 0.5}, center = {0.5, 0.5}, right = {1, 0.5},
  bottomleft = {0, 1}, bottom = {0.5, 1}, bottomright = {1, 1},
}

local function name_of(tileset)
  return tostring(tileset.name or tileset.source)
end

local function choice(tileset, key, default, other)
  local value = fields.get(tileset, key, "string", default)
  if value ~= default and value ~= other then
    fields.fail("tileset '%s' has the unknown %s '%s'", name_of(tileset), key, value)
  end
  return value
end

-- Before Tiled 1.2, JSON kept tiles under their ids as strings, not in a list, and their properties apart.
local function entries_by_id(tileset)
  local tiles, entries = fields.get(tileset, "tiles", "table", {}), {}
  for key in pairs(tiles) do
    local entry = fields.get(tiles, key, "table")
    entries[fields.whole(entry, "id", type(key) == "string" and tonumber(key) or nil)] = entry
  end
  local apart = fields.get(tileset, "tileproperties", "table", {})
  for key in pairs(apart) do
    local id = fields.whole({id = tonumber(key)}, "id")
    local entry = {properties = fields.get(apart, key, "table")} -- a copy, since the map is not to be changed
    for name, value in pairs(entries[id] or {}) do
      entry[name] = value
    end
    entries[id] = entry
  end
  return entries
end

---@return table tileset
---@return number id within it
local function tileset_of(map, id)
  local found, first = nil, 0
  for _, tileset in ipairs(fields.list(map, "tilesets")) do
    local candidate = fields.whole(tileset, "firstgid")
    if candidate <= id and candidate > first then
      found, first = tileset, candidate
    end
  end
  if not found then
    fields.fail("no tileset has the gid %d; erase that tile, or add its tileset to the map", id)
  elseif not found.tilewidth then
    fields.fail("tileset '%s' is not embedded; turn on Embed tilesets under Preferences > Export Options",
      name_of(found))
  end
  return found --[[@as table]], id - first
end

local function collision_objects(entry)
  local group = fields.get(entry, entry.objectGroup and "objectGroup" or "objectgroup", "table", {})
  return fields.list(group, "objects")
end

-- How many tiles fit along one side of a sheet's image.
local function tiles_along(tileset, side)
  local pixels, spacing = fields.number(tileset, "image" .. side, 0), fields.number(tileset, "spacing", 0)
  local step = fields.number(tileset, "tile" .. side) + spacing
  if pixels <= 0 or step <= 0 then
    return math.huge -- unknown
  end
  return math.floor((pixels - fields.number(tileset, "margin", 0) + spacing) / step) + 0.0
end

-- Where Tiled could not find a sheet's image, `tilecount` counts only the tiles that have entries. The export may
-- still have the size that the image had.
local function is_past_end(tileset, id)
  local count = fields.whole(tileset, "tilecount", 0)
  if count <= 0 or id < count then
    return false
  end
  return not tileset.image or id >= tiles_along(tileset, "width") * tiles_along(tileset, "height")
end

-- A tile with an image of its own has its own size.
local function size_of(tileset, entry, key)
  local own = entry[key] and key or entry["image" .. key] and "image" .. key
  if own or not entry.image then
    local size = own and fields.number(entry, own) or fields.number(tileset, "tile" .. key)
    return size > 0 and size or nil
  end
end

---@param map table
---@return fun(gid: any): obb.tiled.Tile
function tilesets.finder(map)
  local entries = {}
  return function(gid)
    if type(gid) ~= "number" or gid % 1 ~= 0 or gid < -2 ^ 31 or gid >= 2 ^ 32 then
      fields.fail("%s is not a gid", type(gid) == "number" and tostring(gid) or "a " .. type(gid))
    end
    local flags = math.floor(gid / FLAG_UNIT) % 16
    local tileset, id = tileset_of(map, gid % FLAG_UNIT)
    entries[tileset] = entries[tileset] or entries_by_id(tileset)
    local entry = entries[tileset][id]
    if not entry and is_past_end(tileset, id) then
      fields.fail("tileset '%s' has no tile %d; restore its image and export again, or erase that tile",
        name_of(tileset), id)
    end
    local details = entry or {}
    return {
      id = id, gid = gid % FLAG_UNIT, tileset = tileset, entry = entry, objects = collision_objects(details),
      width = size_of(tileset, details, "width"), height = size_of(tileset, details, "height"),
      flip_x = flags >= 8, flip_y = flags % 8 >= 4, flip_diagonal = flags % 4 >= 2,
    }
  end
end

local function known_size(tile)
  if not (tile.width and tile.height) then
    fields.fail("tile %d of tileset '%s' has no size; export again from a Tiled that can find its image",
      tile.id, name_of(tile.tileset))
  end
  return tile.width, tile.height
end

--- The projection of a tile's collision shapes, if its tileset is isometric: they are drawn on one cell of the
--- tileset's grid, at the bottom left of the image.
---@param tile obb.tiled.Tile
---@return obb.tiled.Projection?
function tilesets.projection(tile)
  local grid = fields.get(tile.tileset, "grid", "table", {})
  if grid.orientation == "isometric" then
    local _, tile_height = known_size(tile)
    local height = fields.number(grid, "height")
    return isometric.projection(fields.number(grid, "width"), height, 1, tile_height - height)
  end
end

local function offset_of(tile)
  local offset = fields.get(tile.tileset, "tileoffset", "table", {})
  return fields.number(offset, "x", 0), fields.number(offset, "y", 0)
end

-- The frame of a tile's own pixels when it is drawn into a box of `parent`, which has no scale.
local function drawn_into(tile, parent, left, top, width, height)
  local tile_width, tile_height = known_size(tile)
  local scale_x, scale_y = width / tile_width, height / tile_height
  if choice(tile.tileset, "fillmode", "stretch", "preserve-aspect-fit") ~= "stretch" then
    scale_x = math.min(scale_x, scale_y)
    scale_y = scale_x
  end
  local offset_x, offset_y = offset_of(tile)
  local u, v = left + width / 2 + offset_x * scale_x, top + height / 2 + offset_y * scale_y
  local degrees, flip_x, flip_y = parent.degrees, tile.flip_x, tile.flip_y
  if tile.flip_diagonal then -- a quarter turn and a mirror, after which the image keeps its bottom left corner
    degrees, flip_x, flip_y = degrees + 90, flip_y, not flip_x
    u, v = u + (height - width) / 2, v + (height - width) / 2
  end
  local x, y = frames.point(parent, u, v)
  local frame = frames.new(x, y, degrees, flip_x and -scale_x or scale_x, flip_y and -scale_y or scale_y)
  frame.x, frame.y = frames.point(frame, -tile_width / 2, -tile_height / 2)
  return frame
end

--- The frame of a tile in the cell whose box has its top left corner at the origin.
---@param tile obb.tiled.Tile
---@param cell_width number
---@param cell_height number
---@return obb.tiled.Frame
function tilesets.cell_frame(tile, cell_width, cell_height)
  local width, height = cell_width, cell_height
  if choice(tile.tileset, "tilerendersize", "tile", "grid") == "tile" then
    width, height = known_size(tile)
  end
  return drawn_into(tile, frames.new(0, 0), 0, cell_height - height, width, height)
end

--- The frame of the tile that a tile object shows.
---@param tile obb.tiled.Tile
---@param object table
---@param layer obb.tiled.Frame
---@param projection? obb.tiled.Projection the map's, which places the tile and leaves it upright
---@return obb.tiled.Frame
function tilesets.object_frame(tile, object, layer, projection)
  local alignment = fields.get(tile.tileset, "objectalignment", "string", "unspecified")
  if alignment == "unspecified" then
    alignment = projection and "bottom" or "bottomleft"
  end
  local anchor = ANCHORS[alignment]
  if not anchor then
    fields.fail("tileset '%s' has the unknown objectalignment '%s'", name_of(tile.tileset), alignment)
  end
  local width, height = fields.number(object, "width", 0), fields.number(object, "height", 0)
  local offset_x, offset_y = offset_of(tile)
  if not tile.width and #tile.objects == 0 and offset_x == 0 and offset_y == 0 and width > 0 and height > 0 then
    tile.width, tile.height = width, height -- only its box is wanted, and that is the object's
  end
  local tile_width, tile_height = known_size(tile)
  width, height = width ~= 0 and width or tile_width, height ~= 0 and height or tile_height -- as in old exports
  local x, y = frames.point(layer, isometric.position(projection, object))
  local pivot = frames.new(x, y, fields.number(object, "rotation", 0))
  return drawn_into(tile, pivot, -anchor[1] * width, -anchor[2] * height, width, height)
end

return tilesets
