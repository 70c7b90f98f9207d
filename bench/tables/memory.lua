-- The weight of a box in a world, and the garbage of a warm frame.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"

local MOST_BYTES = {[2] = 400, [3] = 600}

local function add_row(sheet, dimensions, count, hooks)
  local label = ("%dD, %s%s"):format(dimensions, Sheet.whole(count), hooks and ", with hooks" or "")
  local job = {workload = "memory", dimensions = dimensions, count = count, hooks = hooks, frames = 20}
  local compiled, plain = contest.run(job, {{host = contest.LUAJIT, turns = 3}, {host = contest.LUA, turns = 1}})
  check.agree(label, compiled, plain)

  local bytes, garbage = math.max(compiled.bytes, plain.bytes), math.max(compiled.garbage, plain.garbage)
  local most = MOST_BYTES[dimensions]
  sheet:add(
    label,
    Sheet.whole(compiled.bytes),
    Sheet.whole(plain.bytes),
    sheet:judge(("%s: %.0f bytes a box"):format(label, bytes), "≤ " .. most, bytes <= most),
    Sheet.whole(garbage),
    sheet:judge(("%s: %g bytes of garbage a frame"):format(label, garbage), "0", garbage == 0)
  )
end

local function section(dimensions)
  local function run(sheet)
    add_row(sheet, dimensions, 10000)
    add_row(sheet, dimensions, 10000, true)
    add_row(sheet, dimensions, 100000)
  end
  return {name = ("memory%dd"):format(dimensions), run = run}
end

---@type bench.Table
return {
  title = "Memory, in bytes",
  columns = {":boxes", "a box, LuaJIT", "a box, Lua 5.4", ":target", "garbage a frame", ":target"},
  sections = {section(2), section(3)},
}
