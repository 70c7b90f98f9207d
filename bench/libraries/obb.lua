-- The workloads as a game would write them with obb.
local obb = require "obb"

local sqrt = math.sqrt

local library = {}

---@param scene bench.Scene
---@param i integer
function library.box(scene, i)
  local x, y, w, h = scene.x[i], scene.y[i], scene.w[i], scene.h[i]
  if scene.has_polygons then
    return obb.Polygon({-w / 2, -h / 2, w / 2, -h / 2, w / 2, h / 2, -w / 2, h / 2}):setPose(x, y, scene.angle[i])
  elseif scene.dimensions == 2 then
    return obb.OBB(x, y, w, h, scene.angle[i])
  end
  return obb.OBB(x, y, scene.z[i], w, h, scene.d[i], scene.qx[i], scene.qy[i], scene.qz[i], scene.qw[i])
end

---@param scene bench.Scene
function library.boxes(scene)
  local boxes = {}
  for i = 1, scene.count do
    boxes[i] = library.box(scene, i)
  end
  return boxes
end

---@param rays bench.Columns
---@param dimensions integer
function library.rays(rays, dimensions)
  local list = {}
  for i = 1, rays.count do
    if dimensions == 2 then
      list[i] = obb.Ray(rays.x[i], rays.y[i], rays.dx[i], rays.dy[i], rays.length[i])
    else
      list[i] = obb.Ray(rays.x[i], rays.y[i], rays.z[i], rays.dx[i], rays.dy[i], rays.dz[i], rays.length[i])
    end
  end
  return list
end

---@param scene bench.Scene
function library.static_world(scene)
  local world = obb.World(scene.dimensions)
  if scene.has_grid then
    local grid = obb.Grid(scene.side, scene.side, scene.w[1], scene.h[1])
    grid:setCells(scene.cells)
    world:add(grid:setStatic(true))
    return world
  end
  for i = 1, scene.count do
    world:add(library.box(scene, i):setStatic(true))
  end
  return world
end

-- frame

local function pose2(boxes, scene, frame)
  local x, y, angle, vx, vy, spin = scene.x, scene.y, scene.angle, scene.vx, scene.vy, scene.spin
  for i = 1, #boxes do
    boxes[i]:setPose(x[i] + vx[i] * frame, y[i] + vy[i] * frame, angle[i] + spin[i] * frame)
  end
end

-- Each box turns about its own z axis: its first quaternion times (0, 0, s, 1), normalised.
local function pose3(boxes, scene, frame)
  local x, y, z, vx, vy, vz, spin = scene.x, scene.y, scene.z, scene.vx, scene.vy, scene.vz, scene.spin
  for i = 1, #boxes do
    local qx, qy, qz, qw, s = scene.qx[i], scene.qy[i], scene.qz[i], scene.qw[i], spin[i] * frame / 2
    local unit = 1 / sqrt(1 + s * s)
    boxes[i]:setPose(x[i] + vx[i] * frame, y[i] + vy[i] * frame, z[i] + vz[i] * frame,
      unit * (qx + s * qy), unit * (qy - s * qx), unit * (qz + s * qw), unit * (qw - s * qz))
  end
end

-- What was read of the last pair. It is kept so that LuaJIT cannot leave the reading out.
local last = {points = {}}

local function count_pairs(world)
  local count = 0
  for a, b in world:collisions() do
    last.a, last.b, count = a:getUserData(), b:getUserData(), count + 1
  end
  return count
end

local function new_game(scene, moving)
  local world, boxes = obb.World(scene.dimensions), {}
  for i = 1, scene.count do
    local box = world:add(library.box(scene, i))
    if scene.has_user_data then
      box:setUserData(i)
    end
    if i <= (moving or i) then
      boxes[i] = box
    else
      box:setStatic(true)
    end
  end
  return {world = world, boxes = boxes, scene = scene, pose = scene.dimensions == 2 and pose2 or pose3}
end

---@param scene bench.Scene
---@param moving? integer how many boxes are not static; all by default
function library.start_frames(scene, moving)
  local game = new_game(scene, moving)
  count_pairs(game.world)
  return game
end

---@return integer pairs
function library.frame(game, frame)
  game.pose(game.boxes, game.scene, frame)
  return count_pairs(game.world)
end

--- Also works out what a physics engine does for each pair: a depth, a normal and the contact points.
---@return integer pairs that have all three
function library.contact_frame(game, frame)
  game.pose(game.boxes, game.scene, frame)
  local count = 0
  for a, b in game.world:collisions() do
    last.a, last.b = a:getUserData(), b:getUserData()
    last.depth, last.nx, last.ny, last.nz = a:penetration(b)
    if last.depth and #a:contacts(b, last.points) > 0 then
      count = count + 1
    end
  end
  return count
end

--- Counts the pairs by another route, for scenes too large for any peer.
---@return number pairs
function library.recount(game)
  local found, out = 0, {}
  for _, box in ipairs(game.boxes) do
    for _, other in ipairs(game.world:query(box, nil, out)) do
      found = found + (other:isStatic() and 1 or 0.5) -- two moving boxes find each other
    end
  end
  return found
end

-- frame, with hooks

local touching = 0

local function enter(a, b)
  last.a, last.b, touching = a:getUserData(), b:getUserData(), touching + 1
end

local function exit(a, b)
  last.a, last.b, touching = a:getUserData(), b:getUserData(), touching - 1
end

---@param scene bench.Scene
function library.start_hooks(scene)
  local game = new_game(scene)
  touching = 0
  game.world:on("enter", enter)
  game.world:on("exit", exit)
  game.world:update()
  return game
end

---@return integer pairs that have entered and not exited
function library.hook_frame(game, frame)
  game.pose(game.boxes, game.scene, frame)
  game.world:update()
  return touching
end

-- cast

---@param scene bench.Scene
---@param rays bench.Columns
function library.start_casts(scene, rays)
  local world, list = library.static_world(scene), library.rays(rays, scene.dimensions)
  return {world = world, rays = list, aims = rays, ray = list[1]:clone(), dimensions = scene.dimensions}
end

--- Casts rays that were made beforehand.
function library.cast(range, distances)
  local world, rays = range.world, range.rays
  for i = 1, #rays do
    local _, distance = world:raycast(rays[i])
    distances[i] = distance or -1
  end
end

--- Casts them all in one call, which gives false for a miss.
function library.cast_each(range, distances)
  range.shapes = range.world:raycastEach(range.rays, nil, range.shapes, distances)
end

--- Points one ray anew for each cast.
function library.aim_and_cast(range, distances)
  local world, ray, aims, is_flat = range.world, range.ray, range.aims, range.dimensions == 2
  local x, y, z, dx, dy, dz, length = aims.x, aims.y, aims.z, aims.dx, aims.dy, aims.dz, aims.length
  for i = 1, aims.count do
    if is_flat then
      ray:set(x[i], y[i], dx[i], dy[i], length[i])
    else
      ray:set(x[i], y[i], z[i], dx[i], dy[i], dz[i], length[i])
    end
    local _, distance = world:raycast(ray)
    distances[i] = distance or -1
  end
end

--- Casts rays that were made beforehand at one shape.
function library.cast_at(shape, rays, distances)
  for i = 1, #rays do
    distances[i] = shape:raycast(rays[i]) or -1
  end
end

--- love.physics knows only surfaces, so it cannot vouch for a ray that starts inside a box.
function library.confirm_inside(range, distances)
  for i, ray in ipairs(range.rays) do
    assert(distances[i] ~= 0 or range.world:raycast(ray):contains(ray:getOrigin()), "a hit at 0 from outside")
  end
end

-- move

---@param scene bench.Scene
---@param walkers bench.Walkers
function library.start_moves(scene, walkers)
  local world, shapes = library.static_world(scene), {}
  for i = 1, walkers.count do
    shapes[i] = world:add(obb.OBB(walkers.x[i], walkers.y[i], walkers.size, walkers.size))
  end
  return {world = world, shapes = shapes, hits = {}}
end

function library.place(game, i, x, y)
  game.shapes[i]:setPosition(x, y)
end

---@return number x, number y
function library.move(game, i, dx, dy)
  local x, y = game.world:moveBy(game.shapes[i], dx, dy, nil, game.hits)
  return x, y
end

return library
