-- The movers of the `move` workload: upright squares that start in free places and now and then change their heading.
local scenes = require "bench.scenes"

local SIZE, STEP, STEPS_PER_LEG = 20, 4, 20

---@class bench.Walkers: bench.Columns
---@field size number
---@field steps {dx: number[], dy: number[]}[] each step's displacement of each walker

-- Free of the boxes' bounds too, so that a library with no rotation can start from the same places.
local function is_free(scene, walkers, x, y)
  for i = 1, scene.count do
    local dx, dy = math.abs(x - scene.x[i]) - SIZE / 2, math.abs(y - scene.y[i]) - SIZE / 2
    if math.max(dx, dy) < scene.w[i] + scene.h[i] then
      local reach_x, reach_y = scenes.reach(scene, i, 0)
      if dx <= reach_x and dy <= reach_y then
        return false
      end
    end
  end
  for i = 1, #walkers.x do
    if math.abs(x - walkers.x[i]) <= SIZE and math.abs(y - walkers.y[i]) <= SIZE then
      return false
    end
  end
  return true
end

local function new_leg(draw, count)
  local leg = {dx = {}, dy = {}}
  for i = 1, count do
    local x, y = scenes.direction(draw, 2)
    leg.dx[i], leg.dy[i] = STEP * x, STEP * y
  end
  return leg
end

---@param scene bench.Scene in 2D
---@param count integer
---@param steps integer
---@return bench.Walkers
return function(scene, count, steps)
  local walkers = {count = count, size = SIZE, x = {}, y = {}, steps = {}}
  while #walkers.x < count do
    local x, y = scene.draw(0, scene.high[1]), scene.draw(0, scene.high[2])
    if is_free(scene, walkers, x, y) then
      table.insert(walkers.x, x)
      table.insert(walkers.y, y)
    end
  end
  for step = 1, steps do
    walkers.steps[step] = (step - 1) % STEPS_PER_LEG == 0 and new_leg(scene.draw, count) or walkers.steps[step - 1]
  end
  return walkers
end
