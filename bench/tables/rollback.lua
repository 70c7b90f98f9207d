-- A save and a restore, against the moves of the same frame.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"

local function add_row(sheet, count)
  local job = {workload = "rollback", dimensions = 2, count = count, walkers = 200, rounds = 4}
  job.steps = contest.largest and 12 or 40
  local label, result = "rollback among " .. Sheet.whole(count), contest.run(job, {{host = contest.LUAJIT}})
  check.total(label .. ", restores with the right checksum", result, job.steps)
  local ratio, verdict = sheet:limit(label .. ": %s the moves' time", (result.save + result.restore) / result.moves, 1)
  local garbage = ("%g bytes"):format(result.garbage)
  sheet:add(Sheet.whole(count), Sheet.time(result.moves), Sheet.time(result.save), Sheet.time(result.restore), ratio,
    verdict, garbage, sheet:judge(label .. ": garbage, " .. garbage, "0", result.garbage == 0),
    Sheet.time(result.first), Sheet.time(result.checksum))
end

local function run(sheet)
  add_row(sheet, 10000)
  if not contest.largest then -- which would cut it down to the first
    add_row(sheet, 100000)
  end
end

---@type bench.Table
return {
  title = "Rollback: a frame of 200 movers, from LuaJIT",
  columns = {
    "static boxes", "moves", "`save`", "`restore`", "both ÷ moves", ":target", "garbage", ":target", "first `save`",
    "`checksum`",
  },
  sections = {{name = "rollback", run = run}},
}
