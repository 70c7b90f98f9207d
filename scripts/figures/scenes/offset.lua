-- Three boxes with the same size and turn, and different pivots.
local obb = require "obb"
local Canvas = require "scripts.figures.canvas"

local canvas = Canvas.new(290, "A shape turns about its position, and an offset moves the shape off it")

local ANGLE, W, H, ARM = 0.9, 90, 30, 85

local CASES = {
  {"About its centre", "obb.OBB(x, y, w, h)", obb.OBB(105, 110, W, H)},
  {"About its corner", "obb.Rect(x, y, w, h)", obb.Rect(270, 95, W, H)},
  {"On an arm", "box:setOffset(%s)", obb.OBB(470, 90, W, H):setOffset(ARM, 0)},
}

for index, case in ipairs(CASES) do
  local shape, middle = case[3], 210 * index - 105
  local x, y = shape:getPosition()
  local offset_x, offset_y = shape:getOffset()
  canvas:label(middle, 24, ("*%s*"):format(case[1]))
  canvas:label(middle, 44, ("`%s`"):format(case[2]:format(Canvas.numbers(offset_x, offset_y))), "quiet")
  canvas:shape(shape, "ghost")
  if offset_x ~= 0 then canvas:line({x, y, shape:toWorld(offset_x, offset_y)}, "answer", true) end

  local reach, arc = shape:toLocal(shape:getPoints()[3], y) + 14, {}
  for step = 0, 8 do
    local at = #arc
    arc[at + 1], arc[at + 2] = shape:setAngle(ANGLE * step / 8):toWorld(reach, 0)
  end
  canvas:arrow(arc, "quiet")
  canvas:shape(shape, "mover")
  if offset_x ~= 0 then
    canvas:arrow({x, y, shape:toWorld(offset_x, offset_y)}, "answer")
    canvas:label(x + 4, y + 28, "the offset", "answer", "end")
  end
  canvas:dot(x, y, "answer")
end
canvas:label(320, 248, ("Dashed: at angle 0. Filled: after `setAngle(%s)`."):format(Canvas.numbers(ANGLE)), "quiet")
canvas:label(320, 268, "The dot is the position, or pivot: what `getPosition()` gives.", "answer")

return canvas
