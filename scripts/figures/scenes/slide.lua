-- One moveBy that meets a floor, slides along it, and ends at a wall.
local obb = require "obb"
local Canvas = require "scripts.figures.canvas"

local canvas, numbers = Canvas.new(350, "moveBy slides along a floor and stops at a wall"), Canvas.numbers

local world = obb.World()
local box, dx, dy = obb.OBB(70, 86, 64, 80), 510, 172
for _, solid in ipairs {obb.Rect(24, 196, 470, 20), obb.Rect(470, 160, 24, 36)} do
  canvas:shape(world:add(solid), "solid")
end

local start_x, start_y = box:getPosition()
local path = {start_x, start_y}
canvas:label(320, 24, "*What is left of a step slides along what it meets*")
canvas:shape(box, "ghost")
canvas:shape(box:clone():translate(dx, dy), "faint")
canvas:arrow({start_x, start_y, start_x + dx, start_y + dy}, "quiet", true)
canvas:label(start_x + 42, start_y - 20, "the start", "mover", "start")
canvas:label(start_x + dx - 42, start_y + dy + 12, "the step `dx, dy`\nthat was asked for", "quiet", "end")

-- While `respond` runs, the mover stands at the contact.
local x, y, hits = world:moveBy(box, dx, dy, function(mover)
  local at = #path
  path[at + 1], path[at + 2] = mover:getPosition()
end)
canvas:shape(box:clone():setPosition(path[3], path[4]), "ghost")
canvas:shape(box, "mover")
canvas:line(path, "mover")
canvas:dot(x, y, "mover")
canvas:label(x, y - 18, "`x, y`", "mover")

for index, hit in ipairs(hits) do
  canvas:normal(hit.x, hit.y, hit.nx, hit.ny)
  local text = ("`hits[%s]`\n`nx, ny = %s`"):format(numbers(index), numbers(hit.nx, hit.ny))
  if index == 1 then
    canvas:label(hit.x, hit.y + 36, text, "answer")
  else
    canvas:label(hit.x + 32, hit.y - 9, text, "answer", "start")
  end
end
canvas:label(320, 328, "`x, y, hits = world:moveBy(box, dx, dy)`", "quiet")

return canvas
