-- The weight of a box in a world, and the garbage of a warm frame.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"

local MOST_BYTES = {[2] = 400, [3] = 600} -- for a box without user data

---@param variant {name: string, hooks?: boolean, userData?: boolean}
local function add_row(sheet, dimensions, count, variant)
  local label = ("%dD, %s%s"):format(dimensions, Sheet.whole(count), variant.name)
  local job = {workload = "memory", dimensions = dimensions, count = count, frames = 20}
  job.hooks, job.userData = variant.hooks, variant.userData
  local compiled, plain = contest.run(job, {{host = contest.LUAJIT, turns = 3}, {host = contest.LUA, turns = 1}})
  check.agree(label, compiled, plain)

  local bytes, garbage = math.max(compiled.bytes, plain.bytes), math.max(compiled.garbage, plain.garbage)
  local most, what = MOST_BYTES[dimensions], ("%s: %.0f bytes a box"):format(label, bytes)
  sheet:add(
    label,
    Sheet.whole(compiled.bytes),
    Sheet.whole(plain.bytes),
    job.userData and "" or sheet:judge(what, "≤ " .. most, bytes <= most),
    Sheet.whole(garbage),
    sheet:judge(("%s: %g bytes of garbage a frame"):format(label, garbage), "0", garbage == 0)
  )
end

local function section(dimensions)
  local function run(sheet)
    add_row(sheet, dimensions, 10000, {name = ""})
    add_row(sheet, dimensions, 10000, {name = ", with hooks", hooks = true})
    add_row(sheet, dimensions, 10000, {name = ", with user data", userData = true})
    add_row(sheet, dimensions, 100000, {name = ""})
  end
  return {name = ("memory%dd"):format(dimensions), run = run}
end

---@type bench.Table
return {
  title = "Memory, in bytes",
  columns = {":boxes", "a box, LuaJIT", "a box, Lua 5.4", ":target", "garbage a frame", ":target"},
  sections = {section(2), section(3)},
}
