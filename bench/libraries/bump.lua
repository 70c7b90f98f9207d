-- The `frame` and `move` workloads with bump, which has no rotation: its obstacles are the boxes' bounds.
local bump = require("bump")
local scenes = require("bench.scenes")

local CELL_SIZE = 32 -- moves are faster with this than with the default

local library = {}

local function bounds(scene, i, frame)
  local reachX, reachY = scenes.reach(scene, i, frame)
  local x, y = scene.x[i] + scene.vx[i] * frame, scene.y[i] + scene.vy[i] * frame
  return x - reachX, y - reachY, 2 * reachX, 2 * reachY
end

-- An item is the number of its box.
local function newWorld(scene)
  local world = bump.newWorld(CELL_SIZE)
  for i = 1, scene.count do
    world:add(i, bounds(scene, i, 0))
  end
  return world
end

-- frame

---@param scene bench.Scene
function library.startFrames(scene)
  return { world = newWorld(scene), scene = scene }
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
function library.startMoves(scene, walkers)
  local world, items = newWorld(scene), {}
  for i = 1, walkers.count do
    items[i] = world:add({}, 0, 0, walkers.size, walkers.size)
  end
  return { world = world, items = items, half = walkers.size / 2 }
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
