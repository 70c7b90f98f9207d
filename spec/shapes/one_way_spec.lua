-- A shape's one-way direction as a value. What moves, queries and events do with it is in spec/characters.
local obb = require "obb"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local spread = vector.spread

local function describe_type(name, dimensions)
  describe(("the one-way direction of a %dD %s"):format(dimensions, name), function()
    local given, unit, stored_form = {3, -4}, {0.6, -0.8}, {0.75, -1}
    if dimensions == 3 then given, unit, stored_form = {1, -4, 8}, {1 / 9, -4 / 9, 8 / 9}, {0.125, -0.5, 1} end

    local function new()
      if composites.is_type(name) then return composites.small(name, dimensions) end
      return (shapes.random(Random.new(name), dimensions, {type = name, stretched = true}))
    end

    it("is one nil at first, then has length 1, and is removed by false", function()
      local shape = new()
      assert.same({1}, {select("#", shape:getOneWay()), shape:getOneWay()})
      assert.same(unit, {shape:setOneWay(spread(given)):getOneWay()})
      assert.is_nil(shape:setOneWay(false):getOneWay())
      assert.same(new():toTable(), shape:toTable())
    end)

    it("is along the shape's own axes, whatever its pose and scale", function()
      local shape = new():setOneWay(spread(given))
      shape:setPose(spread(given, Random.new("pose"):rotation(dimensions))):setScale(-3)
      assert.same(unit, {shape:getOneWay()})
      assert.same(unit, {shape:setOneWay(spread(given)):getOneWay()})
    end)

    it("is cloned, and is not given to a part", function()
      local shape = new():setOneWay(spread(given))
      assert.same(unit, {shape:clone():getOneWay()})
      assert.is_nil(shape:getPart(1):getOneWay())
      if name == "Grid" or name == "Mesh" then return end
      local grid = composites.small("Grid", dimensions)
      assert.same(grid:setTile(1, new()):toTable(), grid:setTile(1, shape):toTable())
      assert.is_nil(grid:getPart(1):getOneWay())
      if name ~= "Compound" then assert.same(obb.Compound {new()}:toTable(), obb.Compound {shape}:toTable()) end
    end)

    it("is stored as one more field, in format 2", function()
      local expected = new():toTable()
      expected.format, expected.oneWay = 2, stored_form
      assert.same(expected, new():setOneWay(spread(given)):toTable())
      assert.same(expected, obb.fromTable(expected):toTable())
      expected.oneWay = given
      assert.same(unit, {obb.fromTable(expected):getOneWay()})
    end)
  end)
end

shapes.each_type(describe_type)
composites.each_type(describe_type)

describe("a one-way direction", function()
  it("of any size is normalised, and is stored to the bit", function()
    local random = Random.new("directions")
    for i = 1, 2000 do
      local dimensions = 2 + i % 2
      local shape, direction = obb.OBB(spread(vector.filled(2 * dimensions, 1))), random:direction(dimensions)
      local size = random:pick {10 ^ random:between(-300, 300), 1 + random:between(-1e-14, 1e-14)}
      local read = {shape:setOneWay(spread(vector.times(direction, size))):getOneWay()}
      expect.near(direction, read, 3e-15)
      assert.same(read, {obb.fromTable(shape:toTable()):getOneWay()})
      expect.near(read, {shape:setOneWay(spread(read)):getOneWay()}, 1e-15)
    end
    assert.same({0, -1}, {obb.Circle(0, 0, 1):setOneWay(0, -5e-324):getOneWay()})
    assert.same({0, 1}, {obb.Circle(0, 0, 1):setOneWay(-5e-324, 1.7e308):getOneWay()})
  end)

  it("is refused in a table of format 1, in a ray, in a part, and when damaged", function()
    local stored = obb.Circle(0, 0, 1):setOneWay(0, 1):toTable()
    for _, damage in ipairs {{0, 0}, {0 / 0, 1}, {math.huge, 1}, {0, 1, 0}, {}, false, true, 1} do
      stored.oneWay = damage
      expect.raises("field 'oneWay'", obb.fromTable, stored)
    end
    stored.oneWay = nil
    expect.raises("field 'format'", obb.fromTable, stored)
    stored.format, stored.oneWay = 1, {0, 1}
    expect.raises("field 'oneWay'", obb.fromTable, stored)

    local ray, compound = obb.Ray(0, 0, 1, 0):toTable(), composites.small("Compound", 2):toTable()
    ray.format, ray.oneWay, compound.parts[1].oneWay = 2, {0, 1}, {0, 1}
    expect.raises("unknown key: 'oneWay'", obb.fromTable, ray)
    expect.raises("part 1: unknown key: 'oneWay'", obb.fromTable, compound)
  end)
end)
