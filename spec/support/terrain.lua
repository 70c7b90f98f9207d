-- Levels seen from the side, with y up, and the ways in which a game might build one.
-- A level is a list of pieces. A piece is a convex outline `{{x, y}, ...}`, which in 3D reaches from `near` to `far`.
-- A level's `cell` is the size of its cells as a Grid; by default it gets about ten across.
local obb = require "obb"
local vector = require "spec.support.vector"

local terrain = {}

local spread = vector.spread

local DEPTH = 40

terrain.BUILDS = {[2] = {"shapes", "grid", "compound"}, [3] = {"shapes", "grid", "compound", "mesh", "surface"}}

function terrain.polygon(points, near, far)
  local piece = vector.split(points, 2)
  piece.near, piece.far = near or -DEPTH, far or DEPTH
  return piece
end

function terrain.block(left, bottom, right, top, near, far)
  return terrain.polygon({left, bottom, right, bottom, right, top, left, top}, near, far)
end

--- The level under a line `{x, y, x, y, ...}` that runs from left to right, with any further pieces. Each stretch of
--- the line is a piece that reaches down to `line.base`, or is `line.thickness` thick.
function terrain.under(line, ...)
  local points, level, base = vector.split(line, 2), {...}, line.base or math.huge
  for _, point in ipairs(line.base and {} or points) do base = math.min(base, point[2] - 1) end
  for i = 2, #points do
    local from, to = points[i - 1], points[i]
    if to[1] > from[1] then
      local left = line.thickness and from[2] - line.thickness or base
      local right = line.thickness and to[2] - line.thickness or base
      level[#level + 1] = terrain.polygon {from[1], left, to[1], right, to[1], to[2], from[1], from[2]}
      level[#level].skin = {}
    end
    table.insert(level[#level].skin, {from, to})
  end
  return level
end

--- A floor at 0 that meets a ledge at x = 0. Its riser leans back by `slant`, and `height` may be negative.
function terrain.ledge(height, slant, ...)
  return terrain.under({-8, 0, 0, 0, slant or 0, height, 8, height}, ...)
end

--- A floor at 0, a ramp from x = 0 to `length`, and a floor again.
function terrain.ramp(degrees, length, ...)
  local top = length * math.tan(math.rad(degrees))
  return terrain.under({-6, 0, 0, 0, length, top, length + 6, top}, ...)
end

--- A floor at 0, stairs whose first riser is at x = 0, and a floor again.
function terrain.stairs(count, rise, tread)
  local line = {-12 * tread, 0}
  for i = 0, count - 1 do line = vector.join(line, i * tread, i * rise, i * tread, (i + 1) * rise) end
  return terrain.under(vector.join(line, (count + 12) * tread, count * rise))
end

local function bounds_of(pieces)
  local low, high = {math.huge, math.huge}, {-math.huge, -math.huge}
  for _, piece in ipairs(pieces) do
    for _, point in ipairs(piece) do
      for i = 1, 2 do low[i], high[i] = math.min(low[i], point[i]), math.max(high[i], point[i]) end
    end
  end
  return low, high
end

local function area_of(piece)
  local twice = 0
  for i = 3, #piece do
    local u, v = vector.subtract(piece[i - 1], piece[1]), vector.subtract(piece[i], piece[1])
    twice = twice + u[1] * v[2] - u[2] * v[1]
  end
  return math.abs(twice) / 2
end

local function mapped(piece, map)
  local copy = {near = piece.near, far = piece.far}
  for i, point in ipairs(piece) do copy[i] = map(point) end
  for i, segment in ipairs(piece.skin or {}) do
    copy.skin = copy.skin or {}
    copy.skin[i] = {map(segment[1]), map(segment[2])}
  end
  return copy
end

local function extruded(outline, near, far)
  local points = {}
  for i, point in ipairs(outline) do
    points[2 * i - 1], points[2 * i] = {point[1], point[2], near}, {point[1], point[2], far}
  end
  return points
end

-- A piece as a box if it is one, and otherwise as a polygon or a hull.
local function solid(piece, dimensions)
  local low, high = bounds_of {piece}
  if area_of(piece) > (high[1] - low[1]) * (high[2] - low[2]) * (1 - 1e-12) then
    if dimensions == 3 then low[3], high[3] = piece.near, piece.far end
    return obb.OBB(spread(vector.times(vector.add(low, high), 0.5), vector.subtract(high, low)))
  end
  if dimensions == 2 then return obb.Polygon(vector.slice(piece, 1, #piece)) end
  return obb.Hull(extruded(piece, piece.near, piece.far))
end

local function solids(pieces, dimensions)
  return vector.build(#pieces, function(i) return solid(pieces[i], dimensions) end)
end

-- Keeps the part of an outline where `side * (point[axis] - limit) >= 0`.
local function clip(outline, axis, side, limit)
  local kept = {}
  for i, from in ipairs(outline) do
    local to = outline[i % #outline + 1]
    local a, b = side * (from[axis] - limit), side * (to[axis] - limit)
    if a >= 0 then kept[#kept + 1] = from end
    if a * b < 0 then
      kept[#kept + 1] = vector.add(from, vector.subtract(to, from), a / (a - b))
      kept[#kept][axis] = limit
    end
  end
  return kept
end

-- What lies in the cell with that lowest corner, relative to the corner.
local function cell_contents(pieces, corner, size)
  local contents = {}
  for _, piece in ipairs(pieces) do
    local cut = clip(clip(piece, 1, 1, corner[1]), 1, -1, corner[1] + size)
    cut = clip(clip(cut, 2, 1, corner[2]), 2, -1, corner[2] + size)
    cut.near, cut.far = piece.near + DEPTH, piece.far + DEPTH
    if area_of(cut) > 1e-12 then
      contents[#contents + 1] = mapped(cut, function(point) return vector.subtract(point, corner) end)
    end
  end
  return contents
end

local BUILDERS = {shapes = solids}

function BUILDERS.compound(pieces, dimensions)
  return {obb.Compound(solids(pieces, dimensions))}
end

-- The level is cut at the sides of the cells, and each cell that is not full gets a tile of its own.
function BUILDERS.grid(pieces, dimensions, size)
  local low, high = bounds_of(pieces)
  size = size or 2 ^ math.ceil(math.log(math.max(high[1] - low[1], high[2] - low[2]) / 10) / math.log(2))
  low = vector.build(2, function(i) return math.floor(low[i] / size) * size end)
  local counts = vector.build(2, function(i) return math.ceil((high[i] - low[i]) / size) end)
  local function cut(x, y, z) return vector.slice({x, y, z}, 1, dimensions) end
  local grid, tile = obb.Grid(spread(cut(counts[1], counts[2], 1), cut(size, size, 2 * DEPTH))), 1
  for i = 1, counts[1] do
    for j = 1, counts[2] do
      local contents = cell_contents(pieces, vector.add(low, {i - 1, j - 1}, size), size)
      local first = contents[1]
      if first and area_of(first) == size * size and first.far - first.near == 2 * DEPTH then
        grid:setCell(spread(cut(i, j, 1), 1))
      elseif first then
        local parts = solids(contents, dimensions)
        tile = tile + 1
        grid:setTile(tile, #parts == 1 and parts[1] or obb.Compound(parts)):setCell(spread(cut(i, j, 1), tile))
      end
    end
  end
  return {grid:setPosition(spread(cut(low[1], low[2], -DEPTH)))}
end

local function triangles_of(outline, near, far)
  local p = extruded(outline, near, far)
  return #outline == 2 and vector.join(p[1], p[2], p[3], p[2], p[4], p[3]) or obb.Hull(p):getTriangles()
end

local function mesh(pieces, is_skin)
  local numbers = {}
  for _, piece in ipairs(pieces) do
    for _, outline in ipairs(is_skin and piece.skin or {piece}) do
      for _, number in ipairs(triangles_of(outline, piece.near, piece.far)) do numbers[#numbers + 1] = number end
    end
  end
  return {obb.Mesh(numbers)}
end

-- Every face of every piece, the hidden ones too, as in a level put together from a kit.
function BUILDERS.mesh(pieces)
  return mesh(pieces, false)
end

-- Only the line itself, where the level was made from one.
function BUILDERS.surface(pieces)
  return mesh(pieces, true)
end

local built = setmetatable({}, {__mode = "k"})

--- New shapes for a level, in one of `terrain.BUILDS`, with x and y multiplied by `signs`.
function terrain.build(level, build, dimensions, signs)
  local key = table.concat({build, dimensions, signs[1], signs[2]}, " ")
  built[level] = built[level] or {}
  if not built[level][key] then
    local function mirror(point) return {signs[1] * point[1], signs[2] * point[2]} end
    local pieces = vector.build(#level, function(i) return mapped(level[i], mirror) end)
    built[level][key] = BUILDERS[build](pieces, dimensions, level.cell)
  end
  local shapes = built[level][key]
  return vector.build(#shapes, function(i) return shapes[i]:clone() end)
end

return terrain
