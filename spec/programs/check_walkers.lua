-- Usage: check_walkers.lua FILE.obj...
-- Walkers roam real meshes from the places in FILE-spawns.csv; y is up. None may fall through, end inside, creep while
-- at rest, or stall where sweeps and rays find a way on within its step.
local obb = require "obb"
local model = require "obb.model"
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local surfaces = require "spec.support.surfaces"
local vector = require "spec.support.vector"

local add, spread, times = vector.add, vector.spread, vector.times

local FRAMES, SEED = Random.search(200)

-- The oracle keeps a little inside the walk's own limits, so that it judges no borderline case.
local LEVEL_ENOUGH, STEP_SHARE = math.cos(math.rad(45)), 0.95

-- The least of a few rises within `step` after which a shape can make a level step, or nil.
local function clear_lift(mesh, shape, d, step)
  for _, share in ipairs {0.02, 0.3, STEP_SHARE} do
    if shape:sweep(mesh, 0, share * step, 0) then return nil end
    if not shape:clone():translate(0, share * step, 0):sweep(mesh, spread(times(d, 1.05))) then return share * step end
  end
end

-- Whether a shape can rise, make a level step, and come down on level ground that is within `step` of its feet.
-- Passing over something higher on the way does not count, since that need not be ground.
local function has_way_on(mesh, shape, d, step, clearance)
  local lift = clear_lift(mesh, shape, d, step)
  if not lift then return false end
  local function lower(share)
    return shape:clone():translate(share * d[1], lift, share * d[3]):sweep(mesh, 0, -lift - clearance, 0)
  end
  local t, x, y, z, _, ny = lower(1)
  if not t or ny < 0.05 or y - select(2, shape:getBounds()) > STEP_SHARE * step then return false end
  for _, share in ipairs {0.05, 0.25, 0.5, 0.75} do
    if ((lower(share) or 1) - t) * (lift + clearance) < -clearance then return false end
  end
  local beyond = add({x, y + clearance, z}, vector.unit(d), clearance / 4)
  return (select(6, mesh:raycast(obb.Ray(spread(beyond, 0, -1, 0, 2 * clearance)))) or 0) > LEVEL_ENOUGH
end

local function roam(random, mesh, walker, radius, counts)
  local world, home, bottom = obb.World(3), {walker:getPosition()}, select(2, mesh:getBounds())
  local options, clearance, climb, ground = {step = 0.85 * radius}, radius / 100, 0, nil
  local dt, heading, patience = 1 / random:pick {30, 60, 144}, nil, 0
  world:add(mesh)

  local function play(d, from)
    local before, was_standing = walker:clone(), ground and d[2] <= 0
    local x, y, z, _
    x, y, z, _, ground = world:walk(walker, d[1], d[2], d[3], options)
    local to, level = {x, y, z}, {d[1], 0, d[3]}
    assert(not world:overlaps(walker), "it is inside")
    assert(vector.distance(from, to) == 0 or not mesh:collides(obb.RayTo(spread(from, to))), "it passed through")
    if ground then assert(walker:sweep(mesh, 0, -clearance, 0), "it stands on air") end
    if not was_standing then return end
    if vector.length(level) == 0 then return expect.near(from, ground and to, 1e-5, "at rest") end
    if ground and y - from[2] > 2 * vector.length(level) then counts.steps = counts.steps + 1 end
    if vector.dot(vector.subtract(to, from), level) < 0.5 * vector.dot(level, level) then
      assert(not has_way_on(mesh, before, level, options.step, clearance), "it stalled")
      counts.walls, patience = counts.walls + 1, patience - 1
    end
  end

  for frame = 1, FRAMES do
    if frame % 100 == 0 or patience == 0 then
      local way = random:chance(0.3) and vector.axis(2, random:pick {1, 2}, random:pick {1, -1}) or random:direction(2)
      heading, patience = times(way, random:pick {0, 3, 10, 10, 25, 25} * radius * dt), 3
    end
    if select(2, walker:getPosition()) < bottom - 9 * radius then
      walker:setPosition(spread(home))
      climb, ground = 0, nil
    end
    if ground then climb = random:chance(0.01) and 15 * radius or 0 end
    climb = math.max(climb - 50 * radius * dt, -radius / dt)
    local d, from = {heading[1], climb * dt, heading[2]}, {walker:getPosition()}
    local ok, message = pcall(play, d, from)
    if not ok then
      error(("%s\nframe %d: %s from %s by %s"):format(message, frame, obb.type(walker), expect.show(from),
        expect.show(d)), 0)
    end
  end
  world:remove(mesh)
end

local steps = 0
for _, path in ipairs(arg) do
  local file, stem = assert(io.open(path, "rb")), path:gsub("%.obj$", "")
  local name, mesh, counts = stem:match("[^/]*$"), obb.Mesh(model.fromOBJ(file:read("*a"))), {steps = 0, walls = 0}
  file:close()
  local random = Random.new(name .. SEED)
  for _, spawn in ipairs(surfaces.read_rows(stem .. "-spawns.csv")) do
    for _, walker in ipairs(surfaces.movers(spawn)) do roam(random, mesh, walker, spawn[4], counts) end
  end
  print(("%s: walkers took %d steps up, and stopped at %d walls"):format(name, counts.steps, counts.walls))
  steps = steps + counts.steps
end
expect.at_least(1, steps, "the steps taken")
