-- Movers that start inside other shapes. Each is only tested, so that the scene stays as it is. An answer is the sum of
-- the depths that one mover starts at, or the x where it ends.
local measure = require "bench.measure"
local obb = require "obb"
local scenes = require "bench.scenes"

local unpack = table.unpack or unpack

local TIMED, REPEATS = 50, 4 -- so many of the movers are timed, so many times a round
local FLOOR = -1000 -- the top of a floor far above the crowds, for ordinary moves

---@class bench.Crowd
---@field world obb.World
---@field movers obb.Shape[]
---@field step number[] along the floor and into it
---@field floor number the y of a surface that movers can rest on

---@type table<string, fun(count: integer, draw: bench.Draw): bench.Crowd>
local crowds = {}

local function crowd_of(count, make)
  local world, movers = obb.World(), {}
  world:add(obb.Rect(-1e4, FLOOR, 2e4, 10):setStatic(true))
  for i = 1, count do
    movers[i] = world:add(make())
  end
  return {world = world, movers = movers, step = {1, 1}, floor = FLOOR}
end

function crowds.spot(count)
  return crowd_of(count, function() return obb.Circle(0, 0, 8) end)
end

--- Turned boxes that would just cover their square, if they did not overlap.
function crowds.dense(count, draw)
  local side = math.sqrt(count * 24 * 16)
  return crowd_of(count, function() return obb.OBB(draw(0, side), draw(0, side), 24, 16, draw(0, 7)) end)
end

--- Squares eight deep.
function crowds.heap(count, draw)
  local side = math.sqrt(count * 8)
  return crowd_of(count, function() return obb.Rect(draw(0, side), draw(0, side), 8, 8) end)
end

--- Circles 64 across in tiles of 16, from just under the surface to too deep for a push. They pass through one another.
function crowds.tiles(count, draw)
  local world, movers = obb.World(), {}
  for cell = 0, 60 * 30 - 1 do
    world:add(obb.Rect(cell % 60 * 16, math.floor(cell / 60) * 16, 16, 16):setStatic(true))
  end
  for i = 1, count do
    movers[i] = world:add(obb.Circle(draw(200, 760), draw(0, 250), 32):setLayers(2, 1))
  end
  return {world = world, movers = movers, step = {1, 1}, floor = 0}
end

local function in_voxels(count, draw, radius)
  local world, movers, side = obb.World(3), {}, 46
  for cell = 0, side * side * side - 1 do
    local x, y, z = cell % side, math.floor(cell / side) % side, math.floor(cell / side / side)
    world:add(obb.OBB(x, y + 0.5, z, 1, 1, 1):setStatic(true))
  end
  for i = 1, count do
    movers[i] = world:add(obb.Sphere(draw(21, 24), draw(0, 7 * radius), draw(21, 24), radius):setLayers(2, 1))
  end
  return {world = world, movers = movers, step = {0.1, 0.1, 0}, floor = 0}
end

--- The same for spheres 7 voxels across, and for those of one.
function crowds.voxels(count, draw) return in_voxels(count, draw, 3.5) end
function crowds.small(count, draw) return in_voxels(count, draw, 0.5) end

--- Spheres between a floor and a roof that is too low for them.
function crowds.wedged(count, draw)
  local world, movers = obb.World(3), {}
  for _, y in ipairs {5, -6.9} do
    world:add(obb.OBB(0, y, 0, 200, 10, 200):setStatic(true))
  end
  for i = 1, count do
    movers[i] = world:add(obb.Sphere(draw(-50, 50), draw(-1, -0.9), draw(-50, 50), 1):setLayers(2, 1))
  end
  return {world = world, movers = movers, step = {0.1, 0.1, 0}, floor = -11.9}
end

-- Boxes 1 by 4,000 along a diagonal lane through a field of squares that reaches so many rows to each side.
local function in_lane(count, rows)
  local world, movers = obb.World(), {}
  for cell = 0, 200 * 200 - 1 do
    local x, y = cell % 200, math.floor(cell / 200)
    if math.abs(x - y) > 2 and math.abs(x - y) <= 2 + rows then
      world:add(obb.OBB(14 * x, 14 * y, 8, 8):setStatic(true))
    end
  end
  for i = 1, count do
    movers[i] = obb.OBB(1400, 1400, 4000, 1, math.pi / 4)
  end
  return {world = world, movers = movers, step = {1, 0}, floor = FLOOR}
end

function crowds.field(count) return in_lane(count, 200) end
function crowds.verge(count) return in_lane(count, 2) end

local hits, found = {}, {}

local function ignore() return "ignore" end
local function by_default() end

local function move(crowd, mover, respond)
  local step = crowd.step
  if step[3] then
    return (crowd.world:testMove(mover, step[1], step[2], step[3], respond, hits))
  end
  return (crowd.world:testMove(mover, step[1], step[2], respond, hits))
end

local function depth_of_hits()
  local sum = 0
  for i = 1, #hits do
    sum = sum + hits[i].depth
  end
  return sum
end

local function resting_copy(crowd, mover)
  local bounds, step = {mover:getBounds()}, {0, 0, crowd.step[3]}
  step[2] = crowd.floor - bounds[#crowd.step + 2]
  return mover:clone():translate(unpack(step))
end

-- Each takes a mover and a copy of it that rests on the floor.
local ways = {}

function ways.move(crowd, mover)
  move(crowd, mover)
  return depth_of_hits()
end

function ways.roll(crowd, _, resting)
  return move(crowd, resting)
end

--- The least that a script could do about the overlaps.
function ways.loop(crowd, mover, resting)
  local sum = 0
  for _, other in ipairs(crowd.world:query(mover, nil, found)) do
    local depth = mover:penetration(other)
    sum = sum + (depth > obb.slop and depth or 0)
  end
  move(crowd, resting)
  move(crowd, resting)
  return sum
end

--- These three answer with the end, which nothing may have changed.
function ways.pass(crowd, mover)
  return move(crowd, mover)
end

function ways.ignore(crowd, mover)
  return move(crowd, mover, ignore)
end

function ways.sense(crowd, mover)
  return move(crowd, mover, by_default)
end

---@param job bench.Job
---@return bench.Workload
return function(job)
  local crowd = crowds[job.scene](job.movers, scenes.generator())
  local way, resting, answers, run = ways[job.way], {}, {}, measure.laps(REPEATS)
  for i, mover in ipairs(crowd.movers) do
    resting[i] = resting_copy(crowd, mover:setSensor(job.way == "sense"))
  end
  local function move_some()
    for i = 1, TIMED do
      answers[i] = way(crowd, crowd.movers[i], resting[i])
    end
  end
  return {
    round = function() return {time = run(move_some) / (TIMED * REPEATS)} end,
    answers = function() return answers end,
  }
end
