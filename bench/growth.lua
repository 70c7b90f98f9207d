-- What the tables of work on a cloud share: a row sets the time for a million points against that for 100,000.
local Sheet = require "bench.sheet"
local contest = require "bench.contest"

local growth = {}

growth.SMALL, growth.LARGE, growth.TARGET = 100000, 1000000, 15
growth.columns = {":points", "100,000", "1,000,000", "growth", ":target"}

---@param sheet bench.Sheet
---@param label string
---@param job bench.Job
---@return bench.Result small, bench.Result large for the caller to check
function growth.add_row(sheet, label, job)
  job.host = contest.LUA
  local small, large = contest.run(job, {{count = growth.SMALL}, {count = growth.LARGE}})
  local what = ("%s, %s: ten times the points take %%s as long"):format(job.workload, label)
  local ratio, verdict = sheet:limit(what, large.time / small.time, growth.TARGET)
  sheet:add(label, Sheet.time(small.time), Sheet.time(large.time), ratio, verdict)
  return small, large
end

return growth
