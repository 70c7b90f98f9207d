-- Characters cross level ground in 2D under gravity, by `walk` or by `moveBy`. Each has three answers: how far it ends
-- from where it should, along x and y, and in how many steps it was told of the ground.
local measure = require "bench.measure"
local obb = require "obb"
local scenes = require "bench.scenes"

local TILE, WIDTH, HEIGHT, STEP_HEIGHT = 16, 12, 24, 6
local SLOWEST, FASTEST, FALL = 1, 4, 0.5 -- in a step

-- Each adds a floor of so many tiles, whose top is at y = 0.
---@type table<string, fun(world: obb.World, tiles: integer)>
local FLOORS = {}

function FLOORS.box(world, tiles)
  world:add(obb.Rect(0, 0, tiles * TILE, TILE):setStatic(true))
end

function FLOORS.tiles(world, tiles)
  for i = 1, tiles do
    world:add(obb.Rect((i - 1) * TILE, 0, TILE, TILE):setStatic(true))
  end
end

function FLOORS.Grid(world, tiles)
  local grid = obb.Grid(tiles, 1, TILE, TILE)
  for i = 1, tiles do
    grid:setCell(i, 1, 1)
  end
  world:add(grid:setStatic(true))
end

local function new_character(kind)
  local half = (HEIGHT - WIDTH) / 2
  return kind == "box" and obb.OBB(0, 0, WIDTH, HEIGHT) or obb.Capsule(0, -half, 0, half, WIDTH / 2)
end

local options, hits = {step = STEP_HEIGHT}, {}

-- Each takes one step, and returns what the character stands on.
---@type table<string, fun(world: obb.World, shape: obb.Shape, dx: number): any>
local CALLS = {}

function CALLS.walk(world, shape, dx)
  local _, _, _, ground = world:walk(shape, dx, FALL, options, hits)
  return ground
end

function CALLS.moveBy(world, shape, dx)
  world:moveBy(shape, dx, FALL, nil, hits)
  return hits[1]
end

---@param job bench.Job
---@return bench.Workload
return function(job)
  local world, draw = obb.World(), scenes.generator()
  local room = 2 * (job.steps * FASTEST + TILE) -- for each character, so that none meets another
  FLOORS[job.floor](world, math.ceil(job.walkers * room / TILE))
  local walkers = scenes.columns(job.walkers, "shape x dx", function(i)
    local direction = i % 2 == 0 and 1 or -1
    return world:add(new_character(job.kind)), (i - 0.5) * room, direction * draw(SLOWEST, FASTEST)
  end)

  local run, grounded = measure.laps(job.steps), {}
  local function step_all()
    local call, shapes, dx = CALLS[job.call], walkers.shape, walkers.dx
    for i = 1, walkers.count do
      grounded[i] = grounded[i] + (call(world, shapes[i], dx[i]) and 1 or 0)
    end
  end

  return {
    round = function()
      for i, shape in ipairs(walkers.shape) do
        shape:setPosition(walkers.x[i], -HEIGHT / 2)
        grounded[i] = 0
      end
      return {time = run(step_all) / (job.walkers * job.steps)}
    end,
    answers = function()
      local answers = {}
      for i, shape in ipairs(walkers.shape) do
        local x, y = shape:getPosition()
        answers[3 * i - 2], answers[3 * i - 1] = x - walkers.x[i] - job.steps * walkers.dx[i], y + HEIGHT / 2
        answers[3 * i] = grounded[i]
      end
      return answers
    end,
  }
end
