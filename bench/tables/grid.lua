-- A level of tiles as one Grid in a world, against the same level as a static box for each filled cell.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"

local CELLS, MOST_BYTES = 1000 * 1000, 3
local FILLS = {0.03, 0.25} -- an open level and a crowded one

---@return string label, bench.Result grid, bench.Result boxes
local function run_both(work, job, fill)
  local label = ("%s, %g%% filled"):format(work, 100 * fill)
  job.host, job.dimensions, job.count, job.fill = contest.LUAJIT, 2, CELLS, fill
  local grid, boxes = contest.run(job, {{kind = "Grid"}, {kind = "OBB"}})
  check.close(label, grid, boxes)
  return label, grid, boxes
end

local function race(name, work, job)
  local function run(sheet)
    for _, fill in ipairs(FILLS) do
      local label, grid, boxes = run_both(work, job, fill)
      local bar = {label = "a Grid's " .. label, peer = "boxes", ours = grid.time, theirs = boxes.time}
      sheet:add(label, Sheet.time(grid.time), Sheet.time(boxes.time), sheet:compare(bar, 1))
    end
  end
  return {name = name, run = run}
end

local function weigh(sheet)
  for _, fill in ipairs(FILLS) do
    local label, grid, boxes = run_both("bytes a cell", {workload = "weight", rays = 2000, turns = 1}, fill)
    local what = ("a Grid's %s: %.2f"):format(label, grid.bytes)
    local verdict = sheet:judge(what, ("≤ %d bytes"):format(MOST_BYTES), grid.bytes <= MOST_BYTES)
    local ratio = Sheet.times(boxes.bytes / grid.bytes)
    sheet:add(label, Sheet.number(grid.bytes), Sheet.number(boxes.bytes), ratio, verdict)
  end
end

---@type bench.Table
return {
  title = "A level of 1,000 by 1,000 cells, as a Grid and as boxes, from LuaJIT",
  columns = {":work", "Grid", "boxes", "boxes ÷ Grid", ":target"},
  sections = {
    race("grid-move", "`world:moveBy`", {workload = "move", walkers = 200, steps = 100}),
    race("grid-ray", "`world:raycast`", {workload = "cast", rays = 20000, rounds = 4}),
    {name = "grid-memory", run = weigh},
  },
}
