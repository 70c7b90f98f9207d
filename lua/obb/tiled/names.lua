-- Finds the layers that an option names.

local root = (...):match("^(.*)[./]tiled%.names$")
local fields = require(root .. ".tiled.fields")
local sti = require(root .. ".tiled.sti")

local names = {}

local function can_hold_tiles(layer)
  return layer.type == "tilelayer" or layer.layers
end

local function refuse_unknown(key, name, layers, tiles_only)
  local listed = {}
  for _, layer in ipairs(layers) do
    listed[#listed + 1] = (not tiles_only or can_hold_tiles(layer)) and "'" .. tostring(layer.name) .. "'" or nil
  end
  fields.fail("field '%s': no %s is named '%s'; the map has %s", key, tiles_only and "tile layer" or "layer", name,
    #listed > 0 and table.concat(listed, ", ") or "none")
end

--- The layers and groups that the list `options[key]` names, as a set. Each name must name one.
---@param options table
---@param key string
---@param layers table[] all of the map's
---@param is_from_sti boolean then a name may also be a piece of a joined one
---@param tiles_only boolean
---@return table<table, true>
function names.layers(options, key, layers, is_from_sti, tiles_only)
  local given, is_given, set = {}, {}, {}
  for index, name in pairs(fields.get(options, key, "table", {})) do
    if type(index) ~= "number" or type(name) ~= "string" then
      fields.fail("field '%s': list of layer names expected", key)
    end
    given[#given + 1], is_given[name] = name, true
  end
  for _, name in ipairs(given) do
    local is_known, is_whole, rival = false, false, nil
    for _, layer in ipairs(layers) do
      local own, counts = tostring(layer.name), not tiles_only or can_hold_tiles(layer)
      local as_group, as_layer = false, own == name
      if is_from_sti then
        as_group, as_layer = sti.is_named(own, name)
      end
      if counts and (as_group or as_layer) then
        set[layer], is_whole, rival = true, is_whole or own == name, rival or not is_given[own] and own
      end
      is_known = is_known or as_group or counts and as_layer
    end
    if not is_known then
      refuse_unknown(key, name, layers, tiles_only)
    elseif is_whole and rival then -- "walls.old" may be in a group "walls", or merely have a dot in its name
      fields.fail("field '%s': '%s' may also mean '%s', since sti joins the names of groups and layers with dots; "
        .. "list both, or rename one", key, name, rival)
    end
  end
  return set
end

return names
