-- Frames in which every box moves and all the colliding pairs are found.
local check = require "bench.check"
local contest = require "bench.contest"
local race = require "bench.race"

local FRAMES = 60
local FEW_FRAMES = 6 -- for the peers in plain Lua, whose frames take all alike, and long
local MOST_WORST = 1.4 -- of the mean

--- A race, and a row that sets obb's worst frame against its mean.
local function run(sheet, label, job, racers)
  local ours = race.run(sheet, label, job, racers)[1]
  local what = label .. ": the worst is %s the mean"
  sheet:add("", "obb's worst ÷ its mean", "", "", "", sheet:limit(what, ours.worst / ours.time, MOST_WORST))
end

local function totals(expected)
  return function(what, ours)
    check.total(what, ours, expected)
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

local function plain_peer(library, name, verify)
  local entrant = {host = contest.LOVE, library = library, frames = FEW_FRAMES, turns = 2}
  return {name = name, needs = library, entrant = entrant, check = verify}
end

local function obb(host, verify)
  return {name = "obb", entrant = {host = host}, check = verify or check.agree}
end

-- Box2D rounds the corners of its boxes, and so finds 0.7% fewer pairs.
local function physics(target)
  local entrant = {host = contest.LOVE, library = "physics"}
  return {name = "love.physics", entrant = entrant, check = within(0.015), target = target, is_charted = true}
end

local function frame2(sheet)
  local hashed = {host = contest.CHIPMUNK_HASH}
  run(sheet, "2D frame, 10,000 boxes", {workload = "frame", dimensions = 2, count = 10000, frames = FRAMES}, {
    obb(contest.LOVE, totals(329095)),
    obb(contest.LUA),
    {name = "Chipmunk, tuned hash", entrant = hashed, check = check.agree, target = 4, is_charted = true},
    {name = "Chipmunk, tree", entrant = {host = contest.CHIPMUNK}, check = check.agree, target = 4},
    physics(12),
    plain_peer("bump", "bump, bounds only", bounds_only),
    plain_peer("HC", "HC", starts_alike),
    plain_peer("slick", "slick", starts_alike),
  })
end

local function hooks(sheet)
  local job = {workload = "frame", hooks = true, dimensions = 2, count = 10000, frames = FRAMES}
  run(sheet, "2D frame with hooks", job, {obb(contest.LOVE, totals(329095)), obb(contest.LUA), physics(8)})
end

local function frame3(sheet)
  run(sheet, "3D frame, 10,000 boxes", {workload = "frame", dimensions = 3, count = 10000, frames = FRAMES}, {
    obb(contest.LUAJIT, totals(185672)),
    obb(contest.LUA),
    {name = "Bullet", entrant = {host = contest.BULLET}, check = within(0.005), target = 3, is_charted = true},
  })
end

local function level(sheet, options)
  local path = options.level
  race.run(sheet, "3D frame, real level", {workload = "frame", level = path, frames = FRAMES, recount = true}, {
    obb(contest.LUAJIT),
    obb(contest.LUA),
    {name = "Bullet", entrant = {host = contest.BULLET}, check = within(0.02)},
  })
end

---@type bench.Table
return {
  title = "Frames: every box moves, and the colliding pairs are found",
  columns = race.columns("mean", "worst"),
  sections = {
    {name = "frame2d", run = frame2},
    {name = "hooks", run = hooks},
    {name = "frame3d", run = frame3},
    {name = "level-frame", run = level, needs = "level"},
  },
}
