-- How the time of obb.fit grows with the number of points.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"

local GROWTH_TARGET = 15

local function measure_of(result)
  local product = 1
  for _, size in ipairs(result.answers) do
    product = product * size
  end
  return {answers = {product}}
end

local function add_row(sheet, dimensions, cloud, description)
  local label = ("%dD, %s"):format(dimensions, description)
  local job = {workload = "fit", dimensions = dimensions, cloud = cloud, host = contest.LUA}
  local small, large = contest.run(job, {{count = 100000}, {count = 1000000}})
  check.agree(label, measure_of(small), measure_of(large), 0.05) -- both clouds fill the same figure

  local growth = large.time / small.time
  local what = ("`fit`, %s: ten times the points take %s as long"):format(label, Sheet.times(growth))
  local verdict = sheet:judge(what, ("≤ %d×"):format(GROWTH_TARGET), growth <= GROWTH_TARGET)
  sheet:add(label, Sheet.time(small.time), Sheet.time(large.time), Sheet.times(growth), verdict)
end

local function section(dimensions, solid, hollow)
  local function run(sheet)
    add_row(sheet, dimensions, "solid", solid)
    add_row(sheet, dimensions, "hollow", hollow)
  end
  return {name = ("fit%dd"):format(dimensions), run = run}
end

---@type bench.Table
return {
  title = "Fitting a box, from Lua 5.4",
  columns = {":points", "100,000", "1,000,000", "growth", ":target"},
  sections = {section(2, "in a parallelogram", "on an ellipse"), section(3, "in a leaning box", "on an ellipsoid")},
}
