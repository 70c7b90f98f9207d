-- Random shapes with parts, and their convex parts as shapes of their own.
local obb = require "obb"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local composites = {}

local spread = vector.spread

--- The types of each dimension.
composites.TYPES = {[2] = {"Compound", "Grid"}, [3] = {"Compound", "Grid", "Mesh"}}

--- Calls `visit(type, dimensions)` for each of the five.
function composites.each_type(visit)
  for dimensions = 2, 3 do
    for _, name in ipairs(composites.TYPES[dimensions]) do visit(name, dimensions) end
  end
end

function composites.is_type(name)
  return name == "Compound" or name == "Grid" or name == "Mesh"
end

--- A plain one round the origin, within ±1 on every axis, of at most 8 parts. Its first part faces -x at y = z = -0.5.
function composites.small(name, dimensions)
  if name == "Mesh" then return obb.Mesh({0, -1, -1, 0, 1, -1, 0, -1, 1, 1, 1, 1}, {1, 2, 3, 2, 4, 3}) end
  local ones, middle = vector.filled(dimensions, 1), vector.filled(dimensions, 0.5)
  local ball = (dimensions == 2 and obb.Circle or obb.Sphere)(spread(middle, 0.5))
  if name == "Compound" then return obb.Compound {obb.OBB(spread(vector.times(middle, -1), ones)), ball} end
  local grid = obb.Grid(spread(vector.filled(dimensions, 2), ones)):setOffset(spread(vector.times(ones, -1)))
  return grid:setTile(2, ball):setCells(vector.build(2 ^ dimensions, function(i) return i % 3 end))
end

local makers = {}

function makers.Compound(random, dimensions, options)
  local part = {size = options.size or 2, reach = options.reach or 3, grid = options.grid}
  return obb.Compound(vector.build(random:pick(options.counts or {1, 2, 5, 12, 30}), function()
    part.stretched = not part.grid and random:chance(0.3)
    return (shapes.random(random, dimensions, part))
  end))
end

function makers.Grid(random, dimensions, options)
  local counts = vector.build(dimensions, function() return random:integer(1, dimensions == 2 and 12 or 6) end)
  local sizes = vector.build(dimensions, function() return options.grid and 1 or random:between(0.4, 1.2) end)
  local grid = obb.Grid(spread(counts, sizes)):setOffset(spread(vector.filled(dimensions, -2)))
  grid:setTile(2, (shapes.random(random, dimensions, {size = 1, reach = 1, grid = options.grid})))
  grid:setTile(3, makers.Compound(random, dimensions, {size = 0.6, reach = 0.7, counts = {2, 3}, grid = options.grid}))
  grid:setTile(4, false)
  local share = random:pick {0.05, 0.3, 0.6}
  return grid:setCells(vector.build(grid:getPartCount(), function(i)
    return i == 1 and 1 or random:chance(share) and random:pick {1, 1, 1, 2, 3, 4, 900} or 0
  end))
end

function makers.Mesh(random, _, options)
  local points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 1}}
  for _ = 1, random:pick {0, 3, 10, 80} do
    local start = random:chance(0.5) and random:pick(points) or random:vector(3, 3)
    for corner = 1, 3 do
      points[#points + 1] = options.grid and vector.build(3, function() return random:integer(-2, 2) end)
        or (corner == 1 or random:chance(0.05)) and start or vector.add(start, random:vector(3, 1.5))
    end
  end
  return obb.Mesh(points)
end

--- A random shape of that type, about 8 across and near the origin. Options:
---   placed  also turn, scale (perhaps mirrored), offset and move it
---   grid    small round numbers, so that exact touches are common
function composites.random(random, name, dimensions, options)
  local shape = makers[name](random, dimensions, options or {})
  if not (options and options.placed) then return shape end
  local even = random:between(0.5, 1.5)
  shape:setScale(spread(vector.build(dimensions, function()
    return random:pick {-1, 1} * (name == "Mesh" and random:between(0.5, 1.5) or even)
  end)))
  shape:setOffset(spread(vector.add({shape:getOffset()}, random:vector(dimensions, 1))))
  return shape:setPose(spread(random:vector(dimensions, 1), random:rotation(dimensions)))
end

--- A block of `counts` cells of `size`, with its lowest corner at the origin, as a shape of that type. A Mesh has the
--- cells' faces that lie on the outside.
function composites.block(name, counts, size)
  local dimensions = #counts
  local grid = obb.Grid(spread(counts, size))
  grid:setCells(vector.filled(grid:getPartCount(), 1))
  if name == "Grid" then return grid end
  local parts, whole = {}, obb.OBB(spread(vector.filled(2 * dimensions, 0)))
  for number = 1, grid:getPartCount() do parts[number] = grid:getPart(number) end
  if name == "Compound" then return obb.Compound(parts) end
  local triangles, span = {}, vector.build(3, function(i) return counts[i] * size[i] end)
  whole:setPosition(spread(vector.times(span, 0.5))):setSize(spread(vector.add(span, size, -0.01)))
  for _, part in ipairs(parts) do
    local points = vector.split(obb.Hull(part:getPoints()):getTriangles(), 3)
    for _, triangle in ipairs(vector.split(points, 3)) do
      triangles[#triangles + 1] = not whole:collides(obb.Hull(triangle)) and triangle or nil
    end
  end
  return obb.Mesh(triangles)
end

--- The convex parts of any shape, in order, each as `{shape, number}`. A tile's pieces have the cell's number.
function composites.parts(shape)
  local list = {}
  for number = 1, shape:getPartCount() do
    local part = shape:getPart(number)
    for piece = 1, part and part:getPartCount() or 0 do list[#list + 1] = {part:getPart(piece), number} end
  end
  return list
end

return composites
