-- Seeded maps that use all that Tiled 1.8 has for placing things, spaced so that no thing hides another.
local maps = require "spec.support.maps"

local ALIGNMENTS = {"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom",
  "bottomright"}
local SIDE, CHUNK, CELL_WIDTH, CELL_HEIGHT = 48, 16, 32, 24
local HOOK = {0, 0, 20, 0, 20, 6, 7, 7, 6, 22, 0, 22}

local function collision_group(random)
  return {type = "objectgroup", objects = {
    maps.path("polygon", 3, 1, HOOK, {rotation = random:integer(0, 6)}),
    maps.rectangle(18, 11, 10, 6, {rotation = random:pick {0, 25, 90}}),
    maps.rectangle(25, 1, 7, random:pick {7, 11}, {shape = "ellipse"}),
  }}
end

-- One tileset for each alignment: sheets and collections, of tiles that are larger than the cells.
-- On an isometric map every tile has collision shapes, since a solid cell is not its tile's box there.
local function tilesets(random, isometric)
  local list = {}
  for i, alignment in ipairs(ALIGNMENTS) do
    local width, height = random:integer(32, 50), random:integer(24, 50)
    local tiles = {{id = 0, objectGroup = collision_group(random)}, {id = 1, objectGroup = collision_group(random)}}
    list[i] = {name = alignment, firstgid = 2 * i - 1, tilecount = 2, tilewidth = width, tileheight = height,
      objectalignment = alignment, tileoffset = {x = random:integer(-9, 9), y = random:integer(-9, 9)}, tiles = tiles}
    if random:chance(0.5) then
      list[i].image = "sheet"
    else
      tiles[1].width, tiles[1].height = width, height
      tiles[2] = {id = 1, width = random:integer(10, 32), height = random:integer(10, 24)}
      if isometric then tiles[2].objectGroup = {type = "objectgroup", objects = {maps.rectangle(1, 2, 8, 7)}} end
    end
  end
  return list
end

local function gid(random)
  return random:integer(1, 2 * #ALIGNMENTS) + random:integer(0, 7) * maps.FLIP_DIAGONAL
end

local function block(random, left, top, side, compression)
  local gids = {}
  for i = 0, side * side - 1 do
    local column, row = left + i % side, top + math.floor(i / side)
    local inner = math.min(column, row) % SIDE > 2 and math.max(column, row) % SIDE < SIDE - 4
    gids[i + 1] = inner and column % 4 == 0 and row % 4 == 0 and gid(random) or 0
  end
  local layer = compression and maps.encoded(side, side, maps.bytes(gids), compression) or maps.cells(side, side, gids)
  layer.x, layer.y = left, top
  return layer
end

local function cell_layer(random, infinite, compression)
  if not infinite then return block(random, 0, 0, SIDE, compression) end
  local chunks = {}
  for top = -CHUNK, CHUNK, CHUNK do
    for left = -CHUNK, CHUNK, CHUNK do chunks[#chunks + 1] = block(random, left, top, CHUNK, compression) end
  end
  return maps.cells(SIDE, SIDE, nil, {chunks = chunks, encoding = chunks[1].encoding, compression = compression})
end

local function object_layer(random, name, shift, make)
  local objects = {}
  for x = 150, SIDE * CELL_WIDTH - 150, 170 do
    for y = 150, SIDE * CELL_HEIGHT - 150, 170 do
      local object = make(random, x + shift * CELL_WIDTH + random:integer(0, 3) / 4, y + shift * CELL_HEIGHT)
      object.id, object.rotation = #objects + 1, random:pick {0, 90, -180, random:integer(-360, 360), 12.5}
      objects[#objects + 1] = object
    end
  end
  return maps.objects(objects, {name = name})
end

local function tile_object(random, x, y)
  return maps.rectangle(x, y, random:integer(30, 60), random:integer(30, 60), {gid = gid(random)})
end

local function drawn_object(random, x, y)
  local kind, width = random:pick {"rectangle", "ellipse", "polygon", "polyline"}, random:integer(10, 70)
  if kind:find("poly") then return maps.path(kind, x, y, {5, -9, 60, 0, 55, 30, 30, 12, -8, 50}) end
  return maps.rectangle(x, y, width, random:pick {width, random:integer(10, 70)}, {shape = kind})
end

-- On an isometric map Tiled also draws the box of an ellipse, so each gets a polyline there. Unless a cell is twice as
-- wide as it is high, Tiled draws the curve away from that box, and only the box is kept.
local function outline_ellipses(objects, keeps_curves)
  for i = 1, #objects do
    local object, w, h = objects[i], objects[i].width, objects[i].height
    if object.shape == "ellipse" then
      local place = keeps_curves and #objects + 1 or i
      objects[place] = maps.path("polyline", object.x, object.y, {0, 0, w, 0, w, h, 0, h, 0, 0},
        {id = place, rotation = object.rotation})
    end
  end
end

--- A map with the layers "ground", "tiles" and "drawn", in groups with offsets. No offset is negative in all, so
--- Tiled's drawing starts at the map's top left: for an infinite map, one chunk left of and above the origin.
--- Also returns that corner. `isometric` is nil, or the width of an isometric cell.
return function(random, infinite, compression, isometric)
  local function moved(layer, low)
    layer.offsetx, layer.offsety = random:integer(low, 12), random:integer(low, 12)
    return layer
  end
  local shift = infinite and -CHUNK or 0
  local map = maps.map({maps.group({
    moved(cell_layer(random, infinite, compression), -10),
    moved(maps.group {
      moved(object_layer(random, "tiles", shift, tile_object), -5),
      moved(object_layer(random, "drawn", shift, drawn_object), -5),
    }, -5),
  }, {offsetx = 10, offsety = 13})}, tilesets(random, isometric))
  map.width, map.height, map.tilewidth, map.tileheight, map.infinite = SIDE, SIDE, CELL_WIDTH, CELL_HEIGHT, infinite
  if isometric then -- the rows, and not the columns, place the first cell
    map.orientation, map.tilewidth, map.height = "isometric", isometric, SIDE + 5
    outline_ellipses(map.layers[1].layers[2].layers[2].objects, isometric == 2 * CELL_HEIGHT)
  end
  return map, shift * map.tilewidth, shift * CELL_HEIGHT
end
