-- Compiles a call of bench/calls.lua into a loop over shapes of the kinds `first` and `second`.
local obb = require "obb"
local specimens = require "bench.specimens"

local unpack = table.unpack or unpack

local cases = {}

local LOOP = [[
  local firsts, seconds, rays, aims, world = ...
  local x, y, z, dx, dy, dz, angle = aims.x, aims.y, aims.z, aims.dx, aims.dy, aims.dz, aims.angle
  local qx, qy, qz, qw, sizes = aims.qx, aims.qy, aims.qz, aims.qw, aims.size
  local out, hits, filter = {}, {}, {mask = 1, ignore = firsts[1]}
  local function keep() return true end
  return function()
    for i = 1, #firsts do
      local a, b, ray, s = firsts[i], seconds[i], rays[i], sizes[i]
      local _ = CALL
    end
  end, function(i)
    local a, b, ray, s = firsts[i], seconds[i], rays[i], sizes[i]
    return CALL
  end
]]

local ARGUMENTS = {
  [2] = {p = "x[i], y[i]", d = "dx[i], dy[i]", r = "angle[i]"},
  [3] = {p = "x[i], y[i], z[i]", d = "dx[i], dy[i], dz[i]", r = "qx[i], qy[i], qz[i], qw[i]"},
}

-- At the origin.
local function new_shape(kind, form, size)
  if kind == "OBB" then
    return size[3] and obb.OBB(0, 0, 0, unpack(size)) or obb.OBB(0, 0, unpack(size))
  end
  local numbers, radius = {}, 0
  for axis, length in ipairs(size) do
    radius = radius + form.radius[axis] * length
  end
  for _, corner in ipairs(form.corners) do
    for axis, length in ipairs(size) do
      numbers[#numbers + 1] = corner[axis] * length
    end
  end
  if radius == 0 then
    return obb[kind](numbers)
  end
  numbers[#numbers + 1] = radius
  return obb[kind](unpack(numbers))
end

---@param job bench.Job
---@param scene bench.Scene from `specimens.scene`
---@param role "first"|"second"
---@return obb.Shape[]
function cases.shapes(job, scene, role)
  local kind, count = job[role] or job.first, math.floor(scene.count / 2)
  local form, offset, shapes = specimens.form(kind, job.corners), role == "first" and 0 or count, {}
  for i = offset + 1, offset + count do
    local shape = new_shape(kind, form, {scene.w[i], scene.h[i], scene.d and scene.d[i]})
    if scene.dimensions == 2 then
      shape:setPose(scene.x[i], scene.y[i], scene.angle[i])
    else
      shape:setPose(scene.x[i], scene.y[i], scene.z[i], scene.qx[i], scene.qy[i], scene.qz[i], scene.qw[i])
    end
    shapes[#shapes + 1] = shape
  end
  return shapes
end

---@param call bench.Call
---@param dimensions integer
---@param ... any the lists of first shapes, second shapes and rays, the aims, and a world if the call needs one
---@return fun() loop makes the call in every case
---@return fun(case: integer): ... once gives its results in one
function cases.compile(call, dimensions, ...)
  local source = LOOP:gsub("CALL", (call[1]:gsub("{(%a)}", ARGUMENTS[dimensions])))
  return assert(load(source))(...)
end

return cases
