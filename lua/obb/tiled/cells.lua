-- Reads the filled cells of a tile layer. Encoded data is unpacked a slice at a time and never becomes a table,
-- so that empty cells take no memory.
-- luacheck: read globals love

local fields = require((...):match("^(.*)%.cells$") .. ".fields")

local cells = {}

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
local TEXT_SLICE = 16384 -- a multiple of 4
local PACKED_SLICE = 64 -- unpacks to about a thousand times as much, at most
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

local function unpack_bytes(text, compression, consume)
  if compression == "" then
    return decode_base64(text, consume)
  elseif compression ~= "zlib" and compression ~= "gzip" then
    fields.fail("%s compression cannot be read; %s or Base64 (zlib compressed)", compression, ADVICE)
  end
  local slices = {}
  decode_base64(text, function(bytes)
    slices[#slices + 1] = bytes
  end)
  local inflate = rawget(_G, "love") and love.data and inflate_with_love or inflate_with_zlib
  inflate(table.concat(slices), compression, consume)
end

-- Cells are 32-bit little-endian numbers. Returns how many there were.
local function visit_encoded(layer, text, visit)
  local encoding = fields.get(layer, "encoding", "string")
  if encoding ~= "base64" then
    fields.fail("%s encoding cannot be read; %s", encoding, ADVICE)
  end
  local count, rest = 0, ""
  unpack_bytes(text, fields.get(layer, "compression", "string", ""), function(slice)
    local bytes = rest .. slice
    local usable = #bytes - #bytes % 4
    for first = 1, usable, 4 do
      local a, b, c, d = bytes:byte(first, first + 3)
      if a + b + c + d > 0 then
        visit(count, a + 256 * (b + 256 * (c + 256 * d)))
      end
      count = count + 1
    end
    rest = bytes:sub(usable + 1)
  end)
  if rest ~= "" then
    damaged()
  end
  return count
end

local function visit_list(list, visit)
  for index = 1, #list do
    if list[index] ~= 0 then
      visit(index - 1, list[index])
    end
  end
  return #list
end

-- A block is a whole layer, or one chunk of an infinite map.
local function visit_block(layer, block, visit)
  local left, top = fields.whole(block, "x", 0), fields.whole(block, "y", 0)
  local width, height = fields.whole(block, "width"), fields.whole(block, "height")
  if width < 0 or height < 0 then
    fields.fail("the tile data cannot be %g by %g cells; export the map again", width, height)
  end
  local function visit_index(index, gid)
    if index >= width * height then
      fields.fail("the tile data has more than %g by %g cells; export the map again", width, height)
    end
    visit(left + index % width, top + math.floor(index / width), gid)
  end
  local count = type(block.data) == "string" and visit_encoded(layer, block.data, visit_index)
    or visit_list(fields.get(block, "data", "table"), visit_index)
  if count ~= width * height then
    fields.fail("the tile data has %d cells, not %g by %g; export the map again", count, width, height)
  end
end

--- Calls `visit` for each filled cell, row by row; in an infinite map, chunk by chunk.
---@param layer table
---@param visit fun(column: number, row: number, gid: any)
function cells.each(layer, visit)
  if layer.chunks == nil then
    return visit_block(layer, layer, visit)
  end
  for _, chunk in ipairs(fields.list(layer, "chunks")) do
    visit_block(layer, chunk, visit)
  end
end

return cells
