-- Finds the tile behind a global tile id, and works out where Tiled draws it.

local root = (...):match("^(.*)[./]tiled%.tilesets$")
local fields = require(root .. ".tiled.fields")
local frames = require(root .. ".tiled.frames")

---@class obb.tiled.Tile one tile, with the flips of one use of it
---@field id number within its tileset
---@field tileset table
---@field entry? table its table in the tileset, which only a tile with something to say has
---@field objects table[] its collision shapes
---@field width? number unknown in old exports, and if its image was missing
---@field height? number
---@field flipX boolean
---@field flipY boolean
---@field flipDiagonal boolean

local tilesets = {}

local FLAG_UNIT = 2 ^ 28 -- the top four bits of a gid are flags

-- The point of a tile object's box that lies at its x and y, as fractions of its size.
local ANCHORS = {
  topleft = { 0, 0 }, top = { 0.5, 0 }, topright = { 1, 0 },
  left = { 0, 0.5 }, center = { 0.5, 0.5 }, right = { 1, 0.5 },
  bottomleft = { 0, 1 }, bottom = { 0.5, 1 }, bottomright = { 1, 1 },
  unspecified = { 0, 1 },
}

local function nameOf(tileset)
  return tostring(tileset.name or tileset.source)
end

local function choice(tileset, key, default, other)
  local value = fields.get(tileset, key, "string", default)
  if value ~= default and value ~= other then
    fields.fail("tileset '%s' has the unknown %s '%s'", nameOf(tileset), key, value)
  end
  return value
end

-- Before Tiled 1.2, JSON kept tiles under their ids as strings, not in a list.
local function entriesById(tileset)
  local tiles, entries = fields.get(tileset, "tiles", "table", {}), {}
  for key in pairs(tiles) do
    local entry = fields.get(tiles, key, "table")
    entries[fields.number(entry, "id", type(key) == "string" and tonumber(key) or nil)] = entry
  end
  return entries
end

local function tilesetOf(map, id)
  local found, first = nil, 0
  for _, tileset in ipairs(fields.list(map, "tilesets")) do
    local candidate = fields.number(tileset, "firstgid")
    if candidate <= id and candidate > first then
      found, first = tileset, candidate
    end
  end
  if not found then
    fields.fail("no tileset has the gid %d; erase that tile, or add its tileset to the map", id)
  elseif not found.tilewidth then
    fields.fail("tileset '%s' is not embedded; turn on Embed tilesets under Preferences > Export Options",
      nameOf(found))
  end
  return found, id - first
end

local function collisionObjects(tileset, entry)
  local group = fields.get(entry, entry.objectGroup and "objectGroup" or "objectgroup", "table", {})
  local objects = fields.list(group, "objects")
  if #objects > 0 and fields.get(tileset, "grid", "table", {}).orientation == "isometric" then
    fields.fail("tileset '%s' has isometric collision shapes; set its Orientation to Orthogonal", nameOf(tileset))
  end
  return objects
end

-- A tile with an image of its own has its own size.
local function sizeOf(tileset, entry, key)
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
    local tileset, id = tilesetOf(map, gid % FLAG_UNIT)
    entries[tileset] = entries[tileset] or entriesById(tileset)
    local entry, count = entries[tileset][id], fields.number(tileset, "tilecount", 0)
    if not entry and count > 0 and id >= count then
      fields.fail("tileset '%s' has no tile %d; erase that tile", nameOf(tileset), id)
    end
    local details = entry or {}
    return {
      id = id, tileset = tileset, entry = entry, objects = collisionObjects(tileset, details),
      width = sizeOf(tileset, details, "width"), height = sizeOf(tileset, details, "height"),
      flipX = flags >= 8, flipY = flags % 8 >= 4, flipDiagonal = flags % 4 >= 2,
    }
  end
end

local function knownSize(tile)
  if not (tile.width and tile.height) then
    fields.fail("tile %d of tileset '%s' has no size; export again from a Tiled that can find its image",
      tile.id, nameOf(tile.tileset))
  end
  return tile.width, tile.height
end

local function offsetOf(tile)
  local offset = fields.get(tile.tileset, "tileoffset", "table", {})
  return fields.number(offset, "x", 0), fields.number(offset, "y", 0)
end

-- The frame of a tile's own pixels when it is drawn into a box of `parent`, which has no scale.
local function drawnInto(tile, parent, left, top, width, height)
  local tileWidth, tileHeight = knownSize(tile)
  local scaleX, scaleY = width / tileWidth, height / tileHeight
  if choice(tile.tileset, "fillmode", "stretch", "preserve-aspect-fit") ~= "stretch" then
    scaleX = math.min(scaleX, scaleY)
    scaleY = scaleX
  end
  local offsetX, offsetY = offsetOf(tile)
  local u, v = left + width / 2 + offsetX * scaleX, top + height / 2 + offsetY * scaleY
  local degrees, flipX, flipY = parent.degrees, tile.flipX, tile.flipY
  if tile.flipDiagonal then -- a quarter turn and a mirror, after which the image keeps its bottom left corner
    degrees, flipX, flipY = degrees + 90, flipY, not flipX
    u, v = u + (height - width) / 2, v + (height - width) / 2
  end
  local x, y = frames.point(parent, u, v)
  local frame = frames.new(x, y, degrees, flipX and -scaleX or scaleX, flipY and -scaleY or scaleY)
  frame.x, frame.y = frames.point(frame, -tileWidth / 2, -tileHeight / 2)
  return frame
end

---The frame of a tile in the cell whose top left corner is the origin.
---@param tile obb.tiled.Tile
---@param cellWidth number
---@param cellHeight number
---@return obb.tiled.Frame
function tilesets.cellFrame(tile, cellWidth, cellHeight)
  local width, height = cellWidth, cellHeight
  if choice(tile.tileset, "tilerendersize", "tile", "grid") == "tile" then
    width, height = knownSize(tile)
  end
  return drawnInto(tile, frames.new(0, 0), 0, cellHeight - height, width, height)
end

---The frame of the tile that a tile object shows.
---@param tile obb.tiled.Tile
---@param object table
---@param layer obb.tiled.Frame
---@return obb.tiled.Frame
function tilesets.objectFrame(tile, object, layer)
  local alignment = fields.get(tile.tileset, "objectalignment", "string", "unspecified")
  local anchor = ANCHORS[alignment]
  if not anchor then
    fields.fail("tileset '%s' has the unknown objectalignment '%s'", nameOf(tile.tileset), alignment)
  end
  local width, height = fields.number(object, "width", 0), fields.number(object, "height", 0)
  local offsetX, offsetY = offsetOf(tile)
  if not tile.width and #tile.objects == 0 and offsetX == 0 and offsetY == 0 and width > 0 and height > 0 then
    tile.width, tile.height = width, height -- only its box is wanted, and that is the object's
  end
  local tileWidth, tileHeight = knownSize(tile)
  width, height = width ~= 0 and width or tileWidth, height ~= 0 and height or tileHeight -- as in old exports
  local x, y = frames.point(layer, fields.number(object, "x"), fields.number(object, "y"))
  local pivot = frames.new(x, y, fields.number(object, "rotation", 0))
  return drawnInto(tile, pivot, -anchor[1] * width, -anchor[2] * height, width, height)
end

return tilesets
