-- Checks that a map gives the same answers merged as apart.
local obb = require "obb"
local tiled = require "obb.tiled"
local expect = require "spec.support.expect"
local maps = require "spec.support.maps"

local merging = {}

local TOLERANCE = 1e-6

-- Apart, a layer has many shapes for one of the merged map. Their layer, and an object layer's object, are the same.
local function sources_of(shapes)
  local set = {}
  for _, shape in ipairs(shapes) do
    local source = shape:getUserData()
    set[source.layer.type == "tilelayer" and source.layer or source.object] = true
  end
  return set
end

local function expect_same_sources(apart, merged, what)
  apart, merged = sources_of(apart), sources_of(merged)
  for source in pairs(apart) do assert(merged[source], what .. " misses a merged shape") end
  for source in pairs(merged) do assert(apart[source], what .. " meets a merged shape too many") end
end

local function bounds_of(shapes)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, shape in ipairs(shapes) do
    local x0, y0, x1, y1 = shape:getBounds()
    left, top, right, bottom = math.min(left, x0), math.min(top, y0), math.max(right, x1), math.max(bottom, y1)
  end
  return left, top, right, bottom
end

--- Tries `count` each of queries, distances, rays and sweeps, and returns how many of the rays and sweeps hit.
function merging.check(map, options, random, count)
  local pieces = tiled.shapes(map, options)
  options = maps.copy(options)
  options.merge = true
  local apart, merged = maps.world(pieces), maps.world(tiled.shapes(map, options))
  if #pieces == 0 then
    assert(#merged == 0, "only the merged map has shapes")
    return 0
  end
  local left, top, right, bottom = bounds_of(pieces)
  local size, hits = map.tilewidth, 0
  for _ = 1, count do
    local x, y = random:between(left - size, right + size), random:between(top - size, bottom + size)
    local dx, dy = random:between(-8 * size, 8 * size), random:between(-8 * size, 8 * size)
    local what = "at " .. expect.show {x, y, dx, dy}
    local probe = random:chance(0.5) and obb.Circle(x, y, random:between(0, size / 2))
      or obb.OBB(x, y, size / 2, size / 3, random:pick {0, random:between(0, 3)})
    expect_same_sources(apart:query(probe), merged:query(probe), "a query " .. what)
    local _, distance = apart:nearest(probe, math.huge)
    expect.near(distance, select(2, merged:nearest(probe, math.huge)), TOLERANCE, what)
    local ray = obb.Ray(x, y, dx, dy)
    for _, cast in ipairs {{{apart:raycast(ray)}, {merged:raycast(ray)}},
      {{apart:sweep(probe, dx, dy)}, {merged:sweep(probe, dx, dy)}}} do
      expect.near(cast[1][2], cast[2][2], TOLERANCE, what)
      hits = hits + (cast[1][1] and 1 or 0)
    end
  end
  return hits
end

return merging
