-- A capsule that walks a Mesh, beside Bullet's character controller with the quicker of its two kinds of tree.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"
local mesh_rows = require "bench.mesh_rows"

local TARGET, WALKERS, CHECKED_WALKERS, LEGS, FRAMES, RATE = 4, 50, 12, 3, 40, 60
local SPEED, STEP, GRAVITY, SLOPE = 3, 0.35, 9.8, math.rad(50) -- in metres and seconds, for a mesh whose scale is 1

-- Bullet's capsule sinks 0.04 into what it meets. These are in metres too.
local SAME_PLACE, SAME_STRIDE, SAME_RISE = 0.1, 0.001, 0.02

---@class bench.Likeness shares by which two controllers' walks must agree
---@field compared number the least, of all steps, that start at the same place
---@field alike number the least, of those, that go the same way
---@field totals number the most by which the totals differ

---@type table<string, bench.Likeness>
local LIKENESS = {
  usual = {compared = 0.5, alike = 0.9, totals = 0.07},
  ship = {compared = 0.15, alike = 0.75, totals = 0.12}, -- here Bullet often sinks three times as deep
}

---@class bench.Stride one step of a walker
---@field from number[]
---@field by number[]
---@field is_grounded boolean before and after

---@return bench.Stride[] strides all but each walker's first
local function strides_of(result)
  local answers, strides = result.answers, {}
  for step = 1, #answers // 4 do
    if step % (LEGS * FRAMES) ~= 1 then
      local x, y, z, before, to_x, to_y, to_z, after = table.unpack(answers, 4 * step - 7, 4 * step)
      strides[#strides + 1] = {from = {x, y, z}, by = {to_x - x, to_y - y, to_z - z}, is_grounded = before + after == 2}
    end
  end
  return strides
end

local function are_within(a, b, level, height)
  return (a[1] - b[1]) ^ 2 + (a[3] - b[3]) ^ 2 <= level ^ 2 and math.abs(a[2] - b[2]) <= height
end

-- Two controllers part for good at the first ledge that only one takes, so steps are compared only where they
-- start together.
local function check_strides(what, job, likeness, ours, theirs)
  local compared, alike, near = 0, 0, SAME_PLACE * job.scale
  for i, our in ipairs(ours) do
    local their = theirs[i]
    if our.is_grounded and their.is_grounded and are_within(our.from, their.from, near, near) then
      compared = compared + 1
      alike = alike + (are_within(our.by, their.by, SAME_STRIDE * job.scale, SAME_RISE * job.scale) and 1 or 0)
    end
  end
  check.that(compared >= likeness.compared * #ours and alike >= likeness.alike * compared,
    "%s: %d of %d steps start at the same place, and %d of those are alike", what, compared, #ours, alike)
end

---@return number grounded the share of the steps
---@return number covered the share of the way asked for; being put back counts as one step
local function totals(job, strides)
  local grounded, covered = 0, 0
  for _, stride in ipairs(strides) do
    grounded = grounded + (stride.is_grounded and 1 or 0)
    covered = covered + math.min(1, math.sqrt(stride.by[1] ^ 2 + stride.by[3] ^ 2) * RATE / job.speed)
  end
  return grounded / #strides, covered / #strides
end

local function check_walks(what, job, likeness, ours, theirs)
  check.that(#ours > 0 and #ours == #theirs, "%s: %d steps against %d", what, #ours, #theirs)
  check_strides(what, job, likeness, ours, theirs)
  local grounded, covered = totals(job, ours)
  local their_grounded, their_covered = totals(job, theirs)
  check.that(math.max(math.abs(grounded - their_grounded), math.abs(covered - their_covered)) <= likeness.totals,
    "%s: on the ground for %.2f of the steps against %.2f, and covers %.2f of the way against %.2f", what, grounded,
    their_grounded, covered, their_covered)
end

local function add_row(sheet, name, job)
  local label, scale = "a capsule's walk on " .. name, job.scale or 1
  job.workload, job.walkers = "mesh_walk", contest.largest and CHECKED_WALKERS or WALKERS
  job.legs, job.frames, job.rate, job.slope = LEGS, FRAMES, RATE, SLOPE
  job.scale, job.speed, job.step, job.gravity = scale, SPEED * scale, STEP * scale, GRAVITY * scale
  local results = {contest.run(job, {
    {host = contest.LUAJIT},
    {host = contest.BULLET_WALK, tree = "plain"},
    not contest.largest and {host = contest.BULLET_WALK, tree = "quantized"} or nil,
  })}
  local bar = {label = label, peer = "Bullet", ours = results[1].time, theirs = math.huge}
  local strides = strides_of(results[1])
  for i = 2, #results do
    check_walks(label, job, LIKENESS[name] or LIKENESS.usual, strides, strides_of(results[i]))
    bar.theirs = math.min(bar.theirs, results[i].time)
  end

  local grounded = Sheet.whole(100 * totals(job, strides)) .. "%"
  sheet:add(name, grounded, Sheet.time(bar.ours), Sheet.time(bar.theirs), sheet:compare(bar, TARGET))
end

---@type bench.Table
return {
  title = "Meshes: one step of a walking capsule, from LuaJIT",
  columns = {":mesh", "steps on the ground", "obb", "Bullet", "Bullet ÷ obb", ":target"},
  sections = mesh_rows.sections("walk", add_row),
}
