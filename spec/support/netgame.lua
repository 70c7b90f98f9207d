-- A game whose whole state is a world, for the specs of rollback. Each frame follows from its number and its input
-- alone. It walks, slides and shoves a crowd, fires shots, pools coins, digs cells, swaps tiles, and runs hooks that
-- change the world.
local obb = require "obb"
local expect = require "spec.support.expect"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local spread = vector.spread

local netgame = {}

local LEVEL, WALKERS, SHOTS, COINS, LIFTS = 1, 2, 4, 8, 16
local SIDE = 12 -- in cells of size 1; y is up

local function lift_to(dimensions, x, y, z)
  return vector.slice({x, y, z}, 1, dimensions)
end

local function ball(position, radius)
  return (#position == 2 and obb.Circle or obb.Sphere)(spread(position, radius))
end

local function somewhere(random, dimensions)
  return lift_to(dimensions, random:between(1.5, SIDE - 1.5), random:between(3, 5), random:between(1.5, 2.5))
end

local function new_level(dimensions)
  local counts = lift_to(dimensions, SIDE, 8, 4)
  local grid = obb.Grid(spread(counts, vector.filled(dimensions, 1)))
  return grid:setCells(vector.build(grid:getPartCount(), function(i)
    local x, y, z = (i - 1) % SIDE, math.floor((i - 1) / SIDE) % 8, math.floor((i - 1) / SIDE / 8)
    local is_wall = x % (SIDE - 1) == 0 or y % 7 == 0 or dimensions == 3 and z % 3 == 0
    return is_wall and 1 or y == 1 and 2 or 0
  end))
end

function netgame.new_world(dimensions, seed)
  local world, random = obb.World(dimensions), Random.new("netgame" .. seed)
  world:add(new_level(dimensions)):setStatic(true):setLayers(LEVEL)
  world:add(obb.OBB(spread(lift_to(dimensions, 6, 2.5, 2), lift_to(dimensions, 2, 0.25, 1)))):setLayers(LIFTS)
  for i = 1, 6 do
    local walker = shapes.random(random, dimensions, {size = 0.9, solid = true})
    world:add(walker):setPosition(spread(somewhere(random, dimensions))):setLayers(WALKERS):setUserData("walker " .. i)
    world:add(ball(somewhere(random, dimensions), 0.6)):setLayers(COINS, WALKERS):setSensor(true)
  end
  return world
end

--- Hooks the world, and returns `play(frame, input)`, which gives all that the frame showed as one string.
--- With `has_names` that includes user data, which a stored world lacks.
function netgame.attach(world, has_names)
  local dimensions, log, random = select(2, obb.type(world)), nil, nil
  local options, shot_step = {up = vector.axis(dimensions, 2), step = 0.3}, vector.axis(dimensions, 1, 0.7)
  local function note(...) log[#log + 1] = expect.show {...} end
  local function describe(shape)
    return obb.type(shape), shape:getLayers(), has_names and shape:getUserData() or "", {shape:getPosition()}
  end

  for _, event in ipairs {"enter", "stay", "exit"} do
    world:on(event, function(a, b) note(event, {describe(a)}, {describe(b)}) end)
  end
  world:on("enter", function(shot) world:remove(shot) end, {between = {SHOTS, LEVEL + WALKERS}})
  world:on("enter", function(_, coin) -- the same shape goes to the end of the order, with its exits still due
    if world:remove(coin) then world:add(coin):setPosition(spread(somewhere(random, dimensions))) end
  end, {between = {WALKERS, COINS}})
  world:on("exit", function(walker) walker:setUserData("rich " .. random:integer(1, 99)) end,
    {between = {WALKERS, COINS}})
  world:on("respond", function() return "cross" end, {between = {WALKERS, SHOTS}})

  local function play_walker(walker, frame)
    local step = lift_to(dimensions, random:between(-0.4, 0.4), random:between(-0.4, 0.25), random:between(-0.2, 0.2))
    local results = {world:walk(walker, spread(step, {options}))}
    note(vector.slice(results, 1, dimensions), #results[dimensions + 1])
    if random:chance(0.1) then walker:setPose(spread({walker:getPosition()}, random:rotation(dimensions))) end
    if random:chance(0.05) then walker:setScale(random:between(0.7, 1.1)) end
    if random:chance(0.08) then
      world:add(ball({walker:getPosition()}, 0.1)):translate(spread(vector.axis(dimensions, 2, 0.8)))
        :setLayers(SHOTS):setSensor(true):setUserData("shot " .. frame)
    end
  end

  local function edit_level(grid)
    local cell = lift_to(dimensions, random:integer(2, SIDE - 1), 2, random:integer(2, 3))
    if random:chance(0.5) then grid:setCell(spread(cell, random:integer(0, 3))) end
    if random:chance(0.05) then
      grid:setTile(random:integer(2, 3), random:chance(0.8) and ball(vector.filled(dimensions, 0.5), random:unit()))
    end
  end

  return function(frame, input)
    log, random = {}, Random.new(("%d/%d"):format(frame, input))
    for _, shape in ipairs(world:getShapes()) do
      local layer = shape:getLayers()
      if layer == LEVEL then edit_level(shape) end
      if layer == WALKERS then play_walker(shape, frame) end
      if layer == SHOTS then note(#select(dimensions + 1, world:moveBy(shape, spread(shot_step)))) end
      if layer == SHOTS and shape:getPosition() > SIDE then world:remove(shape) end
      if layer == LIFTS then
        local step = vector.axis(dimensions, 2, frame % 40 < 20 and 0.1 or -0.1)
        note(#world:shove(shape, spread(step, {{up = options.up, mask = WALKERS}})))
        shape:setOneWay(spread(random:chance(0.5) and options.up or {false}))
      end
    end
    world:update()
    local hit = {world:raycast(obb.Ray(spread(somewhere(random, dimensions), random:direction(dimensions))))}
    note(vector.slice(hit, 2, #hit - 1), #world, world:checksum())
    return table.concat(log, "\n")
  end
end

--- The right input for a frame.
function netgame.input(frame)
  return frame * 7 % 5
end

return netgame
