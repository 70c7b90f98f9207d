-- Actions on shapes with parts. Their answers are checked against those of their convex pieces, taken one by one.
local brute = require "spec.fuzz.calls.brute"
local check = require "spec.fuzz.support.check"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local obb = require "obb"
local scene = require "spec.fuzz.calls.scene"
local vector = require "spec.support.vector"

local unpack = table.unpack or unpack

local parts = {}

local function composite() return scene.shape_that(brute.has_parts) end
local function is_grid(shape) return obb.type(shape) == "Grid" end

function parts.add()
  local shape = scene.new_shape(make.composite)
  scene.keep(shape)
  if not input.one_in(4) then scene.send(scene.world(), "add", shape:setStatic(input.one_in(2))) end
end

-- Editing.

local function cell_at(counts, part)
  local cell, rest = {}, part - 1
  for i, count in ipairs(counts) do cell[i], rest = rest % count + 1, math.floor(rest / count) end
  return cell
end

local function part_at(counts, cell)
  return cell[1] + counts[1] * (cell[2] - 1 + counts[2] * (counts[3] and cell[3] - 1 or 0))
end

-- What each edit does to a grid's stored table.
local FOLLOWERS = {
  setCell = function(stored, ...)
    stored.cells[part_at(stored.counts, {...})] = select(-1, ...)
  end,
  setCells = function(stored, cells)
    stored.cells = cells
  end,
  setTile = function(stored, tile, shape)
    local tiles, position, fields = stored.tiles, 1, shape and shape:toTable()
    for _, name in ipairs(shape and {"format", "dimensions", "layers", "mask", "static", "sensor", "oneWay"} or {}) do
      fields[name] = nil
    end
    while tiles[position] and tiles[position].tile < tile do position = position + 1 end
    if tiles[position] and tiles[position].tile == tile then table.remove(tiles, position) end
    table.insert(tiles, position, {tile = tile, shape = fields})
  end,
}

--- Changes that grid, or any. With a part, it often changes just that cell.
function parts.edit(grid, part)
  grid = grid or scene.shape_that(is_grid)
  if not is_grid(grid) then return end
  local counts = {grid:getCellCounts()}
  local name, arguments = make.grid_edit(counts)
  if part and input.one_in(2) then
    name, arguments = "setCell", make.join(cell_at(counts, part), {input.integer(0, 3)})
  end
  local expected, meddled = grid:toTable(), scene.meddled
  if scene.send(grid, name, unpack(arguments)) then FOLLOWERS[name](expected, unpack(arguments)) end
  local sample = input.byte() % #expected.cells + 1
  local _, tile = scene.send(grid, "getCell", unpack(cell_at(counts, sample)))
  if scene.meddled ~= meddled then return end
  check.that(check.equal(expected, grid:toTable()), name .. " changes just what it says, or nothing", expected, grid)
  check.that(check.equal({grid:getCellSize()}, expected.size), "getCellSize gives what is stored", grid)
  check.that(tile == expected.cells[sample], "getCell reads its cell", grid, sample)
end

-- Reading.

function parts.extract()
  local shape = composite()
  local number, meddled = input.one_in(8) and input.number() or input.byte() % shape:getPartCount() + 1, scene.meddled
  local is_given, part = scene.send(shape, "getPart", number)
  if not (is_given and part) then return end
  check.storable(part)
  scene.keep(part)
  if scene.meddled ~= meddled or obb.type(shape) ~= "Mesh" then return end
  local corners = shape:getTriangles()
  check.that(#corners == 9 * shape:getPartCount(), "getTriangles gives every triangle", shape)
  for _, corner in ipairs(vector.split(vector.slice(corners, 9 * number - 8, 9), 3)) do
    local is_within_limits, nearest = pcall(function() return {part:closestPoint(unpack(corner))} end)
    check.that(not is_within_limits or vector.distance(corner, nearest) <= brute.tolerance(shape, part),
      "getPart and getTriangles agree", shape, number)
  end
end

-- Queries.

-- The least of `measure(piece of a, piece of b)`, which may give nil, and the least for each part of `b`. Returns
-- nothing if the pieces are beyond the limits, or too many.
local function least_of_pieces(a, b, measure)
  local of_a, of_b, numbers = brute.pieces(a), brute.pieces(b)
  if not (of_a and of_b) or #of_a * #of_b > 400 then return end
  local least, by_part = math.huge, {}
  for _, first in ipairs(of_a) do
    for i, second in ipairs(of_b) do
      local value, part = measure(first, second) or math.huge, numbers[i] or 0
      least, by_part[part] = math.min(least, value), math.min(by_part[part] or value, value)
    end
  end
  input.skip(#of_a * #of_b / 20)
  return least, by_part
end

-- Negative for an overlap; nil for a shape with no parts.
local function gap(a, b)
  local depth = a:penetration(b)
  return depth and -depth or a:distance(b)
end

function parts.compare()
  local a, b = composite(), scene.shape()
  if input.one_in(2) then a, b = b, a end
  local expected, found = least_of_pieces(a, b, gap), gap(a, b) or math.huge
  check.that(not expected or found == expected or math.abs(found - expected) <= brute.tolerance(a, b),
    "a gap is that of the nearest or deepest pieces", a, b, found, expected)
end

-- The latest of `measure(piece)` as the piece is shifted each way, so that a graze counts as a miss.
local function surely(piece, margin, measure)
  local latest = measure(piece)
  for i = 1, latest and 2 * scene.dimensions or 0 do
    local shifted, shift = piece:clone(), vector.axis(scene.dimensions, math.ceil(i / 2), (-1) ^ i * margin)
    local value = pcall(shifted.translate, shifted, unpack(shift)) and measure(shifted)
    if not value then return end
    latest = math.max(latest, value)
  end
  return latest
end

function parts.cast()
  local shape, ray = composite(), scene.ray()
  local hit, pieces, numbers = {shape:raycast(ray)}, brute.pieces(shape)
  if not (pieces and brute.has_parts(shape)) then return end
  local margin = brute.tolerance(shape, shape, vector.length {ray:getOrigin()}) + 2 * obb.slop
  local point, distance = vector.slice(hit, 2, scene.dimensions), math.huge
  for i, piece in ipairs(pieces) do
    local latest = surely(piece, margin, function(shifted) return (shifted:raycast(ray)) end)
    check.that(not latest or hit[1] and hit[1] <= latest + margin, "a ray stops at the first piece", shape, ray, hit)
    if numbers[i] == hit[#hit] then
      local is_within_limits, nearest = pcall(function() return {piece:closestPoint(unpack(point))} end)
      distance = math.min(distance, is_within_limits and vector.distance(point, nearest) or 0)
    end
  end
  check.that(not hit[1] or distance <= margin, "a ray's hit is on the part that it names", shape, ray, hit)
end

function parts.sweep()
  local a, b, step = scene.shape(), composite(), input.list(scene.dimensions)
  local is_made, hit = pcall(function() return {a:sweep(b, unpack(step))} end)
  if not is_made then return check.refusal(hit) end
  local margin = brute.tolerance(a, b, vector.length(step)) + 4 * obb.slop
  local latest = least_of_pieces(a, b, function(first, second)
    return surely(second, margin, function(shifted) return (first:sweep(shifted, unpack(step))) end)
  end)
  check.that(not latest or (hit[1] or math.huge) <= latest + 1e-9, "a sweep stops at the first piece", a, b, step, hit)
  local moved = hit[1] and brute.has_parts(b) and a:clone()
  if not (moved and pcall(moved.translate, moved, unpack(vector.times(step, hit[1])))) then return end
  local _, gaps = least_of_pieces(moved, b, gap)
  check.that(not gaps or (gaps[hit[#hit]] or math.huge) <= margin, "a sweep touches the part that it names",
    a, b, step, hit)
end

return parts
