local obb = require "obb"
local expect = require "spec.support.expect"
local Model = require "spec.support.model"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local spread = vector.spread

local function rotation_of(shape)
  return select(2, obb.type(shape)) == 2 and {shape:getAngle()} or {shape:getQuaternion()}
end

shapes.each_type(function(name, dimensions)
  describe(("placing a %dD %s"):format(dimensions, name), function()
    local random, shape, plan

    before_each(function()
      random = Random.new(name .. dimensions)
      shape, plan = shapes.random(random, dimensions, {type = name, stretched = true})
    end)

    local function expect_where_planned()
      local model = Model.new(plan)
      for _ = 1, 10 do
        local axis = random:direction(dimensions)
        expect.near({model:project(axis)}, {shape:project(spread(axis))})
      end
    end

    it("reads back what was set", function()
      assert.same(plan.position, {shape:getPosition()})
      assert.same(plan.offset, {shape:getOffset()})
      assert.same(plan.scale, {shape:getScale()})
      expect.near(plan.rotation, rotation_of(shape), 1e-15)
    end)

    it("starts with no offset and a scale of 1", function()
      local plain = shapes.random(random, dimensions, {type = name})
      assert.same(vector.filled(dimensions, 0), {plain:getOffset()})
      assert.same(vector.filled(dimensions, 1), {plain:getScale()})
    end)

    it("offsets, then scales, then turns, then moves, in whatever order they are set", function()
      local setters = {
        {"setPosition", "position"}, {"setOffset", "offset"}, {"setScale", "scale"},
        {dimensions == 2 and "setAngle" or "setQuaternion", "rotation"},
      }
      for _ = 1, 30 do
        local method, field = (table.unpack or unpack)(random:pick(setters))
        plan[field] = shapes.plan(random, dimensions, {type = name, stretched = true})[field]
        assert.equal(shape, shape[method](shape, spread(plan[field])))
        expect_where_planned()
      end
    end)

    it("translates in world coordinates", function()
      local step = random:vector(dimensions, 5)
      plan.position = vector.add(plan.position, step)
      assert.same(plan.position, {shape:translate(spread(step)):getPosition()})
      expect_where_planned()
    end)

    it("rotates about its position, and in 3D about a world axis", function()
      local axis = random:direction(3)
      if dimensions == 2 then shape:rotate(0.8) else shape:rotate(spread(0.8, vector.times(axis, 7))) end
      local turn = dimensions == 2 and {0.8} or vector.join(vector.times(axis, math.sin(0.4)), math.cos(0.4))
      plan.rotation = vector.compose(plan.rotation, turn)
      expect.near(plan.rotation, rotation_of(shape))
      expect_where_planned()
    end)

    it("takes one factor for every axis", function()
      plan.scale = vector.filled(dimensions, -2.5)
      assert.same(plan.scale, {shape:setScale(-2.5):getScale()})
      expect_where_planned()
    end)

    it("has its sizes before scale", function()
      if plan.size then
        assert.same(plan.size, {shape:getSize()})
        plan.size = vector.times(plan.size, 3)
        assert.same(plan.size, {shape:setSize(spread(plan.size)):getSize()})
      end
      if plan.radius then
        assert.equal(plan.radius, shape:getRadius())
        plan.radius = 4.5
        assert.equal(4.5, shape:setRadius(4.5):getRadius())
      end
      if plan.half then
        expect.near(2 * vector.length(plan.half), shape:getLength())
        plan.half = vector.times(vector.unit(plan.half), 3.5)
        assert.equal(7, shape:setLength(7):getLength())
      end
      expect_where_planned()
    end)

    if name == "OBB" or name == "Polygon" or name == "Capsule" then
      it("gives its corners or ends in world coordinates", function()
        for _ = 1, 20 do
          shape, plan = shapes.random(random, dimensions, {type = name, stretched = true})
          local expected = Model.new(plan).corners
          local actual = vector.split(name == "Capsule" and {shape:getEnds()} or shape:getPoints(), dimensions)
          local is_ordered = name == "Capsule" or dimensions == 3
          if is_ordered then expect.near(expected, actual) else expect.points(expected, actual) end
        end
      end)
    end
  end)
end)

describe("an angle", function()
  it("is never wrapped", function()
    assert.equal(-100, obb.OBB(0, 0, 1, 1, -100):getAngle())
    assert.equal(21, obb.Circle(0, 0, 1):setAngle(7):rotate(7):rotate(7):getAngle())
  end)

  it("has the sine and cosine of the C library, however large it is", function()
    local random, box = Random.new("angles"), obb.OBB(0, 0, 1, 1)
    for _ = 1, 2000 do
      local angle = random:between(-1, 1) * 10 ^ random:between(-5, 10)
      local cosine, sine = math.cos(angle), math.sin(angle)
      expect.near({cosine, sine, -sine, cosine}, {box:setAngle(angle):getAxes()}, 1e-15 * (1 + math.abs(angle)))
    end
  end)

  it("gives exactly axis-aligned sides at every multiple of a quarter turn", function()
    local AXES = {[0] = {1, 0, 0, 1}, {0, 1, -1, 0}, {-1, 0, 0, -1}, {0, -1, 1, 0}}
    for quarters = -400, 400 do
      assert.same(AXES[quarters % 4], {obb.OBB(0, 0, 1, 1, quarters * math.pi / 2):getAxes()})
      assert.same(AXES[quarters % 4], {obb.OBB(0, 0, 1, 1, math.rad(quarters * 90)):getAxes()})
    end
  end)

  it("stays exactly axis-aligned through any number of quarter turns", function()
    local box = obb.OBB(0, 0, 1, 1)
    for _, turn in ipairs {math.pi / 2, -math.pi / 2, math.pi, -3 * math.pi / 2} do
      for _ = 1, 1000 do
        local cosine, sine = box:rotate(turn):getAxes()
        assert(cosine * sine == 0, box:getAngle())
      end
    end
    expect.near(-500 * math.pi, box:getAngle())
  end)

  it("is not snapped when it is further than rounding from a quarter turn", function()
    expect.near(-1e-13, (obb.OBB(0, 0, 1, 1, math.pi / 2 + 1e-13):getAxes()), 1e-15)
    assert.equal(1e-200, (select(2, obb.OBB(0, 0, 1, 1, 1e-200):getAxes())))
  end)
end)

describe("a 3D rotation", function()
  local function cube()
    return obb.OBB(0, 0, 0, 1, 1, 1)
  end

  it("by Euler angles turns about the fixed x, then y, then z", function()
    local quarter = math.pi / 2
    assert.same({1, 0, 0, 0, 0, 1, 0, -1, 0}, {cube():setEuler(quarter, 0, 0):getAxes()})
    assert.same({0, 0, -1, 1, 0, 0, 0, -1, 0}, {cube():setEuler(quarter, quarter, 0):getAxes()})
    assert.same({0, 0, -1, 0, 1, 0, 1, 0, 0}, {cube():setEuler(quarter, quarter, quarter):getAxes()})
    local stepwise = cube():rotate(0.3, 1, 0, 0):rotate(-1.1, 0, 1, 0):rotate(2.5, 0, 0, 1)
    expect.near({stepwise:getAxes()}, {cube():rotate(1, 1, 1, 1):setEuler(0.3, -1.1, 2.5):getAxes()})
  end)

  it("is exactly axis-aligned after quarter turns, however they are given", function()
    local about_z = {0, 1, 0, -1, 0, 0, 0, 0, 1}
    assert.same(about_z, {cube():setQuaternion(0, 0, math.sin(math.pi / 4), math.cos(math.pi / 4)):getAxes()})
    assert.same(about_z, {cube():setQuaternion(0, 0, 0.707, 0.707):getAxes()})
    local random, box = Random.new("quarters"), cube()
    for _ = 1, 1000 do
      box:rotate(spread(random:integer(-4, 4) * math.pi / 2, vector.axis(3, random:integer(1, 3))))
      for _, part in ipairs {box:getAxes()} do assert(part == 0 or math.abs(part) == 1, expect.show {box:getAxes()}) end
    end
  end)

  it("stays exactly axis-aligned through any number of quarter turns one way", function()
    for axes = 1, 3 do
      local box = cube()
      for i = 1, 1000 do box:rotate(spread(math.pi / 2, vector.axis(3, i % axes + 1))) end
      for _, part in ipairs {box:getAxes()} do assert(part == 0 or math.abs(part) == 1, part) end
    end
  end)

  it("stays a rotation through many small turns", function()
    local box = cube()
    for _ = 1, 10000 do box:rotate(math.pi / 5000, 1, 2, 3) end
    expect.near({1, 0, 0, 0, 1, 0, 0, 0, 1}, {box:getAxes()})
    local x, y, z, w = box:getQuaternion()
    expect.near(1, x * x + y * y + z * z + w * w, 4e-15)
  end)

  it("is unchanged by setting the quaternion that was read", function()
    local random = Random.new("quaternions")
    for _ = 1, 500 do
      local quaternion = {cube():setQuaternion(spread(random:rotation(3))):rotate(1, 1, 2, 3):getQuaternion()}
      assert.same(quaternion, {cube():setQuaternion(spread(quaternion)):getQuaternion()})
    end
  end)
end)

describe("a box's axes", function()
  it("are before scale", function()
    assert.same({0, 1, -1, 0}, {obb.OBB(0, 0, 1, 1, math.pi / 2):setScale(-2, 3):getAxes()})
    assert.same({1, 0, 0, 0, 1, 0, 0, 0, 1}, {obb.OBB(0, 0, 0, 1, 1, 1):setScale(-2, 3, -4):getAxes()})
  end)
end)

describe("a capsule's length", function()
  it("changes about the midpoint", function()
    expect.near({1, 2, 7, 10}, {obb.Capsule(-2, -2, 10, 14, 1):setLength(10):getEnds()})
  end)

  it("keeps the direction through zero", function()
    local capsule = obb.Capsule(-3, 0, -4, 3, 0, 4, 1):setLength(0)
    assert.same({0, 0, 0, 0, 0, 0}, {capsule:getEnds()})
    expect.near({-6, 0, -8, 6, 0, 8}, {obb.fromTable(capsule:toTable()):setLength(20):getEnds()})
    expect.near({-6, 0, -8, 6, 0, 8}, {capsule:setLength(20):getEnds()})
  end)

  it("grows along +x from equal ends", function()
    assert.same({3, 5, 7, 5}, {obb.Capsule(5, 5, 5, 5, 1):setLength(4):getEnds()})
    assert.same({3, 5, 5, 7, 5, 5}, {obb.Capsule(5, 5, 5, 5, 5, 5, 1):setLength(4):getEnds()})
  end)
end)
