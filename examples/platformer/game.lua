-- The platformer's rules.
local obb = require "obb"
local level = require "level"

local SPEED, JUMP_SPEED, GRAVITY, STEP_HEIGHT, SWING_TIME = 240, 640, 1800, 12, 0.25

local world, layers = level.world, level.layers
local hero = world:add(obb.Capsule(60, 430, 60, 446, 13):setLayers(layers.HERO):setUserData("hero"))
local sword = obb.OBB(0, 0, 38, 6):setOffset(31, 0) -- it pivots on the hero
sword:setSensor(true):setLayers(layers.SWORD, layers.SLIME):setUserData("sword")

local game = {world = world, hero = hero, facing = 1, coins = 0, slain = 0, deaths = 0, time = 0}
local fall_speed, swing_left = 0, 0

local function die()
  hero:setPosition(60, 438)
  fall_speed, game.ground, game.deaths = 0, nil, game.deaths + 1
end

world:on("enter", die, {between = {layers.HERO, layers.SLIME}})
world:on("enter", function(_, coin)
  world:remove(coin)
  game.coins = game.coins + 1
end, {between = {layers.HERO, layers.COIN}})
world:on("enter", function(_, slime)
  world:remove(slime)
  game.slain = game.slain + 1
end, {between = {layers.SWORD, layers.SLIME}})

-- From 0 to 1 and back in each lap, with a rest at both ends.
local function progress(laps)
  return math.max(0, math.min(1, 0.5 - 0.7 * math.cos(2 * math.pi * laps)))
end

local function move_machine(machine, dt)
  local share = progress(game.time / machine.period) - progress((game.time - dt) / machine.period)
  local crushed = world:shove(machine.shape, share * machine.dx, share * machine.dy, {mask = layers.HERO, up = {0, -1}})
  if crushed[1] then die() end
end

local function drop_through(_, other)
  if other:getOneWay() then return "ignore" end
end

local function move_hero(dt, direction, down)
  fall_speed = fall_speed + GRAVITY * dt
  local options = {step = STEP_HEIGHT, respond = down and drop_through or nil}
  local _, y, hits, ground = world:walk(hero, direction * SPEED * dt, fall_speed * dt, options)
  game.ground = ground
  if ground and fall_speed > 0 then fall_speed = 0 end
  for _, hit in ipairs(hits) do -- a ceiling ends a jump
    if hit.response == "slide" and hit.ny > 0.7 then fall_speed = math.max(fall_speed, 0) end
  end
  if y > 600 then die() end
end

local function move_sword(dt)
  swing_left = swing_left - dt
  local x, y = hero:getPosition()
  sword:setPose(x, y, game.facing * (0.6 - 2.2 * swing_left / SWING_TIME)):setScale(game.facing, 1)
  if swing_left < 0 then world:remove(sword) end
end

function game.jump()
  if game.ground then game.ground, fall_speed = nil, -JUMP_SPEED end
end

function game.swing()
  if not world:has(sword) then
    world:add(sword)
    swing_left = SWING_TIME
  end
end

---@param dt number
---@param direction integer -1, 0 or 1
---@param down boolean whether to drop through planks
function game.update(dt, direction, down)
  game.time = game.time + dt
  game.facing = direction ~= 0 and direction or game.facing
  for _, slime in ipairs(level.slimes) do
    slime:translate(40 * (math.sin(1.3 * game.time) - math.sin(1.3 * (game.time - dt))), 0)
  end
  for _, machine in ipairs(level.machines) do
    move_machine(machine, dt)
  end
  move_hero(dt, direction, down)
  move_sword(dt)
  world:update()
end

return game
