-- The box queries in plain Lua, written for LuaJIT: abs, min and max compile to single instructions and calls are
-- inlined, so each query is one straight trace up to its verdict. The names are those of early_exit.lua.
local plain = require "bench.libraries.plain"

local abs, max, min, sqrt, way_out3 = math.abs, math.max, math.min, math.sqrt, plain.way_out3

local library = {boxes = plain.boxes, rays = plain.rays}

-- The overlaps along the four axes.
local function overlaps2(a, b)
  local dx, dy, ax, ay, bx, by = b.x - a.x, b.y - a.y, a.ux, a.uy, b.ux, b.uy
  local cos, sin = abs(ax * bx + ay * by), abs(ax * by - ay * bx)
  return
    a.e1 + b.e1 * cos + b.e2 * sin - abs(dx * ax + dy * ay),
    a.e2 + b.e1 * sin + b.e2 * cos - abs(dy * ax - dx * ay),
    b.e1 + a.e1 * cos + a.e2 * sin - abs(dx * bx + dy * by),
    b.e2 + a.e1 * sin + a.e2 * cos - abs(dy * bx - dx * by)
end

---@return boolean
function library.collides2(a, b)
  return min(overlaps2(a, b)) >= 0
end

---@return number? depth, number? nx, number? ny
function library.penetration2(a, b)
  local o1, o2, o3, o4 = overlaps2(a, b)
  local depth = min(o1, o2, o3, o4)
  if depth < 0 then return nil end
  local owner = min(o1, o2) == depth and a or b
  local nx, ny = owner.ux, owner.uy
  if min(o2, o4) == depth then nx, ny = -ny, nx end
  if (b.x - a.x) * nx + (b.y - a.y) * ny > 0 then return depth, -nx, -ny end
  return depth, nx, ny
end

-- Narrows the stretch of a ray from `near` to `far` down to its part in one slab.
local function clip(near, far, offset, speed, half)
  local inverse = 1 / speed
  local middle, reach = offset * inverse, half * abs(inverse)
  return max(near, middle - reach), min(far, middle + reach)
end

---@return number? distance
function library.raycast2(ray, box)
  local x, y, dx, dy, ux, uy = box.x - ray.x, box.y - ray.y, ray.dx, ray.dy, box.ux, box.uy
  local near, far = clip(0, ray.length, x * ux + y * uy, dx * ux + dy * uy, box.e1)
  near, far = clip(near, far, y * ux - x * uy, dy * ux - dx * uy, box.e2)
  return near <= far and near or nil
end

---@return number? distance
function library.raycast3(ray, box)
  local x, y, z, dx, dy, dz = box.x - ray.x, box.y - ray.y, box.z - ray.z, ray.dx, ray.dy, ray.dz
  local ux, uy, uz, vx, vy, vz, wx, wy, wz = box.ux, box.uy, box.uz, box.vx, box.vy, box.vz, box.wx, box.wy, box.wz
  local near, far = clip(0, ray.length, x * ux + y * uy + z * uz, dx * ux + dy * uy + dz * uz, box.e1)
  near, far = clip(near, far, x * vx + y * vy + z * vz, dx * vx + dy * vy + dz * vz, box.e2)
  near, far = clip(near, far, x * wx + y * wy + z * wz, dx * wx + dy * wy + dz * wz, box.e3)
  return near <= far and near or nil
end

-- The overlaps along the six face axes and the nine edge axes, which are not of unit length; then the rotation.
local function overlaps3(a, b)
  local dx, dy, dz = b.x - a.x, b.y - a.y, b.z - a.z
  local a1, a2, a3, b1, b2, b3 = a.e1, a.e2, a.e3, b.e1, b.e2, b.e3
  local bux, buy, buz = b.ux, b.uy, b.uz
  local bvx, bvy, bvz = b.vx, b.vy, b.vz
  local bwx, bwy, bwz = b.wx, b.wy, b.wz
  local aux, auy, auz = a.ux, a.uy, a.uz
  local t1, r11 = dx * aux + dy * auy + dz * auz, aux * bux + auy * buy + auz * buz
  local r12, r13 = aux * bvx + auy * bvy + auz * bvz, aux * bwx + auy * bwy + auz * bwz
  local m11, m12, m13 = abs(r11), abs(r12), abs(r13)
  local avx, avy, avz = a.vx, a.vy, a.vz
  local t2, r21 = dx * avx + dy * avy + dz * avz, avx * bux + avy * buy + avz * buz
  local r22, r23 = avx * bvx + avy * bvy + avz * bvz, avx * bwx + avy * bwy + avz * bwz
  local m21, m22, m23 = abs(r21), abs(r22), abs(r23)
  local awx, awy, awz = a.wx, a.wy, a.wz
  local t3, r31 = dx * awx + dy * awy + dz * awz, awx * bux + awy * buy + awz * buz
  local r32, r33 = awx * bvx + awy * bvy + awz * bvz, awx * bwx + awy * bwy + awz * bwz
  local m31, m32, m33 = abs(r31), abs(r32), abs(r33)
  return
    a1 + b1 * m11 + b2 * m12 + b3 * m13 - abs(t1),
    a2 + b1 * m21 + b2 * m22 + b3 * m23 - abs(t2),
    a3 + b1 * m31 + b2 * m32 + b3 * m33 - abs(t3),
    b1 + a1 * m11 + a2 * m21 + a3 * m31 - abs(t1 * r11 + t2 * r21 + t3 * r31),
    b2 + a1 * m12 + a2 * m22 + a3 * m32 - abs(t1 * r12 + t2 * r22 + t3 * r32),
    b3 + a1 * m13 + a2 * m23 + a3 * m33 - abs(t1 * r13 + t2 * r23 + t3 * r33),
    a2 * m31 + a3 * m21 + b2 * m13 + b3 * m12 - abs(t3 * r21 - t2 * r31),
    a2 * m32 + a3 * m22 + b3 * m11 + b1 * m13 - abs(t3 * r22 - t2 * r32),
    a2 * m33 + a3 * m23 + b1 * m12 + b2 * m11 - abs(t3 * r23 - t2 * r33),
    a3 * m11 + a1 * m31 + b2 * m23 + b3 * m22 - abs(t1 * r31 - t3 * r11),
    a3 * m12 + a1 * m32 + b3 * m21 + b1 * m23 - abs(t1 * r32 - t3 * r12),
    a3 * m13 + a1 * m33 + b1 * m22 + b2 * m21 - abs(t1 * r33 - t3 * r13),
    a1 * m21 + a2 * m11 + b2 * m33 + b3 * m32 - abs(t2 * r11 - t1 * r21),
    a1 * m22 + a2 * m12 + b3 * m31 + b1 * m33 - abs(t2 * r12 - t1 * r22),
    a1 * m23 + a2 * m13 + b1 * m32 + b2 * m31 - abs(t2 * r13 - t1 * r23),
    r11, r12, r13, r21, r22, r23, r31, r32, r33
end

---@return boolean
function library.collides3(a, b)
  local o1, o2, o3, o4, o5, o6, o7, o8, o9, o10, o11, o12, o13, o14, o15 = overlaps3(a, b)
  return min(o1, o2, o3, o4, o5, o6) >= 0 and min(o7, o8, o9, o10, o11, o12, o13, o14, o15) >= 0
end

-- An overlap with the number of its axis in its lowest digits, so that `min` finds both with no branch.
local function tagged(overlap, axis)
  return overlap + 2 ^ 22 - 2 ^ 22 + axis * 2 ^ -34
end

local function tagged_edge(overlap, cosine, axis)
  return tagged(overlap / sqrt(1 - cosine * cosine), axis)
end

---@return number? depth, number? nx, number? ny, number? nz
function library.penetration3(a, b)
  local o1, o2, o3, o4, o5, o6, o7, o8, o9, o10, o11, o12, o13, o14, o15, r11, r12, r13, r21, r22, r23, r31, r32, r33 =
    overlaps3(a, b)
  if min(o1, o2, o3, o4, o5, o6) < 0 or min(o7, o8, o9, o10, o11, o12, o13, o14, o15) < 0 then return nil end
  local depth = min(
    tagged(o1, 1), tagged(o2, 2), tagged(o3, 3), tagged(o4, 4), tagged(o5, 5), tagged(o6, 6),
    tagged_edge(o7, r11, 7), tagged_edge(o8, r12, 8), tagged_edge(o9, r13, 9),
    tagged_edge(o10, r21, 10), tagged_edge(o11, r22, 11), tagged_edge(o12, r23, 12),
    tagged_edge(o13, r31, 13), tagged_edge(o14, r32, 14), tagged_edge(o15, r33, 15)
  )
  return way_out3(a, b, depth, depth * 2 ^ 34 % 16)
end

return library
