-- The `frame` and `move` workloads with HC.
local HC = require "HC"

local CELL_SIZE = 32 -- nearly twice as fast on these scenes as the default

local library = {}

local function new_world(scene)
  local world, boxes = HC.new(CELL_SIZE), {}
  for i = 1, scene.count do
    local w, h = scene.w[i], scene.h[i]
    boxes[i] = world:rectangle(scene.x[i] - w / 2, scene.y[i] - h / 2, w, h)
    boxes[i]:rotate(scene.angle[i])
  end
  return world, boxes
end

-- frame

---@param scene bench.Scene
function library.start_frames(scene)
  local world, boxes = new_world(scene)
  return {world = world, boxes = boxes, scene = scene}
end

---@return number pairs
function library.frame(game)
  local scene, found = game.scene, 0
  for i, box in ipairs(game.boxes) do
    box:move(scene.vx[i], scene.vy[i])
    box:rotate(scene.spin[i])
  end
  for _, box in ipairs(game.boxes) do
    for _ in pairs(game.world:collisions(box)) do
      found = found + 1
    end
  end
  return found / 2
end

-- move. HC has no sweep: a walker takes its step and is then pushed out of what it overlaps.

---@param scene bench.Scene
---@param walkers bench.Walkers
function library.start_moves(scene, walkers)
  local world, shapes = new_world(scene), {}
  for i = 1, walkers.count do
    shapes[i] = world:rectangle(0, 0, walkers.size, walkers.size)
  end
  return {world = world, shapes = shapes}
end

function library.place(game, i, x, y)
  game.shapes[i]:moveTo(x, y)
end

---@return number x, number y
function library.move(game, i, dx, dy)
  local shape = game.shapes[i]
  shape:move(dx, dy)
  for _, push in pairs(game.world:collisions(shape)) do
    shape:move(push.x, push.y)
  end
  return shape:center()
end

return library
