-- Draws the races as an SVG: for each, obb's time over its peer's, both scaled to the longer.
local Sheet = require "bench.sheet"

local WIDTH, MARGIN, TOP, ROW, BAR = 860, 20, 58, 40, 14
local BARS_LEFT, LONGEST_BAR = 215, 340
local OURS, THEIRS, INK, FAINT_INK = "#1769c4", "#b9c0c9", "#1f2328", "#59636e"

local OPENING = [[
<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
<rect width="100%%" height="100%%" rx="6" fill="#fff"/>]]

local function text(x, y, ink, content, attributes)
  return ('<text x="%.1f" y="%d" fill="%s"%s>%s</text>'):format(x, y, ink, attributes or "", (content:gsub("`", "")))
end

local function bar(y, share, colour, name, seconds)
  local length = math.max(1, LONGEST_BAR * share)
  return ('<rect x="%d" y="%d" width="%.1f" height="%d" fill="%s"/>\n'):format(BARS_LEFT, y, length, BAR, colour)
    .. text(BARS_LEFT + length + 6, y + BAR - 3, FAINT_INK, name .. ", " .. Sheet.time(seconds), ' font-size="12"')
end

local function row(y, race)
  local longer, baseline = math.max(race.ours, race.theirs), y + BAR + 5
  return table.concat({
    text(MARGIN, baseline, INK, race.label),
    bar(y, race.ours / longer, OURS, "obb", race.ours),
    bar(y + BAR + 1, race.theirs / longer, THEIRS, race.peer, race.theirs),
    text(WIDTH - MARGIN, baseline, INK, Sheet.times(race.theirs / race.ours), ' text-anchor="end" font-weight="bold"'),
  }, "\n")
end

---@param races bench.Bar[]
---@return string
return function(races)
  local parts = {
    OPENING:format(WIDTH, TOP + ROW * #races + MARGIN // 2),
    text(MARGIN, 32, INK, "Time taken: shorter is faster", ' font-size="16" font-weight="bold"'),
    text(WIDTH - MARGIN, 32, FAINT_INK, "obb's speed ÷ the peer's", ' text-anchor="end"'),
  }
  for i, race in ipairs(races) do
    parts[#parts + 1] = row(TOP + ROW * (i - 1), race)
  end
  return table.concat(parts, "\n") .. "\n</svg>\n"
end
