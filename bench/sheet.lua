-- One table of results, with the targets that it misses and the bars that it adds to the chart.

---@class bench.Bar
---@field label string
---@field peer string
---@field ours number seconds
---@field theirs number seconds

---@class bench.Sheet
---@field rows string[][] the first is the heading
---@field misses string[]
---@field bars bench.Bar[]
local Sheet = {}
Sheet.__index = Sheet

---@param columns string[] the heading; a column is set flush right unless its name starts with ":"
---@return bench.Sheet
function Sheet.new(columns)
  return setmetatable({rows = {columns}, misses = {}, bars = {}}, Sheet)
end

---@param value number
---@return string rounded to three digits, or to a whole number if that has more
function Sheet.number(value)
  if value < 99.95 then
    return (value < 9.995 and "%.2f" or "%.1f"):format(value)
  end
  return Sheet.whole(value)
end

---@param value number
---@return string with commas between the thousands
function Sheet.whole(value)
  return (("%.0f"):format(value):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", ""))
end

local UNITS = {{1e-9, "ns"}, {1e-6, "µs"}, {1e-3, "ms"}, {1, "s"}}

---@param seconds number
---@return string
function Sheet.time(seconds)
  local size, name
  for _, unit in ipairs(UNITS) do
    if not size or seconds >= unit[1] then
      size, name = unit[1], unit[2]
    end
  end
  return Sheet.number(seconds / size) .. " " .. name
end

---@param ratio number
---@return string
function Sheet.times(ratio)
  return Sheet.number(ratio) .. "×"
end

---@param target string
---@param is_met boolean
---@return string cell
function Sheet.verdict(target, is_met)
  return target .. (is_met and ", met" or ", **missed**")
end

---@param ... string the cells; those left out are empty
function Sheet:add(...)
  self.rows[#self.rows + 1] = {...}
end

---@param what string names the figure in the list of misses
---@param target string
---@param is_met boolean
---@return string cell
function Sheet:judge(what, target, is_met)
  if not is_met then
    self.misses[#self.misses + 1] = ("%s (target: %s)"):format(what, target)
  end
  return Sheet.verdict(target, is_met)
end

--- Sets obb's time against a peer's.
---@param bar bench.Bar
---@param target? number the least ratio aimed at
---@return string ratio, string verdict
function Sheet:compare(bar, target)
  local ratio = bar.theirs / bar.ours
  local what = ("%s: %s as fast as %s"):format(bar.label, Sheet.times(ratio), bar.peer)
  return Sheet.times(ratio), target and self:judge(what, ("≥ %g×"):format(target), ratio >= target) or ""
end

--- Judges a ratio that should be small.
---@param what string names the figure in the list of misses, with %s for the ratio
---@param ratio number
---@param most number
---@return string ratio, string verdict
function Sheet:limit(what, ratio, most)
  return Sheet.times(ratio), self:judge(what:format(Sheet.times(ratio)), ("≤ %g×"):format(most), ratio <= most)
end

---@param bar bench.Bar
function Sheet:chart(bar)
  self.bars[#self.bars + 1] = bar
end

local function column_widths(rows)
  local widths = {}
  for _, row in ipairs(rows) do
    for i in ipairs(rows[1]) do
      widths[i] = math.max(widths[i] or 3, utf8.len(row[i] or ""))
    end
  end
  return widths
end

local function without_targets(rows)
  local kept = {}
  for index, row in ipairs(rows) do
    kept[index] = {}
    for i, name in ipairs(rows[1]) do
      if name ~= ":target" then
        table.insert(kept[index], row[i] or "")
      end
    end
  end
  return kept
end

---@param has_targets? boolean whether to show the columns called ":target"
---@return string lines of Markdown, lined up so that they read in a terminal too
function Sheet:render(has_targets)
  local rows = has_targets and self.rows or without_targets(self.rows)
  local heading, widths, lines, rule = rows[1], column_widths(rows), {}, {}
  for index, row in ipairs(rows) do
    local cells = {}
    for i, width in ipairs(widths) do
      local is_left, text = heading[i]:sub(1, 1) == ":", (row[i] or ""):gsub("^:", "")
      local padding = (" "):rep(width - utf8.len(text))
      cells[i] = is_left and text .. padding or padding .. text
      rule[i] = ("-"):rep(width - 1) .. (is_left and "-" or ":")
    end
    lines[index] = "| " .. table.concat(cells, " | ") .. " |\n"
  end
  table.insert(lines, 2, "| " .. table.concat(rule, " | ") .. " |\n")
  return table.concat(lines)
end

return Sheet
