-- The scenario's walks, shoves and moves among one-way shapes, on a floor that is strewn with shapes.
local obb = require "obb"
local random = require "spec.same_bits.random"
local record = require("spec.same_bits.digest").record
local unpack = table.unpack or unpack

local SIDE, MOVERS = {[2] = 120, [3] = 24}, 12

-- Up is +y. `height` is above the floor.
local function place(shape, dimensions, height)
  local position = random.vector(dimensions, 0, SIDE[dimensions])
  position[2] = height
  return shape:setPosition(unpack(position))
end

-- Cells in two layers, the upper one mostly empty, so that it has seams and ledges.
local function new_floor(dimensions)
  local across, cells = SIDE[dimensions] / 4 + 10, {}
  local floor = dimensions == 2 and obb.Grid(across, 2, 4, 1):setPosition(-20, -1)
    or obb.Grid(across, 2, across, 4, 1, 4):setPosition(-20, -1, -20)
  for i = 1, floor:getPartCount() do cells[i] = ((i - 1) % (2 * across) < across or random.chance(5)) and 1 or 0 end
  return floor:setCells(cells)
end

local function new_scene(dimensions, up)
  local world = obb.World(dimensions)
  world:add(new_floor(dimensions)):setUserData(0)
  for number = 1, 16 do
    local shape = place(random.shape(dimensions, 0, 1), dimensions, random.number(-2, 3)):setUserData(number)
    if number % 3 == 0 then shape:setOneWay(unpack(number % 2 == 0 and up or random.direction(dimensions))) end
    world:add(shape:setStatic(true))
  end
  return world, random.list(MOVERS, function()
    local shape = place(random.shape(dimensions, 0, 1), dimensions, 12):setLayers(random.integer(1, 3))
    return world:add(shape:setUserData(#world))
  end)
end

local function respond(shape, other, ...)
  record(shape, other, ...)
  return ({"ignore", "stop", "bounce", "cross"})[other:getUserData() % 12]
end

-- Mostly falling, and now and then a jump.
local function steps(dimensions)
  return random.list(MOVERS, function()
    local step = random.vector(dimensions, -2, 2)
    step[2] = random.chance(8) and random.number(2, 6) or random.number(-4, 0)
    return step
  end)
end

local function play(world, name, movers, options, frames)
  local method, dimensions = world[name], select(2, obb.type(world))
  for _ = 1, frames do
    local d = steps(dimensions)
    if dimensions == 2 then
      for i = 1, #movers do record(method(world, movers[i], d[i][1], d[i][2], options)) end
    else
      for i = 1, #movers do record(method(world, movers[i], d[i][1], d[i][2], d[i][3], options)) end
    end
  end
  for _, shape in ipairs(world:getShapes()) do record(shape:getPosition()) end
end

return function(section, dimensions)
  local up, tilted = {0, 1, dimensions == 3 and 0 or nil}, {0.2, 1, dimensions == 3 and -0.1 or nil}
  local world, movers = new_scene(dimensions, up)
  play(world, "moveBy", movers, nil, 15)
  section "one-way shapes"
  for _, legs in ipairs {
    {up = up}, {up = up, step = 1.5}, {up = tilted, step = 2, slope = 1.1, snap = 0.5},
    {up = up, step = 1, respond = respond},
  } do
    play(world, "walk", movers, legs, 12)
  end
  section "walks"
  for _, options in ipairs {{}, {up = up}, {up = tilted, mask = 2}} do
    for i = 2, MOVERS do
      local x, y, z = movers[i - 1]:getPosition()
      movers[i]:setPosition(x, y + 9, z)
      world:moveBy(movers[i], 0, -9, z and 0)
    end
    play(world, "shove", movers, options, 4)
    if options.up then world:on("respond", respond) end
  end
  section "shoves"
end
