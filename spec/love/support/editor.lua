-- Has Tiled itself draw and export a map. Each tile's picture is painted here as its collision shapes, without obb,
-- so that whatever Tiled paints should be solid.
-- luacheck: read globals love
local json = require "dkjson"
local shell = require "spec.support.shell"

local editor = {}

local FOLDER = os.getenv("SCRATCH")

local function run(command)
  shell.run(("cd '%s' && HOME=. QT_QPA_PLATFORM=offscreen %s"):format(FOLDER, command))
end

local function in_polygon(points, x, y)
  local inside = false
  for i, p in ipairs(points) do
    local q = points[i % #points + 1]
    if (p.y > y) ~= (q.y > y) and x < p.x + (y - p.y) / (q.y - p.y) * (q.x - p.x) then inside = not inside end
  end
  return inside
end

local function covers(object, x, y)
  local cos, sin = math.cos(math.rad(object.rotation)), math.sin(math.rad(object.rotation))
  x, y = cos * (x - object.x) + sin * (y - object.y), cos * (y - object.y) - sin * (x - object.x)
  if object.polygon then return in_polygon(object.polygon, x, y) end
  local u, v = 2 * x / object.width - 1, 2 * y / object.height - 1
  return (object.shape == "ellipse" and u * u + v * v or math.max(u * u, v * v)) <= 1
end

local function paint(pixels, left, top, width, height, group)
  pixels:mapPixel(function(x, y)
    local solid = not group
    for _, object in ipairs(group and group.objects or {}) do
      solid = solid or covers(object, x - left + 0.5, y - top + 0.5)
    end
    return 0, 0, 0, solid and 1 or 0
  end, left, top, width, height)
end

local function save(pixels, name)
  shell.write(FOLDER .. "/" .. name, pixels:encode("png"):getString())
  return name
end

-- In a sheet, a tile without collision shapes is left clear. In a collection it is filled, as its box.
local function paint_tileset(tileset)
  local width, height = tileset.tilewidth, tileset.tileheight
  local sheet = tileset.image and love.image.newImageData(width, height * tileset.tilecount)
  for _, tile in ipairs(tileset.tiles) do
    if not sheet then
      local pixels = love.image.newImageData(tile.width, tile.height)
      paint(pixels, 0, 0, tile.width, tile.height, tile.objectgroup)
      tile.image = save(pixels, ("%s-%d.png"):format(tileset.name, tile.id))
    elseif tile.objectgroup then
      paint(sheet, 0, height * tile.id, width, height, tile.objectgroup)
    end
  end
  if sheet then
    tileset.image, tileset.imagewidth, tileset.imageheight = save(sheet, tileset.name .. ".png"), sheet:getDimensions()
    tileset.columns, tileset.margin, tileset.spacing = 1, 0, 0
  end
end

local UNWANTED = {properties = true, wangsets = true, animation = true, backgroundcolor = true}

-- A copy of a Lua export in the words of the JSON format, which Tiled can read.
local function as_json(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, field in pairs(value) do
    if not UNWANTED[key] then copy[key == "objectGroup" and "objectgroup" or key] = as_json(field) end
  end
  if copy.shape == "ellipse" or copy.shape == "point" then copy[copy.shape] = true end
  if copy.encoding == "lua" then copy.encoding = nil end
  if copy.type or copy.shape then copy.visible, copy.opacity = true, 1 end
  return copy
end

--- Makes this map, in the form of a Lua export, the one that the other functions work on.
function editor.open(map)
  map = as_json(map)
  for _, tileset in ipairs(map.tilesets) do paint_tileset(tileset) end
  shell.write(FOLDER .. "/map.json", json.encode(map))
end

--- Exports the open map, or that file, as "lua" or "json", and returns it decoded.
function editor.export(format, path)
  run(("tiled --embed-tilesets --export-map %s '%s' export.%s"):format(format, path or "map.json", format))
  if format == "lua" then return dofile(FOLDER .. "/export.lua") end
  return (assert(json.decode(shell.read(FOLDER .. "/export.json"))))
end

function editor.image(path)
  return love.image.newImageData(love.filesystem.newFileData(shell.read(path), "image.png"))
end

--- Tiled's drawing of the layers with those names.
function editor.draw(names)
  local shown = table.concat(names, "' --show-layer '")
  run(("tmxrasterizer --no-smoothing --show-layer '%s' map.json map.png"):format(shown))
  return editor.image(FOLDER .. "/map.png")
end

return editor
