local obb = require "obb"
local json = require "dkjson"
local expect = require "spec.support.expect"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local spread = vector.spread

-- Files like these exist wherever a game has been saved: they must load for good. Never edit them.
local FORMAT_1 = {
  {bounds = {6, 21, 10, 33}, text = [[{"format": 1, "type": "OBB", "dimensions": 2, "size": [6, 4], "pivot": "corner",
    "position": [10, 20], "angle": 1.5707963267948966, "scale": [2, 1], "offset": [0.5, 0],
    "layers": 2, "mask": 4294967295, "static": true, "sensor": false}]]},
  {bounds = {-2, 1, 1, 4, 3, 5}, text = [[{"format": 1, "type": "OBB", "dimensions": 3, "size": [2, 4, 6],
    "pivot": "center", "position": [1, 2, 3], "quaternion": [0.5, 0.5, 0.5, 0.5], "scale": [1, 1, 1],
    "offset": [0, 0, 0], "layers": 1, "mask": 0, "static": false, "sensor": true}]]},
  {bounds = {1, 5, 5, 8}, text = [[{"format": 1, "type": "Polygon", "dimensions": 2, "points": [0, 0, 4, 0, 0, 3],
    "position": [5, 5], "angle": 0, "scale": [-1, 1], "offset": [0, 0],
    "layers": 1, "mask": 7, "static": false, "sensor": false}]]},
  {bounds = {0, -1, 6, 5}, text = [[{"format": 1, "type": "Circle", "dimensions": 2, "radius": 1.5,
    "position": [1, 2], "angle": 0, "scale": [2, 2], "offset": [1, 0],
    "layers": 2147483648, "mask": 1, "static": false, "sensor": false}]]},
  {bounds = {-3, -2, -1, 5, 6, 7}, text = [[{"format": 1, "type": "Sphere", "dimensions": 3, "radius": 4,
    "position": [1, 2, 3], "quaternion": [0, 0, 0, 1], "scale": [1, 1, 1], "offset": [0, 0, 0],
    "layers": 1, "mask": 1, "static": true, "sensor": true}]]},
  {bounds = {6, -5, 14, 5}, text = [=[{"format": 1, "type": "Capsule", "dimensions": 2, "ends": [[0, 0], [3, 4]],
    "length": 10, "radius": 1, "position": [10, 0], "angle": 0, "scale": [1, 1], "offset": [0, 0],
    "layers": 1, "mask": 1, "static": false, "sensor": false}]=]},
  {at_5 = {4, 6}, text = [[{"format": 1, "type": "Ray", "dimensions": 2, "origin": [1, 2], "direction": [3, 4]}]]},
  {at_5 = {1, 5, -1}, text = [[{"format": 1, "type": "Ray", "dimensions": 3, "origin": [1, 2, 3],
    "direction": [0, 6, -8], "length": 7}]]},
}

-- JSON libraries write 14 digits, so this one is by hand. It refuses all that is not plain data.
local function encode(value)
  if type(value) == "number" then return assert(value - value == 0, "not finite") and ("%.17g"):format(value) end
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) == "boolean" then return tostring(value) end
  assert(getmetatable(value) == nil, "has a metatable")
  local items = vector.build(#value, function(i) return encode(value[i]) end)
  if #items > 0 then return "[" .. table.concat(items, ",") .. "]" end
  for key, item in pairs(value) do items[#items + 1] = ("%q:%s"):format(key, encode(item)) end
  return "{" .. table.concat(items, ",") .. "}"
end

local function decode(text)
  return (assert(json.decode(text, 1, nil, nil, nil)))
end

local function restore(object)
  local stored = object:toTable()
  local restored = obb.fromTable(decode(encode(stored)))
  assert.same(stored, restored:toTable())
  return restored
end

describe("format 1", function()
  it("loads, and is written back the same", function()
    for _, sample in ipairs(FORMAT_1) do
      local object = obb.fromTable(decode(sample.text))
      expect.near(sample.bounds or sample.at_5, sample.bounds and {object:getBounds()} or {object:at(5)}, 1e-14)
      assert.same(decode(sample.text), object:toTable())
    end
  end)

  it("leaves out the user data and the world", function()
    local shape = obb.World():add(obb.Circle(1, 2, 3):setUserData("data"))
    assert.same(obb.Circle(1, 2, 3):toTable(), shape:toTable())
  end)
end)

describe("through JSON of 17 digits", function()
  local function answers(shape, other, ray)
    return {{shape:getBounds()}, {shape:distance(other)}, {shape:penetration(other)}, {shape:raycast(ray)}}
  end

  shapes.each_type(function(name, dimensions)
    it(("a %dD %s gives the same answers to the bit"):format(dimensions, name), function()
      local random = Random.new(name)
      for i = 1, 40 do
        local shape = shapes.random(random, dimensions, {type = name, stretched = i % 2 == 0, grid = i % 5 == 0})
        shape:setLayers(random:integer(0, 2 ^ 32 - 1), -i):setStatic(i % 3 == 0):setSensor(i % 4 == 0)
        shape:rotate(spread(i, dimensions == 3 and random:direction(3) or {}))
        if name == "Capsule" and i % 3 == 0 then shape:setLength(i % 2 * random:unit()) end
        local other = shapes.random(random, dimensions)
        local ray = obb.RayTo(spread(random:vector(dimensions, 9), {shape:getPosition()}))
        assert.same(answers(shape, other, ray), answers(restore(shape), other, restore(ray)))
      end
    end)
  end)

  it("a capsule keeps the very ends that it was given", function()
    assert.same({0.1, 0.2, 7.3, 1e-3}, {restore(obb.Capsule(0.1, 0.2, 7.3, 1e-3, 0)):getEnds()})
  end)

  it("a ray still ends on what it ended on", function()
    local random = Random.new("rays")
    for _ = 1, 200 do
      local x, y = random:integer(1, 99), random:integer(1, 99)
      assert.is_true(restore(obb.RayTo(0, 0, x, y)):collides(obb.Rect(x, y, 1, 1)))
    end
  end)

  it("what lies at the limits comes back", function()
    for _, object in ipairs {
      obb.RayTo(-1e15, -1e15, 1e15, 1e15), obb.Ray(0, 0, 5e-324, 1e-320, 0), obb.Rect(1e15, -1e15, 1e15, 0, 1e15),
      obb.Capsule(-3e14, -4e14, 3e14, 4e14, 1e15), obb.Circle(0, 0, 1):setScale(1e-300),
    } do
      restore(object)
    end
  end)
end)

describe("obb.fromTable", function()
  local function expect_refusal(stored, word)
    local ok, message = pcall(obb.fromTable, stored)
    assert(not ok and message:find("#1 to 'fromTable'.*" .. word), ("%s: %s"):format(word, tostring(message)))
  end

  local function each_field(visit)
    for _, sample in ipairs(FORMAT_1) do
      for key, value in pairs(decode(sample.text)) do visit(decode(sample.text), key, value) end
    end
  end

  it("names a field that is missing", function()
    each_field(function(stored, key)
      stored[key] = nil
      if key ~= "length" or stored.type ~= "Ray" then expect_refusal(stored, key) end
    end)
  end)

  it("names a field that is damaged", function()
    each_field(function(stored, key, value)
      for _, damage in ipairs {"1", 0 / 0, -math.huge, {}, {"1", "2"}, {0 / 0, 0}, print} do
        stored[key] = damage
        expect_refusal(stored, key)
      end
      if type(value) == "table" then
        stored[key], value[#value + 1] = value, value[1]
        expect_refusal(stored, key)
      end
    end)
  end)

  it("names a field that breaks a rule", function()
    for _, case in ipairs {
      {1, "size", {-1, 1}}, {1, "scale", {0, 1}}, {1, "scale", {1e15, 1}}, {1, "layers", 0.5}, {1, "mask", 2 ^ 32},
      {1, "position", {2e15, 0}}, {1, "dimensions", 4}, {1, "type", "World"}, {2, "pivot", "corner"},
      {2, "quaternion", {0, 0, 0, 2}}, {3, "points", {0, 0, 4, 0, 1, 1, 0, 4}}, {3, "type", "Sphere"},
      {4, "scale", {1, 2}}, {4, "radius", -1}, {5, "type", "Polygon"}, {6, "length", -1}, {7, "direction", {0, 0}},
    } do
      local stored = decode(FORMAT_1[case[1]].text)
      stored[case[2]] = case[3]
      expect_refusal(stored, case[2])
    end
  end)

  it("names a key that it does not know, or that belongs to another type", function()
    for _, sample in ipairs(FORMAT_1) do
      for _, key in ipairs {"name", "angle", "quaternion", "radius", "size", "points", "ends", "origin", "layers"} do
        local stored = decode(sample.text)
        if stored[key] == nil then
          stored[key] = 1
          expect_refusal(stored, key)
        end
      end
    end
  end)

  it("blames the format of a newer table, not what is new in it", function()
    expect_refusal({format = 2, type = "Mesh", triangles = {}}, "format")
  end)

  it("takes one table", function()
    expect_refusal("{}", "table expected")
    assert.is_false(pcall(obb.fromTable, decode(FORMAT_1[1].text), 1))
  end)
end)
