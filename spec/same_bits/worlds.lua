-- The scenario's calls on worlds: queries, frames of pairs, moves and hooks.
local obb = require "obb"
local random = require "spec.same_bits.random"
local record = require("spec.same_bits.digest").record
local unpack = table.unpack or unpack

local COUNT = 400
local SIDE = {[2] = 200, [3] = 55} -- at which 800 shapes have a few neighbours each

-- `make` is as random.shape.
local function populate(make, dimensions, count, side)
  local world = obb.World(dimensions)
  for number = 1, count do
    local shape = make(dimensions, 0, side):setUserData(number):setLayers(random.integer(1, 7))
    world:add(shape:setStatic(random.chance(3)):setSensor(random.chance(10)))
  end
  return world
end

local function is_even(shape) return shape:getUserData() % 2 == 0 end

local function queries(section, world, make, dimensions, side, filter)
  local shapes = random.list(COUNT, make, dimensions, 0, side)
  local rays = random.list(COUNT, random.ray, dimensions, 0, side)
  local p = random.list(COUNT, random.vector, dimensions, 0, side)
  local d = random.list(COUNT, random.direction, dimensions)

  for i = 1, COUNT do record(world:query(shapes[i], filter)) end
  for i = 1, COUNT do record(world:collides(shapes[i], filter), world:collides(rays[i], filter)) end
  for i = 1, COUNT do record(world:overlaps(shapes[i], filter)) end
  for i = 1, COUNT do record(world:raycast(rays[i], filter)) end
  for i = 1, COUNT do record(world:raycastAll(rays[i], filter)) end
  if dimensions == 2 then
    for i = 1, COUNT do record(world:queryPoint(p[i][1], p[i][2], filter)) end
    for i = 1, COUNT do record(world:sweep(shapes[i], d[i][1], d[i][2], filter)) end
  else
    for i = 1, COUNT do record(world:queryPoint(p[i][1], p[i][2], p[i][3], filter)) end
    for i = 1, COUNT do record(world:sweep(shapes[i], d[i][1], d[i][2], d[i][3], filter)) end
  end
  section "world queries"
end

local function frames(section, world, dimensions)
  local shapes = world:getShapes()
  local v = random.list(#shapes, random.vector, dimensions, -1, 1)
  for _ = 1, 20 do
    for i = 1, #shapes do shapes[i]:translate(v[i][1], v[i][2], v[i][3]) end
    for _ = 1, 30 do
      local shape = random.pick(shapes)
      if world:has(shape) then record(world:remove(shape)) else world:add(shape) end
    end
    for a, b in world:collisions() do record(a, b) end
    record(#world)
  end
  record(world:getShapes())
  section "collisions"
end

local ANSWERS = {"slide", "slide", "stop", "bounce", "cross", "ignore", false}

local function respond(shape, other, ...)
  record(shape, other, ...)
  return ANSWERS[other:getUserData() % 9]
end

local function can_move(shape) return obb.type(shape) ~= "Grid" and obb.type(shape) ~= "Mesh" end

local function moves(section, world, dimensions, count)
  local shapes = {}
  for _, shape in ipairs(world:getShapes()) do shapes[#shapes + 1] = can_move(shape) and shape or nil end
  local movers = random.list(count, random.pick, shapes)
  for step = 1, 8 do
    local d, asked = random.list(#movers, random.direction, dimensions), step % 2 == 0 and respond or nil
    if dimensions == 2 then
      for i, mover in ipairs(movers) do record(world:testMove(mover, d[i][2], d[i][1], asked)) end
      for i, mover in ipairs(movers) do record(world:moveBy(mover, d[i][1], d[i][2], asked)) end
    else
      for i, mover in ipairs(movers) do record(world:testMove(mover, d[i][2], d[i][3], d[i][1], asked)) end
      for i, mover in ipairs(movers) do record(world:moveBy(mover, d[i][1], d[i][2], d[i][3], asked)) end
    end
  end
  section "moves"
end

local function hooks(section, world, dimensions)
  local shapes = world:getShapes()
  for _, event in ipairs {"enter", "stay", "exit"} do
    world:on(event, function(a, b) record(event, a, b) end)
    world:on(event, function(a, b) record(a, b) end, {between = {1, 6}, priority = 1, owner = "mod"})
  end
  world:on("enter", function(a) return random.chance(10) and world:remove(a) end)
  world:on("exit", function() assert(not random.chance(10)) end, {owner = "faulty"})
  world:on("error", function(_, owner, event) record(owner, event) end)
  local handle = world:on("respond", respond, {between = {3, 4}})
  for frame = 1, 12 do
    for _, shape in ipairs(shapes) do
      if not world:has(shape) then world:add(shape) end
      local step = random.vector(dimensions, -3, 3)
      if can_move(shape) then record(world:moveBy(shape, unpack(step))) else shape:translate(unpack(step)) end
    end
    world:update()
    if frame == 8 then record(world:off(handle), world:off("mod")) end
  end
  world:clear()
  world:update()
  section "hooks"
end

local function run(section, dimensions)
  local side = SIDE[dimensions]
  local world = populate(random.shape, dimensions, 800, side)
  queries(section, world, random.shape, dimensions, side)
  frames(section, world, dimensions)
  for _, filter in ipairs {2, {mask = 5, sensors = true, ignore = world:getShapes()[1]}, is_even} do
    queries(section, world, random.shape, dimensions, side, filter)
  end
  moves(section, world, dimensions, COUNT / 4)
  hooks(section, populate(random.shape, dimensions, 100, dimensions == 2 and 70 or 28), dimensions)
end

return {run = run, populate = populate, queries = queries, frames = frames, moves = moves, hooks = hooks}
