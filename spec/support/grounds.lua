-- Random bodies of many solids, movers sunk in them, and the shortest push by brute force.
local obb = require "obb"
local anchor = require "spec.support.anchor"
local vector = require "spec.support.vector"

local grounds = {}

local spread = vector.spread

local function each_cell(dimensions, reach, visit)
  local depth = dimensions == 3 and reach or 0
  for x = -reach, reach do
    for y = -reach, reach do
      for z = -depth, depth do visit(vector.slice({x, y, z}, 1, dimensions)) end
    end
  end
end

local function cells(dimensions, is_filled)
  local solids = {}
  each_cell(dimensions, dimensions == 2 and 9 or 5, function(cell)
    solids[#solids + 1] = is_filled(cell) and obb.OBB(spread(cell, vector.filled(dimensions, 1))) or nil
  end)
  return solids
end

local function slab(dimensions, left, top, width, height)
  local center, size = {left + width / 2, top + height / 2, 0}, {width, height, 40}
  return obb.OBB(spread(vector.slice(center, 1, dimensions), vector.slice(size, 1, dimensions)))
end

--- Each gives a list of solids that lie around the origin, with features about 1 across.
grounds.BODIES = {}

function grounds.BODIES.caves(random, dimensions)
  local share = random:between(0.5, 0.95)
  return cells(dimensions, function() return random:chance(share) end)
end

function grounds.BODIES.terraces(random, dimensions)
  local slope, offset = random:vector(3, 1), random:between(-1, 1)
  return cells(dimensions, function(cell)
    return cell[2] > offset + slope[1] * cell[1] + slope[2] * math.abs(cell[1]) + slope[3] * (cell[3] or 0)
  end)
end

function grounds.BODIES.layers(random, dimensions)
  local solids, top = {}, random:between(-1, 0.5)
  while top < 9 do
    local height = random:pick {0.01, 0.2, 1, 5} * random:between(0.5, 1)
    solids[#solids + 1], top = slab(dimensions, -20, top, 40, height), top + height
  end
  return solids
end

function grounds.BODIES.hill(random, dimensions)
  local width, height, phase, outline = random:pick {0.1, 0.3, 1}, random:between(0, 2), random:between(0, 7), {}
  local solids = {}
  for x = -9, 9, width do
    local y = height * math.sin(x / 2 + phase)
    outline[#outline + 1], solids[#solids + 1] = {x, y}, slab(dimensions, x, y, width, 12)
  end
  if dimensions == 3 then return solids end
  outline[#outline + 1], outline[#outline + 2] = {9.5, 12}, {-9, 12}
  solids = {}
  for i, piece in ipairs(obb.decompose(outline)) do solids[i] = obb.Polygon(piece) end
  return solids
end

local PYRAMID = {{3, 0, 0}, {-3, -2, -3}, {-3, -2, 3}, {-3, 2, -3}, {-3, 2, 3}}

--- A mover of one of `Stage.MOVERS` near the origin. Some fit a gap of one cell exactly.
function grounds.mover(random, kind, dimensions)
  local zero, width = vector.filled(dimensions, 0), random:pick {0.4, 0.8, 1, 1, 1.7}
  local shape
  if kind == "box" then
    shape = obb.OBB(spread(zero, vector.add(vector.filled(dimensions, width), {0, width, 0}, random:pick {0, 0, 1})))
  elseif kind == "round" then
    shape = (dimensions == 2 and obb.Circle or obb.Sphere)(spread(zero, width / 2))
  elseif kind == "capsule" then
    local top = vector.axis(dimensions, 2, width / 2)
    shape = obb.Capsule(spread(vector.times(top, -1), top, width / 2))
  elseif kind == "hull" then
    shape = obb.Hull(vector.build(5, function(i) return vector.times(PYRAMID[i], width / 6) end))
  else
    shape = obb.Polygon {-width / 2, -width / 3, width / 2, 0, -width / 2, width / 3}
  end
  if random:chance(0.4) then shape:setPose(spread(zero, random:rotation(dimensions))) end
  return shape:setPosition(spread(random:vector(dimensions, 1)))
end

--- The deepest overlap plus the diagonal of the mover's bounds.
function grounds.longest_push(world, mover)
  local bounds, deepest = {mover:getBounds()}, 0
  for _, solid in ipairs(world:query(mover)) do deepest = math.max(deepest, (mover:penetration(solid))) end
  bounds = vector.split(bounds, #bounds / 2)
  return deepest + vector.distance(bounds[1], bounds[2])
end

-- Pushes that leave the mover's bounds in line with cells or where they were, and so fit narrow gaps.
local function aligned_pushes(mover, dimensions, list)
  local bounds, choices = {mover:getBounds()}, {}
  for axis = 1, dimensions do
    choices[axis] = {0}
    for side = -3.5, 3.5 do
      table.insert(choices[axis], side - bounds[axis])
      table.insert(choices[axis], side - bounds[dimensions + axis])
    end
  end
  for _, x in ipairs(choices[1]) do
    for _, y in ipairs(choices[2]) do
      for _, z in ipairs(choices[3] or {false}) do list[#list + 1] = {x, y, z or nil} end
    end
  end
end

--- The length of the shortest of some thousands of pushes below `limit` that free the mover and keep the anchor's
--- rule, or nil.
function grounds.shortest_push(random, world, mover, limit)
  local start, from, probe = {mover:getPosition()}, anchor.of(mover), mover:clone()
  local pushes, shortest = {}, nil
  aligned_pushes(mover, #start, pushes)
  for _ = 1, 1500 do pushes[#pushes + 1] = random:vector(#start, limit * random:unit() ^ 0.3) end
  for _, push in ipairs(pushes) do
    local length = vector.length(push)
    if length < (shortest or limit) and not world:overlaps(probe:setPosition(spread(vector.add(start, push)))) then
      local to = vector.add(from, push)
      local solids = world:query(obb.Capsule(spread(from, to, 0.01)))
      if not anchor.trespass(solids, from, to) then shortest = length end
    end
  end
  return shortest
end

return grounds
