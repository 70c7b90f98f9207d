-- How the time of obb.fit grows with the number of points.
local check = require "bench.check"
local growth = require "bench.growth"

local function measure_of(result)
  local product = 1
  for _, size in ipairs(result.answers) do
    product = product * size
  end
  return {answers = {product}}
end

local function add_row(sheet, dimensions, cloud, description)
  local label = ("%dD, %s"):format(dimensions, description)
  local small, large = growth.add_row(sheet, label, {workload = "fit", dimensions = dimensions, cloud = cloud})
  check.agree(label, measure_of(small), measure_of(large), 0.05) -- both clouds fill the same figure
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
  columns = growth.columns,
  sections = {section(2, "in a parallelogram", "on an ellipse"), section(3, "in a leaning box", "on an ellipsoid")},
}
