-- The shapes on which single calls are timed, and what those calls are given. Each shape fits a box of a scene, and is
-- made from a form, which native peers are sent too.
local scenes = require "bench.scenes"

local specimens = {}

local COUNT, CORNERS, CROWDED_SIDE, REACH = 2048, 8, 50, 20
local OTHER_SEED = 54321 -- so that the boxes that ask are not those of the world
local GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

---@class bench.Form a shape for a box of size 1
---@field corners number[][] of its core; a box lists none
---@field radius number[] what each of the box's sizes adds to the radius

local function on_circle(i, count)
  local angle = 2 * math.pi * i / count
  return {math.cos(angle) / 2, math.sin(angle) / 2, 0}
end

-- A Fibonacci spiral, which spreads any number of points evenly.
local function on_sphere(i, count)
  local z = (2 * i - 1) / count - 1
  local flat = math.sqrt(1 - z * z)
  return {flat * math.cos(GOLDEN_ANGLE * i) / 2, flat * math.sin(GOLDEN_ANGLE * i) / 2, z / 2}
end

local BALL = {corners = {{0, 0, 0}}, radius = {0.5, 0, 0}}
local FORMS = {
  OBB = {corners = {}, radius = {0, 0, 0}},
  Circle = BALL,
  Sphere = BALL,
  Capsule = {corners = {{-0.5, 0, 0}, {0.5, 0, 0}}, radius = {0, 0.25, 0}},
}

---@param kind string
---@param count? integer the corners of a Polygon or a Hull
---@return bench.Form
function specimens.form(kind, count)
  if FORMS[kind] then
    return FORMS[kind]
  end
  local corners, place = {}, kind == "Polygon" and on_circle or on_sphere
  for i = 1, count or CORNERS do
    corners[i] = place(i, count or CORNERS)
  end
  return {corners = corners, radius = {0, 0, 0}}
end

--- Case i has boxes i and `aims.count + i` of the scene. The rays' origins serve as points and their directions as
--- displacements.
---@param job bench.Job
---@param side? number of the space; small enough by default that many of the couples collide
---@return bench.Scene scene, bench.Columns aims
function specimens.scene(job, side)
  local count = job.cases or COUNT
  local scene = scenes.boxes(job.dimensions, 2 * count, side or CROWDED_SIDE, OTHER_SEED)
  local aims = scenes.rays(scene, count)
  aims.angle, aims.qx, aims.qy, aims.qz, aims.qw, aims.size = scene.angle, scene.qx, scene.qy, scene.qz, scene.qw, {}
  for i = 1, count do
    aims.dx[i], aims.dy[i], aims.dz[i] = REACH * aims.dx[i], REACH * aims.dy[i], REACH * aims.dz[i]
    aims.size[i] = scene.draw(0.5, 2)
  end
  return scene, aims
end

return specimens
