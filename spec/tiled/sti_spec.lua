local tiled = require "obb.tiled"
local crowded_map = require "spec.support.crowded_map"
local expect = require "spec.support.expect"
local maps = require "spec.support.maps"
local Random = require "spec.support.random"
local sti = require "spec.support.sti"

local rectangle, path = maps.rectangle, maps.path
local TRIANGLE = {0, 0, 10, 0, 0, 10}
local MARKED = {collidable = true}

local function layer_names(map, options)
  local names = {}
  for i, shape in ipairs(tiled.shapes(map, options)) do names[i] = shape:getUserData().layer.name end
  return names
end

local function box_layer(name)
  return maps.objects({rectangle(0, 0, 1, 1)}, {name = name})
end

describe("the table that sti returns", function()
  it("has a polygon at (100, 200) lie there, and its tile layers read", function()
    local map = maps.map({maps.objects {path("polygon", 100, 200, TRIANGLE)}, maps.cells(2, 2, {0, 0, 0, 1})},
      {maps.tileset()})
    assert.same({x = 110, y = 200}, sti(map).layers.things.objects[1].polygon[2])
    assert.same({{100, 200, 110, 210}, {16, 16, 32, 32}}, maps.bounds(tiled.shapes(sti(map), {solid = {"ground"}})))
  end)

  it("gives its export's shapes to the bit, whatever the map, the options and sti's own offset", function()
    local rounds, seed = Random.search(40)
    for round = 1, rounds do
      local random = Random.new("sti" .. round .. seed)
      local map = crowded_map(random)
      local options = random:pick {{solid = {"ground"}}, {property = "collidable"}, {layers = {"inner", "more"}},
        {layers = {"outer"}, solid = {"outer"}}}
      options.merge = random:chance(0.5)
      local loaded = sti(map, random:pick {0, 1234.5}, random:pick {0, -77.7})
      assert.same(maps.stored(tiled.shapes(map, options)), maps.stored(tiled.shapes(loaded, options)), round)
    end
  end)

  it("keeps points of any length to within rounding", function()
    local map = maps.map {maps.objects {path("polygon", 1000 / 3, 7, {0, 0, math.pi, 0, 0, 1 / 7}, {rotation = 33})}}
    expect.near(tiled.shapes(map)[1]:getPoints(), tiled.shapes(sti(map))[1]:getPoints(), 1e-10)
  end)

  it("is left as it was, and its own tables are the user data", function()
    local map = maps.map {maps.objects {path("polygon", 100, 200, TRIANGLE)}}
    local loaded = sti(map)
    local source = tiled.shapes(loaded)[1]:getUserData()
    assert.is_true(source.layer == loaded.layers.things and source.object == loaded.layers.things.objects[1])
    assert.same(sti(map), loaded)
  end)

  it("takes the names that Tiled shows, and those that sti joins", function()
    local map = sti(maps.map {box_layer "top", maps.group({maps.group({box_layer "a"}, {name = "in"}), box_layer "b"},
      {name = "out"})})
    assert.same({"out.in.a", "out.b"}, layer_names(map, {layers = {"out"}, solid = {"in"}}))
    for _, name in ipairs {"a", "in", "out.in", "out.in.a"} do
      assert.same({"out.in.a"}, layer_names(map, {layers = {name}}))
    end
    expect.raises("no layer is named 'ou'; the map has 'top', 'out.in.a'", tiled.shapes, map, {layers = {"ou"}})
    expect.raises("no tile layer is named 'b'", tiled.shapes, map, {solid = {"b"}})
  end)

  it("refuses a name that may or may not be a group's", function()
    local map = sti(maps.map {box_layer "walls", box_layer "walls.old"})
    expect.raises("'walls' may also mean 'walls.old'", tiled.shapes, map, {layers = {"walls"}})
    assert.same({"walls.old"}, layer_names(map, {layers = {"walls.old"}}))
    assert.same({"walls", "walls.old"}, layer_names(map, {layers = {"walls", "walls.old"}}))
  end)

  it("may have custom layers, unless one that is asked for was converted", function()
    local map = sti(maps.map {box_layer "walls", box_layer "spawns"})
    map.layers.spawns.type, map.layers.spawns.objects = "customlayer", nil
    map.layers[3] = {type = "customlayer", name = "sprites", properties = {}}
    assert.same({"walls"}, layer_names(map))
    assert.same({}, layer_names(map, {layers = {"sprites"}}))
    expect.raises("layer 'spawns': sti's convertToCustomLayer", tiled.shapes, map, {layers = {"spawns"}})
  end)

  it("is refused once a layer has been moved", function()
    for _, name in ipairs {"things", "ground"} do
      local map = sti(maps.map({box_layer "things", maps.cells(1, 1, {1})}, {maps.tileset()}))
      map.layers[name].y = 5
      expect.raises(("layer '%s': sti has it at y = 5"):format(name), tiled.shapes, map)
    end
  end)

  it("is refused where box2d_init has moved a tile's polygon, and only there", function()
    local function after_box2d(collision_object, properties)
      local object = rectangle(0, 16, 16, 16, {gid = 1, properties = properties})
      local map = sti(maps.map({maps.objects {object}}, {maps.tileset {collision_object}}))
      map.box2d_collision = {}
      return map
    end
    expect.raises("box2d_init has moved its points", tiled.shapes, after_box2d(path("polygon", 1, 1, TRIANGLE), MARKED))
    assert.equal(1, #tiled.shapes(after_box2d(path("polygon", 1, 1, TRIANGLE), {})))
    assert.equal(1, #tiled.shapes(after_box2d(rectangle(1, 1, 4, 4), MARKED)))
  end)

  it("is refused if its rows do not fit the layer", function()
    for key, value in pairs {height = 2, width = 1e12} do
      local map = sti(maps.map({maps.cells(1, 1, {1})}, {maps.tileset()}))
      map.layers.ground[key] = value
      expect.raises("layer 'ground': sti's 1 rows of tiles are not", tiled.shapes, map)
    end
  end)
end)
