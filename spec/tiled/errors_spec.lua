local tiled = require "obb.tiled"
local maps = require "spec.support.maps"

local rectangle = maps.rectangle

-- The call must raise, at its own line, a message that has each of the phrases.
local function refuses(phrases, map, ...)
  local ok, message = pcall(function(...) return #tiled.shapes(map, ...) end, ...)
  assert.is_false(ok)
  assert.matches("^[^:]*errors_spec.lua:%d+: bad argument #%d to 'shapes' %(.*%)$", message)
  assert.is_nil(message:find("%.lua:.*%.lua:"), message)
  for _, phrase in ipairs(phrases) do assert.matches(phrase, message, 1, true) end
end

local function with_object(object, tileset)
  object.id, object.name = 1234567, "gate"
  return maps.map({maps.objects {object}}, {tileset})
end

local function with_cells(layer, tileset)
  return maps.map({layer}, {tileset or maps.tileset()})
end

local OBJECT = "layer 'things', object 1234567 'gate'"

describe("obb.tiled refuses, with the place and the remedy,", function()
  it("a map that is neither orthogonal nor isometric", function()
    for _, orientation in ipairs {"staggered", "hexagonal", "oblique"} do
      local map = maps.map {}
      map.orientation = orientation
      refuses({"#1", orientation, "Orientation to Orthogonal or Isometric"}, map)
    end
  end)

  it("an isometric map whose cells have no size", function()
    local map = {orientation = "isometric", tilewidth = 16, tileheight = 0, height = 1, layers = {}}
    refuses({"#1", "cannot be 16 by 0"}, map)
  end)

  it("a tile whose tileset is not embedded", function()
    local lua, json = {name = "rocks", firstgid = 1, filename = "rocks.tsx"}, {firstgid = 1, source = "rocks.tsx"}
    refuses({"layer 'ground', cell (1, 0)", "'rocks'", "Embed tilesets"}, with_cells(maps.cells(2, 1, {0, 1}), lua))
    refuses({OBJECT, "'rocks.tsx'", "Embed tilesets"}, with_object(rectangle(0, 0, 1, 1, {gid = 1}), json))
  end)

  it("an object that is still a template", function()
    refuses({OBJECT, "Detach templates"}, with_object {x = 0, y = 0, template = "gate.tx"})
    refuses({OBJECT, "Detach templates"}, with_object {x = 0, y = 0, gid = 1, template = "gate.tx"})
  end)

  it("a tile among a tile's collision shapes", function()
    local tileset = maps.tileset {rectangle(0, 16, 16, 16, {gid = 2})}
    refuses({"collision object 1 of tile 0", "draw a rectangle"}, with_cells(maps.cells(1, 1, {1}), tileset))
  end)

  it("a compression that cannot be read", function()
    local layer = maps.cells(1, 1, "AAAA", {encoding = "base64", compression = "zstd"})
    refuses({"layer 'ground'", "zstd", "Tile Layer Format"}, with_cells(layer))
  end)

  it("compressed data when there is neither LÖVE nor lua-zlib", function()
    local map = with_cells(maps.encoded(1, 1, maps.bytes {1}, "zlib"))
    local host, zlib, cpath = rawget(_G, "love"), package.loaded.zlib, package.cpath
    finally(function() _G.love, package.loaded.zlib, package.cpath = host, zlib, cpath end)
    _G.love, package.loaded.zlib, package.cpath = nil, nil, ""
    refuses({"layer 'ground'", "lua-zlib", "Tile Layer Format"}, map)
  end)

  it("damaged tile data", function()
    for _, compression in ipairs {"", "zlib", "gzip"} do
      local whole = maps.encoded(3, 1, maps.bytes {0, 0, 0}, compression).data
      for _, text in ipairs {"", whole:sub(1, -2), whole:sub(1, -5), whole:sub(5), "!" .. whole:sub(2)} do
        local layer = maps.cells(3, 1, text, {encoding = "base64", compression = compression})
        refuses({"layer 'ground'", "export the map again"}, with_cells(layer))
      end
    end
    refuses({"layer 'ground'", "3 cells, not 2 by 2"}, with_cells(maps.cells(2, 2, {1, 1, 1})))
    refuses({"layer 'ground'", "more than 1 by 1"}, with_cells(maps.cells(1, 1, {1, 1})))
    refuses({"layer 'ground'", "'data'"}, with_cells(maps.cells(1, 1, nil)))
  end)

  it("a gid that is no tile", function()
    refuses({"cell (0, 0)", "tileset 'sheet' has no tile 4"}, with_cells(maps.cells(1, 1, {5})))
    refuses({"cell (0, 0)", "no tileset has the gid 1"}, maps.map {maps.cells(1, 1, {1})})
    for _, gid in ipairs {1.5, 2 ^ 32, 0 / 0, math.huge, "1", {}} do
      refuses({"cell (0, 0)", "is not a gid"}, with_cells(maps.cells(1, 1, {gid})))
    end
  end)

  it("a tile beyond the end of its sheet's image", function()
    local tileset = maps.tileset(nil, {tilecount = 1, image = "a.png", imagewidth = 55, imageheight = 40, margin = 3,
      spacing = 2})
    assert.equal(1, #tiled.shapes(with_cells(maps.cells(1, 1, {6}), tileset), {solid = {"ground"}}))
    refuses({"tileset 'sheet' has no tile 6", "restore its image"}, with_cells(maps.cells(1, 1, {7}), tileset))
  end)

  it("a tile whose size is needed and unknown", function()
    local tileset = maps.tileset(nil, {tiles = {{id = 0, image = "lost.png", width = 0, height = 0}}})
    refuses({"tile 0 of tileset 'sheet' has no size"}, with_cells(maps.cells(1, 1, {1}), tileset), {solid = {"ground"}})
  end)

  it("a polygon that crosses itself, on a layer or in a tile", function()
    local bow = {0, 0, 10, 10, 10, 0, 0, 10}
    refuses({OBJECT, "cross", "Edit Polygons"}, with_object(maps.path("polygon", 0, 0, bow)))
    refuses({"layer 'ground', cell (0, 0), collision object 1 of tile 0 in tileset 'sheet'", "cross"},
      with_cells(maps.cells(1, 1, {1}), maps.tileset {maps.path("polygon", 0, 0, bow)}))
  end)

  it("what a later Tiled might add", function()
    refuses({OBJECT, "unknown shape 'star'"}, with_object(rectangle(0, 0, 1, 1, {shape = "star"})))
    refuses({"layer 'fog'", "unknown type 'volume'"}, maps.map {{name = "fog", type = "volume"}})
    for _, key in ipairs {"objectalignment", "fillmode"} do
      local tileset = maps.tileset(nil, {[key] = "novel"})
      refuses({OBJECT, key, "'novel'"}, with_object(rectangle(0, 0, 1, 1, {gid = 1}), tileset))
    end
  end)

  it("numbers that are missing, not finite or out of range", function()
    refuses({OBJECT, "field 'x': number expected, got nil"}, with_object {y = 0})
    refuses({OBJECT, "field 'width': number expected, got string"}, with_object(rectangle(0, 0, "8", 8)))
    refuses({OBJECT, "field 'rotation' is not finite"}, with_object(rectangle(0, 0, 8, 8, {rotation = 0 / 0})))
    refuses({OBJECT, "1e15"}, with_object(rectangle(1e20, 0, 8, 8)))
  end)

  it("ids and counts of cells that are not whole", function()
    for _, key in ipairs {"firstgid", "tilecount"} do
      refuses({"field '" .. key .. "' is not a whole number"},
        with_cells(maps.cells(1, 1, {5}), maps.tileset(nil, {[key] = 0.5})))
    end
    refuses({"field 'id' is not a whole number"},
      with_cells(maps.cells(1, 1, {1}), maps.tileset(nil, {tiles = {{id = 0.5}}})))
    for _, key in ipairs {"x", "y", "width", "height"} do
      refuses({"layer 'ground'", "field '" .. key .. "' is not a whole number"},
        with_cells(maps.cells(2, 2, {1, 1, 1}, {[key] = 1.5})))
    end
    refuses({"layer 'ground'", "-1 by -2 cells"}, with_cells(maps.cells(-1, -2, {1, 1})))
  end)

  it("a layer name that the map does not have, listing those that it has", function()
    local map = maps.map {maps.objects {}, maps.cells(1, 1, {0})}
    refuses({"#2", "no layer is named 'Things'", "'things', 'ground'"}, map, {layers = {"Things"}})
    refuses({"#2", "no tile layer is named 'things'", "has 'ground'"}, map, {solid = {"things"}})
  end)

  it("wrong arguments", function()
    refuses({"#1", "map table expected, got string"}, "level.tmx")
    refuses({"#1", "not a Tiled map"}, {})
    refuses({"#2", "table expected, got string"}, maps.map {}, "ground")
    refuses({"#2", "unknown key 'layer'"}, maps.map {}, {layer = {}})
    refuses({"#2", "field 'solid': table expected, got boolean"}, maps.map {}, {solid = true})
    refuses({"#2", "list of layer names"}, maps.map {}, {layers = {ground = true}})
    refuses({"#2", "field 'property': string expected, got boolean"}, maps.map {}, {property = true})
    refuses({"#2", "field 'merge': boolean expected, got number"}, maps.map {}, {merge = 1})
    refuses({"#3", "too many arguments"}, maps.map {}, nil, 1)
  end)

  it("a group that contains itself", function()
    local group = maps.group {}
    group.layers[1] = group
    refuses({"layer 'group'", "more than once"}, maps.map {group})
  end)
end)
