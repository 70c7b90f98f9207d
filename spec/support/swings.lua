-- Swings worked out by stepping: the poses along one, and the laws that an answer of `sweepTo` must keep.
local obb = require "obb"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local swings = {}

local spread = vector.spread

local Swing = {}
Swing.__index = Swing

--- The shape's swing by `step`, and by `angle` about a unit `axis`, which 2D does without.
function swings.new(shape, step, angle, axis)
  local swing = {shape = shape, ghost = shape:clone(), step = step, angle = angle, axis = axis}
  swing.position = {shape:getPosition()}
  swing.rotation = #step == 2 and {shape:getAngle()} or {shape:getQuaternion()}
  return setmetatable(swing, Swing)
end

--- Up to `reach` along each axis. Some only turn, some barely turn, and in 2D some go round several times.
function swings.random(random, shape, reach)
  local _, dimensions = obb.type(shape)
  local most = random:pick {1e-7, 0.1, 1, 3.14, 3.14, dimensions == 2 and 20 or 3.14}
  local step = random:vector(dimensions, random:pick {0, reach / 10, reach, reach})
  local axis = random:chance(0.3) and vector.axis(3, random:integer(1, 3)) or random:direction(3)
  return swings.new(shape, step, random:between(-most, most), axis)
end

--- The position and rotation at time `t`, as arguments.
function Swing:pose(t)
  local angle = t * self.angle
  local turn = #self.step == 2 and {angle}
    or vector.join(vector.times(self.axis, math.sin(angle / 2)), math.cos(angle / 2))
  return spread(vector.add(self.position, self.step, t), vector.compose(self.rotation, turn))
end

--- A copy of the shape as it lies at time `t`, until the next call.
function Swing:at(t)
  return self.ghost:setPose(self:pose(t))
end

function Swing:depth(t, other)
  return self:at(t):penetration(other) or 0
end

local function size_of(shape, dimensions)
  local bounds, size = {shape:getBounds()}, 0
  for i = 1, dimensions do size = math.max(size, bounds[dimensions + i] - bounds[i]) end
  return size
end

-- Whether it goes on from `t` to be deeper than the slop, before it has come away.
local function sinks_after(swing, t, other, noise)
  local delay = 1e-15
  repeat
    delay = delay * 1.5
    if swing:depth(math.min(t + delay, 1), other) > obb.slop - noise then return true end
  until t + delay >= 1
  for i = 1, 5000 do
    if swing:depth(t + (1 - t) * (i / 5000) ^ 2, other) > obb.slop - noise then return true end
  end
  return false
end

local function check_hit(swing, other, results, noise)
  local dimensions, t = #swing.step, results[1]
  local point, normal = vector.slice(results, 2, dimensions), vector.slice(results, 2 + dimensions, dimensions)
  assert(sinks_after(swing, t, other, noise), "a hit that does not happen")
  local shape, part = swing:at(t), other:getPart(results[2 + 2 * dimensions] or 1)
  expect.at_most(noise, shape:distance(part), "the gap at the hit")
  expect.at_most(obb.slop + noise, shape:penetration(other) or 0, "the depth at the hit")
  for _, touched in ipairs {shape, part} do
    expect.near(point, {touched:closestPoint(spread(point))}, 2 * obb.slop + noise, "the point")
  end
  expect.near(1, vector.length(normal), 1e-9, "the normal's length")
  if shape:getPartCount() > 1 or part:getPartCount() > 1 then return end
  local gap = shape:project(spread(normal)) - select(2, part:project(spread(normal)))
  expect.near(0, gap, 2 * obb.slop + noise, "the gap along the normal")
end

--- Checks `sweepTo` against so many steps, and returns its time. `noise` is the rounding to forgive.
function Swing:check(other, steps, noise)
  noise = noise or 1e-9
  local results = {self.shape:sweepTo(other, self:pose(1))}
  local t, deepest = results[1], obb.slop + size_of(self.shape, #self.step) / 1000 + noise
  expect.finite(results)
  for i = 0, t == 0 and -1 or steps do
    expect.at_most(deepest, self:depth(i / steps * (t or 1), other), "the depth before any hit")
  end
  if t and (self.shape:penetration(other) or 0) > obb.slop + noise then
    expect.near({self.shape:sweep(other, spread(vector.filled(#self.step, 0)))}, results, 0, "a deep start")
  elseif t then
    check_hit(self, other, results, noise)
  end
  return t
end

return swings
