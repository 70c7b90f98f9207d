local obb = require "obb"
local collector = require "spec.support.collector"
local expect = require "spec.support.expect"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

describe("obb.Compound", function()
  it("is one shape at the origin, whose parts lie where they were placed", function()
    local compound = obb.Compound {obb.Rect(1, 2, 4, 2), obb.Circle(10, 3, 1):setScale(2)}
    assert.same({"Compound", 2}, {obb.type(compound)})
    assert.same({0, 0}, {compound:getPosition()})
    assert.same({1, 1, 12, 5}, {compound:getBounds()})
    assert.same({true, false, true}, {compound:contains(5, 4), compound:contains(6, 3), compound:contains(8, 3)})
    assert.same({8, 12, 3, 1, 0, 2}, {compound:raycast(obb.Ray(20, 3, -1, 0))})
    assert.equal("Compound 2D: position (0, 0), parts 2, angle 0", tostring(compound))
  end)

  it("is 3D if its parts are", function()
    local compound = obb.Compound {obb.Sphere(0, 0, 5, 1), obb.Hull {0, 0, 0, 2, 0, 0}, obb.OBB(0, -4, 0, 2, 2, 2)}
    assert.same({"Compound", 3}, {obb.type(compound)})
    assert.same({-1, -5, -1, 2, 1, 6}, {compound:getBounds()})
    assert.equal("Compound 3D: position (0, 0, 0), parts 3, quaternion (0, 0, 0, 1)", tostring(compound))
  end)

  shapes.each_type(function(name, dimensions)
    it(("gives back a %dD %s as it took it"):format(dimensions, name), function()
      local random = Random.new(name)
      local parts = vector.build(20, function(i)
        return (shapes.random(random, dimensions, {type = name, stretched = i % 2 == 0}))
      end)
      local compound = obb.Compound(parts)
      assert.equal(20, compound:getPartCount())
      for i, part in ipairs(parts) do
        local axis = random:direction(dimensions)
        assert.equal(name, (obb.type(compound:getPart(i))))
        expect.near({part:project(vector.spread(axis))}, {compound:getPart(i):project(vector.spread(axis))}, 1e-12)
      end
    end)
  end)

  it("takes lists of 2D points among its shapes, so the pieces of an outline make a concave shape", function()
    local mixed = obb.Compound {{0, 0, 4, 0, 0, 3}, obb.Circle(9, 0, 1), {{0, 0}, {-2, 0}, {x = 0, y = -1}}}
    assert.same({-2, -1, 10, 3}, {mixed:getBounds()})
    assert.equal("Polygon", (obb.type(mixed:getPart(3))))
    local cup = obb.Compound(obb.decompose {0, 0, 6, 0, 6, 4, 4, 4, 4, 1, 2, 1, 2, 4, 0, 4})
    for x = 0.5, 5.5 do
      for y = 0.5, 3.5 do assert.equal(y < 1 or x < 2 or x > 4, cup:contains(x, y)) end
    end
  end)

  it("keeps none of its parts' layers, flags or user data", function()
    local compound = obb.Compound {obb.Circle(0, 0, 1):setLayers(4, 8):setStatic(true):setSensor(true):setUserData(1)}
    for _, shape in ipairs {compound, compound:getPart(1)} do
      assert.same({1, 2 ^ 32 - 1}, {shape:getLayers()})
      assert.same({false, false}, {shape:isStatic(), shape:isSensor(), shape:getUserData()})
    end
  end)

  it("copies its parts, and leaves them and their list as they were", function()
    local world = obb.World()
    local box, points = world:add(obb.Rect(0, 0, 2, 2)), {0, 0, 4, 0, 0, 3}
    local list = {box, points, box}
    local compound = obb.Compound(list)
    assert.same({box, {0, 0, 4, 0, 0, 3}, box}, list)
    assert.same({box}, world:getShapes())
    box:setSize(9, 9)
    points[3] = 99
    compound:getPart(1):setSize(9, 9)
    assert.same({0, 0, 4, 3}, {compound:getBounds()})
  end)

  it("outlives the hulls that it was made from, as its parts outlive it", function()
    local function churn()
      collector.collect()
      for i = 1, 50 do obb.Hull {i, 9, 9, 9, i, 9, 9, 9, i, -i, -i, -i} end
    end
    local compound = obb.Compound {obb.Hull {0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 4}}:clone()
    churn()
    expect.near({2, 0, 0}, {compound:closestPoint(9, 0, 0)})
    local part = compound:getPart(1)
    compound = nil -- luacheck: no unused
    churn()
    expect.near({0, 3, 0}, {part:closestPoint(0, 9, 0)})
  end)

  it("says which part is wrong, and why", function()
    local ball = obb.Circle(0, 0, 1)
    for message, parts in pairs {
      ["the list of parts is empty"] = {},
      ["list expected, got 2D Circle"] = ball,
      ["the list has holes"] = {ball, nil, ball},
      ["unknown key in a list: 'name'"] = {ball, name = "wheel"},
      ["part 1: convex shape or list of points expected, got number"] = {0, 0, 4, 0, 0, 3},
      ["part 2: convex shape or list of points expected, got 2D Ray"] = {ball, obb.Ray(0, 0, 1, 0)},
      ["part 2: convex shape or list of points expected, got 2D Compound"] = {ball, obb.Compound {ball}},
      ["part 1: convex shape or list of points expected, got 2D Grid"] = {obb.Grid(1, 1, 1, 1)},
      ["part 3: a 3D shape among 2D shapes"] = {ball, ball, obb.Sphere(0, 0, 0, 1)},
      ["part 2: a 2D shape among 3D shapes"] = {obb.Sphere(0, 0, 0, 1), {0, 0, 4, 0, 0, 3}},
      ["part 2: 5 numbers do not make whole 2D points"] = {ball, {0, 0, 4, 0, 0}},
      ["a part reaches beyond"] = {obb.Circle(1e15, 0, 1e15)},
    } do
      expect.raises("bad argument #1 to 'Compound' (" .. message, obb.Compound, parts)
    end
    expect.raises("obb.decompose", obb.Compound, {{0, 0, 4, 0, 1, 1, 0, 4}})
  end)
end)
