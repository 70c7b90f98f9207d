-- obb.tiled on one solid layer of `side` by `side` cells, `count` of them filled, evenly spread; with `merge`, as a
-- Grid. The answers are the number of convex shapes and the sum of their bounds, once those are seen to be the cells'.
local maps = require "spec.support.maps"
local measure = require "bench.measure"
local tiled = require "obb.tiled"

-- Tile 1 is the lower half of its cell, and the others are boxes. Each has the sum of its bounds within the cell.
local TILES = {{1, 40}, {2, 32}, {3, 32}, {1 + maps.FLIP_Y, 24}, {4, 32}, {2 + maps.FLIP_X, 32}, {3, 32}}

local function new_map(job)
  local gids, stride, sum = {}, math.floor(job.side ^ 2 / job.count), 0
  for index = 0, job.side * job.side - 1 do
    local tile = index % stride == 0 and index < stride * job.count and TILES[index % #TILES + 1]
    gids[index + 1] = tile and math.floor(tile[1]) or 0
    sum = sum + (tile and tile[2] + 32 * (index % job.side + math.floor(index / job.side)) or 0)
  end
  local layer = job.format == "CSV" and maps.cells(job.side, job.side, gids)
    or maps.encoded(job.side, job.side, maps.bytes(gids), job.format)
  return maps.map({layer}, {maps.tileset {maps.rectangle(0, 8, 16, 8)}}), sum
end

---@param job bench.Job
---@return bench.Workload
return function(job)
  local map, expected = new_map(job)
  local shapes
  return {
    round = function()
      shapes = nil
      local before = measure.heap()
      local time, loaded = measure.time(tiled.shapes, map, {solid = {"ground"}, merge = job.merge ~= nil})
      shapes = loaded
      return {time = time, bytes = measure.heap() - before}
    end,
    answers = function()
      local count, sum = 0, 0
      for _, shape in ipairs(shapes) do
        for number = 1, shape:getPartCount() do
          local part = shape:getPart(number)
          if part then
            local left, top, right, bottom = part:getBounds()
            count, sum = count + 1, sum + left + top + right + bottom
          end
        end
      end
      assert(count == job.count and sum == expected, "the shapes are not where the cells are")
      return {count, sum}
    end,
  }
end
