-- What a function filter costs beside a table, and many hooks beside fewer.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"

local function compare(sheet, label, job, entrants, answer)
  for _, host in ipairs {contest.LUAJIT, contest.LUA} do
    job.workload, job.host, job.rounds = "callbacks", host, 4
    local this, that = contest.run(job, entrants)
    check.total(label, this, answer)
    check.total(label, that, answer)
    sheet:add(label, host.language, Sheet.time(this.time), Sheet.time(that.time), Sheet.times(this.time / that.time))
  end
end

local function first_hit(sheet)
  local label = "a ray along 50,000 boxes: a function filter, then a table"
  compare(sheet, label, {case = "first_hit", count = 50000}, {{filter = "function"}, {filter = "table"}}, 1.5)
end

local function hooks(sheet)
  local label = "one hook's `on`, event and `off`: among 100,000, then 10,000"
  compare(sheet, label, {case = "hooks"}, {{count = 100000}, {count = 10000}}, 3)
end

---@type bench.Table
return {
  title = "Callbacks among many",
  columns = {":work", ":called from", "first", "second", "ratio"},
  sections = {{name = "callbacks-filter", run = first_hit}, {name = "callbacks-hooks", run = hooks}},
}
