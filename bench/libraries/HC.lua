-- The `move` workload with HC, which has no sweep: a walker takes its step and is then pushed out of what it overlaps.
local HC = require("HC")

local library = {}

---@param scene bench.Scene
---@param walkers bench.Walkers
function library.startMoves(scene, walkers)
  local world, shapes = HC.new(), {}
  for i = 1, scene.count do
    local w, h = scene.w[i], scene.h[i]
    world:rectangle(scene.x[i] - w / 2, scene.y[i] - h / 2, w, h):rotate(scene.angle[i])
  end
  for i = 1, walkers.count do
    shapes[i] = world:rectangle(0, 0, walkers.size, walkers.size)
  end
  return { world = world, shapes = shapes }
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
