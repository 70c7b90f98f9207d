local obb = require "obb"
local expect = require "spec.support.expect"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local spread = vector.spread

local ROUNDS, SEED = Random.search(3)
local MAGNITUDES = {0, 0, 5e-324, 1e-308, 1e-200, 1e-160, 1e-100, 1e-31, 1e-29, 1e-16, 1e-6, 1, 1, 3, 1e8, 2e14}

-- Numbers of wildly mixed magnitudes. A few are drawn for each scene, so that they often meet their like.
local function source_of_numbers(random)
  local few = vector.build(random:integer(1, 4), function() return random:pick(MAGNITUDES) end)
  return function() return random:pick(few) * random:pick {-1, 1, random:between(-1, 1)} end
end

local function extreme_plan(random, number, name, dimensions)
  local plan = shapes.plan(random, dimensions, {type = name, grid = random:chance(0.5)})
  local function size() return math.abs(number()) end
  local function factor() return math.max(5e-324, math.min(size(), plan.points and 1e14 or 1)) end
  plan.position = vector.build(dimensions, number)
  plan.size, plan.radius = plan.size and vector.build(dimensions, size), plan.radius and size()
  plan.half = plan.half and vector.build(dimensions, number)
  if random:chance(0.3) then plan.rotation = dimensions == 2 and {number()} or {number() % 1e-9, 0, 0, 1} end
  if random:chance(0.5) then plan.scale = plan.radius and vector.filled(dimensions, -factor()) end
  if random:chance(0.5) and not plan.radius then plan.scale = vector.build(dimensions, factor) end
  if random:chance(0.3) and not plan.points then plan.offset = vector.build(dimensions, number) end
  return plan
end

local function expect_normal(results, dimensions, may_be_zero, what)
  expect.finite(results, what)
  if not results[1] then return end
  local length = vector.length(vector.slice(results, #results - dimensions + 1, dimensions))
  if length ~= 0 or not may_be_zero then expect.near(1, length, 1e-9, what) end
end

local function ask_everything(a, b, point, step, dimensions)
  local direction = step[1] == 0 and vector.join(1, vector.slice(step, 2, dimensions - 1)) or step
  expect_normal({a:penetration(b)}, dimensions, false, "penetration")
  expect_normal({a:sweep(b, spread(step))}, dimensions, false, "sweep")
  expect_normal({b:raycast(obb.Ray(spread(point, direction)))}, dimensions, true, "raycast")
  expect_normal({b:raycast(obb.RayTo(spread(point, step)))}, dimensions, true, "raycast to the step")
  expect.finite({a:distance(b)}, "distance")
  expect.finite(a:contacts(b), "contacts")
  expect.finite({b:closestPoint(spread(point))}, "closestPoint")
  expect.finite({b:project(spread(direction))}, "project")
  expect.finite({b:getBounds()}, "getBounds")
end

describe("finite input gives finite answers and unit normals", function()
  shapes.each_pair(function(first, second, dimensions)
    it(("for a %dD %s and %s"):format(dimensions, first, second), function()
      local random = Random.new(SEED .. first .. second .. dimensions)
      for _ = 1, 40 * ROUNDS do
        local number = source_of_numbers(random)
        local a, b = extreme_plan(random, number, first, dimensions), extreme_plan(random, number, second, dimensions)
        local point, step = vector.build(dimensions, number), vector.build(dimensions, number)
        local ok, message = pcall(ask_everything, shapes.build(a), shapes.build(b), point, step, dimensions)
        if not ok then
          error(("%s\na = %s\nb = %s\npoint, step = %s"):format(message, shapes.source(a), shapes.source(b),
            expect.show {point, step}), 0)
        end
      end
    end)
  end)
end)
