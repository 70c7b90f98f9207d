-- This checkout against the last release, on the same workloads and, but for rounding, with the same answers.
local Sheet = require "bench.sheet"
local agreement = require "bench.agreement"
local calls = require "bench.calls"
local check = require "bench.check"
local contest = require "bench.contest"

local FRAME_TARGET, LOOP_TARGET, CALL_TARGET = 1, 1.05, 1.2 -- the most that the time may be of the release's
local NEW_KINDS = {Hull = true} -- which the release lacks

---@param folder string where the release is built
---@return bench.Result now, bench.Result before
local function run_unchecked(host, job, folder)
  local released = {language = host.language, command = ("BUILD=build %s/%s"):format(folder, host.command)}
  return contest.run(job, {{host = host}, {host = released}})
end

local function run_both(label, host, job, folder)
  local now, before = run_unchecked(host, job, folder)
  check.close(label .. ", against the release", now, before)
  return now, before
end

local function add_row(sheet, label, host, now, before, target)
  local what = ("%s, %s: %%s the release's time"):format(label, host.language)
  sheet:add(label, host.language, Sheet.time(now), Sheet.time(before), sheet:limit(what, now / before, target))
end

local function race(sheet, folder, label, job)
  for _, host in ipairs {contest.LUAJIT, contest.LUA} do
    local now, before = run_both(label, host, job, folder)
    add_row(sheet, label, host, now.time, before.time, job.frames and FRAME_TARGET or LOOP_TARGET)
  end
end

local function frames(sheet, options)
  for dimensions = 2, 3 do
    local job = {workload = "frame", dimensions = dimensions, count = 10000, frames = 60}
    race(sheet, options.release, dimensions .. "D frame", job)
  end
  local job = {workload = "frame", hooks = true, dimensions = 2, count = 10000, frames = 60}
  race(sheet, options.release, "2D frame with hooks", job)
end

local function casts(sheet, options)
  for dimensions = 2, 3 do
    for _, count in ipairs {10000, 100000} do
      local job = {workload = "cast", dimensions = dimensions, count = count, rays = 20000, rounds = 4}
      race(sheet, options.release, ("%dD cast, %s boxes"):format(dimensions, Sheet.whole(count)), job)
    end
  end
  if options.level then
    local job = {workload = "cast", level = options.level, rays = 20000, rounds = 4}
    race(sheet, options.release, "3D cast, real level", job)
  end
end

local function moves(sheet, options)
  local job = {workload = "move", dimensions = 2, count = 10000, walkers = 200, steps = 100, rounds = 4}
  race(sheet, options.release, "2D move", job)
  for _, scene in ipairs {"tiles", "voxels"} do
    job = {workload = "crowd", scene = scene, movers = 50, way = "roll"}
    race(sheet, options.release, "a wide ball on " .. scene, job)
  end
end

local function box_queries(sheet, options)
  for _, query in ipairs {"collides", "raycast", "penetration"} do
    for dimensions = 2, 3 do
      local label = ("%dD `%s`"):format(dimensions, query)
      local job = {workload = "pair", query = query, dimensions = dimensions, count = 1024, side = 50, rays = 512}
      local now, before = run_both(label, contest.LUA, job, options.release)
      add_row(sheet, label, contest.LUA, now.time, before.time, CALL_TARGET)
    end
  end
end

--- Adds a row for the call that has lost the most.
---@param timings {call: bench.Call, now: number, before: number}[]
local function add_worst(sheet, label, timings)
  table.sort(timings, function(a, b) return a.now / a.before > b.now / b.before end)
  local worst = timings[1]
  label = ("%s, worst: %s"):format(label, calls.label(worst.call))
  add_row(sheet, label, contest.LUA, worst.now, worst.before, CALL_TARGET)
end

local function worst_call(sheet, folder, label, job)
  job.workload, job.rounds, job.versus = "calls", 4, "release"
  local now, before = run_both(label, contest.LUA, job, folder)
  local timings = {}
  for i, call in ipairs(calls[job.list]) do
    local time = "time" .. i
    timings[#timings + 1] = now[time] and {call = call, now = now[time], before = before[time]}
  end
  add_worst(sheet, label, timings)
end

local function worst_query(sheet, folder, label, dimensions, kind)
  local timings = {}
  for i, query in ipairs(calls.queries) do
    local job = {workload = "query", dimensions = dimensions, first = kind, query = query, rounds = 4}
    job.cases = contest.cases()
    local now, before = run_unchecked(contest.LUA, job, folder)
    agreement.with_release(("%s, `%s`, against the release"):format(label, query), job, now, before)
    timings[i] = {call = calls.couples[i], now = now.time, before = before.time}
  end
  add_worst(sheet, label, timings)
end

local function other_calls(sheet, options)
  for dimensions = 2, 3 do
    for _, kind in ipairs(calls.kinds[dimensions]) do
      if not NEW_KINDS[kind] then
        local label = ("%dD %s"):format(dimensions, kind)
        worst_call(sheet, options.release, label, {list = "shapes", dimensions = dimensions, first = kind})
        worst_query(sheet, options.release, label .. " pairs", dimensions, kind)
      end
    end
    local job = {list = "worlds", dimensions = dimensions, first = "OBB", count = 10000}
    worst_call(sheet, options.release, dimensions .. "D world", job)
  end
end

---@type bench.Table
return {
  title = "Against the last release",
  columns = {":workload", ":called from", "now", "released", "now ÷ released", ":target"},
  is_off_page = true,
  sections = {
    {name = "release-frames", run = frames, needs = "release"},
    {name = "release-casts", run = casts, needs = "release"},
    {name = "release-moves", run = moves, needs = "release"},
    {name = "release-boxes", run = box_queries, needs = "release"},
    {name = "release-calls", run = other_calls, needs = "release"},
  },
}
