-- The `frame` and `move` workloads with slick.
local slick = require "slick"

local library = {}

local function rectangle(w, h)
  return slick.newRectangleShape(-w / 2, -h / 2, w, h)
end

local function new_world(scene)
  local world, items = slick.newWorld(scene.high[1], scene.high[2]), {}
  for i = 1, scene.count do
    items[i] = {}
    world:add(items[i], slick.newTransform(scene.x[i], scene.y[i], scene.angle[i]), rectangle(scene.w[i], scene.h[i]))
  end
  return world, items
end

-- frame

---@param scene bench.Scene
function library.start_frames(scene)
  local world, items = new_world(scene)
  local pose, query = slick.newTransform(), slick.newWorldQuery(world)
  return {world = world, items = items, scene = scene, pose = pose, query = query}
end

---@return number pairs
function library.frame(game, frame)
  local world, scene, pose, found = game.world, game.scene, game.pose, 0
  for i, item in ipairs(game.items) do
    item.x, item.y = scene.x[i] + scene.vx[i] * frame, scene.y[i] + scene.vy[i] * frame
    pose:setTransform(item.x, item.y, scene.angle[i] + scene.spin[i] * frame)
    world:update(item, pose)
  end
  for _, item in ipairs(game.items) do
    local _, count = world:test(item, item.x, item.y, nil, game.query)
    found = found + count
  end
  return found / 2
end

-- move

---@param scene bench.Scene
---@param walkers bench.Walkers
function library.start_moves(scene, walkers)
  local world, items = new_world(scene), {}
  for i = 1, walkers.count do
    items[i] = {}
    world:add(items[i], walkers.x[i], walkers.y[i], rectangle(walkers.size, walkers.size))
  end
  return {world = world, items = items, query = slick.newWorldQuery(world)}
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
