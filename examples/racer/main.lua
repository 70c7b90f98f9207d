-- A top-down racer on a map made in Tiled, against a rival who steers by rays. The rules are in game.lua.
-- luacheck: globals love
local draw = require "obb.draw"
local game = require "game"
local view = require "view"

local debugging = false

local function axis(negative, positive)
  return (love.keyboard.isDown(positive) and 1 or 0) - (love.keyboard.isDown(negative) and 1 or 0)
end

function love.update(dt)
  game.update(math.min(dt, 1 / 30), axis("down", "up"), axis("left", "right"))
end

function love.keypressed(key)
  if key == "tab" then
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
