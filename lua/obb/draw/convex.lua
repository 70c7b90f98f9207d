-- Draws convex shapes.
-- luacheck: read globals love

local root = (...):match("^(.*)[./]draw[./]convex$")
local obb = require(root)
local edges = require(root .. ".draw.edges")
local pen = require(root .. ".draw.pen")

local length, line, line_3d = pen.length, pen.line, pen.line_3d

local HALF_TURN_STEPS = 16

local points = {} -- reused for every outline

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

-- 3D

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

local function hull_3d(hull, project)
  local p = hull:getTriangles(points)
  if #p == 0 then -- a segment or a point
    p = hull:getPoints(points)
    return line_3d(project, p[1], p[2], p[3], p[#p - 2], p[#p - 1], p[#p])
  end
  edges.draw(edges.find(p), p, project)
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

---@param shape obb.ConvexShape
---@param mode "line"|"fill" in 2D
---@param project obb.draw.Project? in 3D
return function(shape, mode, project)
  if project then
    shape_3d(shape, project)
  else
    shape_2d(shape, mode)
  end
end
