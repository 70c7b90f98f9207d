-- The `move` workload with slick.
local slick = require("slick")

local library = {}

local function rectangle(w, h)
  return slick.newRectangleShape(-w / 2, -h / 2, w, h)
end

---@param scene bench.Scene
---@param walkers bench.Walkers
function library.startMoves(scene, walkers)
  local world, items = slick.newWorld(scene.high[1], scene.high[2]), {}
  for i = 1, scene.count do
    world:add({}, slick.newTransform(scene.x[i], scene.y[i], scene.angle[i]), rectangle(scene.w[i], scene.h[i]))
  end
  for i = 1, walkers.count do
    items[i] = {}
    world:add(items[i], walkers.x[i], walkers.y[i], rectangle(walkers.size, walkers.size))
  end
  return { world = world, items = items, query = slick.newWorldQuery(world) }
end

function library.place(game, i, x, y)
  local item = game.items[i]
  item.x, item.y = game.world:update(item, x, y)
end

---@return number x, number y
function library.move(game, i, dx, dy)
  local item = game.items[i]
  item.x, item.y = game.world:move(item, item.x + dx, item.y + dy, nil, game.query)
  return item.x, item.y
end

return library
