-- Static shapes from a map made in Tiled, given as its Lua export, as decoded JSON or as sti has loaded it.
-- See docs/tiled.md.

local root = (...):match("^(.*)[./]tiled$")
local cells = require(root .. ".tiled.cells")
local fields = require(root .. ".tiled.fields")
local figures = require(root .. ".tiled.figures")
local frames = require(root .. ".tiled.frames")
local grids = require(root .. ".tiled.grids")
local isometric = require(root .. ".tiled.isometric")
local names = require(root .. ".tiled.names")
local sti = require(root .. ".tiled.sti")
local tilesets = require(root .. ".tiled.tilesets")

---@class obb.tiled.Options
---@field layers? string[] the layers or groups to read; all by default, hidden ones too
---@field solid? string[] the tile layers or groups in which a tile without collision shapes is a box
---@field property? string read only what has this custom property set true, on itself or on its layer, group or tile
---@field merge? boolean make a Grid of each tile layer, and a Compound of each concave polygon or polyline

---@class obb.tiled.Source the user data of each shape: the map's own tables
---@field layer table
---@field object? table the object on the layer or, for a cell, in its tile's collision editor
---@field tile? table the tile's entry in its tileset, if it has one
---@field tiles? table<integer, table> for a Grid: the entries of its tiles, by the numbers in its cells

local tiled = {}

local OPTIONS = {layers = true, solid = true, property = true, merge = true}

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

local function keep(job, shape, source)
  job.shapes[#job.shapes + 1] = shape:setStatic(true):setUserData(source)
end

local function is_marked(job, owner)
  return job.property ~= nil and owner ~= nil and fields.flag(owner, job.property)
end

local function check_detached(object)
  if object.template then
    fields.fail("it comes from a template; turn on Detach templates under Preferences > Export Options")
  end
end

local function collision_shapes(job, tile, object, frame, merge)
  if object.gid then
    fields.fail("a tile cannot be a collision shape of a tile; draw a rectangle instead")
  elseif object.polygon and job.spoiled_tiles[tile.gid] then
    fields.fail("sti's box2d_init has moved its points; make the shapes before that call")
  end
  return figures.shapes(object, frame, tilesets.projection(tile), merge)
end

-- A tile's collision shapes as a list of {shape, object}: all if it is `wanted`, and otherwise those that are marked.
-- `find_frame` needs the tile's size, so it is called only if there is a shape to place.
local function tile_parts(job, tile, wanted, find_frame, merge)
  local parts, frame = {}, nil
  for _, object in ipairs(tile.objects) do
    job.tile, job.part = tile, object
    check_detached(object)
    if wanted or is_marked(job, object) then
      frame = frame or find_frame()
      for _, shape in ipairs(collision_shapes(job, tile, object, frame, merge)) do
        parts[#parts + 1] = {shape = shape, object = object}
      end
    end
  end
  job.tile, job.part = nil, nil
  return parts
end

local function tile_box(tile, frame)
  return {{shape = figures.shapes({x = 0, y = 0, width = tile.width, height = tile.height}, frame)[1]}}
end

local function read_tile_object(job, object, frame, wanted)
  local tile = job.find_tile(object.gid)
  local function find_frame()
    return tilesets.object_frame(tile, object, frame, job.projection)
  end
  wanted = wanted or is_marked(job, tile.entry)
  local parts = wanted and #tile.objects == 0 and tile_box(tile, find_frame())
    or tile_parts(job, tile, wanted, find_frame, job.merge)
  for _, part in ipairs(parts) do
    keep(job, part.shape, {layer = job.layer, object = object, tile = tile.entry})
  end
end

local function read_objects(job, layer, frame, all_wanted)
  for _, object in ipairs(job.is_from_sti and sti.objects(layer) or fields.list(layer, "objects")) do
    job.object = object
    check_detached(object) -- the mark may be in the template
    local wanted = all_wanted or is_marked(job, object)
    if object.gid then
      read_tile_object(job, object, frame, wanted)
    elseif wanted then
      local drawn = job.is_from_sti and sti.exported(job.map, layer, object, job.projection) or object
      for _, shape in ipairs(figures.shapes(drawn, frame, job.projection, job.merge)) do
        keep(job, shape, {layer = layer, object = object})
      end
    end
  end
  job.object = nil
end

---@return obb.tiled.Stamp
local function new_stamp(job, gid, width, height, all_wanted, solid)
  local tile = job.find_tile(gid)
  local function find_frame()
    return tilesets.cell_frame(tile, width, height)
  end
  local wanted = all_wanted or is_marked(job, tile.entry)
  local parts
  if #tile.objects > 0 or not (wanted and solid) then
    parts = tile_parts(job, tile, wanted, find_frame)
  elseif job.projection then -- the image's box would reach into the neighbouring cells
    parts = {{shape = figures.diamond(width, height)}}
  else
    parts = tile_box(tile, find_frame())
  end
  return {parts = parts, entry = tile.entry}
end

local function copy_stamps(job, block, lattice, stamp_of)
  cells.each(block, function(gids, first, last, start, row)
    for index = first, last do
      if gids[index] ~= 0 then
        local column = start + (index - first)
        local stamp = stamp_of(gids[index], column, row)
        local x = lattice.x + (column - lattice.slant * row) * lattice.step_x
        local y = lattice.y + (row + lattice.slant * column) * lattice.step_y
        job.column, job.row = column, row
        for _, part in ipairs(stamp.parts) do
          keep(job, part.shape:clone():translate(x, y), {layer = job.layer, object = part.object, tile = stamp.entry})
        end
        job.column = nil
      end
    end
  end)
end

-- Each different gid is worked out once, in the cell at the origin, and copied from there.
local function read_cells(job, layer, frame, wanted, solid)
  local width, height = fields.number(job.map, "tilewidth"), fields.number(job.map, "tileheight")
  local lattice = job.projection
    and {x = frame.x + job.projection.x - width / 2, y = frame.y, step_x = width / 2, step_y = height / 2, slant = 1}
    or {x = frame.x, y = frame.y, step_x = width, step_y = height, slant = 0}
  local stamps = {}
  local function stamp_of(gid, column, row)
    if not stamps[gid] then
      job.column, job.row = column, row
      local stamp = new_stamp(job, gid, width, height, wanted, solid)
      stamps[gid], job.column = stamp, nil
    end
    return stamps[gid]
  end
  for _, block in ipairs(cells.blocks(layer, job.is_from_sti)) do
    if job.merge then
      for _, merged in ipairs(grids.merge(block, lattice, stamp_of)) do
        keep(job, merged.grid, {layer = layer, tiles = merged.entries})
      end
    else
      copy_stamps(job, block, lattice, stamp_of)
    end
  end
end

local function read_layer(job, layer, frame, wanted, solid)
  if job.is_from_sti and (layer.type == "tilelayer" or layer.type == "objectgroup") then
    sti.check_unmoved(job.map, layer)
  end
  if layer.type == "tilelayer" then
    read_cells(job, layer, frame, wanted, solid)
  elseif layer.type == "objectgroup" then
    read_objects(job, layer, frame, wanted)
  elseif layer.type == "customlayer" and job.is_from_sti then
    if layer.offsetx and (job.picked[layer] or is_marked(job, layer)) then -- one that the game added has no offsets
      fields.fail("sti's convertToCustomLayer has emptied it; make the shapes before that call")
    end
  elseif layer.type ~= "imagelayer" and layer.type ~= "group" then
    fields.fail("unknown type '%s'; leave it out with the option 'layers'", tostring(layer.type))
  end
end

-- Offsets add up through groups, and naming a group names all that is in it. A layer has its group's mark unless it
-- sets the property itself, as in sti.
local function read_layers(job, group, origin, all_picked, all_wanted, all_solid)
  for _, layer in ipairs(fields.list(group, "layers")) do
    job.layer = layer
    local picked, solid = all_picked or job.picked[layer], all_solid or job.solid[layer]
    local frame = frames.within(origin, fields.number(layer, "offsetx", 0), fields.number(layer, "offsety", 0), 0)
    local wanted = job.property and fields.flag(layer, job.property)
    if wanted == nil then
      wanted = all_wanted
    end
    if layer.layers then
      read_layers(job, layer, frame, picked, wanted, solid)
    elseif picked then
      read_layer(job, layer, frame, wanted, solid)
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
  end
  local orientation = fields.get(map, "orientation", "string")
  if orientation == "isometric" then
    job.projection = isometric.projection(fields.number(map, "tilewidth"), fields.number(map, "tileheight"),
      fields.whole(map, "height"), 0)
  elseif orientation ~= "orthogonal" then
    fields.fail("the map is %s; set Map Properties > Orientation to Orthogonal or Isometric", orientation)
  end
  job.map, job.find_tile, job.all_layers = map, tilesets.finder(map), list_layers(map, {})
  job.is_from_sti = sti.has_loaded(map)
  job.spoiled_tiles = job.is_from_sti and sti.spoiled_tiles(map) or {}
end

local function check_options(job, options)
  if type(options) ~= "table" then
    fields.fail("table expected, got %s", type(options))
  end
  for key in pairs(options) do
    if not OPTIONS[key] then
      fields.fail("unknown key '%s'", tostring(key))
    end
  end
  job.picked = names.layers(options, "layers", job.all_layers, job.is_from_sti, false)
  job.solid = names.layers(options, "solid", job.all_layers, job.is_from_sti, true)
  job.property = options.property ~= nil and fields.get(options, "property", "string") or nil
  job.merge = fields.get(options, "merge", "boolean", false)
end

-- Runs one step, and blames a failure on one of the caller's arguments, at the caller's line.
local function blame(argument, step, job, ...)
  local done, failure = pcall(step, job, ...)
  if not done then
    error(("bad argument #%d to 'shapes' (%s%s)"):format(argument, whereabouts(job), fields.cause(failure)), 3)
  end
end

--- The map's shapes, static and in the map's order, each with an `obb.tiled.Source` as its user data.
---@param map table an orthogonal or isometric map with embedded tilesets: an export, or what sti makes of one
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
  local is_by_mark = job.property ~= nil -- then nothing is wanted until it is marked, and a marked tile is solid
  blame(1, read_layers, job, map, frames.new(0, 0), options.layers == nil, not is_by_mark, is_by_mark)
  return job.shapes
end

return tiled
