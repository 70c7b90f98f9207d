local obb = require "obb"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local json = require "spec.support.json"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local function circle(x, layers)
  return ([[{"format": 1, "type": "Circle", "dimensions": 2, "radius": 1, "position": [%d, 0], "angle": 0,
    "scale": [1, 1], "offset": [0, 0], "layers": %d, "mask": 7, "static": false, "sensor": false}]]):format(x, layers)
end

-- Files like this exist wherever a game has been saved: they must load for good. Never edit it.
local WORLD = ([=[{"format": 2, "type": "World", "dimensions": 2, "shapes": [%s, %s, %s],
  "removed": [{"after": 0, "shape": %s}, {"after": 2, "shape": 3}],
  "touching": [{"pair": [4, 1], "layers": [4, 1]}, {"pair": [1, 2], "layers": [1, 1]},
    {"pair": [2, 5], "layers": [1, 2]}]}]=]):format(circle(0, 1), circle(2, 1), circle(4, 2), circle(-2, 1))

local function events_of(world)
  local log = {}
  for _, event in ipairs {"enter", "stay", "exit"} do
    world:on(event, function(a, b) log[#log + 1] = ("%s %d %d"):format(event, a:getPosition(), (b:getPosition())) end)
  end
  world:on("exit", function() log[#log + 1] = "by layer 4" end, {between = {4, 1}})
  world:update()
  return log
end

describe("a stored world", function()
  it("of format 2 loads, with its order, its pairs and its exits", function()
    local world = obb.fromTable(json.decode(WORLD))
    assert.same({"World", 2, 3}, {obb.type(world), select(2, obb.type(world)), #world})
    assert.same(json.decode(WORLD), world:toTable())
    assert.same({"exit -2 0", "by layer 4", "exit 2 4", "enter 2 4", "stay 0 2"}, events_of(world))
  end)

  it("is written so, whatever has come and gone", function()
    local world, list = obb.World(), {}
    for i = 1, 4 do
      list[i] = world:add(obb.Circle(2 * i - 4, 0, 1)):setLayers(({4, 1, 1, 2})[i], 7):setUserData(print)
      world:remove(world:add(obb.Circle(0, 0, 1)))
    end
    world:on("exit", print)
    world:update():remove(list[1]:setLayers(1))
    world:remove(list[4])
    world:add(list[4])
    assert.same(json.decode(WORLD), world:toTable())
  end)

  it("may be empty", function()
    for dimensions = 2, 3 do
      local stored = {format = 2, type = "World", dimensions = dimensions, shapes = {}, removed = {}, touching = {}}
      assert.same(stored, obb.World(dimensions):toTable())
      local world = obb.fromTable(stored)
      world:add(obb.OBB(vector.spread(vector.filled(2 * dimensions, 1))))
      assert.equal(1, #world:update())
    end
  end)

  it("written inside a hook fires the exits and enters that were still to come", function()
    local world, copies = obb.fromTable(json.decode(WORLD)), {}
    for _, event in ipairs {"exit", "enter"} do
      world:on(event, function()
        copies[#copies + 1] = obb.fromTable(world:toTable())
        assert.equal(world:checksum(), copies[#copies]:checksum())
      end)
    end
    world:update()
    assert.same({"exit 2 4", "enter 2 4", "stay 0 2"}, events_of(copies[1]))
    assert.same({"enter 2 4", "stay 0 2"}, events_of(copies[2]))
    assert.same({"stay 0 2", "stay 2 4"}, events_of(copies[3]))
  end)

  it("that is damaged raises, and names the place", function()
    for text, damage in pairs {
      ["unknown key: 'hooks'"] = function(t) t.hooks = {} end,
      ["reads no type 'World' in format 1"] = function(t) t.format = 1 end,
      ["field 'shapes': list expected, got nil"] = function(t) t.shapes = nil end,
      ["field 'removed': list expected"] = function(t) t.removed = 1 end,
      ["field 'touching': the list has holes"] = function(t) t.touching[2] = nil end,
      ["field 'shapes': item 2: table expected"] = function(t) t.shapes[2] = obb.Circle(0, 0, 1) end,
      ["field 'shapes': item 3: field 'radius'"] = function(t) t.shapes[3].radius = -1 end,
      ["item 1: field 'format': format 3 is newer"] = function(t) t.shapes[1].format = 3 end,
      ["item 1: field 'format': obb"] = function(t) t.shapes[1].format = 2 end,
      ["field 'dimensions': must be the World's"] = function(t) t.shapes[1] = obb.Sphere(0, 0, 0, 1):toTable() end,
      ["a Ray cannot be here"] = function(t) t.shapes[1] = obb.Ray(0, 0, 1, 0):toTable() end,
      ["a World cannot be here"] = function(t) t.shapes[1] = t end,
      ["item 2: field 'after': number from 3 to 3"] = function(t) t.removed[1].after = 3 end,
      ["item 1: field 'after': number from 0 to 3"] = function(t) t.removed[1].after = 4 end,
      ["item 1: field 'shape': table expected"] = function(t) t.removed[1].shape = nil end,
      ["item 2: field 'shape': shape from 1 to 3"] = function(t) t.removed[2].shape = 4 end,
      ["added again must come later"] = function(t) t.removed[2].shape = 2 end,
      ["item 2: no pair in 'touching' names it"] = function(t) t.touching[3] = nil end,
      ["item 3: field 'pair': shape from 1 to 5"] = function(t) t.touching[3].pair[2] = 6 end,
      ["item 2: field 'pair': the first shape must be the earlier"] = function(t) t.touching[2].pair[2] = 1 end,
      ["item 2: field 'pair': the pairs are out of order"] = function(t) t.touching[2] = t.touching[1] end,
      ["item 1: field 'layers': two numbers expected"] = function(t) t.touching[1].layers = {1} end,
      ["field 'layers': whole number"] = function(t) t.touching[1].layers[2] = 0.5 end,
    } do
      local stored = json.decode(WORLD)
      damage(stored)
      expect.raises(text, obb.fromTable, stored)
    end
  end)
end)

describe("the checksum", function()
  local function checksum_of(...)
    local world = obb.World(select(2, obb.type((...))))
    for _, shape in ipairs {...} do world:add(shape:clone()) end
    return world:checksum()
  end

  it("is 16 hex digits, and tells the dimensions, the order and what touches", function()
    local a, b, world, seen = obb.Circle(0, 0, 1), obb.Circle(1, 0, 1), obb.World(), {}
    world:add(a)
    world:add(b)
    for _, checksum in ipairs {obb.World():checksum(), obb.World(3):checksum(), checksum_of(a), checksum_of(a, a),
      checksum_of(b, a), world:checksum(), world:update():checksum()} do
      assert(checksum:find("^" .. ("[0-9a-f]"):rep(16) .. "$") and not seen[checksum], checksum)
      seen[checksum] = true
    end
  end)

  it("does not depend on history, user data or hooks", function()
    local world, grid = obb.World(), obb.Grid(9, 9, 1, 1)
    local gone = world:add(obb.Circle(1, 1, 1))
    world:add(grid):setCell(1, 1, 4):setCell(2, 2, 1):setUserData({})
    world:on("exit", type)
    world:update():checksum()
    world:remove(gone)
    grid:setCell(1, 1, 0):setAngle(1):setOneWay(1, 0):setAngle(-0.0):setOneWay(false)
    local cells = vector.filled(81, 0)
    cells[11] = 1
    assert.equal(checksum_of(obb.Grid(9, 9, 1, 1):setCells(cells)), world:checksum())
  end)

  -- Changes each value of a stored shape in turn.
  local function each_variant(stored, visit)
    for key, value in pairs(stored) do
      if type(value) == "table" then
        each_variant(value, visit)
      else
        local is_whole = type(value) == "number" and value % 1 == 0
        stored[key] = value == false or value == "center" and "corner" or
          type(value) == "number" and (is_whole and math.abs(value - 1) or value * (1 + 2 ^ -50))
        visit(key)
        stored[key] = value
      end
    end
  end

  local function covers(shape, dimensions)
    local stored = shape:setOneWay(vector.spread(vector.slice({0.3, 1, 0.7}, 1, dimensions))):toTable()
    local checksum, original, count = checksum_of(shape), shape:toTable(), 0
    each_variant(stored, function(key)
      local loads, variant = pcall(obb.fromTable, stored)
      if not loads or pcall(assert.same, original, variant:toTable()) then return end
      assert(checksum_of(variant) ~= checksum, key)
      count = count + 1
    end)
    expect.at_least(10, count)
  end

  shapes.each_type(function(name, dimensions)
    it(("follows every stored value of a %dD %s"):format(dimensions, name), function()
      covers(shapes.random(Random.new(name), dimensions, {type = name, stretched = true}), dimensions)
    end)
  end)

  composites.each_type(function(name, dimensions)
    it(("follows every stored value of a %dD %s"):format(dimensions, name), function()
      local shape = composites.small(name, dimensions)
      covers(name == "Grid" and shape:setTile(5, false) or shape, dimensions)
    end)
  end)
end)
