-- obb's box queries against the same pasted in as plain Lua. Each runtime's peer is the faster of two ways to write it.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"

local HITS = {[2] = 228726, [3] = 168160}

-- By runtime and query, for 2D and 3D.
local TARGETS = {
  [contest.LUA] = {collides = {4, 8}, raycast = {3, 3}, penetration = {3, 3}},
  [contest.LUAJIT] = {collides = {1, 1}, raycast = {0.8, 0.8}, penetration = {}},
}

local function compare(sheet, query, dimensions, host)
  local job = {workload = "pair", query = query, dimensions = dimensions, count = 1024, side = 50, rays = 512}
  job.host, job.rounds = host, 2
  local ours, early_exit, branch_free = contest.run(job, {
    {library = "obb"},
    {library = "early_exit"},
    {library = "branch_free", rounds = host == contest.LUA and 1 or nil}, -- far the slower there
  })

  local label = ("%dD `%s`, %s"):format(dimensions, query, host.language)
  check.close(label .. ", early exit", ours, early_exit)
  check.agree(label .. ", branch-free", ours, branch_free, 1e-6) -- it rounds a 3D depth to 2^-30
  if query == "collides" then
    check.total(label, ours, HITS[dimensions])
  end

  local bar = {label = label, peer = "plain Lua", ours = ours.time}
  bar.theirs = math.min(early_exit.time, branch_free.time)
  local ratio, verdict = sheet:compare(bar, TARGETS[host][query][dimensions - 1])
  sheet:add(label, Sheet.time(ours.time), Sheet.time(early_exit.time), Sheet.time(branch_free.time), ratio, verdict)
  if query == "collides" then
    sheet:chart(bar)
  end
end

local sections = {}
for _, query in ipairs {"collides", "raycast", "penetration"} do
  for dimensions = 2, 3 do
    sections[#sections + 1] = {
      name = ("pair-%s%dd"):format(query, dimensions),
      run = function(sheet)
        compare(sheet, query, dimensions, contest.LUA)
        compare(sheet, query, dimensions, contest.LUAJIT)
      end,
    }
  end
end

---@type bench.Table
return {
  title = "Two boxes, or a ray and a box",
  columns = {":query", "obb", "Lua, early exit", "Lua, branch-free", "faster Lua ÷ obb", ":target"},
  sections = sections,
}
