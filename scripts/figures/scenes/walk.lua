-- One walker, with one set of options, at two slopes and two ledges.
local obb = require "obb"
local Canvas = require "scripts.figures.canvas"

local canvas, numbers = Canvas.new(362, "walk climbs gentle slopes and low ledges, but no others"), Canvas.numbers

local LEGS = {step = 20, slope = math.rad(50)}

--- Walks to the right across one panel, to whatever `outline` adds to its floor.
---@param left number
---@param top number
---@param floor number the height of the floor's top
---@param title string
---@param outline number[] relative to the left end of the floor's top
---@return any obstacle
local function panel(left, top, floor, title, outline)
  local world, obstacle = obb.World(), obb.Polygon(outline, left, floor)
  canvas:label(left + 140, top, ("*%s*"):format(title))
  for _, solid in ipairs {obb.Rect(left, floor, 280, 12), obstacle} do canvas:shape(world:add(solid), "solid") end
  local hero = obb.OBB(left + 24, floor - 22, 26, 44)
  canvas:shape(hero, "ghost")
  local path = {hero:getPosition()}
  for _ = 1, 110 do
    local x, y = world:walk(hero, 2, 2, LEGS)
    local at = #path
    path[at + 1], path[at + 2] = x, y
  end
  canvas:shape(hero, "mover")
  canvas:line(path, "mover")
  canvas:dot(path[#path - 1], path[#path], "mover")
  return obstacle
end

--- Labels the angle of a slope.
---@param slope any
local function measure_slope(slope)
  local left, _, _, bottom = slope:getBounds()
  local _, x, y, _, ny = slope:raycast(obb.Ray(left, bottom - 16, 1, 0))
  canvas:label(x + 6, y + 7, numbers(math.floor(math.deg(math.acos(-ny)) + 0.5)) .. "°", "answer", "start")
end

--- Labels the height of a ledge.
---@param ledge any
local function measure_ledge(ledge)
  local left, top, _, bottom = ledge:getBounds()
  canvas:span(left + 16, top, left + 16, bottom, "answer")
  canvas:label(left + 26, (top + bottom) / 2, numbers(bottom - top) .. " high", "answer", "start")
end

measure_slope(panel(24, 24, 160, "Within `slope`: it is ground", {100, 0, 220, -60, 280, -60, 280, 0}))
measure_slope(panel(336, 24, 160, "Steeper: it is a wall", {160, 0, 210, -100, 280, -100, 280, 0}))
measure_ledge(panel(24, 210, 300, "Within `step`: it steps up", {140, 0, 140, -18, 280, -18, 280, 0}))
measure_ledge(panel(336, 210, 300, "Higher: it is a wall", {160, 0, 160, -36, 280, -36, 280, 0}))
canvas:label(320, 340, ("Walking right by `world:walk(hero, dx, dy, {step = %s, slope = math.rad(%s)})`")
  :format(numbers(LEGS.step), numbers(math.deg(LEGS.slope))), "quiet")

return canvas
