-- The time and memory of obb.tiled on a large layer: a shape for each filled cell, against one Grid.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"

local SIDE, CHECKED_SIDE = 1000, 100
local FASTER, SMALLER = 10, 50 -- the targets, for a full layer

local ROWS = {
  {contest.LUAJIT, "CSV", 1}, {contest.LUAJIT, "zlib", 1}, {contest.LUA, "CSV", 1}, {contest.LUA, "zlib", 1},
  {contest.LOVE, "zlib", 1}, {contest.LOVE, "zlib", 0.1}, {contest.LOVE, "zlib", 0.001},
}

local function megabytes(result)
  return Sheet.number(result.bytes / 1e6) .. " MB"
end

local function run(sheet)
  local side = contest.largest and CHECKED_SIDE or SIDE
  for _, row in ipairs(ROWS) do
    local host, format, share = table.unpack(row)
    local label = ("%s, %s, %g%% full"):format(host.language, format, 100 * share)
    local job = {workload = "tiled", side = side, count = math.ceil(share * side * side), host = host, format = format}
    local apart, merged = contest.run(job, {{turns = 3}, {merge = 1, turns = 3}})
    check.agree(label, apart, merged)
    local faster, smaller, verdicts = apart.time / merged.time, apart.bytes / merged.bytes, {"", ""}
    if share == 1 then
      verdicts[1] = sheet:judge(("%s: merged in 1/%.1f of the time"):format(label, faster), ("≥ %d×"):format(FASTER),
        faster >= FASTER)
      verdicts[2] = sheet:judge(("%s: merged in 1/%.1f of the memory"):format(label, smaller),
        ("≥ %d×"):format(SMALLER), smaller >= SMALLER)
    end
    sheet:add(label, Sheet.time(apart.time), Sheet.time(merged.time), Sheet.times(faster), verdicts[1],
      megabytes(apart), megabytes(merged), Sheet.times(smaller), verdicts[2])
  end
end

---@type bench.Table
return {
  title = "Loading a tile layer of 1,000 by 1,000",
  columns = {":layer", "apart", "merged", "apart ÷ merged", ":target", "kept apart", "merged", "apart ÷ merged",
    ":target"},
  sections = {{name = "tiled", run = run}},
}
