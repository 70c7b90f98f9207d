-- Squares that slide through a static world. Each library slides in its own way, so the paths differ, and they are
-- judged by where they end.
local check = require "bench.check"
local contest = require "bench.contest"
local new_walkers = require "bench.walkers"
local plain = require "bench.libraries.plain"
local race = require "bench.race"
local scenes = require "bench.scenes"

local penetration = require("bench.libraries.early_exit").penetration2

local JOB = {workload = "move", dimensions = 2, count = 10000, walkers = 200, steps = 100}

local function deepest_overlap(boxes, square)
  local deepest = 0
  for _, box in ipairs(boxes) do
    deepest = math.max(deepest, penetration(square, box) or 0)
  end
  return deepest
end

--- A check that walkers got somewhere, and that none ends deeper in a box than `allowed`.
local function ends_free(allowed)
  return function(what, _, result)
    local scene = scenes.of(JOB)
    local boxes, walkers, travelled = plain.boxes(scene), new_walkers(scene, JOB.walkers, JOB.steps), 0
    for i = 1, walkers.count do
      local x, y, half = result.answers[2 * i - 1], result.answers[2 * i], walkers.size / 2
      local depth = deepest_overlap(boxes, {x = x, y = y, e1 = half, e2 = half, ux = 1, uy = 0})
      check.that(depth <= allowed, "%s: walker %d ends %g deep in a box", what, i, depth)
      travelled = travelled + math.sqrt((x - walkers.x[i]) ^ 2 + (y - walkers.y[i]) ^ 2)
    end
    check.that(travelled / walkers.count > walkers.size / 2, "%s: the walkers hardly moved", what)
  end
end

local function obb(host)
  return {name = "obb", entrant = {host = host}, check = ends_free(1e-6)}
end

local function peer(host, library, name, allowed, turns)
  local entrant = {host = host, library = library, turns = turns}
  return {name = name, needs = library, entrant = entrant, check = ends_free(allowed)}
end

local function bump(host, target)
  local racer = peer(host, "bump", "bump, bounds only", 1e-6)
  racer.target, racer.is_charted = target, true
  return racer
end

local function hc(host)
  return peer(host, "HC", "HC, no sweep", math.huge)
end

local function move(sheet)
  local host = contest.LOVE
  local slick = peer(host, "slick", "slick", math.huge, 2)
  race.run(sheet, "2D move", JOB, {obb(host), obb(contest.LUA), bump(host, 4), hc(host), slick})
end

local function no_jit(sheet)
  local host = contest.LOVE_NO_JIT
  race.run(sheet, "2D move, JIT off", JOB, {obb(host), bump(host), hc(host)})
end

---@type bench.Table
return {
  title = "Moves: one step of a sliding square",
  columns = race.columns("a step"),
  sections = {{name = "move", run = move}, {name = "move-nojit", run = no_jit}},
}
