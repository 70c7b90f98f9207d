-- obb.tiled on one solid layer of `side` by `side` cells, `count` of them filled, evenly spread. The answers are the
-- number of shapes and the sum of their positions, once those are seen to be the cells'.
local maps = require "spec.support.maps"
local measure = require "bench.measure"
local tiled = require "obb.tiled"

local function new_map(job)
  local gids, stride, sum = {}, math.floor(job.side ^ 2 / job.count), 0
  for index = 0, job.side * job.side - 1 do
    local is_filled = index % stride == 0 and index < stride * job.count
    gids[index + 1] = is_filled and 1 or 0
    sum = sum + (is_filled and 16 * (index % job.side + math.floor(index / job.side) + 1) or 0)
  end
  local layer = job.format == "CSV" and maps.cells(job.side, job.side, gids)
    or maps.encoded(job.side, job.side, maps.bytes(gids), job.format)
  return maps.map({layer}, {maps.tileset()}), sum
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
      local time, loaded = measure.time(tiled.shapes, map, {solid = {"ground"}})
      shapes = loaded
      return {time = time, bytes = measure.heap() - before}
    end,
    answers = function()
      local sum = 0
      for _, shape in ipairs(shapes) do
        local x, y = shape:getPosition()
        sum = sum + x + y
      end
      assert(#shapes == job.count and sum == expected, "the shapes are not where the cells are")
      return {#shapes, sum}
    end,
  }
end
