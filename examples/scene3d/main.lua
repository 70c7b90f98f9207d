-- A 3D scene: point at things, click to walk there, or use the arrows. The rules are in game.lua.
-- luacheck: globals love
local draw = require "obb.draw"
local camera = require "camera"
local game = require "game"
local view = require "view"

local debugging = false

local function axis(negative, positive)
  return (love.keyboard.isDown(positive) and 1 or 0) - (love.keyboard.isDown(negative) and 1 or 0)
end

function love.update(dt)
  camera.orbit(axis("a", "d") * 1.5 * dt)
  game.point(camera.ray(love.mouse.getPosition()))
  game.update(math.min(dt, 1 / 30), camera.on_ground(axis("left", "right"), axis("down", "up")))
end

function love.mousepressed(x, y)
  game.goal = game.point(camera.ray(x, y))
end

function love.keypressed(key)
  if key == "space" then
    game.jump()
  elseif key == "tab" then
    debugging = not debugging
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.draw()
  view.draw(game)
  if debugging then
    draw.world(game.world, camera.project)
  end
end
