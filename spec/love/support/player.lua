-- Plays the game that LÖVE was started with, by its own callbacks, with scripted keys and mouse.
-- luacheck: globals love
local shell = require "spec.support.shell"

local player = {}

local held, mouse, step = {}, {0, 0}, 0

function love.keyboard.isDown(key)
  return held[key] == true
end

function love.mouse.getPosition()
  return mouse[1], mouse[2]
end

--- Lets go of every key, and plays at that frame rate from now on.
function player.reset(rate)
  held, mouse, step = {}, {0, 0}, 1 / rate
end

--- Starts the game afresh at that frame rate, and returns its module "game".
function player.start(rate)
  player.reset(rate)
  for _, name in ipairs {"game", "level", "view", "camera"} do package.loaded[name] = nil end
  love.filesystem.load("main.lua")()
  return require "game"
end

--- Holds these keys, and no others.
function player.hold(...)
  held = {}
  for _, key in ipairs {...} do held[key] = true end
end

function player.press(key)
  love.keypressed(key)
end

function player.point(x, y)
  mouse = {x, y}
end

function player.click(x, y)
  player.point(x, y)
  love.mousepressed(x, y, 1)
end

--- Plays for that long, calling `each_frame` after every frame, or until that returns true. Returns whether it did.
function player.play(seconds, each_frame)
  for _ = 1, math.ceil(seconds / step) do
    love.update(step)
    if each_frame and each_frame() then return true end
  end
  return false
end

--- Plays until the condition holds, which it must within that time.
function player.await(seconds, condition)
  if not player.play(seconds, condition) then error("that did not happen in " .. seconds .. " s", 2) end
end

--- Draws a frame, keeps it as build/love/NAME.png, and returns its pixels.
function player.screenshot(name)
  local pixels
  love.graphics.origin()
  love.graphics.clear(love.graphics.getBackgroundColor())
  love.draw()
  love.graphics.captureScreenshot(function(captured) pixels = captured end)
  love.graphics.present()
  shell.write("build/love/" .. name .. ".png", pixels:encode("png"):getString())
  return pixels
end

--- How many pixels differ between two screenshots.
function player.difference(a, b)
  local count, first, second = 0, a:getString(), b:getString()
  for i = 1, #first, 4 do
    if first:sub(i, i + 2) ~= second:sub(i, i + 2) then count = count + 1 end
  end
  return count
end

return player
