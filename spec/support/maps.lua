-- Builds small maps in the form of Tiled's Lua export, and describes the shapes that come of them.
local obb = require "obb"
local vector = require "spec.support.vector"

local maps = {}

maps.FLIP_X, maps.FLIP_Y, maps.FLIP_DIAGONAL = 2 ^ 31, 2 ^ 30, 2 ^ 29

local function with(defaults, changes)
  for key, value in pairs(changes or {}) do defaults[key] = value end
  return defaults
end

--- A deep copy of a table without cycles.
function maps.copy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, field in pairs(value) do copy[key] = maps.copy(field) end
  return copy
end

--- A map of 16 by 16 cells.
function maps.map(layers, tilesets)
  return {orientation = "orthogonal", tilewidth = 16, tileheight = 16, layers = layers, tilesets = tilesets or {}}
end

function maps.objects(objects, changes)
  return with({type = "objectgroup", name = "things", objects = objects}, changes)
end

function maps.cells(width, height, data, changes)
  return with({type = "tilelayer", name = "ground", x = 0, y = 0, width = width, height = height, data = data}, changes)
end

function maps.group(layers, changes)
  return with({type = "group", name = "group", layers = layers}, changes)
end

--- Four tiles of 16 by 16. The first has the given collision objects, and the others have none.
function maps.tileset(objects, changes)
  local tiles = {objects and {id = 0, objectGroup = {objects = objects}}}
  return with({name = "sheet", firstgid = 1, tilewidth = 16, tileheight = 16, tilecount = 4, tiles = tiles}, changes)
end

function maps.rectangle(x, y, width, height, changes)
  return with({id = 1, shape = "rectangle", x = x, y = y, width = width, height = height, rotation = 0}, changes)
end

--- A "polygon" or "polyline", from a flat list.
function maps.path(kind, x, y, flat, changes)
  local points = {}
  for i = 1, #flat, 2 do points[#points + 1] = {x = flat[i], y = flat[i + 1]} end
  return maps.rectangle(x, y, 0, 0, with({shape = kind, [kind] = points}, changes))
end

--- Each shape's bounds, as `{left, top, right, bottom}`.
function maps.bounds(shapes)
  local list = {}
  for i, shape in ipairs(shapes) do list[i] = {shape:getBounds()} end
  return list
end

function maps.corners(shape)
  return vector.split(shape:getPoints(), 2)
end

function maps.types(shapes)
  local list = {}
  for i, shape in ipairs(shapes) do list[i] = obb.type(shape) end
  return list
end

function maps.stored(shapes)
  local list = {}
  for i, shape in ipairs(shapes) do list[i] = shape:toTable() end
  return list
end

function maps.world(shapes)
  local world = obb.World()
  for _, shape in ipairs(shapes) do world:add(shape) end
  return world
end

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

function maps.base64(bytes)
  local known = setmetatable({}, {__index = function(known, group)
    local a, b, c = (group .. "\0\0"):byte(1, 3)
    local text = ""
    for place = 3, 3 - #group, -1 do
      local digit = math.floor((a * 65536 + b * 256 + c) / 64 ^ place) % 64
      text = text .. ALPHABET:sub(digit + 1, digit + 1)
    end
    known[group] = text .. ("="):rep(3 - #group)
    return known[group]
  end})
  return (bytes:gsub("..?.?", known))
end

--- Gids as Tiled stores them: four bytes each, the lowest first.
function maps.bytes(gids)
  local words = {}
  for i, gid in ipairs(gids) do
    local floor = math.floor
    words[i] = string.char(floor(gid % 256), floor(gid / 2 ^ 8) % 256, floor(gid / 2 ^ 16) % 256, floor(gid / 2 ^ 24))
  end
  return table.concat(words)
end

--- A tile layer of encoded bytes. `compression` is "", "zlib" or "gzip".
function maps.encoded(width, height, bytes, compression)
  if compression ~= "" then bytes = require("zlib").deflate(6, compression == "gzip" and 31 or 15)(bytes, "finish") end
  return maps.cells(width, height, maps.base64(bytes), {encoding = "base64", compression = compression})
end

--- The gids in a layer's encoded data.
function maps.decoded(text, compression)
  local bytes, gids, value, bits = {}, {}, 0, 0
  for digit in text:gmatch("[^=]") do
    value, bits = value * 64 + ALPHABET:find(digit, 1, true) - 1, bits + 6
    if bits >= 8 then
      bits = bits - 8
      bytes[#bytes + 1], value = string.char(math.floor(value / 2 ^ bits)), value % 2 ^ bits
    end
  end
  bytes = table.concat(bytes)
  if (compression or "") ~= "" then bytes = require("zlib").inflate()(bytes) end
  for i = 1, math.floor(#bytes / 4) do
    local a, b, c, d = bytes:byte(4 * i - 3, 4 * i)
    gids[i] = a + 2 ^ 8 * b + 2 ^ 16 * c + 2 ^ 24 * d
  end
  return gids
end

return maps
