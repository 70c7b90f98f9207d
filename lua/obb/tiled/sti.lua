-- Undoes what sti (Simple Tiled Implementation 1.2.3) does to the export that it loads. It dissolves groups into
-- their layers, sorts objects, moves the points of polygons into place, and turns tile data into rows, which
-- cells.lua reads.

local root = (...):match("^(.*)[./]tiled%.sti$")
local fields = require(root .. ".tiled.fields")
local frames = require(root .. ".tiled.frames")
local isometric = require(root .. ".tiled.isometric")

local abs = math.abs

local sti = {}

local DECIMALS = 1e8 -- holds the six digits of a Lua export, down to a thousandth of a pixel
local ROUNDING = 2 ^ -46 -- of sti's arithmetic and of its inverse, as a share of the coordinates

---@param map table
---@return boolean
function sti.has_loaded(map)
  return type(map.tileInstances) == "table"
end

--- sti names a layer "group.inner.layer". Whether `name` can be one of those groups, or the layer.
---@param joined string
---@param name string
---@return boolean as_group
---@return boolean as_layer
function sti.is_named(joined, name)
  joined = "." .. joined
  return joined:find("." .. name .. ".", 1, true) ~= nil, joined:sub(-#name - 1) == "." .. name
end

--- sti adds a layer's offsets and the map's to the layer's x and y, and draws it there. Anything else in them is
--- either a game's move in pixels or an old map's position in cells, and nothing tells which.
---@param map table
---@param layer table
function sti.check_unmoved(map, layer)
  for _, axis in ipairs {"x", "y"} do
    local offset = fields.number(layer, "offset" .. axis, 0) + fields.number(map, "offset" .. axis, 0)
    if abs(fields.number(layer, axis) - offset) > 1 / DECIMALS then
      fields.fail("sti has it at %s = %.14g, but its offsets come to %.14g; make the shapes before you move it, or "
        .. "pass the export", axis, layer[axis], offset)
    end
  end
end

--- A layer's objects. Where sti has sorted them for drawing, their ids give the order in which they were made.
---@param layer table
---@return table[]
function sti.objects(layer)
  local objects = fields.list(layer, "objects")
  if layer.draworder ~= "topdown" then
    return objects
  end
  local order, ids = {}, {}
  for index = 1, #objects do
    order[index], ids[index] = index, fields.number(objects[index], "id", 0)
  end
  table.sort(order, function(a, b)
    return ids[a] < ids[b] or ids[a] == ids[b] and a < b
  end)
  for place = 1, #order do
    order[place] = objects[order[place]]
  end
  return order
end

-- The export's own number if there is one within the rounding, so that points in a line stay in it.
local function as_exported(value, rounding)
  local scaled = value * DECIMALS + 0.5
  local short = (scaled - scaled % 1) / DECIMALS
  return abs(short - value) <= rounding and short or value
end

--- The object as it was exported: for a polygon or polyline, a copy whose points are relative to it again.
---@param map table
---@param layer table
---@param object table
---@param projection? obb.tiled.Projection
---@return table
function sti.exported(map, layer, object, projection)
  local kind = object.shape
  if kind ~= "polygon" and kind ~= "polyline" then
    return object
  end
  local x = fields.number(layer, "x") + fields.number(object, "x")
  local y = fields.number(layer, "y") + fields.number(object, "y")
  if projection then -- sti projects the offsets too, and counts columns where Tiled counts rows
    x, y = isometric.step(projection, x, y)
    x = x + fields.number(map, "width") * projection.width / 2
  end
  local cos, sin = frames.direction(fields.number(object, "rotation", 0))
  local points = {}
  for index, point in ipairs(fields.list(object, kind)) do
    local dx, dy = fields.number(point, "x") - x, fields.number(point, "y") - y
    local u, v = cos * dx + sin * dy, cos * dy - sin * dx
    if projection then
      u, v = isometric.map_step(projection, u, v)
    end
    local rounding = ROUNDING * (abs(x) + abs(y) + abs(u) + abs(v))
    points[index] = {x = as_exported(u, rounding), y = as_exported(v, rounding)}
  end
  return {shape = kind, x = object.x, y = object.y, rotation = object.rotation, [kind] = points}
end

--- The gids whose collision polygons are lost. For each collidable tile object, sti's Box2D plugin moves those of its
--- tile, in the tileset itself.
---@param map table
---@return table<number, true>
function sti.spoiled_tiles(map)
  local gids = {}
  for _, layer in ipairs(map.box2d_collision and fields.list(map, "layers") or {}) do
    for _, object in ipairs(fields.list(layer, "objects")) do
      if object.gid and (fields.flag(layer, "collidable") or fields.flag(object, "collidable")) then
        gids[fields.number(object, "gid")] = true
      end
    end
  end
  return gids
end

return sti
