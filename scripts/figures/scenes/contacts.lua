-- The points that contacts gives, for four ways of meeting.
local obb = require "obb"
local Canvas = require "scripts.figures.canvas"

local canvas = Canvas.new(256, "The contact points of a corner, of a side, of an overlap and of shapes that are apart")

local CASES = { -- each shape falls onto the block, and then moves by `sink`
  {title = "On a corner", shape = obb.OBB(0, 0, 56, 56, 0.6), sink = 0},
  {title = "On a side", shape = obb.OBB(30, 0, 76, 56), sink = 0},
  {title = "Overlapping", shape = obb.OBB(0, 0, 70, 66), sink = 26},
  {title = "Apart", shape = obb.Circle(0, 0, 28), sink = -18},
}

for index, case in ipairs(CASES) do
  local middle = 154 * index - 65
  local a, b = case.shape:translate(middle, 0), obb.OBB(middle, 156, 104, 52)
  a:translate(0, 200 * a:sweep(b, 0, 200) + case.sink)
  canvas:label(middle, 24, ("*%s*"):format(case.title))
  canvas:shape(b, "solid")
  canvas:shape(a, "mover")
  local x, y = a:getPosition()
  canvas:label(x, y, "`a`", "mover")
  canvas:label(middle, 169, "`b`")
  local points = a:contacts(b)
  for at = 1, #points, 2 do canvas:dot(points[at], points[at + 1], "answer") end
  canvas:label(middle, 200, Canvas.numbers(#points / 2) .. (#points == 2 and " point" or " points"), "answer")
end
canvas:label(320, 234, "`a:contacts(b)`: the ends of the patch where they meet, midway between the surfaces", "quiet")

return canvas
