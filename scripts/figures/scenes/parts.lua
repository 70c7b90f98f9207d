-- How a Compound and a Grid number their parts, and a mover that crosses a Grid's seams.
local obb = require "obb"
local Canvas = require "scripts.figures.canvas"

local canvas, numbers = Canvas.new(440, "Part numbers of a Compound and a Grid; seams stop no mover"), Canvas.numbers

--- Draws each part with its number, and the one that the ray hits marked.
---@param shape any
---@param ray any
local function numbered(shape, ray)
  local _, x, y, _, _, hit = shape:raycast(ray)
  for part = 1, shape:getPartCount() do
    local piece = shape:getPart(part)
    if piece then
      local left, top, right, bottom = piece:getBounds()
      canvas:shape(piece, part == hit and "marked" or "solid")
      canvas:label((left + right) / 2, (top + bottom) / 2, numbers(part), part == hit and "answer" or "text")
    end
  end
  local from_x, from_y = ray:getOrigin()
  canvas:arrow({from_x, from_y, x, y}, "answer")
  canvas:label(from_x, from_y - 12, "a ray hits part " .. numbers(hit), "answer")
end

canvas:label(160, 24, "*A Compound: in the order given*")
local ship = obb.Compound{obb.OBB(0, 0, 110, 40), obb.Circle(76, 0, 28), obb.OBB(-68, 0, 26, 90)}
numbered(ship:setPose(136, 150, -0.2), obb.Ray(170, 70, 1, 1.6))

canvas:label(470, 24, "*A Grid: row by row, empty cells too*")
local grid = obb.Grid(5, 3, 44, 44):setPosition(360, 84):setCells{
  0, 0, 0, 0, 1,
  1, 0, 0, 0, 1,
  1, 1, 1, 1, 1,
}
local every_cell = grid:clone():setCells{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}
for part = 1, grid:getPartCount() do
  if not grid:getPart(part) then
    local cell = every_cell:getPart(part)
    local left, top, right, bottom = cell:getBounds()
    canvas:shape(cell, "empty")
    canvas:label((left + right) / 2, (top + bottom) / 2, numbers(part), "quiet")
  end
end
numbered(grid, obb.Ray(452, 66, 0.02, 1))

canvas:label(320, 256, "*A mover does not catch on the seams between parts*")
local world, floor = obb.World(), obb.Grid(12, 1, 44, 44):setPosition(56, 330)
for column = 1, 12 do canvas:shape(floor:setCell(column, 1, 1):getPart(column), "solid") end
world:add(floor)
local box, dx, dy = obb.OBB(90, 310, 40, 40), 450, 40
local start_x, start_y = box:getPosition()
canvas:shape(box, "ghost")
local x, y = world:moveBy(box, dx, dy)
canvas:shape(box, "mover")
canvas:arrow({start_x, start_y, x, y}, "mover")
canvas:label(320, 398, ("`world:moveBy(box, %s)` presses it into the floor,\nand it still goes the whole %s across.")
  :format(numbers(dx, dy), numbers(x - start_x)), "quiet")

return canvas
