-- The `move` workload with bump, which has no rotation: its obstacles are the boxes' bounds.
local bump = require("bump")
local scenes = require("bench.scenes")

local library = {}

---@param scene bench.Scene
---@param walkers bench.Walkers
function library.startMoves(scene, walkers)
  local world, items = bump.newWorld(), {}
  for i = 1, scene.count do
    local reachX, reachY = scenes.reach(scene, i)
    world:add({}, scene.x[i] - reachX, scene.y[i] - reachY, 2 * reachX, 2 * reachY)
  end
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
