-- Frames in which every box moves and all the colliding pairs are found.
local check = require "bench.check"
local contest = require "bench.contest"
local race = require "bench.race"

local FRAMES = 60
local FEW_FRAMES = 6 -- for the peers in plain Lua, whose frames take all alike, and long
local PAIRS = {[2] = 329095, [3] = 185732} -- in all the frames
local MOST_WORST = 1.4 -- of the mean
local MOST_POLYGONS = 1.5 -- of the time of boxes

---@param job bench.Job
local function run(sheet, label, job, racers)
  job.workload, job.frames, job.userData = "frame", FRAMES, true
  job.count = job.dimensions and 10000
  return race.run(sheet, label, job, racers)
end

local function limit_worst(sheet, label, ours)
  race.limit(sheet, label, "obb's worst ÷ its mean", ours.worst / ours.time, MOST_WORST)
end

local function totals(dimensions)
  return function(what, ours)
    check.total(what, ours, PAIRS[dimensions])
  end
end

local function within(share)
  return function(what, ours, theirs)
    check.agree(what, ours, theirs, share)
  end
end

local function starts_alike(what, ours, theirs)
  check.agree(what, check.first(ours, FEW_FRAMES), theirs)
end

-- Bounds overlap wherever boxes do, and about half as often again.
local function bounds_only(what, ours, theirs)
  local excess = check.sum(theirs) / check.sum(check.first(ours, FEW_FRAMES))
  check.that(excess > 1 and excess < 2, "%s: %g times as many pairs", what, excess)
end

local function obb(host, verify)
  return {name = "obb", entrant = {host = host}, check = verify or check.agree}
end

local function polygons(host)
  return {name = "obb, as Polygons", entrant = {host = host, kind = "Polygon"}, check = check.agree}
end

local function plain_peer(library, name, verify, host)
  local entrant = {host = host or contest.LOVE, library = library, frames = FEW_FRAMES, turns = 2}
  return {name = name, needs = library, entrant = entrant, check = verify}
end

-- Box2D rounds the corners of its boxes, and so finds 0.7% fewer pairs.
local function physics(host, target)
  local entrant = {host = host, library = "physics"}
  return {name = "love.physics", entrant = entrant, check = within(0.015), target = target, is_charted = true}
end

local function chipmunk(target)
  local entrant = {host = contest.CHIPMUNK}
  return {name = "Chipmunk", entrant = entrant, check = check.agree, target = target, is_charted = true}
end

local function bullet(target)
  local entrant = {host = contest.BULLET}
  return {name = "Bullet", entrant = entrant, check = within(0.005), target = target, is_charted = true}
end

local function frame2(sheet)
  local label = "2D frame"
  local ours, plain, our_polygons, plain_polygons = table.unpack(run(sheet, label, {dimensions = 2}, {
    obb(contest.LOVE, totals(2)),
    obb(contest.LUA),
    polygons(contest.LOVE),
    polygons(contest.LUA),
    physics(contest.LOVE, 12),
    chipmunk(4),
    plain_peer("bump", "bump, bounds only", bounds_only),
    plain_peer("HC", "HC", starts_alike),
    plain_peer("slick", "slick", starts_alike),
  }))
  limit_worst(sheet, label, ours)
  local slowdown = math.max(our_polygons.time / ours.time, plain_polygons.time / plain.time)
  race.limit(sheet, label, "Polygons ÷ boxes", slowdown, MOST_POLYGONS)
end

local function hooks(sheet)
  local label, compiled, plain = "2D frame with hooks", obb(contest.LOVE, totals(2)), obb(contest.LUA)
  compiled.entrant.hooks, plain.entrant.hooks = true, true
  limit_worst(sheet, label, run(sheet, label, {dimensions = 2}, {compiled, plain, physics(contest.LOVE, 8)})[1])
end

local function no_jit(sheet)
  local host = contest.LOVE_NO_JIT
  run(sheet, "2D frame, JIT off", {dimensions = 2}, {
    obb(host, totals(2)),
    physics(host),
    plain_peer("bump", "bump, bounds only", bounds_only, host),
  })
end

local function contacts2(sheet)
  local racers = {obb(contest.LOVE, totals(2)), obb(contest.LOVE_NO_JIT), obb(contest.LUA), chipmunk()}
  run(sheet, "2D frame with contact points", {dimensions = 2, contacts = true}, racers)
end

local function frame3(sheet)
  local label, racers = "3D frame", {obb(contest.LUAJIT, totals(3)), obb(contest.LUA), bullet(3)}
  limit_worst(sheet, label, run(sheet, label, {dimensions = 3}, racers)[1])
end

local function contacts3(sheet)
  local racers = {obb(contest.LUAJIT, totals(3)), obb(contest.LUA), bullet()}
  run(sheet, "3D frame with contact points", {dimensions = 3, contacts = true}, racers)
end

local function level(sheet, options)
  run(sheet, "3D frame, real level", {level = options.level, recount = true}, {
    obb(contest.LUAJIT),
    obb(contest.LUA),
    {name = "Bullet", entrant = {host = contest.BULLET}, check = within(0.02)},
  })
end

---@type bench.Table
return {
  title = "Frames: every box moves and turns, and the colliding pairs are found",
  columns = race.columns("mean", "worst"),
  sections = {
    {name = "frame2d", run = frame2},
    {name = "hooks", run = hooks},
    {name = "frame2d-nojit", run = no_jit},
    {name = "frame2d-contacts", run = contacts2},
    {name = "frame3d", run = frame3},
    {name = "frame3d-contacts", run = contacts3},
    {name = "level-frame", run = level, needs = "level"},
  },
}
