local obb = require "obb"
local tiled = require "obb.tiled"
local expect = require "spec.support.expect"
local maps = require "spec.support.maps"

local rectangle, path = maps.rectangle, maps.path

-- Three rows of cells of 32 by 16, so the top corner of the first is at (48, 0).
local function shapes_of(layer, tileset, options)
  local map = maps.map({layer}, {tileset})
  map.orientation, map.tilewidth, map.width, map.height = "isometric", 32, 2, 3
  return tiled.shapes(map, options)
end

local function only(object, tileset)
  local shapes = shapes_of(maps.objects {object}, tileset)
  assert.equal(1, #shapes)
  return shapes[1]
end

describe("on an isometric map", function()
  it("a rectangle is a parallelogram, which turns on the screen about its first corner", function()
    expect.points({{64, 8}, {96, 24}, {80, 32}, {48, 16}}, maps.corners(only(rectangle(16, 0, 32, 16))))
    local turned = only(rectangle(16, 0, 32, 16, {rotation = 90}))
    expect.points({{64, 8}, {48, 40}, {40, 24}, {56, -8}}, maps.corners(turned))
  end)

  it("points, polygons and polylines are projected, and a layer's offset is not", function()
    assert.same({38, 15}, {only(rectangle(10, 20, 0, 0, {shape = "point"})):getPosition()})
    expect.points({{38, 15}, {46, 19}, {34, 17}}, maps.corners(only(path("polygon", 10, 20, {0, 0, 8, 0, 0, 4}))))
    local line = shapes_of(maps.objects({path("polyline", 10, 20, {0, 0, 8, 0})}, {offsetx = 100, offsety = 1}))[1]
    expect.near({138, 16, 146, 20}, {line:getEnds()})
  end)

  it("a circle is an oval, within a quarter of a pixel", function()
    local oval = only(rectangle(-200, -200, 400, 400, {shape = "ellipse"}))
    for angle = 0, 2 * math.pi, 0.05 do
      local x, y = 48 + 200 * 2 ^ 0.5 * math.cos(angle), 100 * 2 ^ 0.5 * math.sin(angle)
      expect.at_most(0.25, (oval:distance(obb.Circle(x, y, 0))))
      assert.is_false(oval:contains(48 + (x - 48) * 1.001, y * 1.001))
    end
  end)

  it("an object without area is one segment", function()
    expect.near({38, 15, 38, 15}, {only(rectangle(10, 20, 0, 0)):getEnds()})
    expect.near({38, 15, 30, 19}, {only(rectangle(10, 20, 0, 8, {shape = "ellipse"})):getEnds()})
  end)

  it("text and tile objects stay upright, and a tile stands on the middle of its base", function()
    assert.same({38, 15, 68, 25}, {only(rectangle(10, 20, 30, 10, {shape = "text"})):getBounds()})
    local object = rectangle(10, 20, 16, 16, {gid = 1})
    assert.same({30, -1, 46, 15}, {only(object, maps.tileset()):getBounds()})
    assert.same({38, 15, 54, 31}, {only(object, maps.tileset(nil, {objectalignment = "topleft"})):getBounds()})
  end)

  it("a tile stands on the bottom left of its cell's box, and a solid one without shapes is the cell", function()
    local tall = maps.tileset({rectangle(0, 0, 4, 2)}, {tilewidth = 32, tileheight = 40})
    local shapes = shapes_of(maps.cells(2, 3, {1, 1, 0, 0, 1, 2}), tall, {solid = {"ground"}})
    assert.same({{32, -24, 36, -22}, {48, -16, 52, -14}, {0, -8, 4, -6}, {16, 24, 48, 40}}, maps.bounds(shapes))
    expect.points({{32, 24}, {48, 32}, {32, 40}, {16, 32}}, maps.corners(shapes[4]))
  end)

  it("a merged layer is an upright Grid of half cells", function()
    local grid = shapes_of(maps.cells(2, 3, {0, 0, 0, 0, 0, 1}), maps.tileset(), {solid = {"ground"}, merge = true})[1]
    assert.same({4, 4}, {grid:getCellCounts()})
    expect.points({{32, 24}, {48, 32}, {32, 40}, {16, 32}}, maps.corners(grid:getPart(2 + 3 * 4)))
  end)

  it("a layer that would need a vast Grid is not merged", function()
    local layer = maps.encoded(5000, 1, maps.bytes {1}:rep(5000), "")
    expect.raises("too thin to merge", shapes_of, layer, maps.tileset(), {solid = {"ground"}, merge = true})
  end)
end)

describe("an isometric tileset", function()
  it("has its collision shapes projected onto one cell at the foot of the image, on any map", function()
    local tileset = maps.tileset({rectangle(0, 0, 16, 16)},
      {tilewidth = 32, tileheight = 40, grid = {orientation = "isometric", width = 32, height = 16}})
    expect.points({{48, 0}, {64, 8}, {48, 16}, {32, 8}}, maps.corners(shapes_of(maps.cells(1, 1, {1}), tileset)[1]))
    local flipped = tiled.shapes(maps.map({maps.cells(1, 1, {1 + maps.FLIP_Y})}, {tileset}))[1]
    expect.points({{16, -24}, {32, -16}, {16, -8}, {0, -16}}, maps.corners(flipped))
  end)
end)
