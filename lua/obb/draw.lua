-- A debug view of shapes, rays and worlds, drawn with love.graphics. See docs/love.md.
-- luacheck: read globals love

local obb = require((...):match("^(.*)[./]draw$"))

---@alias obb.draw.Project fun(x: number, y: number, z: number): number?, number?

local draw = {}

local COLORS = {
  static = { 0.55, 0.62, 0.72 },
  moving = { 0.35, 0.85, 0.45 },
  sensor = { 0.3, 0.7, 1 },
  colliding = { 1, 0.35, 0.3 },
  contact = { 1, 0.9, 0.3 },
}
local FILL_OPACITY = 0.25
local DOT_PIXELS, NORMAL_PIXELS = 2.5, 16
local HALF_TURN_STEPS = 16
local ENDLESS = 1e6 -- the drawn length of a 3D ray that has no end
local CLIP_STEPS = 32

local points = {} -- reused for every outline

local function length(x, y, z)
  return math.sqrt(x * x + y * y + (z or 0) ^ 2)
end

-- The size of a pixel under the current transform.
local function pixel()
  local x, y = love.graphics.inverseTransformPoint(0, 0)
  local farX, farY = love.graphics.inverseTransformPoint(1000, 0)
  return length(farX - x, farY - y) / 1000
end

local function dot(x, y)
  if x then
    love.graphics.circle("fill", x, y, DOT_PIXELS * pixel(), 8)
  end
end

local function line(x1, y1, x2, y2)
  if x1 == x2 and y1 == y2 then
    dot(x1, y1)
  else
    love.graphics.line(x1, y1, x2, y2)
  end
end

-- A round shape's radius after scale, then the ends of its core.
local function roundCore(shape)
  local kind, dimensions = obb.type(shape)
  local radius = shape:getRadius() * math.abs((shape:getScale()))
  if kind == "Capsule" then
    return radius, shape:getEnds()
  elseif dimensions == 2 then
    local x, y = shape:getBounds()
    return radius, x + radius, y + radius, x + radius, y + radius
  end
  local x, y, z = shape:getBounds()
  return radius, x + radius, y + radius, z + radius, x + radius, y + radius, z + radius
end

-- 2D

local function round2D(mode, radius, x1, y1, x2, y2)
  if radius == 0 then
    return line(x1, y1, x2, y2)
  end
  local span = length(x2 - x1, y2 - y1)
  if span == 0 then
    return love.graphics.circle(mode, x1, y1, radius, 4 * HALF_TURN_STEPS)
  end
  local alongX, alongY = (x2 - x1) / span * radius, (y2 - y1) / span * radius
  local outline, half = {}, 2 * (HALF_TURN_STEPS + 1)
  for step = 0, HALF_TURN_STEPS do
    local cos, sin = math.cos(step / HALF_TURN_STEPS * math.pi), math.sin(step / HALF_TURN_STEPS * math.pi)
    local x, y = alongX * sin + alongY * cos, alongY * sin - alongX * cos
    outline[2 * step + 1], outline[2 * step + 2] = x2 + x, y2 + y
    outline[half + 2 * step + 1], outline[half + 2 * step + 2] = x1 - x, y1 - y
  end
  love.graphics.polygon(mode, outline)
end

local function shape2D(shape, mode)
  local kind = obb.type(shape)
  if kind == "Circle" or kind == "Capsule" then
    return round2D(mode, roundCore(shape))
  end
  shape:getPoints(points)
  if kind == "OBB" and math.min(shape:getSize()) == 0 then
    return line(points[1], points[2], points[5], points[6])
  end
  love.graphics.polygon(mode, points)
end

-- How far a ray from here must run to leave the screen or canvas.
local function reachOfView(x, y)
  local width, height = (love.graphics.getCanvas() or love.graphics):getDimensions()
  local middleX, middleY = love.graphics.inverseTransformPoint(width / 2, height / 2)
  return length(middleX - x, middleY - y) + (width + height) * pixel()
end

-- 3D

-- Draws the part of a line for which `project` has an answer.
local function line3D(project, x1, y1, z1, x2, y2, z2)
  local fromX, fromY = project(x1, y1, z1)
  local toX, toY = project(x2, y2, z2)
  if fromX and not toX then
    local seen, unseen = 0, 1
    for _ = 1, CLIP_STEPS do
      local t = (seen + unseen) / 2
      local x, y = project(x1 + (x2 - x1) * t, y1 + (y2 - y1) * t, z1 + (z2 - z1) * t)
      if x then
        seen, toX, toY = t, x, y
      else
        unseen = t
      end
    end
  elseif toX and not fromX then
    return line3D(project, x2, y2, z2, x1, y1, z1)
  end
  if toX then
    line(fromX, fromY, toX, toY)
  end
end

-- Half a circle about (x, y, z): from the radius u, through the radius v, to -u.
local function arc3D(project, x, y, z, u, v, side)
  local lastX, lastY, lastZ = x + u[1], y + u[2], z + u[3]
  for step = 1, HALF_TURN_STEPS do
    local cos, sin = math.cos(step / HALF_TURN_STEPS * math.pi), side * math.sin(step / HALF_TURN_STEPS * math.pi)
    local nextX, nextY, nextZ = x + u[1] * cos + v[1] * sin, y + u[2] * cos + v[2] * sin, z + u[3] * cos + v[3] * sin
    line3D(project, lastX, lastY, lastZ, nextX, nextY, nextZ)
    lastX, lastY, lastZ = nextX, nextY, nextZ
  end
end

local function scaledTo(size, x, y, z)
  local factor = size / length(x, y, z)
  return { x * factor, y * factor, z * factor }
end

-- Three radii, square to one another, the first along (x, y, z).
local function radiiAlong(radius, x, y, z)
  if length(x, y, z) == 0 then
    x, y, z = 0, 1, 0
  end
  local u = math.abs(x) > math.abs(z) and scaledTo(radius, -y, x, 0) or scaledTo(radius, 0, -z, y)
  return scaledTo(radius, x, y, z), u, scaledTo(radius, y * u[3] - z * u[2], z * u[1] - x * u[3], x * u[2] - y * u[1])
end

local function round3D(project, radius, x1, y1, z1, x2, y2, z2)
  if radius == 0 then
    return line3D(project, x1, y1, z1, x2, y2, z2)
  end
  local along, u, v = radiiAlong(radius, x2 - x1, y2 - y1, z2 - z1)
  local isBall = x1 == x2 and y1 == y2 and z1 == z2
  for side = -1, 1, 2 do
    local x, y, z = side < 0 and x1 or x2, side < 0 and y1 or y2, side < 0 and z1 or z2
    arc3D(project, x, y, z, u, along, side)
    arc3D(project, x, y, z, v, along, side)
    arc3D(project, x, y, z, u, v, side)
    if not isBall then
      arc3D(project, x, y, z, u, v, -side)
      for _, spoke in ipairs { u, v } do
        local dx, dy, dz = side * spoke[1], side * spoke[2], side * spoke[3]
        line3D(project, x1 + dx, y1 + dy, z1 + dz, x2 + dx, y2 + dy, z2 + dz)
      end
    end
  end
end

local function shape3D(shape, project)
  if obb.type(shape) ~= "OBB" then
    return round3D(project, roundCore(shape))
  end
  local p = shape:getPoints(points)
  for corner = 0, 7 do -- an edge joins two corners whose indices differ in one bit
    for axis = 0, 2 do
      local bit = 2 ^ axis
      if corner % (2 * bit) < bit then
        local a, b = 3 * corner, 3 * (corner + bit)
        line3D(project, p[a + 1], p[a + 2], p[a + 3], p[b + 1], p[b + 2], p[b + 3])
      end
    end
  end
end

-- Worlds

-- A dot, and a line of a fixed length on screen toward a second point.
local function pin(x, y, towardX, towardY)
  dot(x, y)
  local span = x and towardX and length(towardX - x, towardY - y) or 0
  if span > 0 then
    local factor = NORMAL_PIXELS * pixel() / span
    love.graphics.line(x, y, x + (towardX - x) * factor, y + (towardY - y) * factor)
  end
end

-- The normals point out of `b`, which is the static one if either is.
local function contactNormals(a, b, project)
  if a:isStatic() then
    a, b = b, a
  end
  local depth, nx, ny, nz = a:penetration(b)
  local p = a:contacts(b, points)
  for index = 1, depth and #p or 0, project and 3 or 2 do
    local x, y, z = p[index], p[index + 1], p[index + 2]
    if project then
      local screenX, screenY = project(x, y, z)
      pin(screenX, screenY, project(x + nx / 100, y + ny / 100, z + nz / 100))
    else
      pin(x, y, x + nx, y + ny)
    end
  end
end

local function paintWorld(world, project)
  love.graphics.setLineWidth(pixel())
  love.graphics.setLineJoin("none")
  local colliding = {}
  for a, b in world:collisions() do
    colliding[a], colliding[b] = true, true
  end
  for _, shape in ipairs(world:getShapes()) do
    local state = colliding[shape] and "colliding" or shape:isSensor() and "sensor" or shape:isStatic() and "static"
    local color = COLORS[state or "moving"]
    if project then
      love.graphics.setColor(color)
      shape3D(shape, project)
    else
      love.graphics.setColor(color[1], color[2], color[3], FILL_OPACITY)
      shape2D(shape, "fill")
      love.graphics.setColor(color)
      shape2D(shape, "line")
    end
  end
  love.graphics.setColor(COLORS.contact)
  for a, b in world:collisions() do
    contactNormals(a, b, project)
  end
end

-- Arguments. Each check raises at the line that called draw.

local function complaint(name, position, cause, ...)
  return ("bad argument #%d to '%s' (%s)"):format(position, name, cause:format(...))
end

-- Checks the subject, and the arguments after it: [option] in 2D, [option,] project in 3D. Returns those two.
local function arguments(name, expected, subject, ...)
  local kind, dimensions = obb.type(subject)
  if not kind or expected ~= ((kind == "Ray" or kind == "World") and kind or "shape") then
    error(complaint(name, 1, "%s expected, got %s", expected, kind or type(subject)), 3)
  end
  local hasOption = expected ~= "World" and (dimensions == 2 or type((...)) ~= "function")
  local used, project = hasOption and 1 or 0, nil
  if dimensions == 3 then
    used = used + 1
    project = select(used, ...)
    if type(project) ~= "function" then
      error(complaint(name, used + 1, "project function expected for 3D, got %s", type(project)), 3)
    end
  end
  for index = used + 1, select("#", ...) do
    if select(index, ...) ~= nil then
      error(complaint(name, index + 1, "too many arguments for %dD", dimensions), 3)
    end
  end
  if not (rawget(_G, "love") and love.graphics) then
    error(("'%s' needs love.graphics"):format(name), 3)
  elseif hasOption then
    return (...), project
  end
  return nil, project
end

---Draws a shape in the current colour: `draw.shape(shape [, mode])`, and in 3D, where it is always a wireframe,
---`draw.shape(shape [, mode], project)`.
---@param shape obb.Shape
---@param ... "line"|"fill"|obb.draw.Project|nil
function draw.shape(shape, ...)
  local mode, project = arguments("shape", "shape", shape, ...)
  if mode ~= nil and mode ~= "line" and mode ~= "fill" then
    local got = type(mode) == "string" and "'" .. mode .. "'" or type(mode)
    error(complaint("shape", 2, "'line' or 'fill' expected, got %s", got), 2)
  elseif project then
    shape3D(shape, project)
  else
    shape2D(shape, mode or "line")
  end
end

---Draws a ray in the current colour, whole or as far as a dot at `distance`: `draw.ray(ray [, distance])`, and in
---3D `draw.ray(ray [, distance], project)`.
---@param ray obb.Ray
---@param ... number|obb.draw.Project|nil
function draw.ray(ray, ...)
  local distance, project = arguments("ray", "Ray", ray, ...)
  if distance ~= nil and (type(distance) ~= "number" or distance < 0 or distance - distance ~= 0) then
    local got = type(distance) == "number" and tostring(distance) or type(distance)
    error(complaint("ray", 2, "finite distance of 0 or more expected, got %s", got), 2)
  end
  local x, y, z = ray:getOrigin()
  local dx, dy, dz = ray:getDirection()
  local reach = math.min(distance or ray:getLength(), project and ENDLESS or reachOfView(x, y))
  local endX, endY = x + dx * reach, y + dy * reach
  if project then
    line3D(project, x, y, z, endX, endY, z + dz * reach)
    endX, endY = project(endX, endY, z + dz * reach)
  else
    line(x, y, endX, endY)
  end
  if reach == distance then
    dot(endX, endY)
  end
end

---Draws every shape, coloured by its state, and the normals where shapes collide: `draw.world(world)`, and in 3D
---`draw.world(world, project)`.
---@param world obb.World
---@param ... obb.draw.Project?
function draw.world(world, ...)
  local _, project = arguments("world", "World", world, ...)
  love.graphics.push("all")
  local done, failure = pcall(paintWorld, world, project)
  love.graphics.pop()
  if not done then
    error(failure, 0)
  end
end

return draw
