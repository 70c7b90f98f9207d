-- The cost of each query of a world, asked with a box.
local calls = require "bench.calls"
local costs = require "bench.costs"

local function run(sheet)
  local cells = {}
  for dimensions = 2, 3 do
    local job = {list = "worlds", dimensions = dimensions, first = "OBB", count = 10000}
    cells[#cells + 1] = costs.measure(sheet, dimensions .. "D", job)
  end
  costs.add_rows(sheet, calls.worlds, cells)
end

---@type bench.Table
return {
  title = "Calls on a world of 10,000 static boxes: ns from LuaJIT / from Lua 5.4",
  columns = {":call", "2D", "3D"},
  sections = {{name = "calls-worlds", run = run}},
}
