-- The cost of each query on each couple of kinds of shape.
local calls = require "bench.calls"
local costs = require "bench.costs"

local columns = {":shapes"}
for i, query in ipairs(calls.queries) do
  columns[i + 1] = "`" .. query .. "`"
end

local function section(dimensions)
  local kinds = calls.kinds[dimensions]
  local function run(sheet)
    for i, first in ipairs(kinds) do
      for k = i, #kinds do
        local label = ("%dD %s, %s"):format(dimensions, first, kinds[k])
        local job = {list = "couples", dimensions = dimensions, first = first, second = kinds[k]}
        sheet:add(label, table.unpack(costs.measure(sheet, label, job)))
      end
    end
  end
  return {name = ("calls-couples%dd"):format(dimensions), run = run}
end

---@type bench.Table
return {
  title = "Queries on two shapes: ns from LuaJIT / from Lua 5.4",
  columns = columns,
  sections = {section(2), section(3)},
}
