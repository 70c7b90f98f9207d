-- What a normal is, and how penetration uses one.
local obb = require "obb"
local Canvas = require "scripts.figures.canvas"

local canvas, numbers = Canvas.new(320, "Normals, and the depth and normal of a penetration"), Canvas.numbers

canvas:label(160, 24, "*A normal points straight out*")
local rock = obb.Polygon{80, 150, 160, 150, 220, 195, 220, 240, 80, 240}
canvas:shape(rock, "solid")
for _, probe in ipairs { -- a ray that finds a side, and where its label goes
  {obb.Ray(120, 0, 0, 1), 0, -12},
  {obb.Ray(190, 0, 0, 1), 24, -12},
  {obb.Ray(0, 195, 1, 0), 0, -16},
  {obb.Ray(300, 218, -1, 0), 2, 16},
} do
  local _, x, y, nx, ny = rock:raycast(probe[1])
  x, y = canvas:normal(x, y, nx, ny)
  canvas:label(x + probe[2], y + probe[3], ("`%s`"):format(numbers(nx, ny)), "answer")
end
canvas:arrow({24, 54, 54, 54}, "quiet")
canvas:arrow({24, 54, 24, 84}, "quiet")
canvas:label(62, 54, "`x`", "quiet")
canvas:label(24, 93, "`y`", "quiet")
canvas:label(160, 280, "`nx, ny` is a direction, of length 1.\nUp the screen is `0, -1`.", "quiet")

canvas:label(480, 24, "*The shortest way out*")
local a, b = obb.OBB(470, 160, 90, 80), obb.Polygon{345, 100, 535, 242.5, 345, 242.5}
local depth, nx, ny = a:penetration(b)
local corner_x, corner_y = a:getPoints()[7], a:getPoints()[8]
canvas:shape(b, "solid")
canvas:shape(a, "mover")
canvas:shape(a:clone():translate(depth * nx, depth * ny), "ghost")
canvas:span(corner_x, corner_y, corner_x + depth * nx, corner_y + depth * ny, "answer")
canvas:label(corner_x, corner_y + 16, ("`depth = %s`"):format(numbers(depth)), "answer")
local _, x, y = b:raycast(obb.Ray(372, 0, 0, 1))
x, y = canvas:normal(x, y, nx, ny)
canvas:label(x + 4, y - 14, ("`nx, ny = %s`"):format(numbers(nx, ny)), "answer")
canvas:label(500, 188, "`a`", "mover")
canvas:label(362, 226, "`b`")
canvas:label(544, 120, "`a`, moved by\n`depth * nx,`\n`depth * ny`", "mover", "start")
canvas:label(480, 280, "`depth, nx, ny = a:penetration(b)`\nThe normal points out of `b`.", "quiet")

return canvas
