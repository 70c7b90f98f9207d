local obb = require "obb"
local Mirror = require "spec.support.mirror"
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local spread = vector.spread

describe("a world", function()
  local world, a, b, c

  before_each(function()
    world = obb.World()
    a, b, c = world:add(obb.OBB(0, 0, 2, 2)), world:add(obb.Circle(1, 0, 1)), world:add(obb.OBB(9, 0, 2, 2))
  end)

  it("is 2D unless told otherwise", function()
    assert.same({"World", 2}, {obb.type(obb.World())})
    assert.same({"World", 2}, {obb.type(obb.World(2))})
    assert.same({"World", 3}, {obb.type(obb.World(3))})
  end)

  it("answers every query when empty", function()
    local empty, ray = obb.World(), obb.Ray(0, 0, 1, 0)
    assert.same({0, {}, {}}, {#empty, empty:getShapes(), Mirror.collisions(empty)})
    assert.same({{}, {}, {}}, {empty:query(a), empty:queryPoint(0, 0), empty:raycastAll(ray)})
    assert.same({false, false, false}, {empty:collides(a), empty:collides(ray), empty:overlaps(a)})
    assert.is_nil(empty:raycast(ray))
    assert.is_nil(empty:sweep(a, 1, 0))
    assert.same({3, 4, {}}, {empty:moveBy(a, 3, 4)})
  end)

  it("counts its shapes and lists them in the order added", function()
    assert.equal(3, #world)
    expect.near({a, b, c}, world:getShapes())
  end)

  it("says whether a shape is there, or was", function()
    assert.is_true(world:has(b))
    assert.is_true(world:remove(b))
    assert.is_false(world:has(b))
    assert.is_false(world:remove(b))
    expect.near({a, c}, world:getShapes())
  end)

  it("lists a shape that was added again last", function()
    world:remove(a)
    world:add(a)
    expect.near({b, c, a}, world:getShapes())
    expect.near({b, a}, Mirror.collisions(world))
  end)

  it("refuses a shape that is in a world already", function()
    local other = obb.World()
    assert.error_matches(function() world:add(a) end, "'add'.*already")
    assert.error_matches(function() other:add(a) end, "'add'.*already")
    assert.same({3, 0}, {#world, #other})
  end)

  it("leaves the shapes of another world alone", function()
    local other = obb.World()
    local stranger = other:add(obb.OBB(0, 0, 1, 1))
    assert.is_false(world:has(stranger))
    assert.is_false(world:remove(stranger))
    assert.same({3, 1}, {#world, #other})
  end)

  it("hands a removed shape on to another world, and no longer follows it", function()
    local other = obb.World()
    world:remove(a)
    other:add(a):setPosition(9, 0)
    expect.near({c}, world:queryPoint(9, 0))
    expect.near({a}, other:queryPoint(9, 0))
  end)

  it("does not hold the clone of a member", function()
    local clone = a:clone()
    assert.is_false(world:has(clone))
    world:add(clone):setPosition(50, 0)
    expect.near({a, b}, world:queryPoint(0, 0))
  end)

  it("frees every shape on clear, and can be filled again", function()
    a:translate(1, 0)
    world:clear()
    assert.same({0, false, {}}, {#world, world:has(a), world:queryPoint(0, 0)})
    assert.equal(b, obb.World():add(b))
    world:add(a)
    expect.near({a}, world:queryPoint(1, 0))
  end)

  it("keeps a shape's user data as it comes and goes", function()
    local data = {}
    a:setUserData(data)
    world:remove(a)
    assert.equal(data, a:getUserData())
    world:add(a)
    world:clear()
    assert.equal(data, a:getUserData())
  end)

  it("fills, trims and returns the table given as out", function()
    local ray = obb.Ray(-5, 0, 1, 0, 6)
    for name, call in pairs {
      query = function(out) return world:query(obb.Circle(0, 0, 1), nil, out) end,
      queryPoint = function(out) return world:queryPoint(0.5, 0, nil, out) end,
      raycastAll = function(out) return world:raycastAll(ray, nil, out) end,
      getShapes = function(out) return world:getShapes(out) end,
    } do
      local out = {1, 2, 3, 4, 5, name = "kept"}
      assert.equal(out, call(out))
      expect.near({a, b, name == "getShapes" and c or nil}, out, 0, name)
      assert.equal("kept", out.name)
    end
  end)

  it("lists eight equal boxes on one spot in the order added", function()
    local boxes = {}
    for i = 1, 8 do boxes[i] = obb.OBB(50, 50, 4, 4) end
    for _, box in ipairs(Random.new(8):shuffle(boxes)) do world:add(box) end
    expect.near(boxes, world:queryPoint(50, 50))
    expect.near(boxes, world:raycastAll(obb.Ray(50, 0, 0, 1)))
    assert.equal(boxes[1], (world:raycast(obb.Ray(50, 0, 0, 1))))
    assert.equal(boxes[1], (world:sweep(obb.Circle(50, 20, 1), 0, 50)))
  end)

  it("holds a box 2e9 wide beside small ones, and refuses to lose it to an absurd position", function()
    local huge = world:add(obb.OBB(0, 0, 2e9, 2e9))
    for _, absurd in ipairs {5e24, 0 / 0, math.huge} do
      assert.has_error(function() huge:setPosition(absurd, 0) end)
      assert.has_error(function() huge:translate(0, absurd) end)
    end
    expect.near({huge}, world:query(obb.OBB(-9e8, 9e8, 1, 1)))
    expect.near({c, huge}, world:queryPoint(9, 0))
  end)
end)

describe("a world follows", function()
  -- Each change makes a shape 2 wide at the origin reach (5, 0).
  local CHANGES = {
    setPosition = function(shape, n) shape:setPosition(spread(vector.axis(n, 1, 5))) end,
    translate = function(shape, n) shape:translate(spread(vector.axis(n, 1, 5))) end,
    setPose = function(shape, n) shape:setPose(spread(vector.axis(n, 1, 5), n == 2 and 1 or {0, 1, 0, 0})) end,
    setOffset = function(shape, n) shape:setOffset(spread(vector.axis(n, 1, 5))) end,
    setScale = function(shape) shape:setScale(-100) end,
    setSize = function(shape, n) shape:setSize(spread(vector.filled(n, 20))) end,
    setRadius = function(shape) shape:setRadius(20) end,
  }
  -- Each turn takes -y to +x.
  local TURNS = {
    [2] = {setAngle = {math.pi / 2}, rotate = {math.pi / 2}},
    [3] = {setQuaternion = vector.unit {0, 0, 1, 1}, rotate = {math.pi / 2, 0, 0, 1}, setEuler = {0, 0, math.pi / 2}},
  }

  local function expect_to_follow(shape, dimensions, change, what)
    local world, x, y, z = obb.World(dimensions), spread(vector.axis(dimensions, 1, 5))
    world:add(shape)
    expect.near({}, world:queryPoint(x, y, z), 0, what)
    change(shape, dimensions)
    expect.near({shape}, world:queryPoint(x, y, z), 0, what)
  end

  shapes.each_type(function(name, dimensions)
    it(("every change to a %dD %s, static or not"):format(dimensions, name), function()
      for _, static in ipairs {false, true} do
        local function new_shape()
          local shape = name == "Hull" and obb.Hull {1, 1, 1, 1, -1, -1, -1, 1, -1, -1, -1, 1} -- it holds its position
            or shapes.random(Random.new(name), dimensions, {type = name, reach = 0, size = 2})
          return shape:setPose(spread(dimensions == 2 and {0, 0, 0} or {0, 0, 0, 0, 0, 0, 1})):setStatic(static)
        end
        for method, change in pairs(CHANGES) do
          if new_shape()[method] then expect_to_follow(new_shape(), dimensions, change, method) end
        end
        for method, arguments in pairs(TURNS[dimensions]) do
          local shape = new_shape():setOffset(spread(vector.axis(dimensions, 2, -5)))
          expect_to_follow(shape, dimensions, function() shape[method](shape, spread(arguments)) end, method)
        end
      end
    end)
  end)

  it("a capsule's length", function()
    expect_to_follow(obb.Capsule(-1, 0, 1, 0, 1), 2, function(shape) shape:setLength(10) end)
    expect_to_follow(obb.Capsule(-1, 0, 0, 1, 0, 0, 1), 3, function(shape) shape:setLength(10) end)
  end)
end)
