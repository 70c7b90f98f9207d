-- How a world's costs grow with the number of boxes, at the same crowding.
local Sheet = require "bench.sheet"
local contest = require "bench.contest"

local GROWTH_TARGET = 15

local function frames(dimensions, entrants)
  local job = {workload = "frame", dimensions = dimensions, frames = 60, recount = true, host = contest.LUAJIT}
  return contest.run(job, entrants)
end

local function label_of(dimensions, count)
  return ("%dD, %s"):format(dimensions, Sheet.whole(count))
end

local function add_row(sheet, label, all, few, ...)
  sheet:add(label, Sheet.time(all.build), Sheet.time(few.time), Sheet.time(all.time), Sheet.time(all.worst), ...)
end

local function tenfold(sheet, dimensions)
  local small, large, small_still, large_still = frames(dimensions, {
    {count = 10000},
    {count = 100000},
    {count = 10000, moving = 100},
    {count = 100000, moving = 100},
  })
  local what = dimensions .. "D frame: 100,000 boxes cost %s what 10,000 do"
  add_row(sheet, label_of(dimensions, 10000), small, small_still, Sheet.times(1))
  local growth, verdict = sheet:limit(what, large.time / small.time, GROWTH_TARGET)
  add_row(sheet, label_of(dimensions, 100000), large, large_still, growth, verdict)
end

local function million(sheet, dimensions)
  local small, huge, huge_still = frames(dimensions, {
    {count = 10000},
    {count = 1000000, turns = 1},
    {count = 1000000, turns = 1, moving = 100},
  })
  add_row(sheet, label_of(dimensions, 1000000), huge, huge_still, Sheet.times(huge.time / small.time))
end

local function spread(sheet, dimensions)
  local whole, halves, halves_still = frames(dimensions, {
    {count = 10000},
    {count = 10000, apart = 1e12},
    {count = 10000, apart = 1e12, moving = 100},
  })
  local label = ("%dD, 10,000, in halves 1e12 apart"):format(dimensions)
  add_row(sheet, label, halves, halves_still, Sheet.times(halves.time / whole.time))
end

local function section(name, run, dimensions)
  return {
    name = name,
    run = function(sheet)
      run(sheet, dimensions)
    end,
  }
end

---@type bench.Table
return {
  title = "Larger worlds, from LuaJIT",
  columns = {":boxes", "make all", "frame, 100 move", "frame, all move", "worst", "÷ 10,000's", ":target"},
  sections = {
    section("scale2d", tenfold, 2),
    section("million2d", million, 2),
    section("spread2d", spread, 2),
    section("scale3d", tenfold, 3),
    section("million3d", million, 3),
    section("spread3d", spread, 3),
  },
}
