-- The racer's looks.
-- luacheck: globals love
local draw = require "obb.draw"
local tiled = require "obb.tiled"

local graphics = love.graphics
local view = {}

local WALL_COLORS = {{0.88, 0.27, 0.25}, {0.96, 0.95, 0.92}}
local CAR_COLORS = {{0.25, 0.65, 1}, {1, 0.72, 0.15}}
local font, tree = graphics.newFont(15), graphics.newImage("tree.png")
local road

local function ground(game)
  graphics.clear(0.42, 0.66, 0.4)
  road = road or tiled.shapes(game.map, {layers = {"road"}})
  graphics.setColor(0.24, 0.26, 0.31)
  for _, stretch in ipairs(road) do
    draw.shape(stretch:setRadius(56), "fill")
  end
  graphics.setColor(1, 1, 1, 0.8)
  draw.shape(game.finish, "fill")
end

local function scenery(game)
  for index, shape in ipairs(game.world:getShapes()) do
    local layer = shape:getUserData().layer
    if layer and layer.name == "walls" then
      graphics.setColor(WALL_COLORS[index % 2 + 1])
      draw.shape(shape, "fill")
    elseif layer and layer.name == "trees" then
      local x, y = shape:getPosition()
      graphics.setColor(1, 1, 1)
      graphics.draw(tree, x - 16, y - 16)
    end
  end
end

local function vehicle(car, color)
  graphics.setColor(color[1], color[2], color[3], 0.7)
  for _, sensor in ipairs(car.sensors) do
    draw.ray(sensor.ray, sensor.distance)
  end
  graphics.push()
  graphics.translate(car.shape:getPosition())
  graphics.rotate(car.shape:getAngle())
  graphics.setColor(color)
  graphics.rectangle("fill", -16, -8.5, 32, 17, 4)
  graphics.setColor(0.1, 0.12, 0.2)
  graphics.rectangle("fill", 1, -6, 6, 12, 2)
  graphics.rectangle("fill", -12, -6, 3, 12, 1)
  graphics.pop()
end

function view.draw(game)
  ground(game)
  scenery(game)
  for index, car in ipairs(game.cars) do
    vehicle(car, CAR_COLORS[index])
  end
  graphics.setColor(1, 1, 1)
  graphics.print(("Laps: you %d, rival %d"):format(game.player.laps, game.rival.laps), font, 16, 8)
  graphics.printf("Arrows: drive    Tab: debug view", font, 0, 8, 944, "right")
end

return view
