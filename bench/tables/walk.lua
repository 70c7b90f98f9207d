-- What `walk` costs beyond a `moveBy` by the same step, on level ground in 2D, where both must end at the same place.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"
local obb = require "obb"

local TARGET, WALKERS, STEPS = 3, 200, 60
local FLOORS = {{"box", "one box"}, {"tiles", "separate tiles"}, {"Grid", "a Grid"}}

local function check_ends(what, result)
  check.that(#result.answers == 3 * WALKERS, "%s: %d answers", what, #result.answers)
  for i = 1, WALKERS do
    local x, y, grounded = table.unpack(result.answers, 3 * i - 2, 3 * i)
    check.that(math.abs(x) <= obb.slop and math.abs(y) <= obb.slop and grounded == STEPS,
      "%s: character %d ends (%g, %g) astray, after %d of %d steps on the ground", what, i, x, y, grounded, STEPS)
  end
end

local function add_row(sheet, kind, floor, floor_name)
  local job = {workload = "walk", host = contest.LUAJIT, kind = kind, floor = floor, walkers = WALKERS, steps = STEPS}
  local move, walk = contest.run(job, {{call = "moveBy", rounds = 2}, {call = "walk", rounds = 2}})
  local label = ("a %s on %s"):format(kind, floor_name)
  check_ends("`moveBy` of " .. label, move)
  check_ends("`walk` of " .. label, walk)

  local what = "`walk` of " .. label .. ": %s the time of `moveBy`"
  sheet:add(kind, floor_name, Sheet.time(move.time), Sheet.time(walk.time),
    sheet:limit(what, walk.time / move.time, TARGET))
end

local function section(kind)
  local function run(sheet)
    for _, floor in ipairs(FLOORS) do
      add_row(sheet, kind, table.unpack(floor))
    end
  end
  return {name = "walk-" .. kind, run = run}
end

---@type bench.Table
return {
  title = "Walks: one step on level ground in 2D, from LuaJIT",
  columns = {":character", ":floor", "`moveBy`", "`walk`", "`walk` ÷ `moveBy`", ":target"},
  sections = {section("box"), section("capsule")},
}
