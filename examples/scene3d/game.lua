-- The 3D scene's rules. Each shape's user data is its name.
-- luacheck: read globals love
local obb = require "obb"
local model = require "obb.model"

local SPEED, JUMP_SPEED, GRAVITY = 4.5, 9, 25
local FLOOR = 0.7 -- a normal whose y is above this belongs to something that one can stand on

local world = obb.World(3)
local function add(name, shape)
  return world:add(shape:setStatic(true):setUserData(name))
end

add("level", obb.Mesh(model.fromOBJ((love.filesystem.read("level.obj")))))
add("crate", obb.OBB(3.6, 0.6, -3.6, 1.2, 1.2, 1.2):setEuler(0, 0.3, 0))
add("ball", obb.Sphere(5.4, 0.9, 0.5, 0.9))
local paddle = add("paddle", obb.OBB(1.5, 0.55, 2.2, 3.6, 0.7, 0.3)):setStatic(false)
local walker = add("walker", obb.Capsule(-1.5, 0.45, 4, -1.5, 1.35, 4, 0.45)):setStatic(false)

local game = {world = world, walker = walker}
local rise_speed = 0

--- Picks what a ray meets first, and returns the point where it does. On the level, the part is a triangle.
---@param ray obb.Ray
---@return number[]? point
function game.point(ray)
  local shape, _, x, y, z, _, _, _, part = world:raycast(ray, {ignore = walker})
  game.picked, game.part = shape, part
  return shape and {x, y, z}
end

function game.jump()
  if game.floor then
    game.floor, rise_speed = nil, JUMP_SPEED
  end
end

-- Gravity must not slide the walker down the ramp.
local function stand_on_floors(_, _, _, _, ny)
  return ny > FLOOR and "stop" or "slide"
end

local function fall(dt)
  rise_speed = rise_speed - GRAVITY * dt
  local cling = game.floor and SPEED * dt or 0 -- enough to follow the ramp downhill
  local _, y, _, hits = world:moveBy(walker, 0, rise_speed * dt - cling, 0, stand_on_floors)
  local last = hits[#hits]
  game.floor = last and last.response == "stop" and last.other or nil
  if game.floor then
    rise_speed = 0
  elseif y < -15 then
    walker:setPosition(-1.5, 4, 4)
    rise_speed, game.goal = 0, nil
  end
end

--- Walks along (dx, dz) or, if that is zero, toward the goal.
---@param dt number
---@param dx number
---@param dz number
function game.update(dt, dx, dz)
  paddle:rotate(0.8 * dt, 0, 1, 0) -- moveBy frees the walker from it, which shoves the walker along
  local x, _, z = walker:getPosition()
  if dx ~= 0 or dz ~= 0 then
    game.goal = nil
  elseif game.goal then
    dx, dz = game.goal[1] - x, game.goal[3] - z
  end
  local step = SPEED * dt / math.max(math.sqrt(dx * dx + dz * dz), SPEED * dt, 1e-9)
  world:moveBy(walker, dx * step, 0, dz * step)
  fall(dt)
end

return game
