-- The box queries in plain Lua, written for an interpreter: unrolled, leaving at the first separating axis, and with
-- no calls, not even to math.abs. In 3D, t is the offset between the centres along an axis, r the rotation from one
-- box to the other, m its magnitudes and o the overlap along an axis.
local plain = require "bench.libraries.plain"

local sqrt, way_out3 = math.sqrt, plain.way_out3

local library = {boxes = plain.boxes, rays = plain.rays}

---@return boolean
function library.collides2(a, b)
  local dx, dy, ax, ay, bx, by = b.x - a.x, b.y - a.y, a.ux, a.uy, b.ux, b.uy
  local a1, b1, b2 = a.e1, b.e1, b.e2
  local cos, sin = ax * bx + ay * by, ax * by - ay * bx
  if cos < 0 then cos = -cos end
  if sin < 0 then sin = -sin end
  local t = dx * ax + dy * ay
  if (t < 0 and -t or t) > a1 + b1 * cos + b2 * sin then return false end
  local a2 = a.e2
  t = dy * ax - dx * ay
  if (t < 0 and -t or t) > a2 + b1 * sin + b2 * cos then return false end
  t = dx * bx + dy * by
  if (t < 0 and -t or t) > b1 + a1 * cos + a2 * sin then return false end
  t = dy * bx - dx * by
  return (t < 0 and -t or t) <= b2 + a1 * sin + a2 * cos
end

---@return number? depth, number? nx, number? ny
function library.penetration2(a, b)
  local dx, dy, ax, ay, bx, by = b.x - a.x, b.y - a.y, a.ux, a.uy, b.ux, b.uy
  local a1, a2, b1, b2 = a.e1, a.e2, b.e1, b.e2
  local cos, sin = ax * bx + ay * by, ax * by - ay * bx
  if cos < 0 then cos = -cos end
  if sin < 0 then sin = -sin end
  local along, nx, ny = dx * ax + dy * ay, ax, ay
  local depth = a1 + b1 * cos + b2 * sin - (along < 0 and -along or along)
  if depth < 0 then return nil end
  local t = dy * ax - dx * ay
  local o = a2 + b1 * sin + b2 * cos - (t < 0 and -t or t)
  if o < depth then if o < 0 then return nil end depth, along, nx, ny = o, t, -ay, ax end
  t = dx * bx + dy * by
  o = b1 + a1 * cos + a2 * sin - (t < 0 and -t or t)
  if o < depth then if o < 0 then return nil end depth, along, nx, ny = o, t, bx, by end
  t = dy * bx - dx * by
  o = b2 + a1 * sin + a2 * cos - (t < 0 and -t or t)
  if o < depth then if o < 0 then return nil end depth, along, nx, ny = o, t, -by, bx end
  if along > 0 then return depth, -nx, -ny end
  return depth, nx, ny
end

---@return number? distance
function library.raycast2(ray, box)
  local x, y, dx, dy, ux, uy = box.x - ray.x, box.y - ray.y, ray.dx, ray.dy, box.ux, box.uy
  local speed = dx * ux + dy * uy
  local middle, half = (x * ux + y * uy) / speed, box.e1 / (speed < 0 and -speed or speed)
  local near, far = middle - half, middle + half
  if far < 0 then return nil end
  speed = dy * ux - dx * uy
  middle, half = (y * ux - x * uy) / speed, box.e2 / (speed < 0 and -speed or speed)
  if middle - half > near then near = middle - half end
  if middle + half < far then far = middle + half end
  if near < 0 then near = 0 end
  if near > far or near > ray.length then return nil end
  return near
end

---@return number? distance
function library.raycast3(ray, box)
  local x, y, z, dx, dy, dz = box.x - ray.x, box.y - ray.y, box.z - ray.z, ray.dx, ray.dy, ray.dz
  local ax, ay, az = box.ux, box.uy, box.uz
  local speed = dx * ax + dy * ay + dz * az
  local middle, half = (x * ax + y * ay + z * az) / speed, box.e1 / (speed < 0 and -speed or speed)
  local near, far = middle - half, middle + half
  if far < 0 then return nil end
  if near < 0 then near = 0 end
  ax, ay, az = box.vx, box.vy, box.vz
  speed = dx * ax + dy * ay + dz * az
  middle, half = (x * ax + y * ay + z * az) / speed, box.e2 / (speed < 0 and -speed or speed)
  if middle - half > near then near = middle - half end
  if middle + half < far then far = middle + half end
  if near > far then return nil end
  ax, ay, az = box.wx, box.wy, box.wz
  speed = dx * ax + dy * ay + dz * az
  middle, half = (x * ax + y * ay + z * az) / speed, box.e3 / (speed < 0 and -speed or speed)
  if middle - half > near then near = middle - half end
  if near > far or near > middle + half or near > ray.length then return nil end
  return near
end

---@return boolean
function library.collides3(a, b)
  local dx, dy, dz = b.x - a.x, b.y - a.y, b.z - a.z
  local a1, a2, a3, b1, b2, b3 = a.e1, a.e2, a.e3, b.e1, b.e2, b.e3
  local bux, buy, buz = b.ux, b.uy, b.uz
  local bvx, bvy, bvz = b.vx, b.vy, b.vz
  local bwx, bwy, bwz = b.wx, b.wy, b.wz

  local aux, auy, auz = a.ux, a.uy, a.uz
  local t1, r11 = dx * aux + dy * auy + dz * auz, aux * bux + auy * buy + auz * buz
  local r12, r13 = aux * bvx + auy * bvy + auz * bvz, aux * bwx + auy * bwy + auz * bwz
  local m11, m12, m13 = r11 < 0 and -r11 or r11, r12 < 0 and -r12 or r12, r13 < 0 and -r13 or r13
  if (t1 < 0 and -t1 or t1) > a1 + b1 * m11 + b2 * m12 + b3 * m13 then return false end

  local avx, avy, avz = a.vx, a.vy, a.vz
  local t2, r21 = dx * avx + dy * avy + dz * avz, avx * bux + avy * buy + avz * buz
  local r22, r23 = avx * bvx + avy * bvy + avz * bvz, avx * bwx + avy * bwy + avz * bwz
  local m21, m22, m23 = r21 < 0 and -r21 or r21, r22 < 0 and -r22 or r22, r23 < 0 and -r23 or r23
  if (t2 < 0 and -t2 or t2) > a2 + b1 * m21 + b2 * m22 + b3 * m23 then return false end

  local awx, awy, awz = a.wx, a.wy, a.wz
  local t3, r31 = dx * awx + dy * awy + dz * awz, awx * bux + awy * buy + awz * buz
  local r32, r33 = awx * bvx + awy * bvy + awz * bvz, awx * bwx + awy * bwy + awz * bwz
  local m31, m32, m33 = r31 < 0 and -r31 or r31, r32 < 0 and -r32 or r32, r33 < 0 and -r33 or r33
  if (t3 < 0 and -t3 or t3) > a3 + b1 * m31 + b2 * m32 + b3 * m33 then return false end

  local t = t1 * r11 + t2 * r21 + t3 * r31
  if (t < 0 and -t or t) > b1 + a1 * m11 + a2 * m21 + a3 * m31 then return false end
  t = t1 * r12 + t2 * r22 + t3 * r32
  if (t < 0 and -t or t) > b2 + a1 * m12 + a2 * m22 + a3 * m32 then return false end
  t = t1 * r13 + t2 * r23 + t3 * r33
  if (t < 0 and -t or t) > b3 + a1 * m13 + a2 * m23 + a3 * m33 then return false end
  t = t3 * r21 - t2 * r31
  if (t < 0 and -t or t) > a2 * m31 + a3 * m21 + b2 * m13 + b3 * m12 then return false end
  t = t3 * r22 - t2 * r32
  if (t < 0 and -t or t) > a2 * m32 + a3 * m22 + b3 * m11 + b1 * m13 then return false end
  t = t3 * r23 - t2 * r33
  if (t < 0 and -t or t) > a2 * m33 + a3 * m23 + b1 * m12 + b2 * m11 then return false end
  t = t1 * r31 - t3 * r11
  if (t < 0 and -t or t) > a3 * m11 + a1 * m31 + b2 * m23 + b3 * m22 then return false end
  t = t1 * r32 - t3 * r12
  if (t < 0 and -t or t) > a3 * m12 + a1 * m32 + b3 * m21 + b1 * m23 then return false end
  t = t1 * r33 - t3 * r13
  if (t < 0 and -t or t) > a3 * m13 + a1 * m33 + b1 * m22 + b2 * m21 then return false end
  t = t2 * r11 - t1 * r21
  if (t < 0 and -t or t) > a1 * m21 + a2 * m11 + b2 * m33 + b3 * m32 then return false end
  t = t2 * r12 - t1 * r22
  if (t < 0 and -t or t) > a1 * m22 + a2 * m12 + b3 * m31 + b1 * m33 then return false end
  t = t2 * r13 - t1 * r23
  if (t < 0 and -t or t) > a1 * m23 + a2 * m13 + b1 * m32 + b2 * m31 then return false end
  return true
end

---@return number? depth, number? nx, number? ny, number? nz
function library.penetration3(a, b)
  local dx, dy, dz = b.x - a.x, b.y - a.y, b.z - a.z
  local a1, a2, a3, b1, b2, b3 = a.e1, a.e2, a.e3, b.e1, b.e2, b.e3
  local bux, buy, buz = b.ux, b.uy, b.uz
  local bvx, bvy, bvz = b.vx, b.vy, b.vz
  local bwx, bwy, bwz = b.wx, b.wy, b.wz

  local aux, auy, auz = a.ux, a.uy, a.uz
  local t1, r11 = dx * aux + dy * auy + dz * auz, aux * bux + auy * buy + auz * buz
  local r12, r13 = aux * bvx + auy * bvy + auz * bvz, aux * bwx + auy * bwy + auz * bwz
  local m11, m12, m13 = r11 < 0 and -r11 or r11, r12 < 0 and -r12 or r12, r13 < 0 and -r13 or r13
  local o1 = a1 + b1 * m11 + b2 * m12 + b3 * m13 - (t1 < 0 and -t1 or t1)
  if o1 < 0 then return nil end

  local avx, avy, avz = a.vx, a.vy, a.vz
  local t2, r21 = dx * avx + dy * avy + dz * avz, avx * bux + avy * buy + avz * buz
  local r22, r23 = avx * bvx + avy * bvy + avz * bvz, avx * bwx + avy * bwy + avz * bwz
  local m21, m22, m23 = r21 < 0 and -r21 or r21, r22 < 0 and -r22 or r22, r23 < 0 and -r23 or r23
  local o2 = a2 + b1 * m21 + b2 * m22 + b3 * m23 - (t2 < 0 and -t2 or t2)
  if o2 < 0 then return nil end

  local awx, awy, awz = a.wx, a.wy, a.wz
  local t3, r31 = dx * awx + dy * awy + dz * awz, awx * bux + awy * buy + awz * buz
  local r32, r33 = awx * bvx + awy * bvy + awz * bvz, awx * bwx + awy * bwy + awz * bwz
  local m31, m32, m33 = r31 < 0 and -r31 or r31, r32 < 0 and -r32 or r32, r33 < 0 and -r33 or r33
  local o3 = a3 + b1 * m31 + b2 * m32 + b3 * m33 - (t3 < 0 and -t3 or t3)
  if o3 < 0 then return nil end

  local depth, axis = o1, 1
  if o2 < depth then depth, axis = o2, 2 end
  if o3 < depth then depth, axis = o3, 3 end
  local t = t1 * r11 + t2 * r21 + t3 * r31
  local o = b1 + a1 * m11 + a2 * m21 + a3 * m31 - (t < 0 and -t or t)
  if o < depth then if o < 0 then return nil end depth, axis = o, 4 end
  t = t1 * r12 + t2 * r22 + t3 * r32
  o = b2 + a1 * m12 + a2 * m22 + a3 * m32 - (t < 0 and -t or t)
  if o < depth then if o < 0 then return nil end depth, axis = o, 5 end
  t = t1 * r13 + t2 * r23 + t3 * r33
  o = b3 + a1 * m13 + a2 * m23 + a3 * m33 - (t < 0 and -t or t)
  if o < depth then if o < 0 then return nil end depth, axis = o, 6 end

  -- An edge axis has the squared length 1 - r * r, and the root is taken only for a new least depth.
  t = t3 * r21 - t2 * r31
  o = a2 * m31 + a3 * m21 + b2 * m13 + b3 * m12 - (t < 0 and -t or t)
  if o < 0 then return nil end
  if o * o < depth * depth * (1 - r11 * r11) then depth, axis = o / sqrt(1 - r11 * r11), 7 end
  t = t3 * r22 - t2 * r32
  o = a2 * m32 + a3 * m22 + b3 * m11 + b1 * m13 - (t < 0 and -t or t)
  if o < 0 then return nil end
  if o * o < depth * depth * (1 - r12 * r12) then depth, axis = o / sqrt(1 - r12 * r12), 8 end
  t = t3 * r23 - t2 * r33
  o = a2 * m33 + a3 * m23 + b1 * m12 + b2 * m11 - (t < 0 and -t or t)
  if o < 0 then return nil end
  if o * o < depth * depth * (1 - r13 * r13) then depth, axis = o / sqrt(1 - r13 * r13), 9 end
  t = t1 * r31 - t3 * r11
  o = a3 * m11 + a1 * m31 + b2 * m23 + b3 * m22 - (t < 0 and -t or t)
  if o < 0 then return nil end
  if o * o < depth * depth * (1 - r21 * r21) then depth, axis = o / sqrt(1 - r21 * r21), 10 end
  t = t1 * r32 - t3 * r12
  o = a3 * m12 + a1 * m32 + b3 * m21 + b1 * m23 - (t < 0 and -t or t)
  if o < 0 then return nil end
  if o * o < depth * depth * (1 - r22 * r22) then depth, axis = o / sqrt(1 - r22 * r22), 11 end
  t = t1 * r33 - t3 * r13
  o = a3 * m13 + a1 * m33 + b1 * m22 + b2 * m21 - (t < 0 and -t or t)
  if o < 0 then return nil end
  if o * o < depth * depth * (1 - r23 * r23) then depth, axis = o / sqrt(1 - r23 * r23), 12 end
  t = t2 * r11 - t1 * r21
  o = a1 * m21 + a2 * m11 + b2 * m33 + b3 * m32 - (t < 0 and -t or t)
  if o < 0 then return nil end
  if o * o < depth * depth * (1 - r31 * r31) then depth, axis = o / sqrt(1 - r31 * r31), 13 end
  t = t2 * r12 - t1 * r22
  o = a1 * m22 + a2 * m12 + b3 * m31 + b1 * m33 - (t < 0 and -t or t)
  if o < 0 then return nil end
  if o * o < depth * depth * (1 - r32 * r32) then depth, axis = o / sqrt(1 - r32 * r32), 14 end
  t = t2 * r13 - t1 * r23
  o = a1 * m23 + a2 * m13 + b1 * m32 + b2 * m31 - (t < 0 and -t or t)
  if o < 0 then return nil end
  if o * o < depth * depth * (1 - r33 * r33) then depth, axis = o / sqrt(1 - r33 * r33), 15 end
  return way_out3(a, b, depth, axis)
end

return library
