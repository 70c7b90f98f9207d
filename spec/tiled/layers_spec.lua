local tiled = require "obb.tiled"
local maps = require "spec.support.maps"

local rectangle = maps.rectangle
local X, Y, DIAGONAL = maps.FLIP_X, maps.FLIP_Y, maps.FLIP_DIAGONAL
local SOLID = {solid = {"ground"}}
local corner = {rectangle(0, 0, 4, 2)}

local function bounds_of(layer, tileset, options)
  return maps.bounds(tiled.shapes(maps.map({layer}, {tileset}), options))
end

describe("a tile layer", function()
  it("gives each cell its tile's collision shapes, row by row", function()
    local tileset = maps.tileset {rectangle(0, 0, 4, 2), rectangle(8, 8, 1, 1)}
    assert.same({{16, 0, 20, 2}, {24, 8, 25, 9}, {0, 16, 4, 18}, {8, 24, 9, 25}},
      bounds_of(maps.cells(2, 2, {0, 1, 1, 2}), tileset))
  end)

  it("makes a box of a tile without them only if the layer is solid", function()
    local layer, tileset = maps.cells(3, 1, {2, 0, 1}), maps.tileset(corner)
    assert.same({{32, 0, 36, 2}}, bounds_of(layer, tileset))
    assert.same({{0, 0, 16, 16}, {32, 0, 36, 2}}, bounds_of(layer, tileset, SOLID))
  end)

  it("flips diagonally, then horizontally, then vertically", function()
    for flags, bounds in pairs {
      [0] = {0, 0, 4, 2}, [X] = {12, 0, 16, 2}, [Y] = {0, 14, 4, 16}, [X + Y] = {12, 14, 16, 16},
      [DIAGONAL] = {0, 0, 2, 4}, [DIAGONAL + X] = {14, 0, 16, 4}, [DIAGONAL + Y] = {0, 12, 2, 16},
      [DIAGONAL + X + Y] = {14, 12, 16, 16},
      [2 ^ 28] = {0, 0, 4, 2}, -- left over from a hexagonal map
      [-X] = {12, 0, 16, 2}, -- from a decoder of signed numbers
    } do
      assert.same({bounds}, bounds_of(maps.cells(1, 1, {1 + flags}), maps.tileset(corner)), flags)
    end
  end)

  it("stands a larger tile on the cell's bottom left, also when it is flipped diagonally", function()
    local tall = maps.tileset(nil, {tileheight = 48, tileoffset = {x = 1, y = 2}})
    assert.same({{1, -30, 17, 18}}, bounds_of(maps.cells(1, 1, {1}), tall, SOLID))
    assert.same({{1, 2, 49, 18}}, bounds_of(maps.cells(1, 1, {1 + DIAGONAL}), tall, SOLID))
  end)

  it("scales a tile to the cell if the tileset says so", function()
    local large = maps.tileset(corner, {tilewidth = 32, tileheight = 64, tilerendersize = "grid"})
    assert.same({{0, 0, 2, 0.5}}, bounds_of(maps.cells(1, 1, {1}), large))
    large.fillmode = "preserve-aspect-fit"
    assert.same({{4, 0, 5, 0.5}}, bounds_of(maps.cells(1, 1, {1}), large))
  end)

  it("finds each gid in its own tileset", function()
    local tilesets = {maps.tileset({rectangle(0, 0, 1, 1)}, {firstgid = 5}), maps.tileset(corner)}
    local shapes = tiled.shapes(maps.map({maps.cells(3, 1, {1, 4, 5})}, tilesets))
    assert.same({{0, 0, 4, 2}, {32, 0, 33, 1}}, maps.bounds(shapes))
  end)

  it("reads a sheet whose image Tiled could not find, so that it counted only the tiles with entries", function()
    for _, side in ipairs {64, 0} do -- Tiled remembers the image's size, or never knew it
      local lost = maps.tileset(corner, {tilecount = 1, image = "lost.png", imagewidth = side, imageheight = side})
      assert.same({{0, 0, 4, 2}, {16, 0, 32, 16}}, bounds_of(maps.cells(2, 1, {1, 16}), lost, SOLID))
      assert.same({{0, 0, 16, 16}}, bounds_of(maps.objects {rectangle(0, 16, 16, 16, {gid = 16})}, lost))
    end
  end)

  it("reads the chunks of an infinite map", function()
    local chunks = {
      {x = -16, y = -32, width = 2, height = 1, data = {0, 2}},
      {x = 16, y = 0, width = 1, height = 2, data = maps.base64(maps.bytes {0, 2})},
    }
    assert.same({{-240, -512, -224, -496}, {256, 16, 272, 32}},
      bounds_of(maps.cells(9, 9, nil, {chunks = chunks, encoding = "base64"}), maps.tileset(), SOLID))
  end)

  it("decodes base64", function()
    local layer = maps.cells(2, 1, "AAAAAAEAAIA=", {encoding = "base64"})
    assert.same({{28, 0, 32, 2}}, bounds_of(layer, maps.tileset(corner)))
  end)

  for _, compression in ipairs {"", "zlib", "gzip"} do
    it(("gives the same shapes from a list and from base64 with the compression '%s'"):format(compression), function()
      for _, width in ipairs {1, 2, 3, 4001} do
        local gids = {}
        for i = 1, width do gids[i] = i % 7 < 3 and 1 + i * i % 1009 % 8 * DIAGONAL or 0 end
        assert.same(bounds_of(maps.cells(width, 1, gids), maps.tileset(corner)),
          bounds_of(maps.encoded(width, 1, maps.bytes(gids), compression), maps.tileset(corner)))
      end
    end)
  end

  it("keeps count of rows and columns through a long stretch of encoded data", function()
    local layer = maps.encoded(97, 101, ("\0"):rep(4 * (97 * 100 + 95)) .. maps.bytes {2, 0}, "zlib")
    assert.same({{1520, 1600, 1536, 1616}}, bounds_of(layer, maps.tileset(), SOLID))
  end)

  it("keeps nothing for the empty cells of a layer of 1,000 by 1,000", function()
    local function kilobytes_kept(side)
      local row = maps.bytes {1} .. ("\0"):rep(4 * side - 4)
      local layer = maps.encoded(side, side, row:rep(100) .. ("\0"):rep(4 * side * (side - 100)), "zlib")
      local function settled()
        for _ = 1, 8 do collectgarbage() end -- LuaJIT halves its string buffer each time
        return collectgarbage("count")
      end
      local before = settled()
      local shapes = tiled.shapes(maps.map({layer}, {maps.tileset(corner)}))
      local kept = settled() - before
      assert.same({100, 0, 1584, 4, 1586}, {#shapes, shapes[100]:getBounds()})
      return kept
    end
    assert.is_true(kilobytes_kept(1000) < math.max(kilobytes_kept(100), 0) + 200)
  end)
end)

describe("a Tiled map", function()
  local function sample()
    return maps.map({
      maps.objects({rectangle(0, 0, 1, 1)}, {name = "hidden", visible = false}),
      {type = "imagelayer", name = "sky", image = "sky.png"},
      maps.group({
        maps.cells(1, 1, {2}, {offsetx = 1, offsety = 2}),
        maps.group({maps.objects({rectangle(0, 0, 1, 1)}, {offsetx = 0.5})}, {name = "inner", offsety = -30}),
      }, {name = "outer", offsetx = 100, offsety = 200}),
    }, {maps.tileset()})
  end

  local function layer_names(options)
    local names = {}
    for i, shape in ipairs(tiled.shapes(sample(), options)) do names[i] = shape:getUserData().layer.name end
    return names
  end

  it("adds the offsets of layers and groups", function()
    assert.same({{0, 0, 1, 1}, {101, 202, 117, 218}, {100.5, 170, 101.5, 171}},
      maps.bounds(tiled.shapes(sample(), SOLID)))
  end)

  it("gives the layers that are picked, hidden ones too, in the map's order", function()
    assert.same({"hidden", "things"}, layer_names())
    assert.same({"hidden", "things"}, layer_names {layers = {"things", "hidden", "things"}})
    assert.same({"things"}, layer_names {layers = {"things"}, solid = {"ground"}})
    assert.same({}, layer_names {layers = {}})
    assert.same({}, layer_names {layers = {"sky"}})
  end)

  it("takes a group's name for all that is in it", function()
    assert.same({"things"}, layer_names {layers = {"inner"}})
    assert.same({"ground", "things"}, layer_names {layers = {"outer"}, solid = {"outer"}})
  end)

  it("gives static shapes, each with the map's own tables as its user data", function()
    local tileset, drawn, placed = maps.tileset(corner), rectangle(0, 0, 1, 1), rectangle(0, 0, 16, 16, {gid = 1})
    local cells, objects, entry = maps.cells(3, 1, {1, 1, 2}), maps.objects {drawn, placed}, tileset.tiles[1]
    local shapes = tiled.shapes(maps.map({cells, objects}, {tileset}), SOLID)
    local sources = {{cells, corner[1], entry}, {cells, corner[1], entry}, {cells}, {objects, drawn},
      {objects, placed, entry}}
    assert.equal(#sources, #shapes)
    for i, source in ipairs(sources) do
      local data = shapes[i]:getUserData()
      assert.is_true(shapes[i]:isStatic())
      assert.is_true(data.layer == source[1] and data.object == source[2] and data.tile == source[3], i)
    end
    assert.not_equal(shapes[1]:getUserData(), shapes[2]:getUserData())
  end)

  it("may be empty, or have empty layers", function()
    assert.same({}, tiled.shapes(maps.map {}))
    local empty = {maps.objects {}, maps.cells(2, 1, {0, 0}), maps.cells(0, 0, {}), maps.group {}, maps.group(),
      maps.cells(9, 9, nil, {chunks = {}}), maps.encoded(0, 0, "", ""), maps.encoded(1, 1, "\0\0\0\0", "gzip")}
    assert.same({}, tiled.shapes(maps.map(empty), SOLID))
  end)

  it("is left as it was", function()
    local map = sample()
    tiled.shapes(map, SOLID)
    assert.same(sample(), map)
  end)
end)
