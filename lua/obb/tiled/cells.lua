-- Reads the cells of a tile layer. Encoded data is unpacked a slice at a time and never becomes one table,
-- so that empty cells take no memory.
-- luacheck: read globals love

local fields = require((...):match("^(.*)%.cells$") .. ".fields")

---@class obb.tiled.Block a whole layer, or one chunk of an infinite map
---@field layer table
---@field owner table the layer or chunk, which has the data
---@field left number in cells, as are the next three
---@field top number
---@field width number
---@field height number
---@field has_rows boolean its data is as sti leaves it

local string_unpack = _VERSION >= "Lua 5.3" and rawget(string, "unpack")

local cells = {}

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
local TEXT_SLICE = 16384 -- a multiple of 4
local PACKED_SLICE = 64 -- unpacks to about a thousand times as much, at most
local MAX_PACKING = 1032 -- the most that deflate shrinks anything
local BATCH = 1024 -- cells
local MAX_ROW = 2 ^ 20 -- sti's rows leave out empty cells, so their lengths cannot vouch for the layer's width
local ADVICE = "set Map Properties > Tile Layer Format to CSV"

local function damaged()
  fields.fail("the tile data is damaged; export the map again")
end

-- Four characters of base64 give three bytes, less one for each "=".
local function decode_group(known, group)
  local digits, value = group:match("^([A-Za-z0-9+/][A-Za-z0-9+/]+)=*$"), 0
  if not digits or #group ~= 4 then
    damaged()
  end
  for index = 1, 4 do
    value = value * 64 + (index <= #digits and ALPHABET:find(digits:sub(index, index), 1, true) - 1 or 0)
  end
  known[group] = string.char(math.floor(value / 65536), math.floor(value / 256) % 256, value % 256):sub(1, #digits - 1)
  return known[group]
end

local function decode_base64(text, consume)
  for first = 1, #text, TEXT_SLICE do
    local known = setmetatable({}, {__index = decode_group})
    consume((text:sub(first, first + TEXT_SLICE - 1):gsub("..?.?.?", known)))
  end
end

local function inflate_with_love(packed, compression, consume)
  local whole, bytes = pcall(love.data.decompress, "string", compression, packed)
  if not whole then
    damaged()
  end
  consume(bytes)
end

local function inflate_with_zlib(packed, compression, consume)
  local found, zlib = pcall(require, "zlib")
  if not found then
    fields.fail("%s compression needs LÖVE or the lua-zlib rock; install that, or %s", compression, ADVICE)
  end
  local inflate = zlib.inflate()
  for first = 1, #packed, PACKED_SLICE do
    local sound, bytes, finished = pcall(inflate, packed:sub(first, first + PACKED_SLICE - 1))
    if not sound then
      break
    end
    consume(bytes)
    if finished then
      return
    end
  end
  damaged()
end

-- Text too short for `size` bytes is refused first, so that no Grid is made for cells that are not there.
local function unpack_bytes(text, compression, size, consume)
  if compression ~= "" and compression ~= "zlib" and compression ~= "gzip" then
    fields.fail("%s compression cannot be read; %s or Base64 (zlib compressed)", compression, ADVICE)
  elseif size > #text * (compression == "" and 1 or MAX_PACKING) then
    damaged()
  elseif compression == "" then
    return decode_base64(text, consume)
  end
  local slices = {}
  decode_base64(text, function(bytes)
    slices[#slices + 1] = bytes
  end)
  local inflate = rawget(_G, "love") and love.data and inflate_with_love or inflate_with_zlib
  inflate(table.concat(slices), compression, consume)
end

local function wrong_count(block, count)
  if count > block.width * block.height then
    fields.fail("the tile data has more than %g by %g cells; export the map again", block.width, block.height)
  end
  fields.fail("the tile data has %d cells, not %g by %g; export the map again", count, block.width, block.height)
end

-- Cuts `count` gids into runs at the ends of the rows. `before` cells of the block precede them.
local function visit_runs(block, gids, count, before, visit)
  local width, first = block.width, 1
  while first <= count do
    local index = before + first - 1
    local column = index % width
    local last = math.min(count, first + math.floor(width - column) - 1)
    visit(gids, first, last, block.left + column, block.top + (index - column) / width)
    first = last + 1
  end
end

-- `count` cells after the first `skipped`, in `buffer` or a new list. Cells are 32-bit little-endian numbers.
local function read_gids(bytes, skipped, count, buffer)
  if string_unpack then
    return {string_unpack("<" .. ("I4"):rep(count), bytes, 4 * skipped + 1)}
  end
  for index = 1, count do
    local last = 4 * (skipped + index)
    local a, b, c, d = bytes:byte(last - 3, last)
    buffer[index] = a + 256 * (b + 256 * (c + 256 * d))
  end
  return buffer
end

local function visit_encoded(block, text, visit)
  local encoding = fields.get(block.layer, "encoding", "string")
  if encoding ~= "base64" then
    fields.fail("%s encoding cannot be read; %s", encoding, ADVICE)
  end
  local expected, total, rest, buffer = block.width * block.height, 0, "", {}
  unpack_bytes(text, fields.get(block.layer, "compression", "string", ""), 4 * expected, function(slice)
    local bytes = rest .. slice
    local whole = math.floor(#bytes / 4)
    if total + whole > expected then
      wrong_count(block, total + whole)
    end
    for done = 0, whole - 1, BATCH do
      local count = math.min(BATCH, whole - done)
      visit_runs(block, read_gids(bytes, done, count, buffer), count, total + done, visit)
    end
    total, rest = total + whole, bytes:sub(4 * whole + 1)
  end)
  if rest ~= "" then
    damaged()
  elseif total ~= expected then
    wrong_count(block, total)
  end
end

-- In place of each gid sti has a table for the tile, which keeps the gid with its flips.
local function visit_rows(block, rows, visit)
  if #rows ~= block.height or block.width > MAX_ROW then
    fields.fail("sti's %d rows of tiles are not %g by %g cells; load the map again", #rows, block.width, block.height)
  end
  local gids, width = {}, math.floor(block.width)
  for row = 1, #rows do
    local tiles = rows[row]
    for column = 1, width do
      local tile = tiles[column]
      gids[column] = type(tile) == "table" and tile.gid or tile or 0
    end
    visit(gids, 1, width, block.left, block.top + row - 1)
  end
end

---@param layer table
---@param is_from_sti boolean
---@return obb.tiled.Block[]
function cells.blocks(layer, is_from_sti)
  local blocks = {}
  for index, owner in ipairs(layer.chunks == nil and {layer} or fields.list(layer, "chunks")) do
    local place = is_from_sti and owner == layer and {} or owner -- sti has put pixels in a layer's x and y
    local left, top = fields.whole(place, "x", 0), fields.whole(place, "y", 0)
    local width, height = fields.whole(owner, "width"), fields.whole(owner, "height")
    if width < 0 or height < 0 then
      fields.fail("the tile data cannot be %g by %g cells; export the map again", width, height)
    end
    blocks[index] = {
      layer = layer, owner = owner, left = left, top = top, width = width, height = height, has_rows = is_from_sti,
    }
  end
  return blocks
end

--- Calls `visit` for each run of cells within a row, in order. The run is `gids[first]` to `gids[last]`, unchecked and
--- 0 where empty, and starts at that column and row of the map.
---@param block obb.tiled.Block
---@param visit fun(gids: any[], first: integer, last: integer, column: number, row: number)
function cells.each(block, visit)
  if block.has_rows then
    return visit_rows(block, fields.list(block.owner, "data"), visit)
  elseif type(block.owner.data) == "string" then
    return visit_encoded(block, block.owner.data, visit)
  end
  local list = fields.get(block.owner, "data", "table")
  if #list ~= block.width * block.height then
    wrong_count(block, #list)
  end
  visit_runs(block, list, #list, 0, visit)
end

return cells
