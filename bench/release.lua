-- Runs a job on this checkout and on the last release.
local agreement = require "bench.agreement"
local contest = require "bench.contest"

local release = {}

---@param folder string where the release is built
---@param host bench.Host
---@param job bench.Job
---@return bench.Result now, bench.Result released
function release.run(folder, host, job)
  local released = {language = host.language, command = ("BUILD=build %s/%s"):format(folder, host.command)}
  return contest.run(job, {{host = host}, {host = released}})
end

--- The same for one query on couples of shapes, with its answers checked.
---@param folder string
---@param host bench.Host
---@param label string
---@param job bench.Job for bench/workloads/query.lua
---@return bench.Result now, bench.Result released
function release.run_query(folder, host, label, job)
  job.workload, job.rounds, job.cases = "query", job.rounds or 4, contest.cases(job.cases)
  local now, released = release.run(folder, host, job)
  agreement.with_release(("%s, `%s`, against the release"):format(label, job.query), job, now, released)
  return now, released
end

return release
