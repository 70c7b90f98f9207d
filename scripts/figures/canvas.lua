-- An SVG picture in the manual's style, in pixels with y down. Numbers are rounded, so every Lua writes the same bytes.
local obb = require "obb"

---@alias figures.Ink "text"|"quiet"|"mover"|"answer"
---@alias figures.Look "solid"|"marked"|"empty"|"mover"|"ghost"|"faint"

local WIDTH, HEAD = 640, 9
local INKS = {text = "#1f2328", quiet = "#59636e", mover = "#1769c4", answer = "#bc4c00"}
local LOOKS = {
  solid = 'fill="#dde2e8" stroke="#7d8793"',
  marked = 'fill="#fbdfc5" stroke="#7d8793"',
  empty = 'fill="none" stroke="#dde2e8"',
  mover = 'fill="#1769c4" fill-opacity="0.2" stroke="#1769c4" stroke-width="1.5"',
  ghost = 'fill="none" stroke="#1769c4" stroke-width="1.2" stroke-dasharray="5 3"',
  faint = 'fill="none" stroke="#7d8793" stroke-width="1.2" stroke-dasharray="2 3"',
}

---@class figures.Canvas
---@field private elements string[]
local Canvas = {}
Canvas.__index = Canvas

--- A number to two places at most, with no trailing zeros and no negative zero.
---@param value number
---@return string
local function rounded(value)
  local text = ("%.2f"):format(math.floor(value * 100 + 0.5) / 100):gsub("%.?0+$", "")
  return text
end

--- Numbers as a label shows them: "0.6, -0.8".
---@param ... number
---@return string
function Canvas.numbers(...)
  local words = {}
  for index, value in ipairs {...} do words[index] = rounded(value) end
  return table.concat(words, ", ")
end

---@param height number
---@param title string for those who cannot see the picture
---@return figures.Canvas
function Canvas.new(height, title)
  local self = setmetatable({elements = {}}, Canvas)
  self:add('<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="0 0 %s %s"'
    .. ' font-family="sans-serif" font-size="13" stroke-linejoin="round">', WIDTH, height, WIDTH, height)
  self:add("<title>%s</title>", title)
  self:add('<rect x="0.5" y="0.5" width="%s" height="%s" rx="6" fill="#fff" stroke="#d1d9e0"/>', WIDTH - 1, height - 1)
  return self
end

---@private
---@param format string
---@param ... string|number
function Canvas:add(format, ...)
  local values = {}
  for index, value in ipairs {...} do values[index] = type(value) == "number" and rounded(value) or value end
  self.elements[#self.elements + 1] = format:gsub("%%s", function() return table.remove(values, 1) end)
end

---@param points number[]
---@return string
local function coordinates(points)
  local words = {}
  for index = 1, #points, 2 do words[#words + 1] = rounded(points[index]) .. "," .. rounded(points[index + 1]) end
  return table.concat(words, " ")
end

---@param points number[] flat
---@param look figures.Look
function Canvas:polygon(points, look)
  self:add('<polygon points="%s" %s/>', coordinates(points), LOOKS[look])
end

--- Draws an OBB, a Polygon or a Circle where it lies now.
---@param shape any
---@param look figures.Look
function Canvas:shape(shape, look)
  if obb.type(shape) == "Circle" then
    local left, top, right, bottom = shape:getBounds()
    self:add('<circle cx="%s" cy="%s" r="%s" %s/>', (left + right) / 2, (top + bottom) / 2, (right - left) / 2,
      LOOKS[look])
  else
    self:polygon(shape:getPoints(), look)
  end
end

---@param points number[] flat
---@param ink figures.Ink
---@param dotted? boolean
function Canvas:line(points, ink, dotted)
  self:add('<polyline points="%s" fill="none" stroke="%s" %s/>', coordinates(points), INKS[ink],
    dotted and 'stroke-dasharray="2 3"' or 'stroke-width="1.6"')
end

--- A line with a head at its last point.
---@param points number[] flat
---@param ink figures.Ink
---@param dotted? boolean
function Canvas:arrow(points, ink, dotted)
  local last = #points
  local x, y = points[last - 1], points[last]
  local dx, dy = obb.RayTo(points[last - 3], points[last - 2], x, y):getDirection()
  local base_x, base_y, side = x - HEAD * dx, y - HEAD * dy, 0.4 * HEAD
  local shaft = {}
  for index = 1, last - 2 do shaft[index] = points[index] end
  shaft[last - 1], shaft[last] = base_x, base_y
  self:line(shaft, ink, dotted)
  self:add('<polygon points="%s" fill="%s"/>',
    coordinates {x, y, base_x - side * dy, base_y + side * dx, base_x + side * dy, base_y - side * dx}, INKS[ink])
end

---@param x number
---@param y number
---@param ink figures.Ink
function Canvas:dot(x, y, ink)
  self:add('<circle cx="%s" cy="%s" r="4" fill="%s" stroke="#fff"/>', x, y, INKS[ink])
end

--- A point on a surface and its normal, which is drawn 30 long. Returns the arrow's tip.
---@param x number
---@param y number
---@param nx number
---@param ny number
---@return number x, number y
function Canvas:normal(x, y, nx, ny)
  local tip_x, tip_y = x + 30 * nx, y + 30 * ny
  self:arrow({x, y, tip_x, tip_y}, "answer")
  self:dot(x, y, "answer")
  return tip_x, tip_y
end

--- A measured length: a line with a bar across each end.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param ink figures.Ink
function Canvas:span(x1, y1, x2, y2, ink)
  local dx, dy = obb.RayTo(x1, y1, x2, y2):getDirection()
  local u, v = -4 * dy, 4 * dx
  self:line({x1 - u, y1 - v, x1 + u, y1 + v, x1, y1, x2, y2, x2 - u, y2 - v, x2 + u, y2 + v}, ink)
end

--- Lines of text, the first with its middle at that height. `Backticks` mark code, and *stars* bold.
---@param x number
---@param y number
---@param text string
---@param ink? figures.Ink
---@param anchor? "start"|"middle"|"end" the middle by default
function Canvas:label(x, y, text, ink, anchor)
  for line in text:gmatch("[^\n]+") do
    local marked = line:gsub("&", "&amp;"):gsub("<", "&lt;")
      :gsub("^%*(.*)%*$", '<tspan font-weight="bold">%1</tspan>')
      :gsub("`(.-)`", '<tspan font-family="monospace, monospace" font-size="12">%1</tspan>')
    self:add('<text x="%s" y="%s" fill="%s" text-anchor="%s">%s</text>', x, y + 4, INKS[ink or "text"],
      anchor or "middle", marked)
    y = y + 18
  end
end

---@return string
function Canvas:svg()
  return table.concat(self.elements, "\n") .. "\n</svg>\n"
end

return Canvas
