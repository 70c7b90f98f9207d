local obb = require "obb"
local Random = require "spec.support.random"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local shapes = require "spec.support.shapes"
local swings = require "spec.support.swings"
local vector = require "spec.support.vector"

local spread = vector.spread

local ROUNDS, SEED = Random.search(6)
local STEPS = ROUNDS > 6 and 200 or 30

local function random_shape(random, name, dimensions, grid)
  if composites.is_type(name) then
    return composites.random(random, name, dimensions, {placed = not grid, grid = grid})
  end
  return (shapes.random(random, dimensions, {type = name, stretched = not grid and random:chance(0.5), grid = grid}))
end

local function types_of(dimensions)
  return vector.join(shapes.TYPES[dimensions], composites.TYPES[dimensions])
end

-- Plays `round(random, a, b, dimensions)` on random shapes of every pair of types.
local function with_each_pair(topic, round)
  for dimensions = 2, 3 do
    for _, first in ipairs(types_of(dimensions)) do
      for _, second in ipairs(types_of(dimensions)) do
        for number = 1, ROUNDS do
          local seed = table.concat({topic, dimensions, first, second, number, SEED}, " ")
          local random, grid = Random.new(seed), number % 3 == 0
          local a, b = random_shape(random, first, dimensions, grid), random_shape(random, second, dimensions, grid)
          local ok, message = pcall(round, random, a, b, dimensions)
          if not ok then error(("%s\nwith the seed %q"):format(message, seed), 0) end
        end
      end
    end
  end
end

local function move_clear(random, a, b, dimensions)
  local way = random:direction(dimensions)
  while a:distance(b) < obb.slop do a:translate(spread(way)) end
end

describe("a random swing", function()
  it("misses nothing that stepping finds, and its hits are touches that lead in", function()
    local hits, misses = 0, 0
    with_each_pair("stepping", function(random, a, b, dimensions)
      if random:chance(0.9) then move_clear(random, a, b, dimensions) end
      local t = swings.random(random, a, 8):check(b, STEPS)
      hits, misses = hits + (t and t > 0 and 1 or 0), misses + (t and 0 or 1)
    end)
    expect.at_least(12 * ROUNDS, hits)
    expect.at_least(12 * ROUNDS, misses)
  end)

  it("keeps those laws from a start in touch", function()
    with_each_pair("touching", function(random, a, b, dimensions)
      move_clear(random, a, b, dimensions)
      local found = {a:distance(b)}
      local way = vector.subtract(vector.slice(found, 2 + dimensions, dimensions), vector.slice(found, 2, dimensions))
      a:translate(spread(vector.times(way, 1 + random:pick {0, 0, 0.5, -0.5} * obb.slop / found[1])))
      swings.random(random, a, 2):check(b, STEPS)
    end)
  end)

  it("is a sweep, to the bit, if it does not turn", function()
    with_each_pair("straight", function(random, a, b, dimensions)
      a:translate(spread(random:vector(dimensions, 6)))
      local goal, sign = random:vector(dimensions, 4), random:pick {1, -1}
      local rotation = dimensions == 2 and {a:getAngle()}
        or vector.build(4, function(i) return sign * select(i, a:getQuaternion()) end)
      local step = vector.subtract(goal, {a:getPosition()})
      assert.same({a:sweep(b, spread(step))}, {a:sweepTo(b, spread(goal, rotation))})
    end)
  end)
end)
