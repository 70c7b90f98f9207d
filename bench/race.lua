-- A contest between obb and its peers, checked and written up with a row for each entrant.
local Sheet = require "bench.sheet"
local contest = require "bench.contest"

local race = {}

---@class bench.Racer
---@field name string
---@field entrant bench.Entrant
---@field check fun(what: string, ours: bench.Result, theirs: bench.Result) raises if the answers are wrong
---@field target? number how many times as fast as this one obb should be
---@field is_charted? boolean
---@field needs? string a Lua module without which it stays away

---@param ... string the names of the columns of times
---@return string[]
function race.columns(...)
  local columns = {":workload", ":library", ":called from", ...}
  return table.move({"time ÷ obb's", ":target"}, 1, 2, #columns + 1, columns)
end

local function present(racers)
  local found, entrants = {}, {}
  for _, racer in ipairs(racers) do
    if not racer.needs or package.searchpath(racer.needs, package.path) then
      found[#found + 1], entrants[#found + 1] = racer, racer.entrant
    else
      contest.absent[racer.needs] = true
    end
  end
  return found, entrants
end

local function add_row(sheet, label, racer, result, ...)
  local name, host, time = racer.name, racer.entrant.host.language, Sheet.time(result.time)
  if result.worst then
    sheet:add(label, name, host, time, Sheet.time(result.worst), ...)
  else
    sheet:add(label, name, host, time, ...)
  end
end

---@param sheet bench.Sheet
---@param label string
---@param job bench.Job
---@param racers bench.Racer[] the others are set against the first, whose own check is given its result twice
---@return bench.Result[] results of those that are present
function race.run(sheet, label, job, racers)
  local found, entrants = present(racers)
  local results = {contest.run(job, entrants)}
  for i, racer in ipairs(found) do
    racer.check(("%s, %s from %s"):format(label, racer.name, racer.entrant.host.language), results[1], results[i])
    local bar = {label = label, peer = racer.name, ours = results[1].time, theirs = results[i].time}
    add_row(sheet, i == 1 and label or "", racer, results[i], sheet:compare(bar, racer.target))
    if racer.is_charted then
      sheet:chart(bar)
    end
  end
  return results
end

--- Adds a row under a race, for a ratio of its times that should be small.
---@param sheet bench.Sheet
---@param label string of the race
---@param name string of the ratio
---@param ratio number
---@param most number
function race.limit(sheet, label, name, ratio, most)
  local cells, columns = {"", name}, #sheet.rows[1]
  for i = 3, columns - 2 do
    cells[i] = ""
  end
  cells[columns - 1], cells[columns] = sheet:limit(("%s: %s is %%s"):format(label, name), ratio, most)
  sheet:add(table.unpack(cells))
end

return race
