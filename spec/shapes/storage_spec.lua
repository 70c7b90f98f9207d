local obb = require "obb"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local json = require "spec.support.json"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local decode, encode, spread = json.decode, json.encode, vector.spread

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

-- Likewise.
local FORMAT_2 = {
  {bounds = {2, 18, 12, 30}, text = [[{"format": 2, "type": "Compound", "dimensions": 2, "parts": [
    {"type": "OBB", "size": [2, 4], "pivot": "corner", "position": [3, 0], "angle": 0, "scale": [1, 1],
    "offset": [0, 0]},
    {"type": "Circle", "radius": 1, "position": [0, 0], "angle": 0, "scale": [1, 1], "offset": [0, 0]}],
    "position": [10, 20], "angle": 1.5707963267948966, "scale": [2, 2], "offset": [0, 0],
    "layers": 2, "mask": 7, "static": true, "sensor": false}]]},
  {bounds = {101, 0, 130, 16}, text = [[{"format": 2, "type": "Grid", "dimensions": 2, "counts": [3, 2],
    "size": [10, 8], "cells": [7, 0, 0, 2, 0, 1],
    "tiles": [{"tile": 2, "shape": false}, {"tile": 7, "shape": {"type": "Compound",
      "parts": [{"type": "Polygon", "points": [0, 0, 4, 0, 0, 3], "position": [0, 0], "angle": 0, "scale": [1, 1],
      "offset": [0, 0]}], "position": [1, 0], "angle": 0, "scale": [1, 1], "offset": [0, 0]}}],
    "position": [100, 0], "angle": 0, "scale": [1, 1], "offset": [0, 0],
    "layers": 1, "mask": 1, "static": false, "sensor": true}]]},
  {bounds = {0, 0, 3, 1, 2, 6}, text = [[{"format": 2, "type": "Grid", "dimensions": 3, "counts": [1, 1, 2],
    "size": [1, 2, 3], "cells": [0, 9], "tiles": [], "position": [0, 0, 0], "quaternion": [0, 0, 0, 1],
    "scale": [1, 1, 1], "offset": [0, 0, 0], "layers": 1, "mask": 1, "static": false, "sensor": false}]]},
  {bounds = {-7, 2, 3, 1, 5, 6}, text = [[{"format": 2, "type": "Mesh", "dimensions": 3,
    "points": [0, 0, 0, 4, 0, 0, 0, 3, 1], "position": [1, 2, 3], "quaternion": [0, 0, 0, 1], "scale": [-2, 1, 3],
    "offset": [0, 0, 0], "layers": 1, "mask": 1, "static": false, "sensor": false}]]},
}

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

describe("format 2", function()
  it("loads shapes with parts, and writes them back the same", function()
    for _, sample in ipairs(FORMAT_2) do
      local shape = obb.fromTable(decode(sample.text))
      expect.near(sample.bounds, {shape:getBounds()}, 1e-14)
      assert.same(decode(sample.text), shape:toTable())
    end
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

  composites.each_type(function(name, dimensions)
    it(("a %dD %s gives the same answers and parts to the bit"):format(dimensions, name), function()
      local random = Random.new(name)
      for i = 1, 12 do
        local shape = composites.random(random, name, dimensions, {placed = i % 4 > 0, grid = i % 3 == 0})
        local copy, other = restore(shape:setLayers(i, -i):setStatic(i % 2 == 0)), shapes.random(random, dimensions)
        local ray = obb.RayTo(spread(random:vector(dimensions, 9), {shape:getPart(1):getPosition()}))
        assert.same(answers(shape, other, ray), answers(copy, other, ray))
        assert.same(shape:contacts(other), copy:contacts(other))
        local part = random:pick(composites.parts(shape))[2]
        assert.same(shape:getPart(part):toTable(), restore(copy:getPart(part)):toTable())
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
    expect.raises_like("#1 to 'fromTable'.*" .. word, obb.fromTable, stored)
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

  -- Calls `visit(stored, owner, key, place)` for each field of each table within a sample of format 2, which is decoded
  -- anew each time. `place` is a pattern of the keys and numbers that lead there.
  local function each_nested_field(visit)
    local function walk(text, path, place)
      local function reach()
        local stored = decode(text)
        local owner = stored
        for _, key in ipairs(path) do owner = owner[key] end
        return stored, owner
      end
      for key, value in pairs(select(2, reach())) do
        local stored, owner = reach()
        if type(value) == "table" then walk(text, vector.join(path, key), place .. ".*" .. key) end
        if type(key) == "string" then visit(stored, owner, key, place) end
      end
    end
    for _, sample in ipairs(FORMAT_2) do walk(sample.text, {}, "") end
  end

  it("names the way to a nested field that is missing or damaged", function()
    each_nested_field(function(stored, owner, key, place)
      local blamed = owner == stored and key == "type" and "type" or "'" .. key .. "'"
      for _, damage in ipairs {"1", 0 / 0, -math.huge, {"1", "2"}, {0 / 0, 0}, print, stored} do
        owner[key] = damage
        expect_refusal(stored, place .. ".*" .. blamed)
      end
      owner[key] = nil
      expect_refusal(stored, place .. ".*" .. blamed)
    end)
  end)

  it("names a nested key that it does not know, or that only a whole shape has", function()
    each_nested_field(function(stored, owner, _, place)
      for _, key in ipairs(owner == stored and {"name"} or {"name", "layers", "format", "dimensions"}) do
        owner[key] = 2
        expect_refusal(stored, place .. ".*unknown key: '" .. key)
        owner[key] = nil
      end
    end)
  end)

  it("names what breaks a rule of a shape with parts", function()
    for _, case in ipairs {
      {1, "'format'", function(t) t.format = 1 end},
      {1, "'parts': the list of parts is empty", function(t) t.parts = {} end},
      {1, "part 2: field 'type': a Compound cannot be here", function(t) t.parts[2] = t end},
      {1, "part 2: field 'type': no 2D type is called 'Sphere'", function(t) t.parts[2].type = "Sphere" end},
      {1, "'scale'.*equal", function(t) t.scale = {1, 2} end},
      {2, "'cells': 6 cells expected, got 5", function(t) t.cells[6] = nil end},
      {2, "'cells': cell 2: tile from 0 to 65535", function(t) t.cells[2] = 65536 end},
      {2, "'cells': 256000000 cells expected, got 6", function(t) t.counts = {16000, 16000} end},
      {2, "'counts': more than 256000000 cells", function(t) t.counts = {2 ^ 16, 2 ^ 16} end},
      {2, "item 2: field 'tile': tile from 3 to 65535", function(t) t.tiles[2].tile = 2 end},
      {2, "item 1: field 'shape': field 'type': a Grid cannot be here", function(t) t.tiles[1].shape = t end},
      {2, "part 1: field 'type': a Compound cannot", function(t) t.tiles[2].shape.parts[1] = t.tiles[2].shape end},
      {4, "'points': 2 points do not make whole triangles", function(t) t.points = {0, 0, 0, 1, 1, 1} end},
      {4, "no 2D type is called 'Mesh'", function(t) t.dimensions = 2 end},
    } do
      local stored = decode(FORMAT_2[case[1]].text)
      case[3](stored)
      expect_refusal(stored, case[2])
    end
  end)

  it("blames the format of a newer table, not what is new in it", function()
    expect_refusal({format = 2, type = "HeightField", heights = {}}, "format")
  end)

  it("takes one table", function()
    expect_refusal("{}", "table expected")
    assert.is_false(pcall(obb.fromTable, decode(FORMAT_1[1].text), 1))
  end)
end)
