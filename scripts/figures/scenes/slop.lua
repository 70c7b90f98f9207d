-- What four queries answer for a box that is a hair above a floor, or a hair inside it.
local obb = require "obb"
local Canvas = require "scripts.figures.canvas"

local canvas, numbers = Canvas.new(356, "What counts as touching, and as overlapping, within the slop"), Canvas.numbers

local SURFACE, PIXELS = 152, 20 -- where the floor's top is drawn, and how long one slop is

local world = obb.World()
local b = world:add(obb.Rect(-100, 0, 200, 10))

local QUERIES = {
  {"#a:contacts(b) > 0", function(a) return #a:contacts(b) > 0 end},
  {"a:collides(b)", function(a) return a:collides(b) end},
  {"world:overlaps(a)", function(a) return world:overlaps(a) end},
  {"a:sweep(b, 5, 0)", function(a) return a:sweep(b, 5, 0) and "a hit" end},
}

--- Where a height in the world is drawn.
---@param y number
---@return number
local function magnified(y)
  return SURFACE + y / obb.slop * PIXELS
end

canvas:label(320, 24, ("*A box on a floor, with the gap or overlap magnified %s million times*")
  :format(numbers(PIXELS / obb.slop / 1e6)))
local top = magnified(select(2, b:getBounds()))
canvas:polygon({180, top, 620, top, 620, 212, 180, 212}, "solid")
canvas:label(192, 200, "`b`")
for _, side in ipairs {-1, 1} do
  local y = magnified(side * obb.slop)
  canvas:line({168, y, 620, y}, "answer", true)
  canvas:span(168, top, 168, y, "answer")
  canvas:label(158, (top + y) / 2, "`obb.slop`", "answer", "end")
end

for row, query in ipairs(QUERIES) do canvas:label(20, 238 + 24 * row, ("`%s`"):format(query[1]), "text", "start") end
for column, case in ipairs {{"apart", -2}, {"nearly on it", -0.5}, {"a graze", 0.5}, {"inside", 2}} do
  local a, x = obb.Rect(0, case[2] * obb.slop - 10, 10, 10), 138 + 106 * column
  local bottom = magnified(select(4, a:getBounds()))
  canvas:polygon({x - 36, bottom - 66, x + 36, bottom - 66, x + 36, bottom, x - 36, bottom}, "mover")
  canvas:label(x, bottom - 55, "`a`", "mover")
  canvas:label(x, 234, ("*%s*"):format(case[1]))
  for row, query in ipairs(QUERIES) do
    local answer = query[2](a)
    local text = type(answer) == "string" and answer or ("`%s`"):format(tostring(answer))
    canvas:label(x, 238 + 24 * row, text, answer and "answer" or "quiet")
  end
end

return canvas
