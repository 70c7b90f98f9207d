-- One scene, seen from every side. A view swaps and mirrors the axes, which is exact, so a case that is worked out once
-- in 2D can be run against every side of a shape. In a 3D view, a 2D scene gains a depth of 2 about the plane z = 0.
local obb = require "obb"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local spread = vector.spread

local View = {}
View.__index = View

--- Where this view puts a point or a direction.
function View:map(v)
  return vector.build(self.dimensions, function(i) return self.signs[i] * (v[self.order[i]] or 0) end)
end

--- A list of results as this view sees them: numbers stay, and vectors are mapped and flattened.
function View:results(...)
  local items = {...}
  for i, item in ipairs(items) do items[i] = type(item) == "table" and self:map(item) or item end
  return vector.join((table.unpack or unpack)(items))
end

--- Half the views turn the box into place, and the others swap its sizes.
function View:box(center, size)
  local dimensions = self.dimensions
  local function width(i) return size[i] or 2 end
  if self.turns then
    local axes = vector.build(dimensions, function(i) return self:map(vector.axis(dimensions, i)) end)
    return obb.OBB {center = self:map(center), size = vector.build(dimensions, width), axes = axes}
  end
  return obb.OBB(spread(self:map(center), vector.build(dimensions, function(i) return width(self.order[i]) end)))
end

function View:rect(left, top, width, height)
  return self:box({left + width / 2, top + height / 2}, {width, height})
end

function View:ball(center, radius)
  return (self.dimensions == 2 and obb.Circle or obb.Sphere)(spread(self:map(center), radius))
end

function View:capsule(from, to, radius)
  return obb.Capsule(spread(self:map(from), self:map(to), radius))
end

--- From a flat list. The mirroring views reverse the winding.
function View:polygon(list)
  local points = vector.split(list, 2)
  for i, point in ipairs(points) do points[i] = self:map(point) end
  return obb.Polygon(points)
end

function View:ray(origin, direction, length)
  return obb.Ray(spread(self:map(origin), self:map(direction), length))
end

function View:ray_to(from, to)
  return obb.RayTo(spread(self:map(from), self:map(to)))
end

--- A point or a direction, as arguments.
function View:spread(v)
  return spread(self:map(v))
end

local ORDERS = {[2] = {{1, 2}, {2, 1}}, [3] = {{1, 2, 3}, {2, 3, 1}, {3, 1, 2}, {2, 1, 3}, {1, 3, 2}, {3, 2, 1}}}

local function visit_all(dimensions, visit)
  for _, order in ipairs(ORDERS[dimensions]) do
    for bits = 0, 2 ^ (dimensions + 1) - 1 do
      local function bit(i) return math.floor(bits / 2 ^ i) % 2 == 1 end
      local signs = vector.build(dimensions, function(i) return bit(i) and -1 or 1 end)
      local view = setmetatable({dimensions = dimensions, order = order, signs = signs, turns = bit(0)}, View)
      local ok, message = pcall(visit, view)
      if not ok then
        error(("%s\nin the view with axes %s, signs %s, turns %s")
          :format(tostring(message), expect.show(order), expect.show(signs), tostring(view.turns)), 0)
      end
    end
  end
end

-- Each of these makes the body of a spec: `it("...", views.all(function(view) ... end))`.
local views = {}

function views.flat(visit)
  return function() visit_all(2, visit) end
end

function views.solid(visit)
  return function() visit_all(3, visit) end
end

function views.all(visit)
  return function()
    visit_all(2, visit)
    visit_all(3, visit)
  end
end

return views
