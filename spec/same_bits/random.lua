-- Seeded inputs that are the same doubles on every Lua. Nothing here uses the C library's trigonometry, or
-- adds to a product that rounds, which LuaJIT would fuse on arm64.
local obb = require "obb"
local unpack = table.unpack or unpack

local random = {}
local state = 12345

--- A whole number from low to high, as a float.
function random.integer(low, high)
  state = state * 16807 % 2147483647
  return low + state % (high - low + 1) + 0.0
end
local integer = random.integer

function random.pick(list) return list[integer(1, #list)] end
function random.chance(one_in) return integer(1, one_in) == 1 end

--- A quarter are whole, so that shapes touch exactly and distances tie. The rest use every bit.
function random.number(low, high)
  if random.chance(4) then return integer(low, high) end
  return integer(low * 1000003, high * 1000003) / 1000003
end
local number = random.number

function random.size() return random.chance(16) and 0 or number(1, 8) end

function random.angle()
  if random.chance(4) then return integer(-4, 4) * (math.pi / 2) end
  return random.chance(16) and number(-1000, 1000) * 1234567 or number(-7, 7)
end

function random.quaternion()
  local reach = random.pick {1, 1000, 1000}
  local x, y, z, w = integer(-reach, reach), integer(-reach, reach), integer(-reach, reach), integer(1, reach)
  local length = math.sqrt(x * x + y * y + z * z + w * w)
  return x / length, y / length, z / length, w / length
end

--- Numbers appended to a list, one for each dimension.
function random.vector(dimensions, low, high, list)
  list = list or {}
  for _ = 1, dimensions do list[#list + 1] = number(low, high) end
  return list
end
local vector = random.vector

--- Never zero, and often along an axis.
function random.direction(dimensions, list)
  list = list or {}
  local main, straight = integer(1, dimensions), random.chance(4)
  for axis = 1, dimensions do
    list[#list + 1] = axis == main and number(1, 9) * random.pick {-1, 1} or straight and 0 or number(-9, 9)
  end
  return list
end

--- A flat outline round the origin, with its points from `near` to `far` away: convex when those are equal.
function random.outline(count, near, far)
  local points = {}
  for side = 1, -1, -2 do
    for step = 0, count - 1 do
      local t = step * 20 - count * 10 + integer(0, 15) -- t / unit is the tangent of half the angle
      local unit, radius = count * 10, integer(near, far) * side
      points[#points + 1] = radius * (unit * unit - t * t) / (unit * unit + t * t) + 0.0
      points[#points + 1] = radius * (2 * unit * t) / (unit * unit + t * t) + 0.0
    end
  end
  return points
end

local size, angle, quaternion = random.size, random.angle, random.quaternion

local function polygon(x, y)
  local radius = integer(1, 5)
  return obb.Polygon(random.outline(integer(2, 7), radius, radius), x, y, angle())
end

local function hull(x, y, z)
  local points = random.list(random.pick {1, 2, 3, 4, 8, 12, 20, 200}, vector, 3, -3, 3)
  return obb.Hull(points):setPose(x, y, z, quaternion())
end

local makers = {
  [2] = {
    function(x, y) return obb.OBB(x, y, size(), size(), angle()) end,
    function(x, y) return obb.OBB {center = {x, y}, half = {size() / 2, size() / 2}, angle = angle()} end,
    function(x, y) return obb.Rect(x, y, size(), size()) end,
    function(x, y) return obb.Circle(x, y, size() / 2) end,
    function(x, y) return obb.Capsule(x, y, x + number(-5, 5), y + number(-5, 5), size() / 4) end,
    polygon,
  },
  [3] = {
    function(x, y, z) return obb.OBB(x, y, z, size(), size(), size(), quaternion()) end,
    function(x, y, z) return obb.OBB(x, y, z, size(), size(), size()) end,
    function(x, y, z)
      local a, b, c, d, e, f, g, h, i = obb.OBB(0, 0, 0, 1, 1, 1, quaternion()):getAxes()
      return obb.OBB {center = {x, y, z}, size = vector(3, 1, 6), axes = {{d, e, f}, {a, b, c}, {g, h, i}}}
    end,
    function(x, y, z) return obb.Sphere(x, y, z, size() / 2) end,
    function(x, y, z)
      return obb.Capsule(x, y, z, x + number(-5, 5), y + number(-5, 5), z + number(-5, 5), size() / 4)
    end,
    hull,
  },
}

--- Any kind of shape, positioned from `low` to `high` on every axis; some are scaled, mirrored or off their pivot.
function random.shape(dimensions, low, high)
  local shape = random.pick(makers[dimensions])(unpack(vector(dimensions, low, high)))
  if random.chance(6) then shape:setScale(number(2, 6) / random.pick {-4, 4}) end
  if random.chance(6) then shape:setOffset(unpack(vector(dimensions, -2, 2))) end
  return shape
end

function random.ray(dimensions, low, high)
  local origin = vector(dimensions, low, high)
  if random.chance(3) then return obb.RayTo(unpack(vector(dimensions, low, high, origin))) end
  if random.chance(2) then return obb.Ray(unpack(random.direction(dimensions, origin))) end
  return obb.Ray {origin = origin, direction = random.direction(dimensions), length = number(0, 30)}
end

--- A list of `count` results of make(...).
function random.list(count, make, ...)
  local list = {}
  for i = 1, count do list[i] = make(...) end
  return list
end

return random
