-- A model of what sti 1.2.3 (Simple Tiled Implementation) does to a Lua export: all of it that bears on geometry,
-- names and properties. `sti(map [, ox, oy])` returns a changed copy.
local maps = require "spec.support.maps"

local function dissolve(group, into)
  for _, layer in ipairs(group.layers) do
    layer.offsetx, layer.offsety, layer.properties = layer.offsetx or 0, layer.offsety or 0, layer.properties or {}
    if group.type == "group" then
      layer.name = group.name .. "." .. layer.name
      layer.offsetx, layer.offsety = group.offsetx + layer.offsetx, group.offsety + layer.offsety
      for name, value in pairs(group.properties) do
        if layer.properties[name] == nil then layer.properties[name] = value end
      end
    end
    if layer.type == "group" then dissolve(layer, into) else into[#into + 1] = layer end
  end
  return into
end

local function make_rows(map, layer, block)
  local gids, rows = type(block.data) == "string" and maps.decoded(block.data, layer.compression) or block.data, {}
  for row = 1, block.height do
    rows[row] = {}
    for column = 1, block.width do
      local gid = gids[(row - 1) * block.width + column]
      if gid > 0 then
        map.tiles[gid] = map.tiles[gid] or {gid = gid}
        rows[row][column] = map.tiles[gid]
      end
    end
  end
  block.data = rows
end

local function on_screen(map, x, y)
  if map.orientation ~= "isometric" then return x, y end
  local column, row = x / map.tileheight, y / map.tileheight
  return (column - row + map.width) * map.tilewidth / 2, (column + row) * map.tileheight / 2
end

local function place_points(map, layer, object, points)
  local left, top, angle = layer.x + object.x, layer.y + object.y, math.rad(object.rotation)
  local pivot_x, pivot_y = on_screen(map, left, top)
  for _, point in ipairs(points) do
    local x, y = on_screen(map, left + point.x, top + point.y)
    point.x = pivot_x + math.cos(angle) * (x - pivot_x) - math.sin(angle) * (y - pivot_y)
    point.y = pivot_y + math.sin(angle) * (x - pivot_x) + math.cos(angle) * (y - pivot_y)
  end
end

local function place_objects(map, layer)
  for _, object in ipairs(layer.objects) do
    local shape, w, h = object.shape, object.width, object.height
    object.layer = layer
    if shape == "ellipse" or shape == "rectangle" and not object.gid then -- sti's ellipse has more points
      object[shape] = {{x = 0, y = 0}, {x = w, y = 0}, {x = w, y = h}, {x = 0, y = h}}
    end
    if type(object[shape]) == "table" then place_points(map, layer, object, object[shape]) end
  end
  if layer.draworder == "topdown" then
    table.sort(layer.objects, function(a, b) return a.y + a.height < b.y + b.height end)
  end
end

return function(export, ox, oy)
  local map = maps.copy(export)
  map.tiles, map.tileInstances, map.offsetx, map.offsety = {}, {}, ox or 0, oy or 0
  map.layers = dissolve(map, {})
  for _, layer in ipairs(map.layers) do
    layer.x, layer.y = (layer.x or 0) + layer.offsetx + map.offsetx, (layer.y or 0) + layer.offsety + map.offsety
    if layer.type == "objectgroup" then place_objects(map, layer) end
    for _, block in ipairs(layer.type == "tilelayer" and (layer.chunks or {layer}) or {}) do
      make_rows(map, layer, block)
    end
    map.layers[layer.name] = layer
  end
  return map
end
