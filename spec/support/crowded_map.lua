-- Small seeded maps, crowded with all that obb.tiled reads: `crowded_map(random)`. A map is orthogonal or isometric,
-- finite or infinite. Its layers are "ground", "things" and "more", in groups, and anything may be marked "collidable".
local maps = require "spec.support.maps"

local KINDS = {"rectangle", "ellipse", "capsule", "point", "text", "polygon", "polyline"}
local OUTLINES = {
  {0, 0, 12.3, 0, 12.3, 4.1, 4.1, 4.1, 4.1, 12.3, 0, 12.3}, {0, 16, 8, 8, 16, 0, 16, 16}, {-1.5, 0, 9, 2, 4, 3, 3, 11},
}

-- A number of six digits at most, as in a Lua export.
local function short(random, low, high)
  return random:chance(0.5) and random:integer(low, high) or random:integer(1000 * low, 1000 * high) / 1000
end

local function marked(random, owner)
  owner.properties = {collidable = ({true, false})[random:integer(1, 4)]}
  return owner
end

local function drawn(random, id, reach)
  local kind, x, y = random:pick(KINDS), short(random, 0, reach), short(random, 0, reach)
  local changes = marked(random, {id = id, shape = kind, rotation = random:pick {0, 0, 90, short(random, -180, 180)}})
  if kind:find("poly") then return maps.path(kind, x, y, random:pick(OUTLINES), changes) end
  return maps.rectangle(x, y, short(random, 1, 14), short(random, 1, 14), changes)
end

-- Of its four tiles, two have collision shapes, one has only an entry, and one has nothing.
local function tileset(random, firstgid, changes)
  local tiles = {marked(random, {id = 0}), marked(random, {id = 1}), marked(random, {id = 2})}
  tiles[1].objectGroup = {objects = {drawn(random, 1, 8)}}
  tiles[2].objectGroup = {objects = {drawn(random, 1, 8), drawn(random, 2, 8)}}
  changes.name, changes.firstgid, changes.tiles = "sheet " .. firstgid, firstgid, tiles
  return maps.tileset(nil, changes)
end

local function gid(random)
  return random:integer(1, 8) + (random:chance(0.5) and random:integer(0, 7) * maps.FLIP_DIAGONAL or 0)
end

local function gids(random, count)
  local list = {}
  for i = 1, count do list[i] = random:chance(0.5) and gid(random) or 0 end
  return list
end

local function ground(random, width, height)
  local form = random:pick {"list", "chunks", "", "zlib", "gzip"}
  if form == "list" then return maps.cells(width, height, gids(random, width * height)) end
  if form ~= "chunks" then
    local layer = maps.encoded(width, height, maps.bytes(gids(random, width * height)), form)
    layer.compression = form ~= "" and form or nil
    return layer
  end
  local chunks = {}
  for i, corner in ipairs {{-4, -3}, {0, -3}, {0, 0}} do
    chunks[i] = {x = corner[1], y = corner[2], width = 4, height = 3, data = gids(random, 12)}
  end
  return maps.cells(width, height, nil, {chunks = chunks})
end

local function things(random, name, first_id)
  local objects = {}
  for i = 1, 5 do
    objects[i] = random:chance(0.7) and drawn(random, first_id + i, 90)
      or maps.rectangle(short(random, 0, 90), short(random, 0, 90), 16, random:pick {16, 24},
        marked(random, {id = first_id + i, gid = gid(random), rotation = random:pick {0, 30}}))
  end
  return maps.objects(objects, {name = name, draworder = random:pick {"topdown", "index"}})
end

return function(random)
  local function placed(layer)
    layer.offsetx, layer.offsety = short(random, -9, 9), short(random, -9, 9)
    return marked(random, layer)
  end
  local width, height = random:integer(1, 7), random:integer(1, 7)
  local inner = placed(maps.group({placed(things(random, "things", 0))}, {name = "inner"}))
  local map = maps.map({
    placed(maps.group({placed(ground(random, width, height)), inner}, {name = "outer"})),
    placed(things(random, "more", 5)),
  }, {
    tileset(random, 1, {}),
    tileset(random, 5, {tilewidth = 24, tileheight = 30, tileoffset = {x = random:integer(-5, 5), y = 3},
      grid = {orientation = random:pick {"orthogonal", "isometric"}, width = 24, height = 12}}),
  })
  map.width, map.height = width, height
  if random:chance(0.4) then map.orientation, map.tileheight = "isometric", random:pick {8, 11} end
  return map
end
