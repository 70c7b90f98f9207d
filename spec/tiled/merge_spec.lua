local obb = require "obb"
local tiled = require "obb.tiled"
local crowded_map = require "spec.support.crowded_map"
local expect = require "spec.support.expect"
local maps = require "spec.support.maps"
local merging = require "spec.support.merging"
local Random = require "spec.support.random"

local rectangle, path = maps.rectangle, maps.path
local MERGED = {solid = {"ground"}, merge = true}
local ELL = {0, 0, 20, 0, 20, 10, 10, 10, 10, 20, 0, 20}

local function merged(layer, tileset, options)
  return tiled.shapes(maps.map({layer}, {tileset}), options or MERGED)
end

describe("the option 'merge'", function()
  it("makes a static Grid of a layer's cells, where a hit's part leads back to its tile", function()
    local tileset = maps.tileset {rectangle(0, 8, 16, 8)}
    local layer = maps.cells(3, 2, {0, 0, 2, 1 + maps.FLIP_Y, 1, 0}, {offsetx = 100})
    local shapes = merged(layer, tileset)
    local grid, source = shapes[1], shapes[1]:getUserData()
    assert.same({{"Grid"}, true, 3, 2}, {maps.types(shapes), grid:isStatic(), grid:getCellCounts()})
    assert.same({24, 120, 24, 0, -1, 5}, {grid:raycast(obb.Ray(120, 0, 0, 1))})
    assert.same({16, 104, 16, 0, -1, 4}, {grid:raycast(obb.Ray(104, 0, 0, 1))})
    assert.equal(layer, source.layer)
    assert.equal(tileset.tiles[1], source.tiles[grid:getCell(1, 2)])
    assert.equal(tileset.tiles[1], source.tiles[grid:getCell(2, 2)])
    assert.is_nil(source.tiles[grid:getCell(3, 1)])
  end)

  it("tells full boxes apart by their entries, and from other boxes with the cell's bounds", function()
    local turned = rectangle(8, 0, 128 ^ 0.5, 128 ^ 0.5, {rotation = 45})
    local tileset = maps.tileset(nil, {tiles = {{id = 0}, {id = 1}, {id = 2, objectGroup = {objects = {turned}}}}})
    local grid = merged(maps.cells(3, 1, {1, 2, 3}), tileset)[1]
    for i = 1, 3 do assert.equal(tileset.tiles[i], grid:getUserData().tiles[grid:getCell(i, 1)]) end
    assert.same({true, false}, {grid:contains(17, 1), grid:contains(33, 1)})
  end)

  it("leaves scenery's cells empty, and makes no Grid where all is scenery", function()
    local tileset = maps.tileset {rectangle(0, 0, 4, 4)}
    assert.equal(0, merged(maps.cells(2, 1, {1, 2}), tileset, {merge = true})[1]:getCell(2, 1))
    assert.same({}, merged(maps.cells(2, 1, {0, 2}), tileset, {merge = true}))
    assert.same({}, merged(maps.cells(0, 0, {}), tileset))
  end)

  it("makes a Grid of each chunk", function()
    local chunks = {{x = -2, y = -1, width = 2, height = 1, data = {0, 1}},
      {x = 0, y = 0, width = 1, height = 1, data = {1}}}
    local shapes = merged(maps.cells(9, 9, nil, {chunks = chunks}), maps.tileset())
    assert.same({{"Grid", "Grid"}, -32, -16}, {maps.types(shapes), shapes[1]:getPosition()})
    assert.same({{-16, -16, 0, 0}, {0, 0, 16, 16}}, maps.bounds {shapes[1]:getPart(2), shapes[2]:getPart(1)})
  end)

  it("makes a Compound of a concave polygon or a polyline, at the object's position", function()
    local objects = {path("polygon", 5, 6, ELL), path("polyline", 5, 6, ELL), path("polyline", 5, 6, {0, 0, 1, 1}),
      path("polygon", 5, 6, {0, 0, 4, 0, 0, 4}), rectangle(0, 0, 1, 1), rectangle(5, 22, 16, 16, {gid = 1})}
    local shapes = merged(maps.objects(objects), maps.tileset {path("polygon", 0, 0, ELL)}, {merge = true})
    assert.same({"Compound", "Compound", "Compound", "Polygon", "OBB", "Compound"}, maps.types(shapes))
    for _, i in ipairs {1, 2, 6} do
      assert.same({{5, 6}, {5, 6, 25, 26}}, {{shapes[i]:getPosition()}, {shapes[i]:getBounds()}})
      assert.is_true(shapes[i]:isStatic() and shapes[i]:getUserData().object == objects[i])
    end
    assert.equal(2, select(6, shapes[2]:raycast(obb.Ray(40, 10, -1, 0))))
  end)

  it("makes no Grid for cells that the data cannot hold", function()
    for _, layer in ipairs {maps.cells(1, 1, {1}), maps.encoded(1, 1, maps.bytes {1}, ""),
      maps.encoded(1, 1, maps.bytes {1}, "zlib")} do
      layer.width, layer.height = 1e5, 1e5 -- a Grid would refuse so many
      expect.raises("export the map again", merged, layer, maps.tileset())
    end
  end)

  it("changes no answer to a query, a ray or a sweep", function()
    local rounds, seed = Random.search(25)
    local hits = 0
    for round = 1, rounds do
      local random = Random.new("merge" .. round .. seed)
      local options = random:pick {{}, {solid = {"ground"}, layers = {"ground"}}, {property = "collidable"}}
      hits = hits + merging.check(crowded_map(random), options, random, 40)
    end
    expect.at_least(10 * rounds, hits)
  end)
end)

describe("a mover on a merged floor", function()
  -- Each of these tiles has a level top at the top of its cell: a plain box, two halves, a flipped concave piece, and
  -- a slab that overhangs.
  local FLOOR = {4, 1, 2 + maps.FLIP_X, 3, 2, 4 + maps.FLIP_DIAGONAL, 1 + maps.FLIP_X}
  local TILESET = maps.tileset(nil, {tiles = {
    {id = 0, objectGroup = {objects = {rectangle(0, 0, 7, 16), rectangle(7, 0, 9, 5)}}},
    {id = 1, objectGroup = {objects = {path("polygon", 0, 0, {0, 0, 16, 0, 16, 16, 9, 4, 0, 16})}}},
    {id = 2, objectGroup = {objects = {rectangle(-5, 0, 26, 3)}}},
  }})

  local function floor_of(random, chunk_width)
    local chunks = {}
    for left = 0, 63, chunk_width do
      local gids = {}
      for i = 1, chunk_width do gids[i] = random:pick(FLOOR) end
      chunks[#chunks + 1] = {x = left, y = 2, width = chunk_width, height = 1, data = gids}
    end
    return maps.world(merged(maps.cells(64, 3, nil, {chunks = chunks, offsetx = 0.1, offsety = 0.3}), TILESET))
  end

  for _, method in ipairs {"moveBy", "walk"} do
    it(("keeps its pace and its height by %s, across tiles and chunks"):format(method), function()
      local rounds, seed = Random.search(2)
      for round = 1, rounds do
        local random = Random.new(method .. round .. seed)
        local world = floor_of(random, round % 2 == 0 and 64 or 4)
        for _, mover in ipairs {obb.OBB(0, 0, 10, 12), obb.Circle(0, 0, 6), obb.Capsule(0, -3, 0, 3, 3)} do
          local x, heading = 20, 1
          mover:setPosition(x, 26.3)
          for _ = 1, 300 do
            heading = x > 980 and -1 or x < 40 and 1 or heading
            local dx = heading * random:pick {1, 16, random:between(0, 12)}
            local next_x, y = world[method](world, mover, dx, random:pick {0.2, 5, 400})
            expect.near({x + dx, 26.3}, {next_x, y}, 1e-4)
            x = next_x
          end
        end
      end
    end)
  end

  it("slides along an isometric wall without catching", function()
    local map = maps.map({maps.encoded(40, 1, maps.bytes {1}:rep(40), "")}, {maps.tileset()})
    map.orientation, map.tilewidth, map.height = "isometric", 32, 1
    local world = maps.world(tiled.shapes(map, MERGED))
    for _, mover in ipairs {obb.OBB(30, -20, 6, 6), obb.Circle(30, -20, 4)} do
      local x, y = world:moveBy(mover, -13, 26)
      for _ = 1, 250 do
        local next_x, next_y = world:moveBy(mover, 2 - 1, 1 + 2) -- (2, 1) along the wall, and (-1, 2) into it
        expect.near({x + 2, y + 1}, {next_x, next_y}, 1e-4)
        x, y = next_x, next_y
      end
    end
  end)
end)
