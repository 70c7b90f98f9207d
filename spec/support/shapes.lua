-- Random shapes of every type. A shape is first drawn as a plan, a table of plain numbers, from which come the shape
-- itself, the source that would make it (for a failure's message) and its model (see model.lua).
local obb = require "obb"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local shapes = {}

local spread = vector.spread

--- The types of each dimension.
shapes.TYPES = {[2] = {"OBB", "Polygon", "Circle", "Capsule"}, [3] = {"OBB", "Sphere", "Capsule", "Hull"}}

--- Calls `visit(type, dimensions)` for each of the eight kinds of shape.
function shapes.each_type(visit)
  for dimensions = 2, 3 do
    for _, name in ipairs(shapes.TYPES[dimensions]) do visit(name, dimensions) end
  end
end

--- Calls `visit(first_type, second_type, dimensions)` for each ordered pair of types.
function shapes.each_pair(visit)
  shapes.each_type(function(first, dimensions)
    for _, second in ipairs(shapes.TYPES[dimensions]) do visit(first, second, dimensions) end
  end)
end

-- Points on an ellipse, one in each equal sector, are in convex position.
local function convex_points(random, size)
  local count, points = random:integer(3, 8), {}
  local width, height = random:between(0.2, 0.5) * size, random:between(0.2, 0.5) * size
  for i = 1, count do
    local slope = (i - random:between(0.2, 0.8)) / count * 2 - 1
    local x, y = 1 - 2 * math.abs(slope), 2 * slope * (1 - math.abs(slope)) -- once round, without trigonometry
    local length = math.sqrt(x * x + y * y)
    points[i] = {width * x / length, height * y / length}
  end
  return points
end

local GRID_POLYGONS = {
  {{0, 0}, {2, 0}, {0, 2}}, {{-1, 0}, {0, -1}, {1, 0}, {0, 1}}, {{-1, -1}, {-1, 1}, {1, 1}, {2, 0}, {1, -1}},
}

-- Points on an ellipsoid are all corners. One, two or three make a point, a segment or a triangle.
local function hull_points(random, size, is_solid)
  local count = is_solid and random:integer(4, 8) or random:pick {1, 2, 3, 0, 4, 4, 5, 5, 6, 6, 7, 8}
  if count == 0 then
    local outline = convex_points(random, size)
    return vector.build(math.min(#outline, 5), function(i) return {outline[i][1], 0, outline[i][2]} end)
  end
  local radii = vector.build(3, function() return random:between(0.2, 0.5) * size end)
  return vector.build(count, function()
    local direction = random:direction(3)
    return vector.build(3, function(i) return radii[i] * direction[i] end)
  end)
end

local GRID_SOLIDS = {
  {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}},
  {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 1, 0}},
  {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}},
  {{-1, 0, -1}, {1, 0, -1}, {1, 1, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 1, 1}},
}
local GRID_FLATS = {
  {{0, 0, 0}}, {{-1, 0, 0}, {1, 0, 0}}, {{0, 0, 1}, {1, 1, 0}}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
  {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}},
}

-- Eighth turns, and quaternions of small whole numbers, make many sides and edges parallel.
local function grid_rotation(random, dimensions)
  if dimensions == 2 then return {random:pick {0, 0, 2, 4, -2, 1} * math.pi / 4} end
  local parts = random:pick {{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 1, -1}, {0, 0, 1, 1}, {1, 1, 1, 1}, {0, 0, 1, 2}}
  return vector.unit(random:shuffle(parts))
end

local function stretch(plan, random, size)
  local even = random:between(0.5, 1.5)
  plan.scale = vector.build(plan.dimensions, function()
    return random:pick {-1, 1} * (plan.radius and even or random:between(0.5, 1.5))
  end)
  plan.offset = random:vector(plan.dimensions, size / 4)
end

--- Draws a plan. Options:
---   type       one of `shapes.TYPES[dimensions]`; any of them by default
---   reach      the position is within ±reach (4)
---   size       about the greatest width (6)
---   stretched  also draw an offset and a scale, which may mirror
---   grid       small round numbers, zero sizes among them, so that exact touches and parallel sides are common
---   solid      a Hull has volume; otherwise it may be flat, a segment or a point
function shapes.plan(random, dimensions, options)
  options = options or {}
  local size, reach, grid = options.size or 6, options.reach or 4, options.grid
  local function extent() return grid and random:integer(0, 3) or random:between(0.1, 1) * size end
  local function coordinate() return grid and random:integer(-3, 3) / 2 or random:between(-reach, reach) end
  local plan = {type = options.type or random:pick(shapes.TYPES[dimensions]), dimensions = dimensions}
  plan.position = vector.build(dimensions, coordinate)
  plan.rotation = grid and grid_rotation(random, dimensions) or random:rotation(dimensions)
  if plan.type == "OBB" then
    plan.size = vector.build(dimensions, extent)
  elseif plan.type == "Polygon" then
    plan.points = grid and random:pick(GRID_POLYGONS) or convex_points(random, size)
  elseif plan.type == "Hull" then
    plan.points = grid and random:pick((options.solid or random:chance(0.6)) and GRID_SOLIDS or GRID_FLATS)
      or hull_points(random, size, options.solid)
  elseif plan.type == "Capsule" then
    local along = grid and vector.axis(dimensions, random:integer(1, dimensions)) or random:direction(dimensions)
    plan.half = vector.times(along, extent() / 2)
    plan.radius = extent() / 4
  else
    plan.radius = extent() / 2
  end
  if options.stretched then stretch(plan, random, size) end
  return plan
end

-- The constructor's call, then the setters', each as {name, arguments}.
local function calls(plan)
  local arguments = vector.join(vector.filled(plan.dimensions, 0), plan.size or plan.radius)
  if plan.half then arguments = vector.join(vector.times(plan.half, -1), plan.half, plan.radius) end
  if plan.points then arguments = {plan.points} end
  local list = {{plan.type, arguments}, {"setPose", vector.join(plan.position, plan.rotation)}}
  if plan.scale then list[#list + 1] = {"setScale", plan.scale} end
  if plan.offset then list[#list + 1] = {"setOffset", plan.offset} end
  return list
end

function shapes.build(plan)
  local list = calls(plan)
  local shape = plan.points and obb[plan.type](plan.points) or obb[plan.type](spread(list[1][2]))
  for i = 2, #list do shape[list[i][1]](shape, spread(list[i][2])) end
  return shape
end

function shapes.source(plan)
  local words = {}
  for i, call in ipairs(calls(plan)) do words[i] = ("%s(%s)"):format(call[1], expect.show(call[2]):sub(2, -2)) end
  return "obb." .. table.concat(words, ":")
end

--- A random shape, and its plan. Takes the options of `shapes.plan`.
function shapes.random(random, dimensions, options)
  local plan = shapes.plan(random, dimensions, options)
  return shapes.build(plan), plan
end

return shapes
