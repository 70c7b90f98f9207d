-- The scenario's calls on shapes with parts. Many lie on whole numbers, so that hits fall on seams and parts tie.
local obb = require "obb"
local random = require "spec.same_bits.random"
local record = require("spec.same_bits.digest").record
local shapes = require "spec.same_bits.shapes"
local worlds = require "spec.same_bits.worlds"
local unpack = table.unpack or unpack

local COUNT = 150
local KINDS = {[2] = {"Compound", "Grid"}, [3] = {"Compound", "Grid", "Mesh"}}

local integer = random.integer

local function whole_vector(dimensions, low, high) return random.list(dimensions, integer, low, high) end

local function small_shape(dimensions, low, high)
  return random.shape(dimensions, low, high):setScale(0.25)
end

local function block(dimensions)
  local numbers = whole_vector(dimensions, -2, 2)
  for i = 1, dimensions do numbers[dimensions + i] = 1 end
  return obb.OBB(unpack(numbers))
end

local makers = {}

function makers.Compound(dimensions)
  if dimensions == 2 and random.chance(4) then return obb.Compound(obb.decompose(random.outline(6, 1, 5))) end
  local count = random.chance(20) and 70 or integer(1, 12) -- past 64, a tree is built another way
  return obb.Compound(random.list(count, random.pick {block, small_shape}, dimensions, -3, 3))
end

local function tile_number() return random.pick {0, 0, 0, 0, 1, 1, 1, 2, 3, 4} end

function makers.Grid(dimensions)
  local numbers, is_even = whole_vector(dimensions, 2, dimensions == 2 and 10 or 5), random.chance(2)
  for i = 1, dimensions do numbers[dimensions + i] = is_even and 1 or random.number(2, 6) / 4 end
  local grid = obb.Grid(unpack(numbers)):setOffset(unpack(whole_vector(dimensions, -3, -2)))
  grid:setTile(2, small_shape(dimensions, 0, 1)):setTile(3, false)
  grid:setTile(4, obb.Compound(random.list(2, small_shape, dimensions, 0, 1)))
  return grid:setCells(random.list(grid:getPartCount(), tile_number))
end

-- Loose triangles, or ground that is level or rugged.
function makers.Mesh()
  if random.chance(3) then return obb.Mesh(random.list(3 * integer(1, 8), random.vector, 3, -4, 4)) end
  local side, height, points, indices = integer(2, 7), integer(0, 1), {}, {}
  for x = 0, side do
    for z = 0, side do
      points[#points + 1] = {x - 3, height * random.number(0, 1), z - 3}
      local last, across = #points, #points - side - 2
      if x > 0 and z > 0 then
        indices[#indices + 1] = {last, last - 1, across}
        indices[#indices + 1] = {last, across, across + 1}
      end
    end
  end
  return obb.Mesh(points, indices)
end

local function turn(shape, dimensions)
  if dimensions == 2 then return shape:setAngle(random.angle()) end
  return shape:setQuaternion(random.quaternion())
end

-- As random.shape. Half are only shifted, by whole numbers.
local function composite(kind, dimensions, low, high)
  local shape = makers[kind](dimensions)
  if random.chance(2) then return shape:setPosition(unpack(whole_vector(dimensions, low, high))) end
  local even, scale = random.number(2, 6), {}
  for i = 1, dimensions do scale[i] = (kind == "Mesh" and random.number(2, 6) or even) / random.pick {-4, 4} end
  if random.chance(2) then shape:setScale(unpack(scale)) end
  return turn(shape, dimensions):setPosition(unpack(random.vector(dimensions, low, high)))
end

local function any_shape(dimensions, low, high)
  if random.chance(2) then return random.shape(dimensions, low, high) end
  return composite(random.pick(KINDS[dimensions]), dimensions, low, high)
end

local function seams(section, dimensions, list)
  local rays, boxes, steps = {}, {}, {}
  for i = 1, #list do
    local origin, from, step = {list[i]:getPosition()}, whole_vector(dimensions, -2, 2), whole_vector(dimensions, -1, 1)
    step[2] = -1
    for axis = 1, dimensions do
      origin[axis], origin[dimensions + axis] = origin[axis] + from[axis] - 8 * step[axis], 16 * step[axis]
    end
    rays[i], steps[i] = obb.Ray(unpack(origin)), {unpack(origin, dimensions + 1)}
    boxes[i] = block(dimensions):setPosition(unpack(origin, 1, dimensions))
  end
  for i = 1, #list do record(list[i]:raycast(rays[i])) end
  for i = 1, #list do record(boxes[i]:sweep(list[i], steps[i][1], steps[i][2], steps[i][3])) end
  section "seams"
end

local function copies(section, list)
  for i = 1, #list do record(list[i]:getPartCount()) end
  for i = 1, #list do
    local part = list[i]:getPart(integer(1, list[i]:getPartCount()))
    record(part and part:toTable())
  end
  for i = 1, #list, 10 do
    record(list[i]:clone():toTable(), obb.fromTable(list[i]:toTable()):getBounds())
    if list[i].getTriangles then record(list[i]:getTriangles()) end
  end
  section "parts and copies"
end

local function cells(section, dimensions, grids)
  local c, tiles = random.list(#grids, whole_vector, dimensions, 1, 2), random.list(#grids, tile_number)
  for i = 1, #grids do record(grids[i]:getCell(c[i][1], c[i][2], c[i][3])) end
  for i = 1, #grids do record(grids[i]:getCellCounts()) end
  for i = 1, #grids do record(grids[i]:getCellSize()) end
  for i = 1, #grids do c[i][dimensions + 1] = tiles[i] end
  for i = 1, #grids do record(grids[i]:setCell(c[i][1], c[i][2], c[i][3], c[i][4]):getBounds()) end
  for i = 1, #grids do record(grids[i]:setTile(1, small_shape(dimensions, -1, 2)):getBounds()) end
  section "cells"
end

local function one_kind(section, dimensions, kind)
  local function make(...) return composite(kind, ...) end
  for _, centre in ipairs {0, 1e7} do
    local low, high = centre - 4, centre + 4
    local list = random.list(COUNT, make, dimensions, low, high)
    local others = random.list(COUNT, any_shape, dimensions, low, high)
    shapes.pair_queries(section, dimensions, list, others, low, high)
    if centre == 0 then shapes.pair_queries(section, dimensions, others, list, low, high) end
    seams(section, dimensions, list)
    copies(section, list)
    if kind == "Grid" then cells(section, dimensions, list) end
  end
end

local function is_odd(shape) return shape:getUserData() % 2 == 1 end

-- A response that digs out half of the cells that a move meets.
local function digger(dimensions)
  return function(_, other, ...)
    local part = select(2 + dimensions, ...)
    if obb.type(other) ~= "Grid" or part % 2 == 0 then return end
    local cell, rest = {}, part - 1
    for i, count in ipairs(other:toTable().counts) do cell[i], rest = rest % count + 1, math.floor(rest / count) end
    cell[dimensions + 1] = 0
    other:setCell(unpack(cell))
  end
end

local function in_worlds(section, dimensions)
  local side = dimensions == 2 and 90 or 32
  local world = worlds.populate(any_shape, dimensions, 120, side)
  worlds.queries(section, world, any_shape, dimensions, side)
  worlds.frames(section, world, dimensions)
  worlds.queries(section, world, random.shape, dimensions, side, is_odd)
  worlds.moves(section, world, dimensions, 60)
  world = worlds.populate(any_shape, dimensions, 40, dimensions == 2 and 45 or 20)
  world:on("respond", digger(dimensions))
  worlds.hooks(section, world, dimensions)
end

local function run(section, dimensions)
  for _, kind in ipairs(KINDS[dimensions]) do
    one_kind(function(name) section(kind .. " " .. name) end, dimensions, kind)
  end
  in_worlds(function(name) section(name .. " with parts") end, dimensions)
end

return {run = run, any_shape = any_shape}
