-- A platformer: stairs, slopes, one-way planks, a ferry, a lift, a crusher and a sword. The rules are in game.lua.
-- luacheck: globals love
local draw = require "obb.draw"
local game = require "game"
local view = require "view"

local is_down, debugging = love.keyboard.isDown, false

function love.update(dt)
  local direction = (is_down("right") and 1 or 0) - (is_down("left") and 1 or 0)
  game.update(math.min(dt, 1 / 30), direction, is_down("down"))
end

function love.keypressed(key)
  if key == "up" then
    game.jump()
  elseif key == "space" then
    game.swing()
  elseif key == "tab" then
    debugging = not debugging
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.draw()
  view.draw(game)
  if debugging then
    draw.world(game.world)
  end
end
