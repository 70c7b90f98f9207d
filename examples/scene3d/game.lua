-- The 3D scene's rules.
local obb = require "obb"
local level = require "level"

local SPEED, JUMP_SPEED, GRAVITY, STEP_HEIGHT = 4.5, 9, 25, 0.35

local world = level.world
local walker = world:add(obb.Capsule(-1.5, 0.45, 4, -1.5, 1.35, 4, 0.45):setUserData("walker"))

local game = {world = world, walker = walker, deaths = 0, time = 0}
local fall_speed = 0

local function die()
  walker:setPosition(-1.5, 4, 4)
  fall_speed, game.ground, game.goal, game.deaths = 0, nil, nil, game.deaths + 1
end

-- From 0 to 1 and back in each lap, with a rest at both ends.
local function progress(laps)
  return math.max(0, math.min(1, 0.5 - 0.7 * math.cos(2 * math.pi * laps)))
end

local function move_machine(machine, dt)
  local share = progress(game.time / machine.period) - progress((game.time - dt) / machine.period)
  local crushed = world:shove(machine.shape, 0, share * machine.dy, 0, {up = {0, 1, 0}})
  if crushed[1] then die() end
end

-- Takes a step along (dx, dz), or the whole of that if it is shorter.
local function move_walker(dt, dx, dz)
  local share = math.min(1, SPEED * dt / math.sqrt(dx * dx + dz * dz))
  fall_speed = fall_speed + GRAVITY * dt
  local _, y, _, _, ground = world:walk(walker, share * dx, -fall_speed * dt, share * dz, {step = STEP_HEIGHT})
  game.ground = ground
  if ground and fall_speed > 0 then fall_speed = 0 end
  if y < -15 then die() end
end

--- Picks what a ray meets first, and returns the point where it does. On the level, the part is a triangle.
---@param ray obb.Ray
---@return number[]? point
function game.point(ray)
  local shape, _, x, y, z, _, _, _, part = world:raycast(ray, {ignore = walker})
  game.picked, game.part = shape, part
  return shape and {x, y, z}
end

function game.jump()
  if game.ground then game.ground, fall_speed = nil, -JUMP_SPEED end
end

--- Walks along (dx, dz) or, if that is zero, toward the goal.
---@param dt number
---@param dx number
---@param dz number
function game.update(dt, dx, dz)
  game.time = game.time + dt
  for _, machine in ipairs(level.machines) do
    move_machine(machine, dt)
  end
  if dx ~= 0 or dz ~= 0 then
    game.goal = nil
  elseif game.goal then
    local x, _, z = walker:getPosition()
    dx, dz = game.goal[1] - x, game.goal[3] - z
  end
  move_walker(dt, dx, dz)
end

return game
