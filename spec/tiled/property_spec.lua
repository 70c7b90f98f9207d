local tiled = require "obb.tiled"
local expect = require "spec.support.expect"
local maps = require "spec.support.maps"
local sti = require "spec.support.sti"

local rectangle = maps.rectangle
local MARKED, UNMARKED = {collidable = true}, {collidable = false}
local OPTIONS = {property = "collidable"}

-- The left and right of each shape, which must be the same through sti.
local function spans(layers, tileset, options)
  local map, list = maps.map(layers, {tileset}), {}
  local bounds = maps.bounds(tiled.shapes(map, options or OPTIONS))
  assert.same(bounds, maps.bounds(tiled.shapes(sti(map), options or OPTIONS)))
  for i, box in ipairs(bounds) do list[i] = {box[1], box[3]} end
  return list
end

local function box(x, properties, gid)
  return rectangle(x, 0, gid and 16 or 1, gid and 16 or 1, {properties = properties, gid = gid})
end

-- Tile 1 is marked, and has no collision shapes. Tile 2 is marked, and has two. Of tile 3's two, one is marked.
-- Tile 4 has nothing.
local function tileset()
  return maps.tileset(nil, {tiles = {
    {id = 0, properties = MARKED},
    {id = 1, properties = MARKED, objectGroup = {objects = {box(1), box(3)}}},
    {id = 2, objectGroup = {objects = {box(5), box(7, MARKED)}}},
  }})
end

describe("the option 'property'", function()
  it("gives the walls of a marked layer, or of marked tiles, and not the spawn point beside them", function()
    local spawn = maps.objects {rectangle(50, 50, 0, 0, {shape = "point", name = "spawn"})}
    assert.same({{16, 32}}, spans({maps.cells(2, 1, {0, 4}, {properties = MARKED}), spawn}, tileset()))
    assert.same({{0, 16}}, spans({maps.cells(2, 1, {1, 4}), spawn}, tileset()))
  end)

  it("gives marked objects, and all those of a marked layer", function()
    local objects = {box(0), box(2, MARKED), box(4, UNMARKED), box(6, {other = true})}
    assert.same({{2, 3}}, spans {maps.objects(objects)})
    assert.equal(4, #spans {maps.objects(objects, {properties = MARKED})})
    assert.same({{6, 7}}, spans({maps.objects(objects)}, nil, {property = "other"}))
  end)

  it("gives all of a marked tile, and the marked collision shapes of another, in cells and as objects", function()
    local objects = {box(0, nil, 1), box(16, nil, 2), box(32, nil, 3), box(48, nil, 4)}
    for _, layer in ipairs {maps.cells(4, 1, {1, 2, 3, 4}), maps.objects(objects)} do
      assert.same({{0, 16}, {17, 18}, {19, 20}, {39, 40}}, spans({layer}, tileset()))
      layer.properties = MARKED
      assert.same({{0, 16}, {17, 18}, {19, 20}, {37, 38}, {39, 40}, {48, 64}}, spans({layer}, tileset()))
    end
    assert.same({{5, 6}, {7, 8}, {16, 32}}, spans({maps.objects {box(0, MARKED, 3), box(16, MARKED, 4)}}, tileset()))
    assert.same({{8, 9}}, spans({maps.cells(1, 1, {3 + maps.FLIP_X})}, tileset()))
  end)

  it("passes a group's mark down, as far as a layer or group that sets it false", function()
    local function layer(x, properties) return maps.objects({box(x)}, {properties = properties}) end
    local off = maps.group({layer(4), layer(6, MARKED)}, {properties = UNMARKED})
    local group = maps.group({maps.group {layer(0)}, layer(2, UNMARKED), off}, {properties = MARKED})
    assert.same({{0, 1}, {6, 7}}, spans {group, layer(8)})
  end)

  it("narrows what 'layers' picks, and is not widened by 'solid'", function()
    local layers = {maps.cells(2, 1, {1, 4}), maps.objects {box(40, MARKED)}}
    assert.same({{0, 16}}, spans(layers, tileset(), {property = "collidable", layers = {"ground"}, solid = {"ground"}}))
  end)

  it("reads JSON's list of properties, and a mark that was left a string", function()
    local function count(properties) return #tiled.shapes(maps.map {maps.objects {box(0, properties)}}, OPTIONS) end
    assert.equal(1, count {{name = "a", type = "int", value = 1}, {name = "collidable", type = "bool", value = true}})
    assert.equal(0, count {{name = "a", type = "bool", value = true}, {name = "collidable", value = false}})
    assert.same({1, 0, 0}, {count {collidable = "true"}, count {collidable = "false"}, count {collidable = 0}})
  end)

  it("reads the tiles' properties that JSON kept apart before Tiled 1.2", function()
    local old = maps.tileset(nil, {
      tiles = {["1"] = {objectgroup = {objects = {box(3)}}}},
      tileproperties = {["0"] = MARKED, ["1"] = MARKED, ["2"] = UNMARKED},
    })
    local shapes = tiled.shapes(maps.map({maps.cells(4, 1, {1, 2, 3, 4})}, {old}), OPTIONS)
    assert.same({{0, 0, 16, 16}, {19, 0, 20, 1}}, maps.bounds(shapes))
    assert.equal(MARKED, shapes[2]:getUserData().tile.properties)
    assert.is_nil(old.tiles["1"].properties)
  end)

  it("does not read what is unmarked, but refuses what may hide a mark", function()
    assert.same({}, spans {maps.objects {maps.path("polygon", 0, 0, {0, 0, 10, 10, 10, 0, 0, 10})}})
    expect.raises("Detach templates", tiled.shapes, maps.map {maps.objects {{template = "wall.tx"}}}, OPTIONS)
    expect.raises("Embed tilesets", tiled.shapes, maps.map({maps.cells(1, 1, {1})}, {{firstgid = 1}}), OPTIONS)
  end)
end)
