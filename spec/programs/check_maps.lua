-- Usage: check_maps.lua MAP.lua...
-- Checks that real maps give the same answers merged as apart, and the same shapes through the model of sti.
local tiled = require "obb.tiled"
local expect = require "spec.support.expect"
local maps = require "spec.support.maps"
local merging = require "spec.support.merging"
local Random = require "spec.support.random"
local sti = require "spec.support.sti"

local PROBES = 1000

local function by_place(shapes)
  local list = maps.bounds(shapes)
  for i, bounds in ipairs(list) do list[i] = expect.show(bounds) end
  table.sort(list)
  return table.concat(list, "\n")
end

assert(arg[1], "usage: check_maps.lua MAP.lua...")
for _, path in ipairs(arg) do
  local map, hits = dofile(path), 0
  assert(by_place(tiled.shapes(map)) == by_place(tiled.shapes(sti(map))), path .. " differs through sti")
  hits = hits + merging.check(map, {}, Random.new(1), PROBES)
  for _, layer in ipairs(map.layers) do
    local names = {layer.name}
    hits = hits + merging.check(map, {layers = names, solid = layer.data and names}, Random.new(layer.name), PROBES / 5)
  end
  expect.at_least(PROBES, hits, path)
  print(("%s: the same merged as apart, with %d hits"):format(path, hits))
end
