-- A debug view of shapes, rays and worlds, drawn with love.graphics. See docs/love.md.
-- luacheck: read globals love

local obb = require((...):match("^(.*)[./]draw$"))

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
local DOT_PIXELS, NORMAL_PIXELS = 2.5, 16
local HALF_TURN_STEPS = 16
local ENDLESS = 1e6 -- the drawn length of a 3D ray that has no end
local CLIP_STEPS = 32
local LEAST_CREASE = 1e-6 -- in radians: two triangles that meet at less are drawn as one face

local points = {} -- reused for every outline

local function length(x, y, z)
  return math.sqrt(x * x + y * y + (z or 0) ^ 2)
end

-- The size of a pixel under the current transform.
local function pixel()
  local x, y = love.graphics.inverseTransformPoint(0, 0)
  local far_x, far_y = love.graphics.inverseTransformPoint(1000, 0)
  return length(far_x - x, far_y - y) / 1000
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
local function round_core(shape)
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

local function round_2d(mode, radius, x1, y1, x2, y2)
  if radius == 0 then
    return line(x1, y1, x2, y2)
  end
  local span = length(x2 - x1, y2 - y1)
  if span == 0 then
    return love.graphics.circle(mode, x1, y1, radius, 4 * HALF_TURN_STEPS)
  end
  local along_x, along_y = (x2 - x1) / span * radius, (y2 - y1) / span * radius
  local outline, half = {}, 2 * (HALF_TURN_STEPS + 1)
  for step = 0, HALF_TURN_STEPS do
    local cos, sin = math.cos(step / HALF_TURN_STEPS * math.pi), math.sin(step / HALF_TURN_STEPS * math.pi)
    local x, y = along_x * sin + along_y * cos, along_y * sin - along_x * cos
    outline[2 * step + 1], outline[2 * step + 2] = x2 + x, y2 + y
    outline[half + 2 * step + 1], outline[half + 2 * step + 2] = x1 - x, y1 - y
  end
  love.graphics.polygon(mode, outline)
end

local function shape_2d(shape, mode)
  local kind = obb.type(shape)
  if kind == "Circle" or kind == "Capsule" then
    return round_2d(mode, round_core(shape))
  end
  shape:getPoints(points)
  if kind == "OBB" and math.min(shape:getSize()) == 0 then
    return line(points[1], points[2], points[5], points[6])
  end
  love.graphics.polygon(mode, points)
end

-- How far a ray from here must run to leave the screen or canvas.
local function reach_of_view(x, y)
  local target = love.graphics.getCanvas()
  while type(target) == "table" do -- as it is with a depth or stencil canvas
    target = target[1] or target.depthstencil
  end
  local width, height = (target or love.graphics):getDimensions()
  local middle_x, middle_y = love.graphics.inverseTransformPoint(width / 2, height / 2)
  return length(middle_x - x, middle_y - y) + (width + height) * pixel()
end

-- 3D

-- Draws the part of a line for which `project` has an answer.
local function line_3d(project, x1, y1, z1, x2, y2, z2)
  local from_x, from_y = project(x1, y1, z1)
  local to_x, to_y = project(x2, y2, z2)
  if from_x and not to_x then
    local seen, unseen = 0, 1
    for _ = 1, CLIP_STEPS do
      local t = (seen + unseen) / 2
      local x, y = project(x1 + (x2 - x1) * t, y1 + (y2 - y1) * t, z1 + (z2 - z1) * t)
      if x then
        seen, to_x, to_y = t, x, y
      else
        unseen = t
      end
    end
  elseif to_x and not from_x then
    return line_3d(project, x2, y2, z2, x1, y1, z1)
  end
  if to_x then
    line(from_x, from_y, to_x, to_y)
  end
end

-- Half a circle about (x, y, z): from the radius u, through the radius v, to -u.
local function arc_3d(project, x, y, z, u, v, side)
  local last_x, last_y, last_z = x + u[1], y + u[2], z + u[3]
  for step = 1, HALF_TURN_STEPS do
    local cos, sin = math.cos(step / HALF_TURN_STEPS * math.pi), side * math.sin(step / HALF_TURN_STEPS * math.pi)
    local next_x, next_y, next_z = x + u[1] * cos + v[1] * sin, y + u[2] * cos + v[2] * sin, z + u[3] * cos + v[3] * sin
    line_3d(project, last_x, last_y, last_z, next_x, next_y, next_z)
    last_x, last_y, last_z = next_x, next_y, next_z
  end
end

local function scaled_to(size, x, y, z)
  local factor = size / length(x, y, z)
  return {x * factor, y * factor, z * factor}
end

-- Three radii, square to one another, the first along (x, y, z).
local function radii_along(radius, x, y, z)
  if length(x, y, z) == 0 then
    x, y, z = 0, 1, 0
  end
  local u = math.abs(x) > math.abs(z) and scaled_to(radius, -y, x, 0) or scaled_to(radius, 0, -z, y)
  return scaled_to(radius, x, y, z), u, scaled_to(radius, y * u[3] - z * u[2], z * u[1] - x * u[3], x * u[2] - y * u[1])
end

local function round_3d(project, radius, x1, y1, z1, x2, y2, z2)
  if radius == 0 then
    return line_3d(project, x1, y1, z1, x2, y2, z2)
  end
  local along, u, v = radii_along(radius, x2 - x1, y2 - y1, z2 - z1)
  local is_ball = x1 == x2 and y1 == y2 and z1 == z2
  for side = -1, 1, 2 do
    local x, y, z = side < 0 and x1 or x2, side < 0 and y1 or y2, side < 0 and z1 or z2
    arc_3d(project, x, y, z, u, along, side)
    arc_3d(project, x, y, z, v, along, side)
    arc_3d(project, x, y, z, u, v, side)
    if not is_ball then
      arc_3d(project, x, y, z, u, v, -side)
      for _, spoke in ipairs {u, v} do
        local dx, dy, dz = side * spoke[1], side * spoke[2], side * spoke[3]
        line_3d(project, x1 + dx, y1 + dy, z1 + dz, x2 + dx, y2 + dy, z2 + dz)
      end
    end
  end
end

local function corner_name(p, at)
  return ("%.17g %.17g %.17g"):format(p[at], p[at + 1], p[at + 2])
end

-- The unit normal of the triangle whose nine numbers start at `at`.
local function normal_at(p, at)
  local ux, uy, uz = p[at + 3] - p[at], p[at + 4] - p[at + 1], p[at + 5] - p[at + 2]
  local vx, vy, vz = p[at + 6] - p[at], p[at + 7] - p[at + 1], p[at + 8] - p[at + 2]
  return scaled_to(1, uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx)
end

-- The edges of a list of triangles, each with where its ends start there, and whether it lies within a face.
local function edges_of(p)
  local edges, by_name = {}, {}
  for at = 1, #p, 9 do
    local n, names = normal_at(p, at), {[0] = corner_name(p, at), corner_name(p, at + 3), corner_name(p, at + 6)}
    for from = 0, 2 do
      local to = (from + 1) % 3
      local name = names[from] < names[to] and names[from] .. "," .. names[to] or names[to] .. "," .. names[from]
      local edge = by_name[name]
      if not edge then
        edges[#edges + 1] = {from = at + 3 * from, to = at + 3 * to, normal = n}
        by_name[name] = edges[#edges]
      elseif length(n[1] - edge.normal[1], n[2] - edge.normal[2], n[3] - edge.normal[3]) < LEAST_CREASE then
        edge.is_flat = true
      end
    end
  end
  return edges
end

local function hull_3d(hull, project)
  local p = hull:getTriangles(points)
  if #p == 0 then -- a segment or a point
    p = hull:getPoints(points)
    return line_3d(project, p[1], p[2], p[3], p[#p - 2], p[#p - 1], p[#p])
  end
  for _, edge in ipairs(edges_of(p)) do
    local a, b = edge.from, edge.to
    if not edge.is_flat then
      line_3d(project, p[a], p[a + 1], p[a + 2], p[b], p[b + 1], p[b + 2])
    end
  end
end

local function shape_3d(shape, project)
  if obb.type(shape) == "Hull" then
    return hull_3d(shape, project)
  elseif obb.type(shape) ~= "OBB" then
    return round_3d(project, round_core(shape))
  end
  local p = shape:getPoints(points)
  for corner = 0, 7 do -- an edge joins two corners whose indices differ in one bit
    for axis = 0, 2 do
      local bit = 2 ^ axis
      if corner % (2 * bit) < bit then
        local a, b = 3 * corner, 3 * (corner + bit)
        line_3d(project, p[a + 1], p[a + 2], p[a + 3], p[b + 1], p[b + 2], p[b + 3])
      end
    end
  end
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

-- The normals point out of `b`, which is the static one if either is.
local function contact_normals(a, b, project)
  if a:isStatic() then
    a, b = b, a
  end
  local depth, nx, ny, nz = a:penetration(b)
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
    if project then
      love.graphics.setColor(color)
      shape_3d(shape, project)
    else
      love.graphics.setColor(color[1], color[2], color[3], FILL_OPACITY)
      shape_2d(shape, "fill")
      love.graphics.setColor(color)
      shape_2d(shape, "line")
    end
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
  elseif project then
    shape_3d(shape, project)
  else
    shape_2d(shape, mode or "line")
  end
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
