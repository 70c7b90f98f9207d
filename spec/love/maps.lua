-- Run by: .ci/love spec/love/maps.lua
local ffi = require "ffi"
local lfs = require "lfs"
local obb = require "obb"
local tiled = require "obb.tiled"
local expect = require "spec.support.expect"
local maps = require "spec.support.maps"
local Random = require "spec.support.random"
local editor = require "spec.love.support.editor"
local random_map = require "spec.love.support.random_map"

local SHARED = "../shared/data/tiled/"
local TILE_REACH, OUTLINE_REACH = 2, 6 -- in pixels. Tiled gives an outline a shadow, and a dot at its first point.
local ISOMETRIC_REACH = 8 -- there the dot has a shadow too

local function world_of(shapes, dx, dy)
  local world = obb.World()
  for _, shape in ipairs(shapes) do world:add(shape:clone():translate(dx, dy)) end
  return world
end

local function paint_test(pixels)
  local width, height = pixels:getDimensions()
  local bytes = ffi.cast("uint8_t *", pixels:getFFIPointer())
  return function(x, y, reach)
    for row = math.max(y - reach, 0), math.min(y + reach, height - 1) do
      for column = math.max(x - reach, 0), math.min(x + reach, width - 1) do
        if bytes[4 * (row * width + column) + 3] > 0 then return true end
      end
    end
    return false
  end
end

-- Of every ninth pixel, counts those that are painted, painted far from any shape, and in a shape far from paint.
local function compare(pixels, world, reach)
  local is_painted, probe, wide = paint_test(pixels), obb.Circle(0, 0, 0.25), obb.Circle(0, 0, reach)
  local painted, without_shape, without_paint = 0, 0, 0
  for y = 0, pixels:getHeight() - 1, 3 do
    for x = 0, pixels:getWidth() - 1, 3 do
      if is_painted(x, y, 0) then
        painted = painted + 1
        if not world:collides(wide:setPosition(x + 0.5, y + 0.5)) then without_shape = without_shape + 1 end
      elseif world:collides(probe:setPosition(x + 0.5, y + 0.5)) and not is_painted(x, y, reach) then
        without_paint = without_paint + 1
      end
    end
  end
  return painted, without_shape, without_paint
end

local function lines_up(map, options, reach, left, top)
  local pixels, shapes = editor.draw(options.layers), tiled.shapes(map, options)
  local painted, without_shape, without_paint = compare(pixels, world_of(shapes, -(left or 0), -(top or 0)), reach)
  expect.at_least(100, painted)
  assert.same({0, 0}, {without_shape, without_paint}, options.layers[1])
end

local function described(map, options)
  local list = {}
  for i, shape in ipairs(tiled.shapes(map, options)) do list[i] = {shape:toTable(), shape:getUserData().layer.name} end
  return list
end

-- Tiled writes six digits in Lua and fifteen in JSON, so only maps of short numbers agree to the bit.
local function exports_agree(options, path)
  local from_lua = described(editor.export("lua", path), options)
  expect.at_least(50, #from_lua)
  assert.same(from_lua, described(editor.export("json", path), options))
  return from_lua
end

describe("a random map", function()
  local forms = {{false}, {false, ""}, {false, "zlib", isometric = 48}, {true, isometric = 32}, {true, "gzip"}}
  for seed, form in ipairs(forms) do
    local infinite, compression = form[1], form[2]
    local title = (form.isometric and "isometric, " or "") .. (infinite and "infinite, " or "finite, ")
      .. (compression and "base64 " .. compression or "CSV")
    it(("(%s) lines up with Tiled's drawing, and is the same from both exports"):format(title), function()
      local source, left, top = random_map(Random.new(seed), infinite, compression, form.isometric)
      editor.open(source)
      local map = editor.export("lua")
      lines_up(map, {layers = {"ground"}, solid = {"ground"}, merge = seed % 2 == 0}, TILE_REACH, left, top)
      lines_up(map, {layers = {"tiles"}}, TILE_REACH, left, top)
      lines_up(map, {layers = {"drawn"}}, form.isometric and ISOMETRIC_REACH or OUTLINE_REACH, left, top)
      exports_agree {solid = {"ground"}}
    end)
  end

  it("does not line up once its shapes are four pixels off", function()
    local map = random_map(Random.new(1), false)
    editor.open(map)
    local shapes = tiled.shapes(map, {layers = {"tiles"}})
    local _, without_shape, without_paint = compare(editor.draw {"tiles"}, world_of(shapes, 4, 0), TILE_REACH)
    expect.at_least(20, math.min(without_shape, without_paint))
  end)
end)

describe("the racer's track", function()
  it("is what Tiled exports from its source, as Lua and as JSON", function()
    assert.same(exports_agree(nil, lfs.currentdir() .. "/examples/racer/track.tmx"),
      described(dofile("examples/racer/track.lua")))
  end)
end)

-- Too slow for spec/tiled, which runs on every Lua.
describe("a merged layer", function()
  it("goes on in a second Grid after 65,535 different tiles", function()
    local gids, tiles = {}, {}
    for i = 1, 65536 do gids[i], tiles[i] = i, {id = i - 1} end
    local map = maps.map({maps.cells(256, 256, gids)}, {maps.tileset(nil, {tiles = tiles})})
    local grids = tiled.shapes(map, {solid = {"ground"}, merge = true})
    assert.same({2, 0, 0}, {#grids, grids[1]:getCell(256, 256), grids[2]:getCell(255, 256)})
    assert.equal(tiles[65535], grids[1]:getUserData().tiles[grids[1]:getCell(255, 256)])
    assert.equal(tiles[65536], grids[2]:getUserData().tiles[grids[2]:getCell(256, 256)])
  end)
end)

if not lfs.attributes(SHARED) then return end

describe("the real map", function()
  local function loads_whole(map)
    local seen = {}
    for _, shape in ipairs(tiled.shapes(map)) do seen[shape:getUserData().object] = true end
    for _, layer in ipairs(map.layers) do
      for _, object in ipairs(layer.objects or {}) do assert.is_true(seen[object], object.id) end
    end
  end

  it("sticker-knight loads whole, and each layer lines up with Tiled's drawing", function()
    local map = dofile(SHARED .. "sticker-knight.lua")
    loads_whole(map)
    editor.open(map)
    for _, layer in ipairs(map.layers) do
      lines_up(map, {layers = {layer.name}}, layer.objects[1].gid and TILE_REACH or OUTLINE_REACH)
    end
  end)

  it("sticker-knight covers its own artwork, of which its ground and castle are made", function()
    local map, art = dofile(SHARED .. "sticker-knight.lua"), editor.image(SHARED .. "sticker-knight.png")
    local painted, without_shape = compare(art, world_of(tiled.shapes(map), 0, 0), TILE_REACH)
    expect.at_most(painted / 2000, without_shape) -- that drawing has small markers for the objects of one layer
    local built = tiled.shapes(map, {layers = {"ground", "castle"}})
    local _, _, without_paint = compare(art, world_of(built, 0, 0), TILE_REACH)
    expect.at_most(painted / 50, without_paint) -- between the battlements
  end)

  for _, name in ipairs {"pixelwheels-river", "pixelwheels-flood"} do
    it(name .. " loads whole, and its tiles and objects line up with Tiled's drawing", function()
      local map = dofile(SHARED .. name .. ".lua")
      loads_whole(map)
      editor.open(map)
      lines_up(map, {layers = {"bg1", "bg2", "fg1", "fg2"}}, TILE_REACH)
      lines_up(map, {layers = {"Obstacles", "Waypoints", "Sections", "BonusSpots"}}, OUTLINE_REACH)
    end)
  end
end)
