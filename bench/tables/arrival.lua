-- Orders of arrival that unbalance a naive tree.
local Sheet = require "bench.sheet"
local contest = require "bench.contest"

local TARGET = 0.5 -- seconds

local function section(order, label)
  local function run(sheet)
    local cells, slowest = {label}, 0
    local results = {
      contest.run({workload = "arrival", order = order, count = 50000}, {
        {dimensions = 2, host = contest.LUAJIT},
        {dimensions = 2, host = contest.LUA},
        {dimensions = 3, host = contest.LUAJIT},
        {dimensions = 3, host = contest.LUA},
      }),
    }
    for i, result in ipairs(results) do
      cells[i + 1], slowest = Sheet.time(result.time), math.max(slowest, result.time)
    end
    local what = ("adding 50,000 boxes %s: %s"):format(label, Sheet.time(slowest))
    cells[#cells + 1] = sheet:judge(what, ("≤ %g s"):format(TARGET), slowest <= TARGET)
    sheet:add(table.unpack(cells))
  end
  return {name = "arrival-" .. order, run = run}
end

---@type bench.Table
return {
  title = "Adding 50,000 boxes, with two queries after each",
  columns = {":order", "2D, LuaJIT", "2D, Lua 5.4", "3D, LuaJIT", "3D, Lua 5.4", ":target"},
  is_off_page = true,
  sections = {
    section("spot", "on one spot"),
    section("line", "in a sorted line"),
    section("spread", "ever further apart"),
  },
}
