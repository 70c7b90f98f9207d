-- obb.tiled on damaged maps, as exported or as sti leaves them. It must refuse each with a cause, or give static
-- shapes that name their layer.
local check = require "spec.fuzz.support.check"
local damage = require "spec.fuzz.support.damage"
local host = require "spec.fuzz.host"
local input = require "spec.fuzz.support.input"
local maps = require "spec.support.maps"
local obb = require "obb"
local sti = require "spec.support.sti"
local tiled = require "obb.tiled"

local KINDS = {"rectangle", "ellipse", "capsule", "point", "text", "polygon", "polyline"}
local WORDS = {"ground", "things", "group", "tilelayer", "objectgroup", "imagelayer", "isometric", "base64", "zlib",
  "gzip", "zstd", "rectangle", "ellipse", "polygon", "polyline", "center", "topright", "grid", "preserve-aspect-fit",
  "layers", "chunks", "data", "gid", "template", "source", "image", "imagewidth", "width", "height", "offsetx",
  "fillmode", "tilerendersize", "objectalignment", "solid", "0", "property", "merge", "properties", "collidable",
  "true", "tileInstances", "box2d_collision", "customlayer", "topdown", "group.things", "imageheight", "spacing"}

-- The reader words any error as the map's fault, even one in wording another. So those are caught at the source.
local format = string.format
rawset(string, "format", function(...)
  local done, text = pcall(format, ...)
  if not done then host.fail(text) end
  return text
end)

local function gid()
  return input.one_in(2) and input.integer(1, 4) + input.integer(0, 15) * 2 ^ 28 or input.integer(0, 1)
end

local function properties()
  return input.pick {{}, {collidable = true}, {collidable = false}, {{name = "collidable", value = true}}}
end

local function drawn_object()
  local kind, x, y = input.pick(KINDS), input.number(), input.number()
  local changes = {shape = kind, rotation = 15 * input.number(), properties = properties()}
  if kind:find("poly") then return maps.path(kind, x, y, input.list(2 * input.integer(0, 5)), changes) end
  return maps.rectangle(x, y, input.size(), input.size(), changes)
end

local function object()
  if input.one_in(2) then return drawn_object() end
  return maps.rectangle(5, 7, input.size(), input.size(), {gid = math.max(gid(), 1), rotation = input.number()})
end

local function cell_layer()
  local gids, compression = input.list(6, gid), ({"", "zlib", "gzip"})[input.integer(0, 3)]
  local layer = compression and maps.encoded(3, 2, maps.bytes(gids), compression) or maps.cells(3, 2, gids)
  if input.one_in(3) then
    layer.chunks, layer.data = {{x = -3, y = 0, width = 3, height = 2, data = layer.data}}, nil
  end
  return layer
end

local function sound_map()
  local grid = {orientation = input.one_in(4) and "isometric" or "orthogonal", width = 16, height = 8}
  local tileset = maps.tileset(input.list(input.integer(0, 2), drawn_object),
    {tileoffset = {x = 1, y = 2}, grid = grid, image = "sheet.png", imagewidth = 32, imageheight = 32})
  tileset.tiles[1].properties = properties()
  local things = maps.objects(input.list(input.integer(0, 3), object),
    {offsetx = 3, offsety = 4, draworder = input.pick {"index", "topdown"}})
  local map = maps.map({cell_layer(), maps.group({things}, {properties = properties()})}, {tileset})
  map.orientation, map.width, map.height = input.one_in(3) and "isometric" or "orthogonal", 3, 2
  if not input.one_in(3) then return map end
  local loads, loaded = pcall(sti, map, 5, 6) -- its sort may refuse NaN
  return loads and loaded or map
end

return function(bytes)
  input.start(bytes)
  local options = input.pick {{}, {solid = {"ground"}}, {layers = {"group"}}, {property = "collidable"}}
  options.merge = input.one_in(2)
  local arguments = damage({sound_map(), options}, WORDS)
  host.trace()
  local loads, shapes = pcall(tiled.shapes, arguments[1], arguments[2])
  debug.sethook()
  if not loads then
    check.that(not shapes:find("%.lua:%d+:"), "the cause is in the map", shapes)
    return check.refusal(shapes)
  end
  for _, shape in ipairs(shapes) do
    check.that(obb.type(shape) and shape:isStatic() and shape:getUserData().layer, "a shape names its layer", shape)
    check.storable(shape)
  end
end
