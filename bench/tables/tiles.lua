-- How the cost of loading a tile layer follows its filled cells.
local Sheet = require("bench.sheet")
local check = require("bench.check")
local contest = require("bench.contest")

local CELLS = 1000000

local function run(sheet)
  for _, stride in ipairs({ 1000, 100, 10, 1 }) do
    local job = { workload = "tiles", count = CELLS, stride = stride, turns = 2 }
    local compiled, plain = contest.run(job, { { host = contest.LUAJIT }, { host = contest.LUA } })
    local filled = Sheet.whole(CELLS / stride)
    check.agree(filled .. " cells", compiled, plain)
    local megabytes = Sheet.number(math.max(compiled.bytes, plain.bytes) / 1e6) .. " MB"
    sheet:add(filled, Sheet.time(compiled.time), Sheet.time(plain.time), megabytes)
  end
end

---@type bench.Table
return {
  title = "Loading a Tiled layer of 1,000 by 1,000",
  columns = { "filled cells", "LuaJIT", "Lua 5.4", "memory kept" },
  sections = { { name = "tiles", run = run } },
}
