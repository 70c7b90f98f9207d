-- Arguments that are right more often than not, drawn from the input.
local input = require "spec.fuzz.support.input"

local make = {}

local function join(first, ...)
  for _, list in ipairs {...} do
    for _, value in ipairs(list) do first[#first + 1] = value end
  end
  return first
end
make.join = join

--- `{angle}` in 2D, a quaternion in 3D.
function make.rotation(dimensions)
  if dimensions == 2 then return {input.number()} end
  local q = input.list(4)
  local length = math.sqrt(q[1] ^ 2 + q[2] ^ 2 + q[3] ^ 2 + q[4] ^ 2)
  return length == 0 and {0, 0, 0, 1} or {q[1] / length, q[2] / length, q[3] / length, q[4] / length}
end

--- A flat list of points round the origin, at the distances that `radius` gives, stretched along each axis.
function make.ring(count, radius)
  local points, width, height = {}, 1 + input.number(), 1 + input.number()
  for i = 1, count do
    local angle, distance = 2 * math.pi * i / count, radius and radius() or 1
    points[2 * i - 1], points[2 * i] = width * distance * math.cos(angle), height * distance * math.sin(angle)
  end
  return points
end

local function convex_points()
  if not input.one_in(4) then return input.list(input.one_in(4) and 8 or 6) end
  local count = input.one_in(32) and 200 or input.integer(3, 20)
  input.skip(count / 2)
  return make.ring(count)
end

local function box(dimensions)
  local rotation = input.one_in(2) and make.rotation(dimensions) or {}
  return "OBB", join(input.list(dimensions), input.list(dimensions, input.size), rotation)
end

local function box_from_table(dimensions)
  local fields = {center = input.list(dimensions), [input.pick {"size", "half"}] = input.list(dimensions, input.size)}
  local x, y, z = input.number(), input.number(), input.number()
  fields.axes = dimensions == 2 and {{x, y}, {y * z, -x * z}} or {{x, y, 0}, {0, 0, z}, {y, -x, 0}}
  return "OBB", {fields}
end

local function ball(dimensions)
  return dimensions == 2 and "Circle" or "Sphere", join(input.list(dimensions), {input.size()})
end

local function capsule(dimensions)
  return "Capsule", join(input.list(2 * dimensions), {input.size()})
end

local function fitted(dimensions)
  return "fit", {input.list(dimensions * input.integer(1, 6)), dimensions}
end

local function rect()
  return "Rect", {input.number(), input.number(), input.size(), input.size(), input.one_in(2) and input.number() or 0}
end

local function polygon()
  return "Polygon", join({convex_points()}, input.list(input.pick {0, 2, 3}))
end

local function hull()
  return "Hull", {input.list(3 * input.integer(1, input.one_in(8) and 40 or 8)), input.one_in(8) and 4 or nil}
end

local SHAPES = {
  [2] = {box, box, rect, ball, ball, capsule, capsule, polygon, polygon, box_from_table, fitted},
  [3] = {box, box, box, box, ball, ball, capsule, capsule, hull, hull, hull, box_from_table, fitted},
}

--- The name of a constructor, and a list of its arguments.
function make.shape(dimensions)
  return input.pick(SHAPES[dimensions])(dimensions)
end

--- Likewise.
function make.ray(dimensions)
  local name = input.pick {"Ray", "RayTo"}
  return name, join(input.list(2 * dimensions), {name == "Ray" and input.one_in(2) and input.size() or nil})
end

local BITS = {1, 1, 2, 3, 4, 0, -1, 2 ^ 31, 2 ^ 32 - 1}

function make.bits()
  return input.pick(BITS)
end

local function vector(dimensions) return input.list(dimensions) end
local function size() return {input.size()} end
local function flag() return {input.one_in(2)} end

local SETTERS = input.weighted {
  {4, {"setPosition", vector}},
  {4, {"translate", vector}},
  {2, {"setPose", function(dimensions) return join(vector(dimensions), make.rotation(dimensions)) end}},
  {2, {"rotate", function(dimensions) return input.list(dimensions == 2 and 1 or 4) end}},
  {1, {"setAngle", make.rotation}},
  {1, {"setQuaternion", make.rotation}},
  {1, {"setEuler", vector}},
  {1, {"setOffset", vector}},
  {2, {"setScale", function(dimensions) return input.list(input.pick {1, dimensions}) end}},
  {1, {"setSize", function(dimensions) return input.list(dimensions, input.size) end}},
  {1, {"setRadius", size}},
  {1, {"setLength", size}},
  {2, {"setLayers", function() return input.list(input.integer(1, 2), make.bits) end}},
  {2, {"setStatic", flag}},
  {1, {"setSensor", flag}},
}

--- The name of a setter, which not every type has, and a list of its arguments.
function make.change(dimensions)
  local setter = input.pick(SETTERS)
  return setter[1], setter[2](dimensions)
end

local function raise() error("a metamethod ran") end

local ODDITIES = {
  false, true, "", "1", "enter", "slide", "\0", io.stdout, coroutine.create(raise), function() end,
  setmetatable({}, {__index = raise, __newindex = raise, __len = raise, __pairs = raise, __tostring = raise}),
}
local KEYS = {1, 2, 3, 4, 0, 1.5, 2 ^ 31, "x", "y", "z", "w", "center", "size", "half", "angle", "quaternion", "axes",
  "origin", "direction", "length", "mask", "ignore", "sensors", "between", "priority", "owner", "format", true}

--- Any value, nil included. `own` supplies some of them.
function make.anything(own, depth)
  local kind = input.integer(1, 8)
  if kind <= 3 then return input.number() end
  if kind == 4 then return (own or input.number)() end
  if kind == 5 then return input.list(input.integer(0, 8)) end
  if kind == 6 then return input.pick(ODDITIES) end
  if kind == 7 or depth == 2 then return nil end
  local fields = {}
  for _ = 1, input.integer(0, 4) do fields[input.pick(KEYS)] = make.anything(own, (depth or 0) + 1) end
  return fields
end

return make
