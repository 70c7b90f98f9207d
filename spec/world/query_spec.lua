local obb = require "obb"
local Mirror = require "spec.support.mirror"
local Random = require "spec.support.random"
local collector = require "spec.support.collector"
local expect = require "spec.support.expect"

describe("a world's queries", function()
  local world, near, far

  before_each(function()
    world = obb.World()
    far, near = world:add(obb.OBB(20, 0, 2, 2)), world:add(obb.OBB(10, 0, 2, 2))
  end)

  it("give the nearest hit of a ray, with its distance, point and normal", function()
    expect.near({near, 9, 9, 0, -1, 0}, {world:raycast(obb.Ray(0, 0, 1, 0))})
    expect.near({near, 0, 10, 0, 0, 0}, {world:raycast(obb.Ray(10, 0, 1, 0))})
    assert.is_nil(world:raycast(obb.Ray(0, 0, -1, 0)))
  end)

  it("list all that a ray hits, nearest first, as far as it reaches", function()
    expect.near({near, far}, world:raycastAll(obb.Ray(0, 0, 1, 0, 19)))
    expect.near({near}, world:raycastAll(obb.Ray(0, 0, 1, 0, 18.9)))
    expect.near({far}, world:raycastAll(obb.RayTo(19, 1, 19, 1)))
  end)

  it("hit with a ray that runs along a side", function()
    expect.near({near, far}, world:raycastAll(obb.Ray(0, 1, 1, 0)))
    expect.near({far, near}, world:raycastAll(obb.Ray(1e15, -1, -1, -0.0)))
  end)

  it("give the first hit of a sweep, and ignore a graze", function()
    expect.near({near, 0.08, 9, 0, -1, 0}, {world:sweep(obb.OBB(0, 0, 2, 2), 100, 0)})
    assert.is_nil(world:sweep(obb.OBB(0, 2, 2, 2), 100, 0))
    assert.is_nil(world:sweep(obb.OBB(0, 0, 2, 2), 8, 0))
  end)

  it("tell a touch from an overlap", function()
    local box = obb.OBB(0, 0, 2, 2)
    for x, expected in pairs {[7.9] = {false, false}, [8] = {true, false}, [8 + 5e-7] = {true, false},
                              [8 + 2e-6] = {true, true}} do
      assert.same(expected, {world:collides(box:setPosition(x, 0)), world:overlaps(box)})
    end
  end)

  it("never give the shape that asks", function()
    local function anything() return true end
    for _, filter in ipairs {{}, 1, {ignore = far}, anything} do
      assert.same({}, world:query(near, filter))
      assert.same({false, false}, {world:collides(near, filter), world:overlaps(near, filter)})
      assert.is_nil(world:sweep(near, -1, 0, filter))
    end
  end)

  it("may be asked by a member of another world", function()
    local other = obb.World()
    expect.near({far, near}, world:query(other:add(obb.OBB(15, 0, 10, 1))))
  end)

  it("work alike in 3D", function()
    local space = obb.World(3)
    local ball = space:add(obb.Sphere(0, 0, 10, 2))
    expect.near({ball, 8, 0, 0, 8, 0, 0, -1}, {space:raycast(obb.Ray(0, 0, 0, 0, 0, 1))})
    expect.near({ball, 0.7, 0, 0, 8, 0, 0, -1}, {space:sweep(obb.OBB(0, 0, 0, 2, 2, 2), 0, 0, 10)})
    expect.near({ball}, space:queryPoint(0, 0, 12))
    expect.near({}, space:queryPoint(0, 0, 0))
  end)
end)

-- Each query as `function(world, asker, filter)`, telling whether it finds a shape that covers the origin.
local RAY = obb.Ray(-9, 0, 1, 0)
local QUERIES = {
  query = {by_shape = true, sensors = true, function(world, asker, filter) return #world:query(asker, filter) > 0 end},
  queryPoint = {sensors = true, function(world, _, filter) return #world:queryPoint(0, 0, filter) > 0 end},
  collides = {by_shape = true, function(world, asker, filter) return world:collides(asker, filter) end},
  ["collides with a ray"] = {function(world, _, filter) return world:collides(RAY, filter) end},
  overlaps = {by_shape = true, function(world, asker, filter) return world:overlaps(asker, filter) end},
  raycast = {function(world, _, filter) return world:raycast(RAY, filter) ~= nil end},
  raycastAll = {function(world, _, filter) return #world:raycastAll(RAY, filter) > 0 end},
  sweep = {by_shape = true, function(world, asker, filter) return world:sweep(asker, 1, 0, filter) ~= nil end},
}

for name, query in pairs(QUERIES) do
  describe("the filter of " .. name, function()
    local world, asker, target

    local function finds(filter)
      return query[1](world, asker, filter)
    end

    before_each(function()
      world, asker = obb.World(), obb.Circle(0, 0, 1)
      target = world:add(obb.OBB(0, 0, 2, 2))
    end)

    it(query.by_shape and "is by default the two-way match" or "meets every layer by default", function()
      for _, bits in ipairs {{2, 4, 4, 2, true}, {2, 4, 8, 2, false}, {2, 4, 4, 8, false}, {1, 1, 2 ^ 31, 0, false}} do
        asker:setLayers(bits[1], bits[2])
        target:setLayers(bits[3], bits[4])
        assert.equal(bits[5] or not query.by_shape, finds())
        assert.equal(bits[5] or not query.by_shape, finds {})
      end
    end)

    it("looks only at the layers when given a mask, signed or not", function()
      asker:setLayers(0, 0)
      target:setLayers(2 ^ 31 + 4, 0)
      for mask, found in pairs {[4] = true, [3] = false, [0] = false, [2 ^ 31] = true, [-2 ^ 31] = true, [-1] = true} do
        assert.equal(found, finds(mask))
        assert.equal(found, finds {mask = mask})
      end
    end)

    it((query.sensors and "reports" or "skips") .. " sensors unless told otherwise", function()
      target:setSensor(true)
      assert.equal(query.sensors or false, finds())
      assert.equal(query.sensors or false, finds(1))
      assert.is_true(finds {sensors = true})
      assert.is_false(finds {sensors = false})
    end)

    it("skips the shape to ignore, and no other", function()
      assert.is_false(finds {ignore = target})
      assert.is_true(finds {ignore = target:clone()})
    end)

    it("reads its table afresh each time", function()
      local filter = {mask = 2}
      assert.is_false(finds(filter))
      filter.mask = 1
      assert.is_true(finds(filter))
    end)

    it("as a function, sees every layer and sensors too", function()
      target:setLayers(2 ^ 31, 0):setSensor(true)
      assert.is_true(finds(function(shape) return shape == target end))
      assert.is_false(finds(function() return false end))
      assert.is_false(finds(function() end))
    end)

    it("never finds a shape that is on no layer", function()
      target:setLayers(0)
      assert.same({false, false, false}, {finds(), finds(-1), finds(function() return true end)})
    end)

    it("passes its error on, whatever the value", function()
      local value = {}
      assert.equal(value, select(2, pcall(finds, function() error(value) end)))
      assert.is_true(finds())
    end)

    it("cannot yield", function()
      assert.is_false((coroutine.resume(coroutine.create(finds), function() return coroutine.yield() end)))
      assert.is_true(finds())
    end)

    it("may query the world", function()
      local elsewhere = world:add(obb.Circle(0, 50, 1))
      assert.is_true(finds(function(shape)
        expect.near({elsewhere}, world:queryPoint(0, 50, function() return #Mirror.collisions(world) == 0 end))
        return shape == target
      end))
    end)

    it("raises when it recurses without end", function()
      local function recurse() return finds(recurse) end
      assert.has_error(recurse)
      assert.is_true(finds(function() return true end))
    end)

    it("never gives a shape that it removed", function()
      assert.is_false(finds(function(shape) return world:remove(shape) end))
      for _ = 1, 50 do world:add(obb.Circle(0, 0, 1)) end
      assert.is_false(finds(function()
        world:clear()
        collectgarbage()
        world:add(obb.Circle(0, 50, 1))
        return true
      end))
      assert.equal(1, #world)
    end)

    it("may grow the world many times over", function()
      assert.is_true(finds(function(shape)
        for i = #world, 500 do world:add(obb.Circle(i, 50, 0.25)) end
        return #world:queryPoint(7, 50) == 1 and shape == target
      end))
    end)
  end)
end

describe("a function filter in a query for one hit", function()
  local COUNT = 50000
  local world, boxes = obb.World(), {}
  local ray, mover, beam = obb.Ray(0, 0, 1, 0), obb.Circle(0, 0, 0.25), obb.Rect(0, -1, 3 * COUNT, 2)
  local FINDERS = {
    raycast = function(filter) return (world:raycast(ray, filter)) end,
    sweep = function(filter) return (world:sweep(mover, 3 * COUNT, 0, filter)) end,
    ["collides with a ray"] = function(filter) return world:collides(ray, filter) end,
    collides = function(filter) return world:collides(beam, filter) end,
    overlaps = function(filter) return world:overlaps(beam, filter) end,
  }

  setup(function()
    for i = COUNT, 1, -1 do boxes[i] = world:add(obb.OBB(2 * i, 0, 1, 1)) end
  end)
  teardown(function() world, boxes = nil, nil end)

  -- Collecting them all would take 16 bytes each. An error drops the memory that queries reuse, so it shows.
  for name, find in pairs(FINDERS) do
    it(("does not make %s collect the hits beyond"):format(name), function()
      for _ = 1, 40 do pcall(find, error) end
      expect.at_most(COUNT, collector.bytes_made(function()
        for _, rejections in ipairs {0, 1, 5, 100} do
          local asked = 0
          local found = find(function()
            asked = asked + 1
            return asked > rejections
          end)
          assert(asked == rejections + 1 and (found == true or found == boxes[asked]))
        end
      end))
    end)

    it(("is asked by %s about each shape once if it keeps none"):format(name), function()
      local seen, asked = {}, 0
      assert.is_falsy(find(function(shape)
        assert(not seen[shape])
        seen[shape], asked = true, asked + 1
      end))
      assert.equal(COUNT, asked)
    end)
  end

  it("gives the first kept in the order of raycastAll, among ties too", function()
    local random, crowd = Random.new(5), obb.World()
    for _ = 1, 300 do crowd:add(obb.OBB(random:integer(-3, 12), random:integer(-2, 2), 4, 4)) end
    for _ = 1, 200 do
      local aimed = obb.Ray(random:integer(-9, 0), random:integer(-2, 2), 9, random:integer(-1, 1))
      local all, kept = crowd:raycastAll(aimed), {}
      local first = random:integer(1, #all)
      for i = first, #all do kept[all[i]] = true end
      assert.equal(all[first], (crowd:raycast(aimed, function(shape) return kept[shape] end)))
    end
  end)

  it("ends though it rejects all, and keeps adding and removing shapes", function()
    local row, asked = obb.World(), 0
    for i = 1, 100 do row:add(obb.OBB(2 * i, 0, 1, 1)) end
    assert.is_nil(row:raycast(ray, function(shape)
      asked = asked + 1
      assert(asked < 1000)
      for _ = 1, 5 do row:add(shape:clone()) end
      row:remove(shape)
    end))
  end)
end)

-- Parts of an axis that are within rounding of zero become zero, which leaves the axes slightly out of square.
describe("a very long box with a tilt near rounding", function()
  it("is found by a world wherever the pair query meets it", function()
    local random, hits = Random.new(11), 0
    for _ = 1, 200 do
      local half_turn = random:between(0, math.pi)
      local beam = obb.OBB(0, 2.5e14, 0, 1, 5e14, 1)
      beam:setQuaternion(random:between(-1e-14, 1e-14), math.sin(half_turn), random:between(-1e-14, 1e-14),
        math.cos(half_turn))
      local world, probes = obb.World(3), obb.World(3)
      world:add(beam)
      for _ = 1, 100 do
        local probe = probes:add(obb.Sphere(random:between(-8, 8), 5, random:between(-8, 8), 1))
        local collides = probe:collides(beam)
        assert(world:collides(probe) == collides and probes:collides(beam) == collides, tostring(beam))
        probes:remove(probe)
        hits = hits + (collides and 1 or 0)
      end
    end
    assert.is_true(hits > 100)
  end)
end)
