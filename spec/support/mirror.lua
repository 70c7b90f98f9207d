-- A world beside a plain list of its shapes, which answers each of the world's queries by asking every shape in turn.
local obb = require "obb"
local expect = require "spec.support.expect"
local layers = require "spec.support.layers"
local vector = require "spec.support.vector"

local Mirror = {}
Mirror.__index = Mirror

local spread = vector.spread

-- `asker` is nil for a ray or a point, and `sensors` is the query's default.
local function keeps(filter, asker, sensors, shape)
  if shape == asker or shape:getLayers() == 0 then return false end
  if type(filter) == "function" then return filter(shape) end
  filter = type(filter) == "number" and {mask = filter} or filter or {}
  if filter.sensors ~= nil then sensors = filter.sensors end
  if shape == filter.ignore or (shape:isSensor() and not sensors) then return false end
  if filter.mask then return layers.share_a_bit(filter.mask, (shape:getLayers())) end
  return not asker or layers.match(asker, shape)
end

function Mirror.new(dimensions)
  return setmetatable({dimensions = dimensions, world = obb.World(dimensions), shapes = {}}, Mirror)
end

function Mirror:add(shape)
  self.shapes[#self.shapes + 1] = self.world:add(shape)
  return shape
end

--- Removes and returns the shape at an index of the list.
function Mirror:remove(index)
  local shape = table.remove(self.shapes, index)
  assert(self.world:remove(shape))
  return shape
end

function Mirror:clear()
  self.world:clear()
  self.shapes = {}
end

function Mirror:select(test)
  local found = {}
  for _, shape in ipairs(self.shapes) do
    if test(shape) then found[#found + 1] = shape end
  end
  return found
end

--- The hits `{shape, distance, ...}` that `cast(shape)` gives and `keep(shape)` allows: nearest first, then earliest.
function Mirror:nearest_first(cast, keep)
  local hits = {}
  for order, shape in ipairs(self.shapes) do
    if cast(shape) and keep(shape) then hits[#hits + 1] = {order = order, shape, cast(shape)} end
  end
  table.sort(hits, function(a, b) return a[2] < b[2] or (a[2] == b[2] and a.order < b.order) end)
  return hits
end

-- Sorting by left edge spares most pairs of a large world. The margin dwarfs any rounding.
local function each_near_pair(shapes, dimensions, visit)
  local spans = {}
  for i, shape in ipairs(shapes) do
    local bounds = {shape:getBounds()}
    local margin = 1e-3 + math.abs(bounds[1]) * 1e-12
    spans[i] = {index = i, low = bounds[1] - margin, high = bounds[dimensions + 1] + margin}
  end
  table.sort(spans, function(a, b) return a.low < b.low end)
  for i, span in ipairs(spans) do
    for j = i + 1, #spans do
      if spans[j].low > span.high then break end
      visit(math.min(span.index, spans[j].index), math.max(span.index, spans[j].index))
    end
  end
end

--- The flat list `a, b, a, b...` of the pairs that may meet and that pass `test(a, b)`, by default `a:collides(b)`.
function Mirror:pairs(test)
  local shapes, keys, list = self.shapes, {}, {}
  local base = #shapes + 1
  each_near_pair(shapes, self.dimensions, function(i, j)
    local a, b = shapes[i], shapes[j]
    if (test or a.collides)(a, b) and not (a:isStatic() and b:isStatic()) and layers.match(a, b) then
      keys[#keys + 1] = i * base + j
    end
  end)
  table.sort(keys)
  for i, key in ipairs(keys) do list[2 * i - 1], list[2 * i] = shapes[math.floor(key / base)], shapes[key % base] end
  return list
end

--- The flat list `a, b, a, b...` of what a loop over `world:collisions()` visits.
function Mirror.collisions(world)
  local list = {}
  for a, b in world:collisions() do list[#list + 1], list[#list + 2] = a, b end
  return list
end

function Mirror:check_pairs()
  expect.near(self.shapes, self.world:getShapes(), 0, "getShapes")
  expect.near(#self.shapes, #self.world, 0, "#world")
  expect.near(self:pairs(), Mirror.collisions(self.world), 0, "collisions")
end

function Mirror:check_shape(asker, filter)
  local function touching(sensors)
    return self:select(function(shape) return asker:collides(shape) and keeps(filter, asker, sensors, shape) end)
  end
  local solids, deep = touching(false), false
  for _, shape in ipairs(solids) do deep = deep or asker:penetration(shape) > obb.slop end
  expect.near(touching(true), self.world:query(asker, filter), 0, "query")
  expect.near(#solids > 0, self.world:collides(asker, filter), 0, "collides")
  expect.near(deep, self.world:overlaps(asker, filter), 0, "overlaps")
end

-- Calls a world's method with the numbers of a list and then a filter.
local function ask(world, method, list, filter)
  if #list == 2 then return world[method](world, list[1], list[2], filter) end
  if #list == 3 then return world[method](world, list[1], list[2], list[3], filter) end
  return world[method](world, list[1], list[2], list[3], list[4], filter)
end

function Mirror:check_point(point, filter)
  local x, y, z = spread(point)
  local expected = self:select(function(shape) return shape:contains(x, y, z) and keeps(filter, nil, true, shape) end)
  expect.near(expected, ask(self.world, "queryPoint", point, filter), 0, "queryPoint")
end

function Mirror:check_ray(ray, filter)
  local function keep(shape) return keeps(filter, nil, false, shape) end
  local hits, all = self:nearest_first(function(shape) return shape:raycast(ray) end, keep), {}
  for i, hit in ipairs(hits) do all[i] = hit[1] end
  expect.near(hits[1] or {}, {self.world:raycast(ray, filter)}, 0, "raycast")
  expect.near(all, self.world:raycastAll(ray, filter), 0, "raycastAll")
  expect.near(#hits > 0, self.world:collides(ray, filter), 0, "collides with a ray")
end

function Mirror:check_sweep(asker, step, filter)
  local x, y, z = spread(step)
  local function keep(shape) return keeps(filter, asker, false, shape) end
  local hits = self:nearest_first(function(shape) return asker:sweep(shape, x, y, z) end, keep)
  expect.near(hits[1] or {}, {ask(self.world, "sweep", {asker, x, y, z}, filter)}, 0, "sweep")
end

return Mirror
