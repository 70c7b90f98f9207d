-- The `frame` and `move` workloads with bump, which has no rotation: its obstacles are the boxes' bounds.
local bump = require "bump"
local scenes = require "bench.scenes"

local CELL_SIZE = 32 -- moves are faster with this than with the default

local library = {}

local function bounds(scene, i, frame)
  local reach_x, reach_y = scenes.reach(scene, i, frame)
  local x, y = scene.x[i] + scene.vx[i] * frame, scene.y[i] + scene.vy[i] * frame
  return x - reach_x, y - reach_y, 2 * reach_x, 2 * reach_y
end

-- An item is the number of its box.
local function new_world(scene)
  local world = bump.newWorld(CELL_SIZE)
  for i = 1, scene.count do
    world:add(i, bounds(scene, i, 0))
  end
  return world
end

-- frame

---@param scene bench.Scene
function library.start_frames(scene)
  return {world = new_world(scene), scene = scene}
end

---@return number pairs
function library.frame(game, frame)
  local world, scene, found = game.world, game.scene, 0
  for i = 1, scene.count do
    world:update(i, bounds(scene, i, frame))
  end
  for i = 1, scene.count do
    local _, count = world:queryRect(world:getRect(i))
    found = found + count - 1
  end
  return found / 2
end

-- move

---@param scene bench.Scene
---@param walkers bench.Walkers
function library.start_moves(scene, walkers)
  local world, items = new_world(scene), {}
  for i = 1, walkers.count do
    items[i] = world:add({}, 0, 0, walkers.size, walkers.size)
  end
  return {world = world, items = items, half = walkers.size / 2}
end

function library.place(game, i, x, y)
  local item = game.items[i]
  item.left, item.top = x - game.half, y - game.half
  game.world:update(item, item.left, item.top)
end

---@return number x, number y
function library.move(game, i, dx, dy)
  local item = game.items[i]
  item.left, item.top = game.world:move(item, item.left + dx, item.top + dy)
  return item.left + game.half, item.top + game.half
end

return library
