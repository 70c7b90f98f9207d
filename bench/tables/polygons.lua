-- The 2D frame with each box made as a Polygon of four corners, against the same frame of boxes.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"

local TARGET = 1.5

local function run(sheet)
  for _, host in ipairs {contest.LUAJIT, contest.LUA} do
    local job = {workload = "frame", dimensions = 2, count = 10000, frames = 60, host = host}
    local boxes, polygons = contest.run(job, {{kind = "OBB"}, {kind = "Polygon"}})
    local label = "a frame of Polygons, " .. host.language
    check.agree(label, boxes, polygons)

    local ratio, verdict = sheet:limit(label .. ": %s the time of boxes", polygons.time / boxes.time, TARGET)
    sheet:add(host.language, Sheet.time(boxes.time), Sheet.time(polygons.time), ratio, verdict)
  end
end

---@type bench.Table
return {
  title = "A 2D frame of 10,000 rectangles, as boxes and as Polygons",
  columns = {":called from", "boxes", "Polygons", "Polygons ÷ boxes", ":target"},
  sections = {{name = "polygons", run = run}},
}
