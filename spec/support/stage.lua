-- A world seen through a frame that may be turned and far from the origin, so that one scene, written in round numbers,
-- serves every placement. Vectors are written with three parts, of which 2D uses the first two. Gravity is +y.
local obb = require "obb"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local Stage = {}
Stage.__index = Stage

local spread = vector.spread

local LEVEL = {[2] = {0}, [3] = {0, 0, 0, 1}}
local TURNED = {[2] = {math.rad(30)}, [3] = vector.unit {1, 2, 3, 9}}
local FAR, FARTHEST = {1000000.3, -999999.9, 1000000.7}, {-98000000.3, 97000000.1, 99000000.7}

Stage.MOVERS = {[2] = {"box", "round", "capsule", "polygon"}, [3] = {"box", "round", "capsule", "hull"}}

--- How far a result may be from the ideal one, given that each contact may be off by the slop.
Stage.TOLERANCE = 1e-5

function Stage.new(dimensions, rotation, origin)
  local stage = setmetatable({dimensions = dimensions, world = obb.World(dimensions)}, Stage)
  stage.rotation, stage.origin = rotation or LEVEL[dimensions], stage:cut(origin or {0, 0, 0})
  stage.inverse = dimensions == 2 and {-stage.rotation[1]} or vector.join(stage:cut(stage.rotation), -stage.rotation[4])
  return stage
end

--- Calls `visit(name, new_stage, dimensions)` for 2D and 3D, level and turned, at the origin, 1e6 and 1e8 away.
function Stage.each(visit)
  for dimensions = 2, 3 do
    for _, place in ipairs {
      {"level"}, {"level and far", nil, FAR},
      {"turned", TURNED[dimensions]}, {"turned and far", TURNED[dimensions], FAR},
      {"turned and farthest", TURNED[dimensions], FARTHEST},
    } do
      local function new_stage() return Stage.new(dimensions, place[2], place[3]) end
      visit(("in %dD, %s"):format(dimensions, place[1]), new_stage, dimensions)
    end
  end
end

function Stage:cut(v)
  return vector.slice(v, 1, self.dimensions)
end

function Stage:to_world(point)
  return vector.add(self.origin, vector.turn(self:cut(point), self.rotation))
end

function Stage:from_world(point)
  return vector.turn(vector.subtract(point, self.origin), self.inverse)
end

--- Poses a shape, after turning it by `angle` about the stage's z axis, and returns it.
function Stage:place(shape, position, angle)
  angle = angle or 0
  local turn = self.dimensions == 2 and {angle} or {0, 0, math.sin(angle / 2), math.cos(angle / 2)}
  return shape:setPose(spread(self:to_world(position), vector.compose(turn, self.rotation)))
end

function Stage:position(shape)
  return self:from_world {shape:getPosition()}
end

--- Adds a static box by its centre.
function Stage:box(center, size, angle)
  local box = obb.OBB(spread(self:cut {0, 0, 0}, self:cut(size)))
  return self.world:add(self:place(box, center, angle):setStatic(true))
end

--- Adds a static box by its least and greatest corner. In 3D, corners of two parts make it 2,000 deep.
function Stage:block(low, high)
  low, high = {low[1], low[2], low[3] or -1000}, {high[1], high[2], high[3] or 1000}
  return self:box(vector.times(vector.add(low, high), 0.5), vector.subtract(high, low))
end

--- Adds a mover of one of `Stage.MOVERS`, by its centre, whose bounds are `width` (1 by default) along every axis.
--- The capsule lies along their diagonal.
function Stage:mover(kind, center, width)
  local half, zero = (width or 1) / 2, self:cut {0, 0, 0}
  local shape
  if kind == "box" then
    shape = obb.OBB(spread(zero, vector.filled(self.dimensions, 2 * half)))
  elseif kind == "round" then
    shape = (self.dimensions == 2 and obb.Circle or obb.Sphere)(spread(zero, half))
  elseif kind == "capsule" then
    local reach = self:cut {half / 2, half / 2, half / 2}
    shape = obb.Capsule(spread(vector.times(reach, -1), reach, half / 2))
  elseif kind == "hull" then
    local corners = {{-half, 0, 0}, {half, 0, 0}, {0, 0, -half}, {0, 0, half}}
    for _, corner in ipairs(vector.split(obb.OBB(0, 0, 0, half, 2 * half, half):getPoints(), 3)) do
      corners[#corners + 1] = corner
    end
    shape = obb.Hull(corners)
  else
    shape = obb.Polygon {-half, 0, -half / 2, -half, half / 2, -half, half, 0, half / 2, half, -half / 2, half}
  end
  return self.world:add(self:place(shape, center))
end

--- Calls `moveBy`, or the method named, and returns the position and the hits. Each hit gains a `point` and a `normal`.
function Stage:move(shape, step, respond, method)
  local d = vector.turn(self:cut(step), self.rotation)
  local move, x, y, z, hits = self.world[method or "moveBy"]
  if self.dimensions == 2 then
    x, y, hits = move(self.world, shape, d[1], d[2], respond)
  else
    x, y, z, hits = move(self.world, shape, d[1], d[2], d[3], respond)
  end
  for _, hit in ipairs(hits) do
    hit.point = self:from_world {hit.x, hit.y, hit.z}
    hit.normal = vector.turn({hit.nx, hit.ny, hit.nz}, self.inverse)
  end
  return self:from_world {x, y, z}, hits
end

function Stage:expect(expected, actual, what)
  expect.near(self:cut(expected), actual, Stage.TOLERANCE, what)
end

--- Makes a move, checks where it ends, and returns its hits.
function Stage:expect_move(shape, step, goal, respond, what)
  local position, hits = self:move(shape, step, respond)
  self:expect(goal, position, what)
  self:expect(goal, self:position(shape), what)
  return hits
end

--- A `respond` that always gives one answer.
function Stage.always(answer)
  return function() return answer end
end

--- One field of each hit, as a list.
function Stage.column(hits, field)
  local list = {}
  for i, hit in ipairs(hits) do list[i] = hit[field] end
  return list
end

return Stage
