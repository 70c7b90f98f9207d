-- The platformer's rules. Each shape's user data says what it is.
local obb = require "obb"

local SOLID, HERO, SWORD, SLIME, COIN = 1, 2, 4, 8, 16 -- layers
local SPEED, JUMP_SPEED, GRAVITY, SWING_TIME = 240, 640, 1800, 0.25
local FLOOR = -0.7 -- a normal whose y is below this belongs to something that one can stand on

local world = obb.World()
local function add(kind, shape, layer)
  return world:add(shape:setLayers(layer):setUserData {kind = kind})
end

for _, outline in ipairs {
  {0, 460, 150, 460, 270, 400, 350, 400, 420, 440, 460, 440, 460, 544, 0, 544},
  {700, 440, 960, 440, 960, 544, 700, 544},
  {50, 190, 130, 190, 190, 215, 250, 215, 215, 255, 140, 280, 80, 250},
} do
  for _, piece in ipairs(obb.decompose(outline)) do
    add("ground", obb.Polygon(piece):setStatic(true), SOLID)
  end
end
add("edge", obb.Rect(-20, -200, 20, 900):setStatic(true), SOLID)
add("edge", obb.Rect(960, -200, 20, 900):setStatic(true), SOLID)
for _, p in ipairs {{860, 355, 0}, {710, 280, 0}, {530, 225, 0.15}, {360, 200, 0}} do
  add("plank", obb.OBB(p[1], p[2], 120, 10, p[3]):setStatic(true), SOLID)
end
for _, p in ipairs {{210, 395}, {580, 400}, {860, 320}, {710, 245}, {530, 190}, {90, 160}} do
  add("coin", obb.Circle(p[1], p[2], 9):setSensor(true):setStatic(true), COIN)
end
local slimes = {
  [add("slime", obb.Circle(0, 426, 14):setSensor(true), SLIME)] = 850,
  [add("slime", obb.Circle(0, 181, 14):setSensor(true), SLIME)] = 360,
}
local ferry = add("ferry", obb.OBB(510, 448, 90, 16), SOLID)
local hero = add("hero", obb.Capsule(60, 430, 60, 446, 13), HERO)
local sword = obb.OBB(0, 0, 38, 6):setOffset(31, 0):setSensor(true):setLayers(SWORD, SLIME) -- pivots on the hero
sword:setUserData {kind = "sword"}

local game = {world = world, hero = hero, ferry = ferry, facing = 1, coins = 0, slain = 0, deaths = 0, time = 0}
local fall_speed, swing_left, dropping = 0, 0, false

local function die()
  hero:setPosition(60, 438)
  fall_speed, game.floor, game.deaths = 0, nil, game.deaths + 1
end

world:on("enter", die, {between = {HERO, SLIME}})
world:on("enter", function(_, coin)
  world:remove(coin)
  game.coins = game.coins + 1
end, {between = {HERO, COIN}})
world:on("enter", function(_, slime)
  world:remove(slime)
  game.slain = game.slain + 1
end, {between = {SWORD, SLIME}})

-- A plank is solid only to a hero who comes at it from above.
world:on("respond", function(_, other, depth, _, ny)
  if other:getUserData().kind == "plank" and (depth > 0 or ny > FLOOR or dropping) then
    return "ignore"
  end
end)

-- Gravity must not slide the hero down a slope.
local function stand_on_floors(_, other, _, _, ny)
  return ny < FLOOR and not other:isSensor() and "stop" or nil
end

local function move_hero(dt, direction)
  world:moveBy(hero, direction * SPEED * dt, 0)
  fall_speed = fall_speed + GRAVITY * dt
  local cling = game.floor and SPEED * dt or 0 -- enough to follow a slope downhill
  local _, y, hits = world:moveBy(hero, 0, fall_speed * dt + cling, stand_on_floors)
  game.floor = nil
  for _, hit in ipairs(hits) do
    if hit.response == "stop" then
      game.floor, fall_speed = hit.other, 0
    elseif hit.response == "slide" and hit.ny > -FLOOR then
      fall_speed = math.max(fall_speed, 0) -- a ceiling
    end
  end
  if y > 600 then
    die()
  end
end

local function move_ferry()
  local before = ferry:getPosition()
  local x = 580 - 70 * math.cos(game.time)
  ferry:setPosition(x, 448 - 10 * math.sin(game.time) ^ 2)
  if game.floor == ferry then
    world:moveBy(hero, x - before, 0) -- this also lifts the hero out of a ferry that rose
  end
end

local function move_sword(dt)
  swing_left = swing_left - dt
  local x, y = hero:getPosition()
  sword:setPose(x, y, game.facing * (0.6 - 2.2 * swing_left / SWING_TIME)):setScale(game.facing, 1)
  if swing_left < 0 then
    world:remove(sword)
  end
end

function game.jump()
  if game.floor then
    game.floor, fall_speed = nil, -JUMP_SPEED
  end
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
  game.time, dropping = game.time + dt, down
  game.facing = direction ~= 0 and direction or game.facing
  for slime, home in pairs(slimes) do
    slime:setPosition(home + 40 * math.sin(1.3 * game.time), select(2, slime:getPosition()))
  end
  move_ferry()
  move_hero(dt, direction)
  move_sword(dt)
  world:update()
end

return game
