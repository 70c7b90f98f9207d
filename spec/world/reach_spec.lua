-- What a shape reaches in a world: `sweepTo` and `nearest`.
local obb = require "obb"
local Mirror = require "spec.support.mirror"
local Random = require "spec.support.random"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local layers = require "spec.support.layers"
local shapes = require "spec.support.shapes"
local swings = require "spec.support.swings"
local vector = require "spec.support.vector"

local spread, unpack = vector.spread, table.unpack or unpack

local ROUNDS, SEED = Random.search(12)

local function random_shape(random, dimensions, options)
  local shape = random:chance(options.composites or 0)
      and composites.random(random, random:pick(composites.TYPES[dimensions]), dimensions, {grid = options.grid})
    or shapes.random(random, dimensions, options)
  shape:translate(spread(vector.filled(dimensions, random:pick(options.origins or {0}))))
  if random:chance(0.3) then shape:setLayers(random:integer(0, 3), random:integer(1, 3)) end
  return shape:setStatic(random:chance(0.4)):setSensor(random:chance(0.15))
end

-- A filter, and a function that keeps the same shapes.
local function random_filter(random, asker, member)
  local function is_on(shape, mask) return layers.share_a_bit(mask, (shape:getLayers())) end
  local function is_rare(shape) return shape:isStatic() and shape:isSensor() end
  return unpack(random:pick {
    {nil, function(shape) return layers.match(asker, shape) and not shape:isSensor() end},
    {2, function(shape) return is_on(shape, 2) and not shape:isSensor() end},
    {{mask = 1, sensors = true, ignore = member}, function(shape) return is_on(shape, 1) and shape ~= member end},
    {is_rare, function(shape) return is_on(shape, 3) and is_rare(shape) end},
    {function() return true end, function(shape) return is_on(shape, 3) end},
  }, 1, 2)
end

local function check(random, mirror, options)
  local world, reach = mirror.world, options.reach or 4
  local asker = random:chance(0.5) and random:pick(mirror.shapes) or random_shape(random, mirror.dimensions, options)
  local filter, keeps = random_filter(random, asker, random:pick(mirror.shapes))
  local function keep(shape) return shape ~= asker and keeps(shape) end

  local nearest = mirror:nearest_first(function(shape) return asker:distance(shape) end, keep)[1]
  expect.near(nearest or {}, {world:nearest(asker, math.huge, filter)}, 0, "nearest")
  if nearest and nearest[2] <= 1e15 then
    expect.near(nearest, {world:nearest(asker, nearest[2], filter)}, 0, "nearest, just within")
    assert(nearest[2] == 0 or not world:nearest(asker, nearest[2] * (1 - 2 ^ -52), filter))
  end

  local pose, met = {swings.random(random, asker, reach):pose(1)}, {}
  for i, hit in ipairs(mirror:nearest_first(function(shape) return asker:sweepTo(shape, unpack(pose)) end, keep)) do
    met[i] = hit[1]
  end
  pose[#pose + 1] = filter
  expect.near(met, world:sweepTo(asker, unpack(pose)), 0, "sweepTo")
end

for dimensions = 2, 3 do
  describe(("a %dD world's sweepTo and nearest equal brute force"):format(dimensions), function()
    for name, options in pairs {
      ["near the origin"] = {reach = 20, stretched = true},
      ["among shapes with parts"] = {reach = 20, composites = 0.15},
      ["where touches are exact and ties common"] = {grid = true, origins = {0, 4, 8}},
      ["in crowds far apart"] = {grid = true, origins = {0, -1e8 - 1, 1e12 + 0.5}},
      ["near the limit of coordinates"] = {reach = 200, size = 60, origins = {9.9e14}},
      ["among tiny shapes"] = {reach = 2e-4, size = 6e-5},
      ["among huge shapes"] = {reach = 2e13, size = 6e12},
    } do
      it(name, function()
        local random, mirror = Random.new(name .. SEED), Mirror.new(dimensions)
        for _ = 1, ROUNDS do
          while #mirror.shapes < 70 do mirror:add(random_shape(random, dimensions, options)) end
          check(random, mirror, options)
          for _ = 1, 5 do mirror:remove(random:integer(1, #mirror.shapes)) end
        end
      end)
    end
  end)
end

describe("world:sweepTo", function()
  local function ring()
    local world, posts = obb.World(), {}
    for i = 1, 35 do posts[i] = world:add(obb.Circle(9 * math.cos(i / 6), 9 * math.sin(i / 6), 0.01)) end
    return world, posts, world:add(obb.OBB(0, 0, 10, 0.01):setOffset(5, 0))
  end

  it("lists all that a thin sword meets in half a turn, earliest first", function()
    local world, posts, sword = ring()
    expect.near(vector.slice(posts, 1, 18), world:sweepTo(sword, 0, 0, math.pi))
    expect.near(vector.build(17, function(i) return posts[36 - i] end), world:sweepTo(sword, 0, 0, -math.pi - 0.1))
    expect.near(posts, world:sweepTo(sword, 0, 0, 32 * math.pi))
  end)

  it("fills and trims `out`", function()
    local world, posts, sword = ring()
    local out = {1, 2, 3, 4}
    assert.equal(out, world:sweepTo(sword, 0, 0, 0.4, nil, out))
    expect.near({posts[1], posts[2]}, out)
  end)

  it("leaves out what a filter has removed or moved away", function()
    local world, posts, sword = ring()
    expect.near({posts[1], posts[4]}, world:sweepTo(sword, 0, 0, 0.7, function()
      world:remove(posts[2])
      posts[3]:setPosition(50, 50)
      return #world:sweepTo(sword, 1, 1, -2) > 0
    end))
  end)

  it("refuses a bad pose", function()
    local world, _, sword = ring()
    expect.raises("#4 to 'sweepTo' (more than 16 turns", function() world:sweepTo(sword, 0, 0, 101) end)
    expect.raises("#2 to 'sweepTo' (finite number", function() world:sweepTo(sword, 0 / 0, 0, 1) end)
    expect.raises("length 1", function() obb.World(3):sweepTo(obb.Sphere(0, 0, 0, 1), 0, 0, 0, 0, 0, 0, 2) end)
  end)
end)

describe("world:nearest", function()
  local function row()
    local world, boxes = obb.World(), {}
    for i = 1, 100 do boxes[i] = world:add(obb.Rect(10 * i, 0, 4, 4)):setStatic(i % 2 == 1) end
    return world, boxes
  end

  it("gives the shape, the distance and both points, up to the distance given", function()
    local world, boxes = row()
    assert.same({boxes[3], 4, 32, 8, 32, 4}, {world:nearest(obb.Circle(32, 9, 1), 4)})
    assert.is_nil(world:nearest(obb.Circle(32, 9, 1), 3.9))
    assert.is_nil(obb.World():nearest(boxes[1], math.huge))
  end)

  it("breaks a tie by the order added, and never finds the asker or an empty shape", function()
    local world, boxes = row()
    world:add(obb.Grid(100, 100, 10, 10))
    for i = 2, 100 do assert.equal(boxes[i - 1], (world:nearest(boxes[i], math.huge))) end
  end)

  it("asks a function about the nearest first, and stops at the first that it keeps", function()
    local world, boxes = row()
    local asked = {}
    assert.equal(boxes[30], (world:nearest(obb.Circle(0, 0, 1), math.huge, function(shape)
      asked[#asked + 1] = shape
      return shape == boxes[30]
    end)))
    expect.near(vector.slice(boxes, 1, 30), asked)
  end)

  it("refuses a bad distance", function()
    local world, boxes = row()
    for within, cause in pairs {[-1] = "must not be negative", [-math.huge] = "finite", ["1"] = "number expected"} do
      expect.raises("#2 to 'nearest' (" .. cause, function() world:nearest(boxes[1], within) end)
    end
    expect.raises("NaN", function() world:nearest(boxes[1], 0 / 0) end)
    expect.raises("#2 to 'nearest'", function() world:nearest(boxes[1]) end)
  end)
end)
