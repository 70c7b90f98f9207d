-- How the time and memory of obb.tiled follow the filled cells of a large layer.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"

local function run(sheet)
  for _, count in ipairs {1000, 10000, 100000, 1000000} do
    local job = {workload = "tiled", side = 1000, count = count, host = contest.LOVE, turns = 2}
    local list, packed = contest.run(job, {{format = "CSV"}, {format = "zlib"}})
    check.agree(Sheet.whole(count) .. " cells", list, packed)
    sheet:add(Sheet.whole(count), Sheet.time(list.time), Sheet.time(packed.time), Sheet.whole(list.bytes / count))
  end
end

---@type bench.Table
return {
  title = "Loading a tile layer of 1,000 by 1,000, in LÖVE",
  columns = {"filled cells", "CSV", "zlib", "bytes a cell"},
  sections = {{name = "tiled", run = run}},
}
