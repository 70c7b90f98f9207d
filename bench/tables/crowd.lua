-- Moves that start inside other shapes, beside the least that a script could do about them.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"

local COUNTS = {50, 2000}

---@param yardstick {name: string, job: bench.Job} how its job differs
local function compare(sheet, label, job, yardstick, target)
  job.workload, job.host = "crowd", contest.LUAJIT
  local ours, theirs = contest.run(job, {{}, yardstick.job})
  check.close(label, ours, theirs)
  local ratio = ours.time / theirs.time
  local what = ("%s: %s the time of %s"):format(label, Sheet.times(ratio), yardstick.name)
  local verdict = target and sheet:judge(what, ("≤ %g×"):format(target), ratio <= target)
  sheet:add(label, Sheet.time(ours.time), yardstick.name, Sheet.time(theirs.time), Sheet.times(ratio), verdict)
end

local function solid(scene, label, counts)
  local function run(sheet)
    for _, count in ipairs(counts) do
      local job, loop = {scene = scene, movers = count, way = "move"}, {name = "the loop", job = {way = "loop"}}
      compare(sheet, Sheet.whole(count) .. " " .. label, job, loop, 25)
    end
  end
  return {name = "crowd-" .. scene, run = run}
end

local function ignored(sheet)
  for _, count in ipairs(COUNTS) do
    local job, sensors = {scene = "heap", movers = count, way = "ignore"}, {name = "sensors", job = {way = "sense"}}
    compare(sheet, Sheet.whole(count) .. " squares that ignore one another", job, sensors, 2)
  end
end

local function diagonal(sheet)
  local job, verge = {scene = "field", movers = 50, way = "pass"}, {name = "the nearest 786", job = {scene = "verge"}}
  compare(sheet, "a long diagonal box, clear of 39,006", job, verge)
end

---@type bench.Table
return {
  title = "Crowds: one move that starts inside other shapes",
  columns = {":movers", "a move", ":beside", "its time", "ratio", ":target"},
  sections = {
    solid("spot", "circles on one spot", COUNTS),
    solid("dense", "boxes packed densely", COUNTS),
    solid("tiles", "circles 4 tiles across, buried", COUNTS),
    solid("voxels", "spheres 7 voxels across, buried", COUNTS),
    solid("small", "spheres 1 voxel across, buried", {50}),
    solid("wedged", "spheres under a low roof", {50}),
    {name = "crowd-ignored", run = ignored},
    {name = "crowd-diagonal", run = diagonal},
  },
}
