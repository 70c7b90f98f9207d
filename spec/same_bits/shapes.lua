-- The scenario's calls on shapes, rays and outlines. Each has a loop of its own, long enough for LuaJIT to compile.
local obb = require "obb"
local random = require "spec.same_bits.random"
local record = require("spec.same_bits.digest").record
local unpack = table.unpack or unpack

local COUNT = 600

-- On each shape of one list, and that of the other.
local function pair_queries(section, dimensions, a, b, low, high)
  local count = #a
  local rays = random.list(count, random.ray, dimensions, low, high)
  local p = random.list(count, random.vector, dimensions, low, high)
  local d = random.list(count, random.direction, dimensions)

  for i = 1, count do record(a[i]:collides(b[i])) end
  for i = 1, count do record(a[i]:collides(rays[i]), rays[i]:collides(b[i])) end
  section "collides"
  for i = 1, count do record(a[i]:raycast(rays[i])) end
  for i = 1, count do record(rays[i]:raycast(b[i])) end
  section "raycast"
  for i = 1, count do record(a[i]:penetration(b[i])) end
  section "penetration"
  for i = 1, count do record(a[i]:contacts(b[i])) end
  section "contacts"
  for i = 1, count do record(a[i]:distance(b[i])) end
  section "distance"
  for i = 1, count do record(a[i]:sweep(b[i], d[i][1], d[i][2], d[i][3])) end
  section "sweep"
  for i = 1, count do record(a[i]:contains(p[i][1], p[i][2], p[i][3])) end
  for i = 1, count do record(a[i]:closestPoint(p[i][1], p[i][2], p[i][3])) end
  for i = 1, count do record(a[i]:project(d[i][1], d[i][2], d[i][3])) end
  for i = 1, count do record(a[i]:getBounds()) end
  section "points and extents"
end

local function turn_2d(shapes)
  local angles = random.list(COUNT, random.angle)
  for i = 1, COUNT do record(shapes[i]:setAngle(angles[i]):getBounds()) end
  for i = 1, COUNT do record(shapes[i]:rotate(angles[COUNT + 1 - i]):getAngle()) end
  for i = 1, COUNT do record(shapes[i]:setPose(i / 7, 3 / i, angles[i]):getBounds()) end
end

local function turn_3d(shapes)
  local angles, d = random.list(COUNT + 2, random.angle), random.list(COUNT, random.direction, 3)
  local q = random.list(COUNT, function() return {random.quaternion()} end)
  for i = 1, COUNT do record(shapes[i]:setQuaternion(q[i][1], q[i][2], q[i][3], q[i][4] * 1.01):getBounds()) end
  for i = 1, COUNT do record(shapes[i]:rotate(angles[i], d[i][1], d[i][2], d[i][3]):getQuaternion()) end
  for i = 1, COUNT do record(shapes[i]:setEuler(angles[i], angles[i + 1], angles[i + 2]):getQuaternion()) end
  for i = 1, COUNT do record(shapes[i]:setPose(i / 7, 3 / i, 1, q[i][1], q[i][2], q[i][3], q[i][4]):getBounds()) end
end

local function reshape(shape, dimensions)
  local kind = obb.type(shape)
  if kind == "OBB" then
    record(shape:setSize(unpack(random.vector(dimensions, 0, 9))):getSize())
    record(shape:getAxes())
  end
  if shape.getPoints then
    record(shape:setScale(unpack(random.vector(dimensions, 1, 3))):getPoints())
  else
    record(shape:setRadius(random.size()):getRadius())
  end
  if kind == "Capsule" then
    record(shape:getLength())
    record(shape:setLength(random.size()):getEnds())
  end
end

local function setters(section, dimensions)
  local shapes = random.list(COUNT, random.shape, dimensions, -5, 5)
  local p = random.list(COUNT, random.vector, dimensions, -50, 50)
  local d = random.list(COUNT, random.direction, dimensions)

  for i = 1, COUNT do record(shapes[i]:setPosition(p[i][1], p[i][2], p[i][3]):getBounds()) end
  for i = 1, COUNT do record(shapes[i]:translate(d[i][1], d[i][2], d[i][3]):getPosition()) end
  for i = 1, COUNT do record(shapes[i]:setOffset(d[i][1], d[i][2], d[i][3]):getOffset()) end
  for i = 1, COUNT do record(shapes[i]:setScale(i / -333):getScale()) end
  section "placing"
  if dimensions == 2 then turn_2d(shapes) else turn_3d(shapes) end
  section "turning"
  for i = 1, COUNT do reshape(shapes[i], dimensions) end
  for i = 1, COUNT do record(shapes[i]:setLayers(i, -i):getLayers()) end
  for i = 1, COUNT do record(shapes[i]:setStatic(i % 2 == 0):isStatic(), shapes[i]:setSensor(i % 3 == 0):isSensor()) end
  section "reshaping"
  for i = 1, COUNT do record(shapes[i]:clone():toTable(), obb.fromTable(shapes[i]:toTable()):getBounds()) end
  section "saving"
end

-- A box's axes make a matrix, which is then mirrored, scaled and blurred as single precision would.
local function matrix(i)
  local axes, entries = {obb.OBB(0, 0, 0, 1, 1, 1, random.quaternion()):getAxes()}, {}
  for column = 0, 2 do
    for row = 1, 3 do entries[#entries + 1] = axes[3 * column + row] * (i - 99.5) * (1 + random.integer(0, 9) / 1e8) end
    entries[#entries + 1] = 0
  end
  random.vector(3, -50, 50, entries)[16] = 1
  return entries
end

local function frames(section, dimensions)
  local count = COUNT / 3
  local shapes = random.list(count, random.shape, dimensions, -5, 5)
  local v = random.list(count, function() return random.vector(dimensions, -9, 9, random.direction(dimensions)) end)
  local p = random.list(count, random.direction, dimensions)
  for i = 1, count do record(shapes[i]:toLocal(p[i][1], p[i][2], p[i][3])) end
  for i = 1, count do record(shapes[i]:toWorld(p[i][1], p[i][2], p[i][3])) end
  for i = 1, count do record(shapes[i]:setOneWay(p[i][1], p[i][2], p[i][3]):getOneWay()) end
  for i = 1, count do record(obb.fromTable(shapes[i]:toTable()):getOneWay()) end
  local capsule = obb.Capsule(unpack(random.vector(2 * dimensions + 1, 1, 2)))
  for i = 1, count do
    capsule:setScale(i % 2 == 0 and 1 or i / -77)
    record(capsule:setEnds(v[i][1], v[i][2], v[i][3], v[i][4], v[i][5], v[i][6]):getEnds())
  end
  if dimensions == 3 then
    for i = 1, count do v[i] = matrix(i) end
    for i = 1, count do record(shapes[i]:setMatrix(v[i], "columns"):getBounds()) end
  end
  section "frames, ends and one-way directions"
end

local function ray_calls(section, dimensions)
  local rays = random.list(COUNT, random.ray, dimensions, -50, 50)
  local v = random.list(COUNT, function() return random.direction(dimensions, random.vector(dimensions, -9, 9)) end)
  for i = 1, COUNT do record(rays[i]:getLength(), rays[i]:getOrigin()) end
  for i = 1, COUNT do record(rays[i]:at(i / 7)) end
  for i = 1, COUNT do record(obb.fromTable(rays[i]:clone():toTable()):toTable()) end
  for i = 1, COUNT do record(rays[i]:set(v[i][1], v[i][2], v[i][3], v[i][4], v[i][5], v[i][6]):getDirection()) end
  for i = 1, COUNT do record(rays[i]:setTo(v[i][1], v[i][2], v[i][3], v[i][4], v[i][5], v[i][6]):toTable()) end
  section "rays"
end

-- A sheared board, and holes in some of its cells. They touch one another and the board, but only up to rounding.
local function perforated(count)
  local shear = random.list(2, random.integer, -500, 500)
  local function cell(x, y, size)
    local points = {x, y, x + size, y, x + size, y + size, x, y + size}
    for i = 1, 8, 2 do
      local u, v = points[i], points[i + 1]
      points[i], points[i + 1] = (1001 * u + shear[1] * v) / 1001, (1001 * v + shear[2] * u) / 1001
    end
    return points
  end
  local holes = {}
  for i = 1, count do holes[i] = cell(i * 17 % 49 % 7, math.floor(i * 17 % 49 / 7), 1) end
  return cell(0, 0, 7), holes
end

local function outlines(section, dimensions)
  for count = 1, 100 do
    local points = {}
    for _ = 1, count do random.vector(dimensions, -20, 20, points) end
    record(obb.fit(points, dimensions):toTable())
  end
  section "fit"
  if dimensions == 3 then return end
  for count = 3, 80 do record(obb.decompose(random.outline(count, 5, 40))) end
  section "decompose"
  for count = 1, 40 do record(obb.decompose(perforated(count))) end
  section "holes"
end

local function run(section, dimensions)
  for _, centre in ipairs {0, 0, 0, 1000, 1e7} do
    local low, high = centre - 5, centre + 5
    local a = random.list(COUNT, random.shape, dimensions, low, high)
    pair_queries(section, dimensions, a, random.list(COUNT, random.shape, dimensions, low, high), low, high)
  end
  setters(section, dimensions)
  frames(section, dimensions)
  ray_calls(section, dimensions)
  outlines(section, dimensions)
end

return {run = run, pair_queries = pair_queries}
