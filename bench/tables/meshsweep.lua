-- Sweeps of a capsule against a Mesh, beside Bullet's with the quicker of its two kinds of tree.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"
local mesh_rows = require "bench.mesh_rows"

local TARGET, SWEEPS = 5, 4000
local SLOP = 0.002 -- Bullet takes a gap of 0.001 for a hit

local function stop_of(answer)
  return answer < 0 and math.huge or answer
end

-- The times themselves cannot be compared: a sweep that grazes may stop at one time, or much later, or never.
local function check_stops(what, ours, theirs)
  check.that(#ours.answers == 3 * #theirs.answers, "%s: %d answers for %d", what, #ours.answers, #theirs.answers)
  for i, their in ipairs(theirs.answers) do
    local fatter, our, thinner = table.unpack(ours.answers, 3 * i - 2, 3 * i)
    local first, last = math.min(stop_of(our), stop_of(their)), math.max(stop_of(our), stop_of(their))
    check.that(stop_of(fatter) <= first and last <= stop_of(thinner),
      "%s: sweep %d stops at %g against %g, but a fatter capsule at %g and a thinner at %g", what, i, our, their,
      fatter, thinner)
  end
end

local function add_row(sheet, name, job)
  local label = "a capsule's sweep on " .. name
  job.workload, job.casts, job.slop = "mesh_sweep", contest.cases(SWEEPS), SLOP
  local ours, quantized, plain = contest.run(job, {
    {host = contest.LUAJIT},
    {host = contest.BULLET_MESH, tree = "quantized"},
    {host = contest.BULLET_MESH, tree = "plain"},
  })
  check_stops(label .. ", quantized tree", ours, quantized)
  check_stops(label .. ", plain tree", ours, plain)

  local bar = {label = label, peer = "Bullet", ours = ours.time, theirs = math.min(quantized.time, plain.time)}
  sheet:add(name, mesh_rows.hit_share(plain), Sheet.time(bar.ours), Sheet.time(bar.theirs), sheet:compare(bar, TARGET))
end

---@type bench.Table
return {
  title = "Meshes: one sweep of a capsule, from LuaJIT",
  columns = {":mesh", "sweeps that hit", "obb", "Bullet", "Bullet ÷ obb", ":target"},
  sections = mesh_rows.sections("sweep", add_row),
}
