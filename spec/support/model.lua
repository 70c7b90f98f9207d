-- A slow, plain model of a shape, made from its plan (see shapes.lua) without asking obb. Specs judge obb by it.
local polytope = require "spec.support.polytope"
local vector = require "spec.support.vector"

local add, subtract, times, dot = vector.add, vector.subtract, vector.times, vector.dot

local Model = {}
Model.__index = Model

local function clamp(value, low, high)
  return math.max(low, math.min(high, value))
end

local function nearest_on_segment(from, to, point)
  local along = subtract(to, from)
  local square = dot(along, along)
  return add(from, along, square > 0 and clamp(dot(subtract(point, from), along) / square, 0, 1) or 0)
end

-- A box's corners are numbered by bits: bit i of the index chooses the + side of axis i.
local function local_corners(plan)
  if plan.points then return plan.points end
  if plan.half then return {times(plan.half, -1), plan.half} end
  if not plan.size then return {vector.filled(plan.dimensions, 0)} end
  return vector.build(2 ^ plan.dimensions, function(index)
    return vector.build(plan.dimensions, function(i)
      return (math.floor((index - 1) / 2 ^ (i - 1)) % 2 - (plan.type == "Rect" and 0 or 0.5)) * plan.size[i]
    end)
  end)
end

local function place(plan, corner)
  local scaled = vector.build(plan.dimensions, function(i)
    return (plan.scale and plan.scale[i] or 1) * ((plan.offset and plan.offset[i] or 0) + corner[i])
  end)
  return add(plan.position, vector.turn(scaled, plan.rotation))
end

-- Directions are turned from the plan's own, since those between the corners of a sliver are mostly rounding.
local function add_hull(model, plan, shift)
  local scale, points = plan.scale or {1, 1, 1}, plan.points
  local function turned(v, power)
    return vector.turn(vector.build(3, function(i) return v[i] * scale[i] ^ power end), plan.rotation)
  end
  model.hull, model.normals = polytope.of(points), {}
  for i, triangle in ipairs(model.hull.triangles) do model.normals[i] = turned(triangle.normal, -1) end
  for _, edge in ipairs(model.hull.edges) do
    model.edges[#model.edges + 1] = turned(subtract(points[edge[2]], points[edge[1]]), 1)
  end
  local origin = add(place(plan, {0, 0, 0}), shift or {0, 0, 0})
  function model.holds(point)
    local offset = subtract(point, origin)
    return polytope.holds(points, vector.build(3, function(i) return dot(offset, model.axes[i]) / scale[i] end))
  end
  return model
end

--- The model has `corners`, in world coordinates, and a `radius` round their hull. `shift` moves it.
function Model.new(plan, shift)
  local dimensions = plan.dimensions
  local model = setmetatable({dimensions = dimensions, is_box = plan.size ~= nil, corners = {}}, Model)
  model.radius = (plan.radius or 0) * math.abs(plan.scale and plan.scale[1] or 1)
  for i, corner in ipairs(local_corners(plan)) do
    model.corners[i] = add(place(plan, corner), shift or vector.filled(dimensions, 0))
  end
  model.axes = vector.build(dimensions, function(i) return vector.turn(vector.axis(dimensions, i), plan.rotation) end)
  model.edges = vector.slice(model.axes, 1, dimensions)
  if plan.type == "Hull" then return add_hull(model, plan, shift) end
  for i = 1, model.is_box and 0 or #model.corners do
    model.edges[#model.edges + 1] = subtract(model.corners[i % #model.corners + 1], model.corners[i])
  end
  return model
end

--- The least and greatest of `dot(point, axis)` over the shape, for a unit axis.
function Model:project(axis)
  local low, high = math.huge, -math.huge
  for _, corner in ipairs(self.corners) do
    local along = dot(corner, axis)
    low, high = math.min(low, along), math.max(high, along)
  end
  return low - self.radius, high + self.radius
end

local function nearest_on_hull(model, point)
  if model.holds(point) then return point end
  local corners, best, least = model.corners, nil, math.huge
  local function try(candidate)
    local distance = candidate and vector.distance(candidate, point) or math.huge
    if distance < least then best, least = candidate, distance end
  end
  for _, edge in ipairs(model.hull.edges) do try(nearest_on_segment(corners[edge[1]], corners[edge[2]], point)) end
  for _, t in ipairs(model.hull.triangles) do try(polytope.foot(corners[t[1]], corners[t[2]], corners[t[3]], point)) end
  return best
end

-- The nearest point of the corners' hull.
function Model:nearest_on_core(point)
  if self.hull then return nearest_on_hull(self, point) end
  local corners, best, crossings = self.corners, self.corners[1], 0
  if self.is_box then
    local diagonal = subtract(corners[#corners], corners[1])
    for _, axis in ipairs(self.axes) do
      local width = dot(diagonal, axis)
      best = add(best, axis, clamp(dot(subtract(point, corners[1]), axis), math.min(0, width), math.max(0, width)))
    end
    return best
  end
  for i, from in ipairs(corners) do
    local to = corners[i % #corners + 1]
    local candidate = nearest_on_segment(from, to, point)
    if vector.distance(candidate, point) < vector.distance(best, point) then best = candidate end
    if (from[2] > point[2]) ~= (to[2] > point[2]) then
      local level = add(from, subtract(to, from), (point[2] - from[2]) / (to[2] - from[2]))
      if level[1] > point[1] then crossings = crossings + 1 end
    end
  end
  return #corners > 2 and crossings % 2 == 1 and point or best
end

--- How far a point lies outside the shape: 0 for one inside.
function Model:distance_to(point)
  return math.max(0, vector.distance(self:nearest_on_core(point), point) - self.radius)
end

--- How far this shape must move along the unit `normal` to clear the other.
function Model:overlap(other, normal)
  return select(2, other:project(normal)) - self:project(normal)
end

-- The shortest way in or out is square to a side, square to an edge of each, or from a corner to the nearest point.
local function candidate_axes(a, b)
  local axes = {}
  for _, pair in ipairs {{a, b}, {b, a}} do
    for _, edge in ipairs(pair[1].edges) do axes[#axes + 1] = edge[3] and edge or {-edge[2], edge[1]} end
    for _, normal in ipairs(pair[1].normals or {}) do axes[#axes + 1] = normal end
    for _, corner in ipairs(pair[1].corners) do axes[#axes + 1] = subtract(corner, pair[2]:nearest_on_core(corner)) end
  end
  for _, first in ipairs(a.dimensions == 3 and a.edges or {}) do
    for _, second in ipairs(b.edges) do axes[#axes + 1] = vector.cross(first, second) end
  end
  return axes
end

--- The distance between two shapes, or minus the depth of their overlap. Rounding can only make it less.
function Model:separation(other)
  local best = -math.huge
  for _, axis in ipairs(candidate_axes(self, other)) do
    local length = vector.length(axis)
    if length > 1e-100 then
      local unit = times(axis, 1 / length)
      local low, high = self:project(unit)
      local other_low, other_high = other:project(unit)
      best = math.max(best, low - other_high, other_low - high)
    end
  end
  return best
end

-- The edges of a 3D core, each as a corner and a step.
local function segments(model)
  local list, corners = {}, model.corners
  for i, edge in ipairs(model.hull and model.hull.edges or {}) do
    list[i] = {corners[edge[1]], subtract(corners[edge[2]], corners[edge[1]])}
  end
  for _, bit in ipairs(model.hull and {} or {1, 2, 4}) do
    for i = 1, #corners - bit do
      if (i - 1) % (2 * bit) < bit then list[#list + 1] = {corners[i], subtract(corners[i + bit], corners[i])} end
    end
  end
  return list
end

--- The distance between two shapes that are apart: from a corner, or from where an edge passes an edge.
function Model:distance(other)
  local best = math.huge
  local function try(point, to) best = math.min(best, vector.distance(point, to:nearest_on_core(point))) end
  for _, corner in ipairs(self.corners) do try(corner, other) end
  for _, corner in ipairs(other.corners) do try(corner, self) end
  for _, own in ipairs(self.dimensions == 3 and segments(self) or {}) do
    for _, passed in ipairs(segments(other)) do
      local step, offset = vector.cross(own[2], passed[2]), vector.cross(subtract(passed[1], own[1]), passed[2])
      local share = dot(offset, step) / dot(step, step)
      if share > 0 and share < 1 then try(add(own[1], own[2], share), other) end
    end
  end
  return best - self.radius - other.radius
end

--- The model of a line segment, which stands for a ray or, with equal ends, a point.
function Model.segment(from, to)
  local half, unturned = times(subtract(to, from), 0.5), from[3] and {0, 0, 0, 1} or {0}
  return Model.new {dimensions = #from, position = add(from, half), half = half, rotation = unturned}
end

return Model
