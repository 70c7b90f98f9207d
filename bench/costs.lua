-- What the tables of calls share: each cell is a call's cost from LuaJIT and from Lua 5.4.
local Sheet = require "bench.sheet"
local calls = require "bench.calls"
local check = require "bench.check"
local contest = require "bench.contest"

local costs = {}

--- Measures a list of calls. One that makes garbage is a missed target, and its cell says so.
---@param sheet bench.Sheet
---@param label string the shapes that it is measured on
---@param job bench.Job for bench/workloads/calls.lua
---@return string[] cells one for each call, empty if these shapes lack it
function costs.measure(sheet, label, job)
  job.workload, job.rounds = "calls", 4
  local compiled, plain = contest.run(job, {{host = contest.LUAJIT}, {host = contest.LUA}})
  check.close(label, compiled, plain)
  local cells = {}
  for i, call in ipairs(calls[job.list]) do
    local time, garbage = "time" .. i, "garbage" .. i
    cells[i] = plain[time] and Sheet.whole(compiled[time] * 1e9) .. " / " .. Sheet.whole(plain[time] * 1e9) or ""
    local bytes = math.max(compiled[garbage] or 0, plain[garbage] or 0)
    if bytes > 0 then
      local what = ("%s, %s: %.3g bytes of garbage a call"):format(calls.label(call), label, bytes)
      sheet:judge(what, "0", false)
      cells[i] = ("%s; %.3g bytes of garbage"):format(cells[i], bytes)
    end
  end
  return cells
end

--- Adds a row for each call of a list.
---@param sheet bench.Sheet
---@param list bench.Call[]
---@param columns string[][] results of `costs.measure`
function costs.add_rows(sheet, list, columns)
  for i, call in ipairs(list) do
    local cells = {calls.label(call)}
    for k, column in ipairs(columns) do
      cells[k + 1] = column[i]
    end
    sheet:add(table.unpack(cells))
  end
end

return costs
