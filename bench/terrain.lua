-- A seeded 3D level as one mesh, in metres with y up: rolling ground with rooms, crates and ramps on it. It grows
-- with its number of triangles, so that their density stays the same.
local scenes = require "bench.scenes"

local CELL, GROUND_SHARE = 2, 0.6
local WAVES = {{length = 90, height = 4}, {length = 37, height = 1.5}, {length = 11, height = 0.3}}
local WALL, STOREY, DOOR = 0.3, 3.5, 1.6
local CRATES_PER_ROOM = 4

-- Bits 0, 1 and 2 of a corner choose the + side of x, y and z. Faces are anticlockwise from outside.
local BOX = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}
local RAMP = {{0, 4, 7, 3}, {1, 3, 7, 5}, {0, 1, 5, 4}, {0, 3, 1}, {4, 5, 7}}

---@class bench.Site where something is built: an origin on the ground and a heading
---@field x number
---@field y number
---@field z number
---@field angle number

---@return fun(x: number, z: number): number height
local function new_relief(draw)
  local waves = {}
  for i, wave in ipairs(WAVES) do
    waves[i] = {rate = 2 * math.pi / wave.length, height = wave.height, x = draw(0, 100), z = draw(0, 100)}
  end
  return function(x, z)
    local y = 0
    for _, wave in ipairs(waves) do
      y = y + wave.height * math.sin(wave.rate * (x + wave.x)) * math.sin(wave.rate * (z + wave.z))
    end
    return y
  end
end

local function append(list, a, b, c)
  local count = #list
  list[count + 1], list[count + 2], list[count + 3] = a, b, c
end

-- Adds a convex face as a fan. Its corners count from 0 at the vertex numbered `first`.
local function add_face(level, first, face)
  for k = 3, #face do
    if #level.indices < 3 * level.count then
      append(level.indices, first + face[1], first + face[k - 1], first + face[k])
    end
  end
end

local function add_ground(level, cells, relief)
  for row = 0, cells do
    for column = 0, cells do
      append(level.points, CELL * column, relief(CELL * column, CELL * row), CELL * row)
    end
  end
  local face = {0, cells + 1, cells + 2, 1}
  for row = 0, cells - 1 do
    for column = 0, cells - 1 do
      add_face(level, 1 + column + row * (cells + 1), face)
    end
  end
end

---@param site bench.Site
---@param low number[] the least corner of the solid's box, from the site
---@param high number[]
local function add_solid(level, faces, site, low, high)
  local first, cos, sin = math.floor(#level.points / 3) + 1, math.cos(site.angle), math.sin(site.angle)
  for _, z in ipairs {low[3], high[3]} do
    for _, y in ipairs {low[2], high[2]} do
      for _, x in ipairs {low[1], high[1]} do
        append(level.points, site.x + cos * x - sin * z, site.y + y, site.z + sin * x + cos * z)
      end
    end
  end
  for _, face in ipairs(faces) do
    add_face(level, first, face)
  end
end

-- A raised floor, a roof and four walls, with a ramp up to a doorway.
local function add_room(level, site, draw)
  local w, d, floor = draw(3, 7), draw(3, 7), draw(0.5, 2)
  local top = floor + STOREY
  add_solid(level, BOX, site, {-w, -3, -d}, {w, floor, d})
  add_solid(level, BOX, site, {-w, top, -d}, {w, top + WALL, d})
  add_solid(level, BOX, site, {-w, floor, -d}, {w, top, WALL - d})
  add_solid(level, BOX, site, {-w, floor, d - WALL}, {w, top, d})
  add_solid(level, BOX, site, {w - WALL, floor, WALL - d}, {w, top, d - WALL})
  add_solid(level, BOX, site, {-w, floor, WALL - d}, {WALL - w, top, -DOOR / 2})
  add_solid(level, BOX, site, {-w, floor, DOOR / 2}, {WALL - w, top, d - WALL})
  add_solid(level, RAMP, site, {-w - draw(5, 9), -2, -DOOR}, {-w, floor, DOOR})
end

---@param count integer of triangles; the last solid is cut short to keep to it
---@return number[] points, integer[] indices as obb.Mesh takes them
return function(count)
  local draw, level = scenes.generator(), {count = count, points = {}, indices = {}}
  local cells, relief = math.floor(math.sqrt(GROUND_SHARE * count / 2)), new_relief(draw)
  local function new_site()
    local x, z = draw(0, CELL * cells), draw(0, CELL * cells)
    return {x = x, y = relief(x, z), z = z, angle = draw(0, 2 * math.pi)}
  end

  add_ground(level, cells, relief)
  while #level.indices < 3 * count do
    add_room(level, new_site(), draw)
    for _ = 1, CRATES_PER_ROOM do
      add_solid(level, BOX, new_site(), {0, -0.5, 0}, {draw(0.5, 3), draw(0.5, 2), draw(0.5, 3)})
    end
  end
  return level.points, level.indices
end
