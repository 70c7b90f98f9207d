-- The nearest hits of rays in a static world.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"
local race = require "bench.race"

local MOST_ALONE, MOST_TOGETHER = 1.2, 1 -- of Embree's time

--- obb's first entrant is given numbers for each ray, as the peers are.
local function run(sheet, label, job, host, peer)
  job.workload, job.rays, job.rounds = "cast", contest.largest and 5000 or 20000, 4
  peer.check, peer.is_charted = check.distances, true
  local _, alone, together, _, theirs = table.unpack(race.run(sheet, label, job, {
    {name = "obb", entrant = {host = host, aim = true}, check = check.agree},
    {name = "obb, rays ready", entrant = {host = host}, check = check.agree},
    {name = "obb, `raycastEach`", entrant = {host = host, each = true}, check = check.agree},
    {name = "obb", entrant = {host = contest.LUA, aim = true}, check = check.close},
    peer,
  }))
  if peer.entrant.host == contest.EMBREE then
    race.limit(sheet, label, "rays ready ÷ Embree", alone.time / theirs.time, MOST_ALONE)
    race.limit(sheet, label, "`raycastEach` ÷ Embree", together.time / theirs.time, MOST_TOGETHER)
  end
end

local function physics(host, target)
  return {name = "love.physics", entrant = {host = host, library = "physics"}, target = target}
end

local function embree()
  return {name = "Embree", entrant = {host = contest.EMBREE}}
end

local function section(dimensions, count, host, peer)
  local label = ("%dD cast, %s boxes"):format(dimensions, Sheet.whole(count))
  return {
    name = ("cast%dd-%dk"):format(dimensions, count // 1000),
    run = function(sheet)
      run(sheet, label, {dimensions = dimensions, count = count}, host, peer)
    end,
  }
end

local function no_jit(sheet)
  local host = contest.LOVE_NO_JIT
  run(sheet, "2D cast, JIT off", {dimensions = 2, count = 10000}, host, physics(host))
end

local function level(sheet, options)
  run(sheet, "3D cast, real level", {level = options.level}, contest.LUAJIT, embree())
end

---@type bench.Table
return {
  title = "Casts: the nearest hit of one ray",
  columns = race.columns("a ray"),
  sections = {
    section(2, 10000, contest.LOVE, physics(contest.LOVE, 10)),
    {name = "cast2d-nojit", run = no_jit},
    section(2, 100000, contest.LOVE, physics(contest.LOVE)),
    section(3, 10000, contest.LUAJIT, embree()),
    section(3, 100000, contest.LUAJIT, embree()),
    {name = "level-cast", run = level, needs = "level"},
  },
}
