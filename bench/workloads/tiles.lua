-- obb.tiled on a square tile layer in which every `stride`th cell is filled. The answer is the number of shapes.
local measure = require("bench.measure")
local tiled = require("obb.tiled")

local TILE = 16

local function newMap(side, stride)
  local cells = {}
  for i = 1, side * side do
    cells[i] = i % stride == 0 and 1 or 0
  end
  return {
    orientation = "orthogonal", tilewidth = TILE, tileheight = TILE,
    tilesets = { { name = "rocks", firstgid = 1, tilewidth = TILE, tileheight = TILE } },
    layers = { { type = "tilelayer", name = "ground", width = side, height = side, data = cells } },
  }
end

---@param job bench.Job `count` is the number of cells
---@return bench.Workload
return function(job)
  local map, count = newMap(math.floor(math.sqrt(job.count)), job.stride), 0
  return {
    round = function()
      local before = measure.heap()
      local time, shapes = measure.time(tiled.shapes, map, { solid = { "ground" } })
      local bytes = measure.heap() - before
      count = #shapes
      return { time = time, bytes = bytes }
    end,
    answers = function()
      assert(count == job.count / job.stride, "the shapes are not as many as the filled cells")
      return { count }
    end,
  }
end
