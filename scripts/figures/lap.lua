-- Run by: make pictures
-- Films one lap of the example racer, as build/love/lap/NNN.png. Both cars steer by their rays at one throttle, so they
-- settle into laps that repeat, and the film loops without a jump.
local player = require "spec.love.support.player"

local FRAMES_A_SECOND, STEPS_A_FRAME = 20, 3 -- scripts/make/figures.mk plays it at that rate
local RIVALS_THROTTLE, HEAD_START = 0.8, 20 -- the latter in frames

local rate = FRAMES_A_SECOND * STEPS_A_FRAME
local game = player.start(rate)

---@param throttle number
local function advance(throttle)
  for _ = 1, STEPS_A_FRAME do game.update(1 / rate, throttle, throttle > 0 and game.advice(game.player) or 0) end
end

for _ = 1, HEAD_START do advance(0) end
while game.player.laps < 2 do advance(RIVALS_THROTTLE) end

local frame = 0
while game.player.laps < 3 do
  frame = frame + 1
  player.screenshot(("lap/%03d"):format(frame))
  advance(RIVALS_THROTTLE)
end
