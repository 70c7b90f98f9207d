-- Boxes and rays as plain Lua tables, with all that a query can use worked out beforehand. A box has its centre, its
-- half sizes e1, e2, e3 and its axes u, v, w; in 2D v is u turned a quarter, and is not stored.
local sqrt = math.sqrt

local plain = {}

local function box2(scene, i)
  local ux, uy = math.cos(scene.angle[i]), math.sin(scene.angle[i])
  return {x = scene.x[i], y = scene.y[i], e1 = scene.w[i] / 2, e2 = scene.h[i] / 2, ux = ux, uy = uy}
end

local function box3(scene, i)
  local x, y, z, w = scene.qx[i], scene.qy[i], scene.qz[i], scene.qw[i]
  return {
    x = scene.x[i], y = scene.y[i], z = scene.z[i],
    e1 = scene.w[i] / 2, e2 = scene.h[i] / 2, e3 = scene.d[i] / 2,
    ux = 1 - 2 * (y * y + z * z), uy = 2 * (x * y + z * w), uz = 2 * (x * z - y * w),
    vx = 2 * (x * y - z * w), vy = 1 - 2 * (x * x + z * z), vz = 2 * (y * z + x * w),
    wx = 2 * (x * z + y * w), wy = 2 * (y * z - x * w), wz = 1 - 2 * (x * x + y * y),
  }
end

---@param scene bench.Scene
---@return table[]
function plain.boxes(scene)
  local boxes = {}
  for i = 1, scene.count do
    boxes[i] = (scene.dimensions == 2 and box2 or box3)(scene, i)
  end
  return boxes
end

---@param rays bench.Columns
---@return table[]
function plain.rays(rays)
  local list = {}
  for i = 1, rays.count do
    list[i] = {
      x = rays.x[i], y = rays.y[i], z = rays.z[i],
      dx = rays.dx[i], dy = rays.dy[i], dz = rays.dz[i], length = rays.length[i],
    }
  end
  return list
end

local function axis_of(box, index)
  if index == 0 then return box.ux, box.uy, box.uz end
  if index == 1 then return box.vx, box.vy, box.vz end
  return box.wx, box.wy, box.wz
end

--- The results of a 3D penetration.
---@param axis number 1 to 3 for the faces of `a`, 4 to 6 for those of `b`, 7 to 15 for an edge of each
---@return number depth, number nx, number ny, number nz
function plain.way_out3(a, b, depth, axis)
  local x, y, z
  if axis <= 6 then
    x, y, z = axis_of(axis <= 3 and a or b, (axis - 1) % 3)
  else
    local edge = (axis - 7) % 3
    local ax, ay, az = axis_of(a, (axis - 7 - edge) / 3)
    local bx, by, bz = axis_of(b, edge)
    x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
  end
  local scale = 1 / sqrt(x * x + y * y + z * z)
  if (b.x - a.x) * x + (b.y - a.y) * y + (b.z - a.z) * z > 0 then scale = -scale end
  return depth, x * scale, y * scale, z * scale
end

return plain
