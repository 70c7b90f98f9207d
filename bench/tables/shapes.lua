-- The cost of each query and setter of one shape.
local calls = require "bench.calls"
local costs = require "bench.costs"

local columns, jobs = {":call"}, {}
for dimensions = 2, 3 do
  for _, kind in ipairs(calls.kinds[dimensions]) do
    columns[#columns + 1] = ("%dD %s"):format(dimensions, kind)
    jobs[#jobs + 1] = {list = "shapes", dimensions = dimensions, first = kind}
  end
end

local function run(sheet)
  local cells = {}
  for i, job in ipairs(jobs) do
    cells[i] = costs.measure(sheet, columns[i + 1], job)
  end
  costs.add_rows(sheet, calls.shapes, cells)
end

---@type bench.Table
return {
  title = "Calls on one shape: ns from LuaJIT / from Lua 5.4",
  columns = columns,
  sections = {{name = "calls-shapes", run = run}},
}
