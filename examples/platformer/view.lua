-- The platformer's looks. There are no sprites: everything is drawn from its shape.
-- luacheck: globals love
local draw = require "obb.draw"

local graphics = love.graphics
local view = {}

local COLORS = {
  ground = {0.25, 0.2, 0.33}, plank = {0.72, 0.47, 0.33}, ferry = {0.33, 0.62, 0.72}, coin = {1, 0.82, 0.25},
  slime = {0.45, 0.8, 0.4}, hero = {0.93, 0.33, 0.33}, sword = {1, 1, 1}, edge = {0, 0, 0, 0},
  lift = {0.33, 0.62, 0.72}, crusher = {0.36, 0.38, 0.48},
}
local font = graphics.newFont(15)
local sky = graphics.newMesh {
  {0, 0, 0, 0, 0.3, 0.4, 0.7}, {960, 0, 0, 0, 0.3, 0.4, 0.7},
  {960, 544, 0, 0, 1, 0.75, 0.6}, {0, 544, 0, 0, 1, 0.75, 0.6},
}

local function backdrop()
  graphics.setColor(1, 1, 1)
  graphics.draw(sky)
  graphics.setColor(1, 0.93, 0.75)
  graphics.circle("fill", 590, 350, 55)
  graphics.setColor(0.62, 0.52, 0.66)
  graphics.polygon("fill", -100, 544, 250, 290, 620, 544)
  graphics.polygon("fill", 420, 544, 790, 300, 1150, 544)
  graphics.setColor(0.5, 0.42, 0.59)
  graphics.polygon("fill", -250, 544, 60, 340, 380, 544)
  graphics.polygon("fill", 230, 544, 500, 380, 800, 544)
end

local function eyes(x, y, facing)
  for side = -1, 1, 2 do
    graphics.setColor(1, 1, 1)
    graphics.circle("fill", x + 5 * side + 2 * facing, y, 4)
    graphics.setColor(0.15, 0.1, 0.2)
    graphics.circle("fill", x + 5 * side + 3.5 * facing, y, 2)
  end
end

-- What holds up a machine: a bar from its middle to that height.
local function rod(shape, width, to_y)
  local left, top, right = shape:getBounds()
  graphics.setColor(0.75, 0.76, 0.82)
  graphics.rectangle("fill", (left + right - width) / 2, top, width, to_y - top)
end

function view.draw(game)
  backdrop()
  local shapes = game.world:getShapes()
  for _, shape in ipairs(shapes) do
    if shape:getUserData() == "crusher" then
      rod(shape, 14, 220)
    elseif shape:getUserData() == "lift" then
      rod(shape, 6, 450)
    end
  end
  for _, shape in ipairs(shapes) do -- grass: the ground, which is then drawn over it a little lower
    if shape:getUserData() == "ground" then
      graphics.setColor(0.4, 0.72, 0.5)
      draw.shape(shape, "fill")
    end
  end
  for _, shape in ipairs(shapes) do
    local kind, x, y = shape:getUserData(), shape:getPosition()
    graphics.push()
    graphics.translate(0, kind == "ground" and 7 or 0)
    graphics.setColor(COLORS[kind])
    draw.shape(shape, "fill")
    graphics.pop()
    if kind == "hero" then
      eyes(x, y - 8, game.facing)
    elseif kind == "slime" then
      eyes(x, y - 3, math.cos(1.3 * game.time))
    elseif kind == "crusher" then
      eyes(x + 30, y + 24, 0)
    end
  end
  graphics.setColor(1, 1, 1)
  graphics.print(("Coins %d of 6"):format(game.coins), font, 16, 12)
  graphics.printf("Arrows: run, jump, drop    Space: sword    Tab: debug view", font, 0, 12, 944, "right")
end

return view
