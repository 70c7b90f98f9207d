-- The meshes that every library is given, with seeded rays, sweeps and walks from places where a player could stand.
local model = require "obb.model"
local obb = require "obb"
local scenes = require "bench.scenes"
local terrain = require "bench.terrain"

local meshes = {}

-- In metres, for a job whose `scale` is 1.
local RADIUS, LENGTH, STEP = 0.4, 1, 1
local CLEARANCE, HIGHEST = 0.02, 0.5 -- of a capsule: from everything, and above its floor
local GAP = 0.002 -- under a capsule that is set down

local FLOOR_COSINE = math.cos(math.rad(45))
local TRIES_PER_PLACE = 10000

---@class bench.Mesh
---@field points number[]
---@field indices integer[]
---@field count integer of triangles
---@field scale number of the capsule and its step
---@field radius number of the capsule
---@field length number between the ends of the capsule's core

---@param job bench.Job with `mesh`, the path of an OBJ file, or else `count`, the triangles to generate
---@return bench.Mesh
function meshes.of(job)
  local points, indices
  if job.mesh then
    local file = assert(io.open(job.mesh, "rb"))
    points, indices = model.fromOBJ(file:read("*a"))
    file:close()
  else
    points, indices = terrain(job.count)
  end
  local scale, count = job.scale or 1, math.floor(#indices / 3)
  return {
    points = points, indices = indices, count = count, scale = scale, radius = RADIUS * scale, length = LENGTH * scale,
  }
end

---@param mesh bench.Mesh
---@param padding? number added to the radius
---@return obb.Shape capsule upright, at the origin
function meshes.capsule(mesh, padding)
  return obb.Capsule(0, -mesh.length / 2, 0, 0, mesh.length / 2, 0, mesh.radius + (padding or 0))
end

local function corner(mesh, triangle, k)
  local at = 3 * mesh.indices[3 * triangle - 3 + k]
  return mesh.points[at - 2], mesh.points[at - 1], mesh.points[at]
end

-- Every triangle is as likely, whatever its area, so the points gather where the detail is.
---@return number x, number y, number z, boolean is_floor
local function surface_point(mesh, draw)
  local triangle = math.floor(draw(1, mesh.count + 1))
  local ax, ay, az = corner(mesh, triangle, 1)
  local bx, by, bz = corner(mesh, triangle, 2)
  local cx, cy, cz = corner(mesh, triangle, 3)
  local ux, uy, uz, vx, vy, vz = bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az
  local nx, ny, nz = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
  local u, v = draw(0, 1), draw(0, 1)
  if u + v > 1 then
    u, v = 1 - u, 1 - v
  end
  local is_floor = ny > FLOOR_COSINE * math.sqrt(nx * nx + ny * ny + nz * nz)
  return ax + u * ux + v * vx, ay + u * uy + v * vy, az + u * uz + v * vz, is_floor
end

-- obb says which places are free. Were it wrong, the peers' casts from there would differ from its own.
---@return fun(): number, number, number next_place the centre of a free capsule, a little above a floor
local function places(mesh, draw)
  local shape, probe = obb.Mesh(mesh.points, mesh.indices), meshes.capsule(mesh, CLEARANCE * mesh.scale)
  return function()
    for _ = 1, TRIES_PER_PLACE do
      local x, y, z, is_floor = surface_point(mesh, draw)
      y = y + mesh.length / 2 + mesh.radius + draw(0, HIGHEST * mesh.scale)
      if is_floor and not probe:setPosition(x, y, z):collides(shape) then
        return x, y, z
      end
    end
    error("the mesh has no floor with room for a capsule")
  end
end

local function direction_to_surface(mesh, draw, x, y, z)
  local tx, ty, tz = surface_point(mesh, draw)
  local dx, dy, dz = tx - x, ty - y, tz - z
  local length = math.sqrt(dx * dx + dy * dy + dz * dz)
  return dx / length, dy / length, dz / length
end

--- The paths of a job's casts. A sweep is a step in any direction. Rays have no end, and every other one is aimed at
--- the mesh, so that an open level does not lose most of them to the sky.
---@param job bench.Job
---@param mesh bench.Mesh
---@return bench.Columns as scenes.rays gives
function meshes.casts(job, mesh)
  local draw, is_sweep = scenes.generator(), job.workload == "mesh_sweep"
  local next_place, length = places(mesh, draw), is_sweep and STEP * mesh.scale or math.huge
  return scenes.columns(job.casts, "x y z length dx dy dz", function(i)
    local x, y, z = next_place()
    if is_sweep or i % 2 == 0 then
      return x, y, z, length, scenes.direction(draw, 3)
    end
    return x, y, z, length, direction_to_surface(mesh, draw, x, y, z)
  end)
end

---@return (fun(): number, number, number)? next_place if the mesh's file has a list of spawns beside it
local function spawns(job)
  local path = job.mesh and job.mesh:gsub("%.obj$", "-spawns.csv")
  local file = path and io.open(path)
  if not file then
    return nil
  end
  local next_row = file:read("*a"):gmatch("\n([^,]+),([^,]+),([^,\n]+)")
  file:close()
  return function()
    local x, y, z = next_row()
    assert(x, path .. " has too few rows")
    return assert(tonumber(x)), assert(tonumber(y)), assert(tonumber(z))
  end
end

--- The straight legs of a job's walks, walker by walker. Each has its walker's spawn, set down on the floor, a level
--- heading, and the length of one step.
---@param job bench.Job
---@param mesh bench.Mesh
---@return bench.Columns as scenes.rays gives
function meshes.legs(job, mesh)
  local draw, drop = scenes.generator(), HIGHEST * mesh.scale
  local shape, probe = obb.Mesh(mesh.points, mesh.indices), meshes.capsule(mesh, GAP * mesh.scale)
  local next_place, x, y, z = spawns(job) or places(mesh, draw), 0, 0, 0
  return scenes.columns(job.walkers * job.legs, "x y z length dx dz", function(i)
    if (i - 1) % job.legs == 0 then
      x, y, z = next_place()
      y = y - drop * (probe:setPosition(x, y, z):sweep(shape, 0, -drop, 0) or 1)
    end
    local dx, dz = scenes.direction(draw, 2)
    return x, y, z, job.speed / job.rate, dx, dz
  end)
end

return meshes
