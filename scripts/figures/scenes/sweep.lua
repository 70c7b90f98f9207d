-- A sweep that meets a thin wall part of the way along its step.
local obb = require "obb"
local Canvas = require "scripts.figures.canvas"

local canvas, numbers = Canvas.new(320, "A sweep stops a share t of the way along its step"), Canvas.numbers

local a, b, dx, dy = obb.Circle(74, 134, 48), obb.OBB(385, 134, 12, 170, 0.35), 484, 0
local t, x, y, nx, ny = a:sweep(b, dx, dy)
local start_x, start_y = a:getPosition()

canvas:label(320, 24, "*A sweep finds the first touch along a whole step*")
canvas:shape(b, "solid")
canvas:label(430, 64, "`b`")
canvas:shape(a, "mover")
canvas:label(start_x - 12, start_y, "`a`", "mover")
canvas:shape(a:clone():translate(t * dx, t * dy), "ghost")
canvas:shape(a:clone():translate(dx, dy), "faint")
canvas:arrow({start_x, start_y, start_x + dx, start_y + dy}, "quiet", true)
canvas:label(206, start_y - 14, "the step `dx, dy`", "quiet")

local tip_x, tip_y = canvas:normal(x, y, nx, ny)
canvas:label(x + 18, y + 4, "`x, y`", "answer", "start")
canvas:label(tip_x + 2, tip_y + 14, "`nx, ny`", "answer", "end")

for _, mark in ipairs {{0, "the start"}, {t, "the first touch"}, {1, "the end"}} do
  local at = start_x + mark[1] * dx
  local ink = mark[1] == t and "answer" or "quiet"
  canvas:line({at, start_y + 52, at, 234}, "quiet", true)
  canvas:label(at, 246, ("`t = %s`\n%s"):format(numbers(mark[1]), mark[2]), ink)
end
canvas:label(320, 300, "`t, x, y, nx, ny = a:sweep(b, dx, dy)` moves nothing.", "quiet")

return canvas
