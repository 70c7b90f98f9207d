local obb = require "obb"
local tiled = require "obb.tiled"
local expect = require "spec.support.expect"
local maps = require "spec.support.maps"
local outlines = require "spec.support.outlines"

local rectangle, path = maps.rectangle, maps.path

local function shapes_of(object, tileset)
  return tiled.shapes(maps.map({maps.objects {object}}, {tileset}))
end

local function only(object, tileset)
  local shapes = shapes_of(object, tileset)
  assert.equal(1, #shapes)
  return shapes[1]
end

local function area(shapes)
  local sum = 0
  for _, shape in ipairs(shapes) do sum = sum + math.abs(outlines.area(shape:getPoints())) end
  return sum
end

describe("an object drawn in Tiled", function()
  it("is an OBB if it is a rectangle, turned clockwise about its top left corner", function()
    local box = only(rectangle(10, 20, 30, 40))
    assert.same({"OBB", 10, 20, 40, 60}, {obb.type(box), box:getBounds()})
    assert.same({-30, 20, 10, 50}, {only(rectangle(10, 20, 30, 40, {rotation = 90})):getBounds()})
    expect.points({{10, 20}, {18, 26}, {15, 30}, {7, 24}},
      maps.corners(only(rectangle(10, 20, 10, 5, {rotation = math.deg(math.asin(0.6))}))))
  end)

  it("is a Circle if it is a round ellipse", function()
    local circle = only(rectangle(10, 20, 8, 8, {shape = "ellipse", rotation = 90}))
    assert.same({"Circle", 4, 6, 24}, {obb.type(circle), circle:getRadius(), circle:getPosition()})
  end)

  it("is a Polygon within a quarter of a pixel of an oval", function()
    for _, size in ipairs {{3, 2}, {60, 20}, {300, 900}} do
      local a, b = size[1] / 2, size[2] / 2
      local oval = only(rectangle(10, 20, size[1], size[2], {shape = "ellipse"}))
      assert.equal("Polygon", (obb.type(oval)))
      expect.near({10, 20, 10 + size[1], 20 + size[2]}, {oval:getBounds()})
      for angle = 0, 2 * math.pi, 0.01 do
        expect.at_most(0.25, (oval:distance(obb.Circle(10 + a + a * math.cos(angle), 20 + b + b * math.sin(angle), 0))))
      end
      expect.at_most(math.pi * a * b, area {oval})
    end
  end)

  it("is a Capsule if it is a capsule, lying or standing", function()
    local lying = only(rectangle(0, 0, 30, 10, {shape = "capsule"}))
    local standing = only(rectangle(0, 0, 10, 30, {shape = "capsule"}))
    expect.near({5, 5, 5, 25, 5}, {lying:getRadius(), lying:getEnds()})
    expect.near({5, 5, 5, 5, 25}, {standing:getRadius(), standing:getEnds()})
  end)

  it("is a Circle of radius 0 if it is a point, and its box if it is text", function()
    local point = only(rectangle(3, 4, 0, 0, {shape = "point"}))
    assert.same({"Circle", 0, 3, 4}, {obb.type(point), point:getRadius(), point:getPosition()})
    assert.same({1, 2, 81, 22}, {only(rectangle(1, 2, 80, 20, {shape = "text", text = "Exit"})):getBounds()})
  end)

  it("is its convex pieces if it is a polygon, turned about the origin of its points", function()
    local triangle = only(path("polygon", 10, 20, {1, 0, 5, 0, 1, 3}, {rotation = 90}))
    expect.points({{10, 21}, {10, 25}, {7, 21}}, maps.corners(triangle))
    local pieces = shapes_of(path("polygon", 100, 0, {0, 0, 20, 0, 20, 10, 10, 10, 10, 20, 0, 20}))
    assert.same({"Polygon", "Polygon"}, maps.types(pieces))
    expect.near(300, area(pieces))
    assert.is_false(pieces[1]:contains(112, 12) or pieces[2]:contains(112, 12))
  end)

  it("may have more points than one Polygon holds", function()
    local flat = outlines.radial(1500, function() return 1000 end)
    expect.near(750 * 1e6 * math.sin(math.pi / 750), area(shapes_of(path("polygon", 0, 0, flat))), 1e-3)
  end)

  it("is a segment for each stretch if it is a polyline, which may cross itself", function()
    local stretches = shapes_of(path("polyline", 10, 20, {0, 0, 4, 4, 4, 0, 0, 4}, {rotation = 180}))
    assert.same({"Capsule", "Capsule", "Capsule"}, maps.types(stretches))
    for i, ends in ipairs {{10, 20, 6, 16}, {6, 16, 6, 20}, {6, 20, 10, 16}} do
      expect.near(ends, {stretches[i]:getEnds()})
      assert.equal(0, stretches[i]:getRadius())
    end
  end)

  it("is kept when it has no size or no area", function()
    for _, kind in ipairs {"rectangle", "ellipse", "capsule"} do
      expect.near({5, 6, 5, 6}, {only(rectangle(5, 6, 0, 0, {shape = kind})):getBounds()})
      expect.near({5, 6, 15, 6}, {only(rectangle(5, 6, 10, 0, {shape = kind})):getBounds()})
    end
    for _, kind in ipairs {"polygon", "polyline"} do
      expect.near({5, 6, 5, 6}, {only(path(kind, 5, 6, {})):getBounds()})
      expect.near({6, 8, 6, 8}, {only(path(kind, 5, 6, {1, 2})):getBounds()})
      expect.near({{5, 6, 7, 7}, {7, 7, 9, 8}}, maps.bounds(shapes_of(path(kind, 5, 6, {0, 0, 2, 1, 4, 2}))))
    end
  end)

  it("is the same in JSON, where a field names its kind", function()
    for _, kind in ipairs {"ellipse", "capsule", "point"} do
      assert.same(only(rectangle(1, 2, 30, 10, {shape = kind})):toTable(),
        only({x = 1, y = 2, width = 30, height = 10, [kind] = true}):toTable())
    end
    assert.same({1, 2, 31, 12}, {only({x = 1, y = 2, width = 30, height = 10}):getBounds()})
  end)
end)

describe("a tile object", function()
  local corner = {rectangle(0, 0, 4, 2)}

  local function tile(width, height, changes)
    local object = rectangle(100, 200, width, height, changes)
    object.gid = object.gid or 1
    return object
  end

  it("is its box, standing on its position, if the tile has no collision shapes", function()
    local box = only(tile(32, 48), maps.tileset())
    assert.same({"OBB", 100, 152, 132, 200}, {obb.type(box), box:getBounds()})
    assert.same({100, 200, 148, 232}, {only(tile(32, 48, {rotation = 90}), maps.tileset()):getBounds()})
  end)

  it("follows the tileset's object alignment", function()
    for alignment, top_left in pairs {
      topleft = {100, 200}, top = {84, 200}, topright = {68, 200}, left = {100, 176}, center = {84, 176},
      right = {68, 176}, bottomleft = {100, 152}, bottom = {84, 152}, bottomright = {68, 152}, unspecified = {100, 152},
    } do
      local left, top = only(tile(32, 48), maps.tileset(nil, {objectalignment = alignment})):getBounds()
      assert.same(top_left, {left, top}, alignment)
    end
  end)

  it("stretches and flips its tile's collision shapes, and the tileset's offset stretches too", function()
    local tileset = maps.tileset(corner)
    assert.same({100, 152, 108, 158}, {only(tile(32, 48), tileset):getBounds()})
    assert.same({124, 152, 132, 158}, {only(tile(32, 48, {gid = 1 + maps.FLIP_X}), tileset):getBounds()})
    assert.same({100, 194, 108, 200}, {only(tile(32, 48, {gid = 1 + maps.FLIP_Y}), tileset):getBounds()})
    tileset.tileoffset = {x = 1, y = -2}
    assert.same({102, 146, 110, 152}, {only(tile(32, 48), tileset):getBounds()})
  end)

  it("is centred in its box if the tileset preserves the aspect", function()
    local tileset = maps.tileset(corner, {fillmode = "preserve-aspect-fit"})
    assert.same({100, 160, 108, 164}, {only(tile(32, 48), tileset):getBounds()})
  end)

  it("makes a parallelogram of a turned rectangle, and an oval of a circle, when stretched unevenly", function()
    local turned = maps.tileset {rectangle(4, 0, 10, 5, {rotation = math.deg(math.asin(0.6))})}
    expect.points({{108, 184}, {124, 190}, {118, 194}, {102, 188}}, maps.corners(only(tile(32, 16), turned)))
    assert.equal("OBB", (obb.type(only(tile(32, 32), turned))))
    local round = maps.tileset {rectangle(0, 0, 16, 16, {shape = "ellipse"})}
    assert.equal(16, only(tile(32, 32), round):getRadius())
    local oval = only(tile(32, 16), round)
    expect.near({"Polygon", 100, 184, 132, 200}, {obb.type(oval), oval:getBounds()})
  end)

  it("takes its size from its own image in a collection, whose ids may have gaps", function()
    local group = {objects = corner}
    for _, entry in ipairs {
      {id = 9, image = "a.png", width = 8, height = 4, objectGroup = group},
      {id = 9, image = "a.png", imagewidth = 8, imageheight = 4, objectgroup = group},
      {id = 9, image = "a.png", imagewidth = 64, imageheight = 64, x = 8, width = 8, height = 4, objectgroup = group},
    } do
      local tileset = maps.tileset(nil, {tilecount = 1, tiles = {entry}})
      assert.same({100, 192, 108, 196}, {only(tile(16, 8, {gid = 10}), tileset):getBounds()})
    end
  end)

  it("is read from old exports: no size of its own, tiles under their ids, images of unknown size", function()
    assert.same({100, 184, 116, 200}, {only(tile(0, 0), maps.tileset()):getBounds()})
    local keyed = maps.tileset(nil, {tiles = {["0"] = {objectgroup = {objects = corner}}}})
    assert.same({100, 184, 104, 186}, {only(tile(16, 16), keyed):getBounds()})
    local sizeless = maps.tileset(nil, {tiles = {["0"] = {image = "a.png"}}})
    assert.same({100, 190, 130, 200}, {only(tile(30, 10), sizeless):getBounds()})
  end)
end)
