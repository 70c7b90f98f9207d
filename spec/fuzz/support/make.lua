-- Arguments that are right more often than not, drawn from the input.
local Random = require "spec.support.random"
local input = require "spec.fuzz.support.input"
local obb = require "obb"
local vectors = require "spec.support.vector"

local unpack = table.unpack or unpack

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

function make.pose(dimensions)
  return make.join(input.list(dimensions), make.rotation(dimensions))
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

local CONVEX = {
  [2] = {box, box, rect, ball, ball, capsule, capsule, polygon, polygon, box_from_table, fitted},
  [3] = {box, box, box, box, ball, ball, capsule, capsule, hull, hull, hull, box_from_table, fitted},
}

--- The name of a constructor, and a list of its arguments.
function make.convex(dimensions)
  return input.pick(CONVEX[dimensions])(dimensions)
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

--- The direction that a walk takes for up, unless it is given another.
function make.usual_up(dimensions)
  return vectors.axis(dimensions, 2, dimensions == 2 and -1 or 1)
end

--- Mostly that.
function make.up(dimensions)
  return input.one_in(3) and vector(dimensions) or make.usual_up(dimensions)
end

local function one_way(dimensions)
  return input.one_in(4) and {false} or make.up(dimensions)
end

-- Mostly without shear, and evenly scaled.
local function matrix()
  local rotation, scale, entries = make.rotation(3), input.number(), {}
  for axis = 1, 3 do
    join(entries, vectors.turn(vectors.axis(3, axis, input.one_in(4) and input.number() or scale), rotation), {0})
  end
  join(entries, input.list(3), {1})
  if input.one_in(8) then entries[input.integer(1, 17)] = input.number() end
  return {entries, input.one_in(8) and "rows" or "columns"}
end

local SETTERS = input.weighted {
  {4, {"setPosition", vector}},
  {4, {"translate", vector}},
  {2, {"setPose", function(dimensions) return join(vector(dimensions), make.rotation(dimensions)) end}},
  {2, {"rotate", function(dimensions) return input.list(dimensions == 2 and 1 or 4) end}},
  {1, {"setAngle", make.rotation}},
  {1, {"setQuaternion", make.rotation}},
  {1, {"setEuler", vector}},
  {2, {"setMatrix", matrix}},
  {1, {"setOffset", vector}},
  {2, {"setScale", function(dimensions) return input.list(input.pick {1, dimensions}) end}},
  {1, {"setSize", function(dimensions) return input.list(dimensions, input.size) end}},
  {1, {"setRadius", size}},
  {1, {"setLength", size}},
  {2, {"setEnds", function(dimensions) return input.list(2 * dimensions) end}},
  {2, {"setLayers", function() return input.list(input.integer(1, 2), make.bits) end}},
  {2, {"setStatic", flag}},
  {1, {"setSensor", flag}},
  {4, {"setOneWay", one_way}},
}

--- The name of a setter, which not every type has, and a list of its arguments.
function make.change(dimensions)
  local setter = input.pick(SETTERS)
  return setter[1], setter[2](dimensions)
end

-- Shapes with parts.

-- A part or a tile, perhaps changed by a setter. It is false if the constructor refuses.
local function built(dimensions, recipe)
  local name, arguments = recipe(dimensions)
  local made, shape = pcall(obb[name], unpack(arguments))
  if made and input.one_in(4) then
    name, arguments = make.change(dimensions)
    pcall(shape[name], shape, unpack(arguments))
  end
  return made and shape
end

-- Some are a row of copies, which makes seams, and trees of more than one node.
local function compound(dimensions)
  local parts = input.list(input.integer(1, 3), function()
    return dimensions == 2 and input.one_in(6) and convex_points() or built(dimensions, make.convex)
  end)
  local step = obb.type(parts[#parts]) and input.one_in(4) and input.list(dimensions)
  for _ = 1, step and input.integer(1, 12) or 0 do
    local copy = parts[#parts]:clone()
    pcall(copy.translate, copy, unpack(step))
    parts[#parts + 1] = copy
  end
  return "Compound", {parts}
end

local function triangle_soup()
  local function point() return input.list(3) end
  local count, form = input.integer(1, 4), input.integer(1, 3)
  if form == 1 then return "Mesh", {input.list(9 * count)} end
  return "Mesh", {form == 2 and input.list(3 * count, point) or input.list(count, function()
    return input.list(3, point)
  end)}
end

local function indexed_mesh()
  local count, triangles = input.integer(3, 6), input.integer(1, 8)
  local function index() return input.one_in(64) and input.number() or input.integer(1, count) end
  return "Mesh", {input.list(3 * count), input.one_in(2) and input.list(3 * triangles, index)
    or input.list(triangles, function() return input.list(3, index) end)}
end

-- Squares of two triangles each, level or rugged.
local function terrain()
  local side, spacing, height = input.one_in(16) and 6 or input.integer(1, 3), 2 + input.number(), input.number()
  local random, points, indices = Random.new(input.byte()), {}, {}
  for x = 0, side do
    for z = 0, side do
      join(points, {spacing * (x - side / 2), height * random:integer(0, 1), spacing * (z - side / 2)})
      local last, across = #points / 3, #points / 3 - side - 2
      if x > 0 and z > 0 then join(indices, {last, last - 1, across, last, across, across + 1}) end
    end
  end
  input.skip(side * side)
  return "Mesh", {points, indices}
end

local TILES = {1, 1, 1, 2, 2, 3, 0, 0, 40, 65535}

local function tile_number()
  return input.one_in(16) and input.number() or input.pick(TILES)
end

local function set_cell(counts)
  local arguments = {}
  for i, count in ipairs(counts) do arguments[i] = input.one_in(16) and input.number() or input.integer(1, count) end
  return "setCell", join(arguments, {tile_number()})
end

-- About so many are filled, however many there are.
local function set_cells(counts)
  local random, filled, cells = Random.new(input.byte()), input.pick {8, 16, 3, 0}, {}
  local count = counts[1] * counts[2] * (counts[3] or 1)
  for i = 1, count do cells[i] = random:chance(filled / count) and TILES[random:integer(1, #TILES - 1)] or 0 end
  if input.one_in(8) then cells[random:integer(1, count + 1)] = tile_number() end
  input.skip(count / 50)
  return "setCells", {cells}
end

local function set_tile(counts)
  local recipe = input.pick {make.convex, make.convex, compound, false}
  return "setTile", {tile_number(), recipe and built(#counts, recipe)}
end

--- The name of a method that changes a grid of those counts of cells, and a list of its arguments.
function make.grid_edit(counts)
  return input.pick {set_cell, set_cell, set_cells, set_tile, set_tile}(counts)
end

-- One side may be long enough for three levels of blocks.
local function grid(dimensions)
  local counts = input.list(dimensions, function() return input.integer(1, dimensions == 2 and 9 or 5) end)
  if input.one_in(8) then counts[input.integer(1, dimensions)] = dimensions == 2 and 65 or 17 end
  local sizes = input.list(dimensions, function() return input.one_in(2) and input.size() or 2 end)
  local edits = {{set_cells(counts)}}
  for _ = 1, input.integer(0, 2) do edits[#edits + 1] = {make.grid_edit(counts)} end
  return "Grid", join({}, counts, sizes), edits
end

local COMPOSITES = {
  [2] = {compound, grid},
  [3] = {compound, compound, grid, grid, triangle_soup, indexed_mesh, terrain},
}

--- As `make.convex`. For a grid there follows a list of the `{name, arguments}` that fill it.
function make.composite(dimensions)
  return input.pick(COMPOSITES[dimensions])(dimensions)
end

--- Either of those.
function make.shape(dimensions)
  return (input.one_in(4) and make.composite or make.convex)(dimensions)
end

-- Wrong values.

local function raise() error("a metamethod ran") end

local ODDITIES = {
  false, true, "", "1", "enter", "slide", "\0", io.stdout, coroutine.create(raise), function() end,
  setmetatable({}, {__index = raise, __newindex = raise, __len = raise, __pairs = raise, __tostring = raise}),
}
local KEYS = {1, 2, 3, 4, 0, 1.5, 2 ^ 31, "x", "y", "z", "w", "center", "size", "half", "angle", "quaternion", "axes",
  "origin", "direction", "length", "mask", "ignore", "sensors", "between", "priority", "owner", "format", true,
  "up", "slope", "step", "snap", "respond"}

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
