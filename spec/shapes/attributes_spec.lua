local obb = require "obb"
local collector = require "spec.support.collector"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

shapes.each_type(function(name, dimensions)
  describe(("a %dD %s"):format(dimensions, name), function()
    local function new()
      return (shapes.random(Random.new(name), dimensions, {type = name, stretched = true}))
    end

    it("starts on layer 1, meets every layer, and has no flags or data", function()
      local shape = new()
      assert.same({1, 0xffffffff}, {shape:getLayers()})
      assert.same({false, false}, {shape:isStatic(), shape:isSensor()})
      assert.is_nil(shape:getUserData())
    end)

    it("takes layers signed or unsigned, and gives them back unsigned", function()
      assert.same({0x80000000, 0xfffffffe}, {new():setLayers(-2 ^ 31, -2):getLayers()})
      assert.same({0xffffffff, 0}, {new():setLayers(2 ^ 32 - 1, 0):getLayers()})
      assert.equal("6 9", table.concat({new():setLayers(6.0, 9.0):getLayers()}, " "))
    end)

    it("keeps a mask that is omitted", function()
      assert.same({0, 5}, {new():setLayers(2, 5):setLayers(8):setLayers(0, nil):getLayers()})
    end)

    it("keeps its two flags apart", function()
      local shape = new():setStatic(true)
      assert.same({true, false}, {shape:isStatic(), shape:isSensor()})
      shape:setSensor(true):setStatic(false)
      assert.same({false, true}, {shape:isStatic(), shape:isSensor()})
    end)

    it("collides whatever its layers and flags", function()
      assert.is_true(new():setLayers(0, 0):setStatic(true):setSensor(true):collides(new():setStatic(true)))
    end)

    it("holds any value as its user data", function()
      local shape, other = new(), new()
      for _, value in ipairs {0, 1.5, "text", false, true, {}, print, io.stdout, shape} do
        assert.equal(value, shape:setUserData(value):getUserData())
      end
      assert.is_nil(other:getUserData())
      assert.is_nil(shape:setUserData(nil):getUserData())
    end)

    it("keeps its user data alive, and is collected even when that points back at it", function()
      local weak, held = setmetatable({}, {__mode = "v"}), {}
      collector.apart(function()
        held.shape = new()
        weak.shape, weak.data = held.shape, held.shape:setUserData {owner = held.shape}:getUserData()
      end)
      collector.collect()
      assert.is_true(weak.data ~= nil)
      held.shape = nil
      collector.collect()
      assert.is_nil(next(weak))
    end)

    it("is cloned with all but its world", function()
      local world, data = obb.World(dimensions), {}
      local shape = world:add(new():setLayers(6, 9):setStatic(true):setSensor(true):setUserData(data))
      local clone = shape:clone()
      assert.same(shape:toTable(), clone:toTable())
      assert.same({shape:getBounds()}, {clone:getBounds()})
      assert.equal(data, clone:getUserData())
      assert.is_false(world:has(clone))
    end)

    it("is independent of its clone", function()
      local shape = new():setUserData("first")
      shape:clone():translate(vector.spread(vector.filled(dimensions, 1))):setScale(3):setLayers(2):setUserData(2)
      assert.same(new():toTable(), shape:toTable())
      assert.same({new():getBounds()}, {shape:getBounds()})
      assert.equal("first", shape:getUserData())
    end)
  end)
end)

describe("every object", function()
  local function check(name, new)
    local object = new()
    assert.equal("userdata", type(object))
    assert.is_false(object == new())
    assert.matches(name, tostring(object))
  end

  it("is a userdata that equals only itself, and says what it is", function()
    shapes.each_type(function(name, dimensions)
      check(name, function() return (shapes.random(Random.new(1), dimensions, {type = name})) end)
    end)
    check("Ray", function() return obb.Ray(0, 0, 1, 0) end)
    check("Ray", function() return obb.Ray(0, 0, 0, 1, 0, 0) end)
    check("World", obb.World)
  end)
end)
