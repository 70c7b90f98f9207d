-- The workloads with love.physics, which is Box2D. Moving boxes are sensors, so that no contact is solved, and are
-- given velocities, so that Box2D moves them itself with no call from Lua.
-- luacheck: read globals love
local physics = love.physics

local library = {}

local STEP = 1 / 60
local SKIN = 0.01 * physics.getMeter() -- Box2D's overlap test pads each polygon by this much

local function add_box(world, scene, i, kind, inset)
  local body = physics.newBody(world, scene.x[i], scene.y[i], kind)
  body:setAngle(scene.angle[i])
  return body, physics.newFixture(body, physics.newRectangleShape(scene.w[i] - 2 * inset, scene.h[i] - 2 * inset))
end

-- frame. The callbacks tell only of the pairs that begin and end, which is faster than listing all by `getContacts`.

local touching = 0
local last = {} -- luacheck: ignore 241 (the last pair is read, as in obb.lua, and never used)

local function begin_contact(a, b)
  last.a, last.b, touching = a:getUserData(), b:getUserData(), touching + 1
end

local function end_contact(a, b)
  last.a, last.b, touching = a:getUserData(), b:getUserData(), touching - 1
end

--- Box2D finds contacts before it moves the bodies, so this first step leaves it ready to report frame 1.
---@param scene bench.Scene
function library.start_frames(scene)
  local world = physics.newWorld(0, 0, false)
  for i = 1, scene.count do
    local body, fixture = add_box(world, scene, i, "dynamic", SKIN)
    fixture:setSensor(true)
    fixture:setUserData(i)
    body:setLinearVelocity(scene.vx[i] / STEP, scene.vy[i] / STEP)
    body:setAngularVelocity(scene.spin[i] / STEP)
  end
  touching = 0
  world:setCallbacks(begin_contact, end_contact)
  world:update(STEP)
  return world
end

---@return integer pairs that have begun and not ended
function library.frame(world)
  world:update(STEP)
  return touching
end

-- cast

---@param scene bench.Scene
---@param rays bench.Columns
function library.start_casts(scene, rays)
  local world = physics.newWorld(0, 0)
  for i = 1, scene.count do
    add_box(world, scene, i, "static", 0)
  end
  return {world = world, rays = rays}
end

local nearest

-- Returning the fraction clips the ray, so the last hit reported is the nearest.
local function clip(_, _, _, _, _, fraction)
  nearest = fraction
  return fraction
end

function library.cast(range, distances)
  local world, rays = range.world, range.rays
  local x, y, dx, dy, length = rays.x, rays.y, rays.dx, rays.dy, rays.length
  for i = 1, rays.count do
    nearest = nil
    world:rayCast(x[i], y[i], x[i] + dx[i] * length[i], y[i] + dy[i] * length[i], clip)
    distances[i] = nearest and nearest * length[i] or -1
  end
end

return library
