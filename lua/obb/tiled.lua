-- Static shapes from a map made in Tiled, given as its Lua export or as decoded JSON. See docs/tiled.md.

local root = (...):match("^(.*)[./]tiled$")
local cells = require(root .. ".tiled.cells")
local fields = require(root .. ".tiled.fields")
local figures = require(root .. ".tiled.figures")
local frames = require(root .. ".tiled.frames")
local tilesets = require(root .. ".tiled.tilesets")

---@class obb.tiled.Options
---@field layers? string[] the layers or groups to read; all by default, hidden ones too
---@field solid? string[] the tile layers or groups in which a tile without collision shapes is a box

---@class obb.tiled.Source the user data of each shape: the map's own tables
---@field layer table
---@field object? table the object on the layer or, for a cell, in its tile's collision editor
---@field tile? table the tile's entry in its tileset, if it has one

local tiled = {}

-- One call's work is a `job`: its map, options and shapes so far, and in `layer`, `object`, `column`, `row`, `tile`
-- and `part` what is being read, for an error to name.

local function describe(kind, item)
  local name = type(item.name) == "string" and item.name ~= "" and " '" .. item.name .. "'" or ""
  return kind .. (kind ~= "layer" and type(item.id) == "number" and (" %.14g"):format(item.id) or "") .. name
end

local function whereabouts(job)
  local steps = {}
  steps[#steps + 1] = job.layer and describe("layer", job.layer)
  steps[#steps + 1] = job.object and describe("object", job.object)
  steps[#steps + 1] = job.column and ("cell (%.14g, %.14g)"):format(job.column, job.row)
  steps[#steps + 1] = job.part and ("%s of tile %d in %s"):format(describe("collision object", job.part), job.tile.id,
    describe("tileset", job.tile.tileset))
  return #steps > 0 and table.concat(steps, ", ") .. ": " or ""
end

local function keep(job, shape, object, tile)
  job.shapes[#job.shapes + 1] = shape:setStatic(true):setUserData {layer = job.layer, object = object, tile = tile}
end

local function figure(object, frame)
  if object.template then
    fields.fail("it comes from a template; turn on Detach templates under Preferences > Export Options")
  elseif object.gid then
    fields.fail("a tile cannot be a collision shape of a tile; draw a rectangle instead")
  end
  return figures.shapes(object, frame)
end

-- A tile's collision shapes, or else its box, as a list of {shape, object}.
local function tile_parts(job, tile, frame)
  if #tile.objects == 0 then
    return {{shape = figure({x = 0, y = 0, width = tile.width, height = tile.height}, frame)[1]}}
  end
  local parts = {}
  for _, object in ipairs(tile.objects) do
    job.tile, job.part = tile, object
    for _, shape in ipairs(figure(object, frame)) do
      parts[#parts + 1] = {shape = shape, object = object}
    end
  end
  job.tile, job.part = nil, nil
  return parts
end

local function read_objects(job, layer, frame)
  for _, object in ipairs(fields.list(layer, "objects")) do
    job.object = object
    if object.gid and not object.template then
      local tile = job.find_tile(object.gid)
      for _, part in ipairs(tile_parts(job, tile, tilesets.object_frame(tile, object, frame))) do
        keep(job, part.shape, object, tile.entry)
      end
    else
      for _, shape in ipairs(figure(object, frame)) do
        keep(job, shape, object)
      end
    end
  end
  job.object = nil
end

-- Each different gid is worked out once, in the cell at the origin, and copied from there.
local function read_cells(job, layer, frame, solid)
  local width, height = fields.number(job.map, "tilewidth"), fields.number(job.map, "tileheight")
  local stamps = {}
  cells.each(layer, function(column, row, gid)
    job.column, job.row = column, row
    if not stamps[gid] then
      local tile = job.find_tile(gid)
      local parts = (solid or #tile.objects > 0) and tile_parts(job, tile, tilesets.cell_frame(tile, width, height))
      stamps[gid] = {parts = parts or {}, tile = tile.entry}
    end
    for _, part in ipairs(stamps[gid].parts) do
      local shape = part.shape:clone():translate(frame.x + column * width, frame.y + row * height)
      keep(job, shape, part.object, stamps[gid].tile)
    end
    job.column = nil
  end)
end

-- Offsets add up through groups, and naming a group names all that is in it.
local function read_layers(job, group, origin, all_picked, all_solid)
  for _, layer in ipairs(fields.list(group, "layers")) do
    job.layer = layer
    local picked, solid = all_picked or job.picked[layer.name], all_solid or job.solid[layer.name]
    local frame = frames.within(origin, fields.number(layer, "offsetx", 0), fields.number(layer, "offsety", 0), 0)
    if layer.layers then
      read_layers(job, layer, frame, picked, solid)
    elseif picked and layer.type == "tilelayer" then
      read_cells(job, layer, frame, solid)
    elseif picked and layer.type == "objectgroup" then
      read_objects(job, layer, frame)
    elseif picked and layer.type ~= "imagelayer" and layer.type ~= "group" then
      fields.fail("unknown type '%s'; leave it out with the option 'layers'", tostring(layer.type))
    end
  end
end

local function list_layers(group, list)
  for _, layer in ipairs(fields.list(group, "layers")) do
    if list[layer] then
      fields.fail("%s is in the map more than once", describe("layer", layer))
    end
    list[#list + 1], list[layer] = layer, true
    list_layers(layer, list)
  end
  return list
end

local function check_map(job, map)
  if type(map) ~= "table" then
    fields.fail("map table expected, got %s", type(map))
  elseif type(map.layers) ~= "table" then
    fields.fail("not a Tiled map: it has no layers")
  elseif fields.get(map, "orientation", "string") ~= "orthogonal" then
    fields.fail("the map is %s; set Map Properties > Orientation to Orthogonal", map.orientation)
  end
  job.map, job.find_tile, job.all_layers = map, tilesets.finder(map), list_layers(map, {})
end

-- The names in one option as a set. Each must be the name of one of `layers`.
local function name_set(options, key, layers, kind)
  local known, listed, set = {}, {}, {}
  for index, layer in ipairs(layers) do
    known[tostring(layer.name)], listed[index] = true, "'" .. tostring(layer.name) .. "'"
  end
  for index, name in pairs(fields.get(options, key, "table", {})) do
    if type(index) ~= "number" or type(name) ~= "string" then
      fields.fail("field '%s': list of layer names expected", key)
    elseif not known[name] then
      fields.fail("field '%s': no %s is named '%s'; the map has %s", key, kind, name,
        #listed > 0 and table.concat(listed, ", ") or "none")
    end
    set[name] = true
  end
  return set
end

local function check_options(job, options)
  if type(options) ~= "table" then
    fields.fail("table expected, got %s", type(options))
  end
  for key in pairs(options) do
    if key ~= "layers" and key ~= "solid" then
      fields.fail("unknown key '%s'", tostring(key))
    end
  end
  local tile_layers = {}
  for _, layer in ipairs(job.all_layers) do
    tile_layers[#tile_layers + 1] = (layer.type == "tilelayer" or layer.layers) and layer or nil
  end
  job.picked = name_set(options, "layers", job.all_layers, "layer")
  job.solid = name_set(options, "solid", tile_layers, "tile layer")
end

-- Runs one step, and blames a failure on one of the caller's arguments, at the caller's line.
local function blame(argument, step, job, ...)
  local done, failure = pcall(step, job, ...)
  if not done then
    error(("bad argument #%d to 'shapes' (%s%s)"):format(argument, whereabouts(job), fields.cause(failure)), 3)
  end
end

--- The map's shapes, static and in the map's order, each with an `obb.tiled.Source` as its user data.
---@param map table an orthogonal map with embedded tilesets
---@param options? obb.tiled.Options
---@return obb.Shape[]
function tiled.shapes(map, options, ...)
  for index = 1, select("#", ...) do
    if select(index, ...) ~= nil then
      error(("bad argument #%d to 'shapes' (too many arguments)"):format(index + 2), 2)
    end
  end
  if options == nil then
    options = {}
  end
  local job = {shapes = {}}
  blame(1, check_map, job, map)
  blame(2, check_options, job, options)
  blame(1, read_layers, job, map, frames.new(0, 0), options.layers == nil, false)
  return job.shapes
end

return tiled
