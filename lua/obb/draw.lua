-- A debug view of shapes, rays and worlds, drawn with love.graphics. See docs/love.md.
-- luacheck: read globals love

local root = (...):match("^(.*)[./]draw$")
local obb = require(root)
local draw_convex = require(root .. ".draw.convex")
local draw_grid = require(root .. ".draw.grid")
local edges = require(root .. ".draw.edges")
local pen = require(root .. ".draw.pen")

local dot, length, line, line_3d, pixel = pen.dot, pen.length, pen.line, pen.line_3d, pen.pixel

---@alias obb.draw.Project fun(x: number, y: number, z: number): number?, number?

local draw = {}

local COLORS = {
  static = {0.55, 0.62, 0.72},
  moving = {0.35, 0.85, 0.45},
  sensor = {0.3, 0.7, 1},
  colliding = {1, 0.35, 0.3},
  contact = {1, 0.9, 0.3},
}
local FILL_OPACITY = 0.25
local NORMAL_PIXELS = 16
local ENDLESS = 1e6 -- the drawn length of a 3D ray that has no end
local WITH_PARTS = {Compound = true, Grid = true, Mesh = true}

local points = {} -- reused for triangles and contacts
local mesh_edges = setmetatable({}, {__mode = "k"}) -- they are slow to find, and never change

local function draw_shape(shape, mode, project)
  local kind = obb.type(shape)
  if kind == "Compound" then
    for part = 1, shape:getPartCount() do
      draw_convex(shape:getPart(part), mode, project)
    end
  elseif kind == "Grid" then
    draw_grid(shape, mode, project, draw_shape)
  elseif kind == "Mesh" then
    mesh_edges[shape] = mesh_edges[shape] or edges.find(shape:toTable().points)
    edges.draw(mesh_edges[shape], shape:getTriangles(points), project)
  else
    draw_convex(shape, mode, project)
  end
end

-- How far a ray from here must run to leave the screen or canvas.
local function reach_of_view(x, y)
  local width, height = pen.target_size()
  local middle_x, middle_y = love.graphics.inverseTransformPoint(width / 2, height / 2)
  return length(middle_x - x, middle_y - y) + (width + height) * pixel()
end

-- Worlds

-- A dot, and a line of a fixed length on screen toward a second point.
local function pin(x, y, toward_x, toward_y)
  dot(x, y)
  local span = x and toward_x and length(toward_x - x, toward_y - y) or 0
  if span > 0 then
    local factor = NORMAL_PIXELS * pixel() / span
    love.graphics.line(x, y, x + (toward_x - x) * factor, y + (toward_y - y) * factor)
  end
end

-- The normals point out of `b`, which is the static one if either is. With parts there are only dots, since each pair
-- of parts has a normal of its own.
local function contact_normals(a, b, project)
  if a:isStatic() then
    a, b = b, a
  end
  local depth, nx, ny, nz = a:penetration(b)
  if WITH_PARTS[obb.type(a)] or WITH_PARTS[obb.type(b)] then
    nx, ny, nz = 0, 0, 0
  end
  local p = a:contacts(b, points)
  for index = 1, depth and #p or 0, project and 3 or 2 do
    local x, y, z = p[index], p[index + 1], p[index + 2]
    if project then
      local screen_x, screen_y = project(x, y, z)
      pin(screen_x, screen_y, project(x + nx / 100, y + ny / 100, z + nz / 100))
    else
      pin(x, y, x + nx, y + ny)
    end
  end
end

local function paint_world(world, project)
  love.graphics.setLineWidth(pixel())
  love.graphics.setLineJoin("none")
  local colliding = {}
  for a, b in world:collisions() do
    colliding[a], colliding[b] = true, true
  end
  for _, shape in ipairs(world:getShapes()) do
    local state = colliding[shape] and "colliding" or shape:isSensor() and "sensor" or shape:isStatic() and "static"
    local color = COLORS[state or "moving"]
    if not project then
      love.graphics.setColor(color[1], color[2], color[3], FILL_OPACITY)
      draw_shape(shape, "fill")
    end
    love.graphics.setColor(color)
    draw_shape(shape, "line", project)
  end
  love.graphics.setColor(COLORS.contact)
  for a, b in world:collisions() do
    contact_normals(a, b, project)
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
  local has_option = expected ~= "World" and (dimensions == 2 or type((...)) ~= "function")
  local used, project = has_option and 1 or 0, nil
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
  elseif has_option then
    return (...), project
  end
  return nil, project
end

--- Draws a shape in the current colour. In 3D it is always a wireframe.
---@overload fun(shape: obb.Shape, mode?: "line"|"fill")
---@overload fun(shape: obb.Shape, mode: "line"|"fill"|nil, project: obb.draw.Project)
---@overload fun(shape: obb.Shape, project: obb.draw.Project)
---@param shape obb.Shape
---@param ... "line"|"fill"|obb.draw.Project|nil
function draw.shape(shape, ...)
  local mode, project = arguments("shape", "shape", shape, ...)
  if mode ~= nil and mode ~= "line" and mode ~= "fill" then
    local got = type(mode) == "string" and "'" .. mode .. "'" or type(mode)
    error(complaint("shape", 2, "'line' or 'fill' expected, got %s", got), 2)
  end
  draw_shape(shape, mode or "line", project)
end

--- Draws a ray in the current colour, whole or as far as a dot at `distance`.
---@overload fun(ray: obb.Ray, distance?: number)
---@overload fun(ray: obb.Ray, distance: number?, project: obb.draw.Project)
---@overload fun(ray: obb.Ray, project: obb.draw.Project)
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
  local reach = math.min(distance or ray:getLength(), project and ENDLESS or reach_of_view(x, y))
  local end_x, end_y = x + dx * reach, y + dy * reach
  if project then
    line_3d(project, x, y, z, end_x, end_y, z + dz * reach)
    end_x, end_y = project(end_x, end_y, z + dz * reach)
  else
    line(x, y, end_x, end_y)
  end
  if reach == distance then
    dot(end_x, end_y)
  end
end

--- Draws every shape, coloured by its state, and the normals where shapes collide.
---@overload fun(world: obb.World, project?: obb.draw.Project)
---@param world obb.World
---@param ... obb.draw.Project?
function draw.world(world, ...)
  local _, project = arguments("world", "World", world, ...)
  love.graphics.push("all")
  local done, failure = pcall(paint_world, world, project)
  love.graphics.pop()
  if not done then
    error(failure, 0)
  end
end

return draw
