-- What the tables of the queries against a native library share: a row for a couple of kinds, a column for a query.
local Sheet = require "bench.sheet"
local agreement = require "bench.agreement"
local calls = require "bench.calls"
local contest = require "bench.contest"

local TARGET = 1

local rivalry = {}

---@class bench.Rival
---@field name string
---@field host bench.Host
---@field slops table<string, bench.Slop> of each of its routines

rivalry.columns = {":shapes"}
for i, query in ipairs(calls.queries) do
  rivalry.columns[i + 1] = "`" .. query .. "`"
end
table.insert(rivalry.columns, ":target")

local function run_all(rival, job, routines)
  local entrants, ours, theirs = {}, {}, {}
  for _, query in ipairs(calls.queries) do
    entrants[#entrants + 1] = {host = contest.LUAJIT, query = query}
    for _, routine in ipairs(routines[query] or {}) do
      entrants[#entrants + 1] = {host = rival.host, query = query, routine = routine}
    end
  end
  for i, result in ipairs {contest.run(job, entrants)} do
    local query, routine = entrants[i].query, entrants[i].routine
    if routine then
      theirs[#theirs + 1] = {query = query, routine = routine, result = result}
    else
      ours[query] = result
    end
  end
  return ours, theirs
end

--- Adds a row, in which each query is set against the quickest of the routines that can answer it.
---@param sheet bench.Sheet
---@param rival bench.Rival
---@param label string
---@param job bench.Job for bench/workloads/query.lua, without the query
---@param routines table<string, string[]> by query
function rivalry.add_row(sheet, rival, label, job, routines)
  job.workload, job.rounds, job.cases = "query", 4, contest.cases(job.cases)
  local ours, theirs = run_all(rival, job, routines)
  local findings, quickest = agreement.findings(job, ours), {}
  for _, entry in ipairs(theirs) do
    local query, what = entry.query, ("%s, `%s` against %s"):format(label, entry.query, entry.routine)
    agreement.with_peer(what, query, findings, entry.result, rival.slops[entry.routine])
    if not quickest[query] or entry.result.time < quickest[query].result.time then
      quickest[query] = entry
    end
  end

  local cells, earlier_misses = {}, #sheet.misses
  for i, query in ipairs(calls.queries) do
    local entry, time = quickest[query], ours[query].time
    cells[i] = ""
    if entry then
      local peer = ("%s's %s"):format(rival.name, entry.routine)
      local bar = {label = ("%s, `%s`"):format(label, query), peer = peer, ours = time, theirs = entry.result.time}
      cells[i] = ("%s (%s)"):format(Sheet.whole(time * 1e9), (sheet:compare(bar, TARGET)))
    end
  end
  cells[#cells + 1] = Sheet.verdict(("≥ %g×"):format(TARGET), #sheet.misses == earlier_misses)
  sheet:add(label, table.unpack(cells))
end

return rivalry
