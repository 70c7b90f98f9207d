-- Turns one of Tiled's drawn objects, on a layer or in a tile's collision editor, into shapes.

local root = (...):match("^(.*)[./]tiled%.figures$")
local obb = require(root)
local fields = require(root .. ".tiled.fields")
local frames = require(root .. ".tiled.frames")
local isometric = require(root .. ".tiled.isometric")

local abs, min, max = math.abs, math.min, math.max

local figures = {}

local CURVE_TOLERANCE = 0.25 -- how far, in pixels, a polygon may lie inside the curve that it stands for
local MIN_QUARTER_STEPS, MAX_QUARTER_STEPS = 4, 64

-- The Lua export names an object's kind in `shape`. JSON has a field of that name instead.
local KINDS = {"polygon", "polyline", "ellipse", "capsule", "point", "text", "rectangle"}

local function kind_of(object)
  for _, kind in ipairs(KINDS) do
    if object.shape == kind or object[kind] then
      return kind
    end
  end
  if object.shape ~= nil then
    fields.fail("unknown shape '%s'; draw it as a polygon", tostring(object.shape))
  end
  return "rectangle"
end

local function read_points(object, kind)
  local points = {}
  for index, point in ipairs(fields.list(object, kind)) do
    points[2 * index - 1], points[2 * index] = fields.number(point, "x"), fields.number(point, "y")
  end
  return #points > 0 and points or {0, 0}
end

-- Rectangles, capsules and ellipses are all boxes with rounded corners. These are the corners' radii.
local function corner_radii(kind, width, height)
  if kind == "ellipse" then
    return abs(width) / 2, abs(height) / 2
  end
  local radius = kind == "capsule" and min(abs(width), abs(height)) / 2 or 0
  return radius, radius
end

local function rounded_outline(kind, width, height, scale)
  local radius_x, radius_y = corner_radii(kind, width, height)
  local reach_x, reach_y = abs(width) / 2 - radius_x, abs(height) / 2 - radius_y
  -- A chord across the angle a lies within r a² / 8 of its arc.
  local steps = math.ceil(math.pi / 2 * math.sqrt(max(radius_x, radius_y) * scale / (8 * CURVE_TOLERANCE)))
  steps = min(max(steps, MIN_QUARTER_STEPS), MAX_QUARTER_STEPS)
  local points = {}
  for quarter = 0, 3 do
    local center_x = width / 2 + ((quarter == 0 or quarter == 3) and reach_x or -reach_x)
    local center_y = height / 2 + (quarter < 2 and reach_y or -reach_y)
    for step = 0, steps do
      local cos, sin = frames.direction(90 * (quarter + step / steps))
      points[#points + 1] = center_x + radius_x * cos
      points[#points + 1] = center_y + radius_y * sin
    end
  end
  return points
end

-- The box, circle or capsule that a rounded box is in this frame; nil if it is none of them.
local function exact_shape(kind, width, height, frame)
  local x, y = frames.point(frame, width / 2, height / 2)
  local radius_x, radius_y = corner_radii(kind, width, height)
  radius_x, radius_y = radius_x * abs(frame.scale_x), radius_y * abs(frame.scale_y)
  width, height = abs(width * frame.scale_x), abs(height * frame.scale_y)
  if kind == "rectangle" or kind == "text" then
    return obb.OBB(x, y, width, height, frame.angle)
  elseif kind == "ellipse" and width == height then
    return obb.Circle(x, y, radius_x)
  elseif radius_x == radius_y or width == 0 or height == 0 then
    local radius = min(radius_x, radius_y)
    local u, v = width / 2 - radius, height / 2 - radius
    return obb.Capsule(-u, -v, u, v, radius):setPose(x, y, frame.angle)
  end
end

local function stretches(points, frame)
  local shapes = {}
  local x, y = frames.point(frame, points[1], points[2])
  for index = min(3, #points - 1), #points, 2 do -- a lone point is a stretch of no length
    local next_x, next_y = frames.point(frame, points[index], points[index + 1])
    shapes[#shapes + 1] = obb.Capsule(x, y, next_x, next_y, 0)
    x, y = next_x, next_y
  end
  return shapes
end

local function convex_pieces(points, frame)
  if min(obb.fit(points):getSize()) <= obb.slop then
    return stretches(points, frame)
  end
  local simple, pieces = pcall(obb.decompose, points)
  if not simple then
    fields.fail("%s; move its points with Tiled's Edit Polygons tool, or split it", fields.cause(pieces))
  end
  local shapes = {}
  for index, piece in ipairs(pieces) do
    shapes[index] = obb.Polygon(piece, frame.x, frame.y, frame.angle):setScale(frame.scale_x, frame.scale_y)
  end
  return shapes
end

local function turn_points(points, degrees)
  local turn = frames.new(0, 0, degrees)
  for index = 1, #points, 2 do
    points[index], points[index + 1] = frames.point(turn, points[index], points[index + 1])
  end
end

local function project_points(points, projection)
  for index = 1, #points, 2 do
    points[index], points[index + 1] = isometric.step(projection, points[index], points[index + 1])
  end
end

local function convex_shapes(kind, object, parent, x, y, projection)
  local degrees = fields.number(object, "rotation", 0)
  local width, height = fields.number(object, "width", 0), fields.number(object, "height", 0)
  local frame = frames.within(parent, x, y, degrees)
  local points
  if kind == "point" then
    x, y = frames.point(parent, x, y)
    return {obb.Circle(x, y, 0)}
  elseif kind == "polygon" or kind == "polyline" then
    points = read_points(object, kind)
  elseif projection and (width == 0 or height == 0) then
    points = {0, 0, width, height}
  else
    local shape = frame and not projection and exact_shape(kind, width, height, frame)
    if shape then
      return {shape}
    end
    local scale = max(abs(parent.scale_x), abs(parent.scale_y)) * (projection and isometric.stretch(projection) or 1)
    points = rounded_outline(kind, width, height, scale)
  end
  if projection then -- Tiled turns the projected figure
    project_points(points, projection)
  end
  if not frame then -- sheared: the points take the turn, and the shape the scale
    turn_points(points, degrees)
    frame = frames.within(parent, x, y, 0)
  end
  return kind == "polyline" and stretches(points, frame) or convex_pieces(points, frame)
end

local function compound(shapes, x, y)
  for _, shape in ipairs(shapes) do
    shape:translate(-x, -y)
  end
  return obb.Compound(shapes):setPosition(x, y)
end

---@param object table any of Tiled's objects but a tile object
---@param parent obb.tiled.Frame the coordinates that it was drawn in
---@param projection? obb.tiled.Projection if those are isometric
---@param merge? boolean a polyline, or several pieces, become one Compound at the object's position
---@return obb.Shape[]
function figures.shapes(object, parent, projection, merge)
  local kind = kind_of(object)
  local x, y = isometric.position(projection, object)
  local shapes = convex_shapes(kind, object, parent, x, y, kind ~= "text" and projection or nil) -- text stays upright
  if merge and (#shapes > 1 or kind == "polyline") then
    return {compound(shapes, frames.point(parent, x, y))}
  end
  return shapes
end

--- An isometric cell, whose box has its top left corner at the origin.
---@param width number
---@param height number
---@return obb.Shape
function figures.diamond(width, height)
  local x, y = width / 2, height / 2
  return obb.Polygon({0, -y, x, 0, 0, y, -x, 0}, x, y)
end

return figures
