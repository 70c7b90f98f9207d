-- Run by: .ci/love --game=racer spec/love/racer.lua
local expect = require "spec.support.expect"
local player = require "spec.love.support.player"
local tiled = require "obb.tiled"

-- Holds the throttle, and the steering key that the car's own rays suggest.
local function follow_advice(game)
  local steering = game.advice(game.player)
  player.hold("up", steering > 0.3 and "right" or steering < -0.3 and "left" or nil)
end

local function distance_from_road(road, car)
  local nearest = math.huge
  for _, stretch in ipairs(road) do nearest = math.min(nearest, (car.shape:distance(stretch))) end
  return nearest
end

for _, rate in ipairs {30, 60, 144} do
  describe(("the racer at %d frames a second"):format(rate), function()
    local game, road

    before_each(function()
      game = player.start(rate)
      road = tiled.shapes(game.map, {layers = {"road"}})
    end)

    it("has both cars drive laps by their rays", function()
      player.await(45, function()
        follow_advice(game)
        return game.player.laps >= 2 and game.rival.laps >= 2
      end)
    end)

    it("keeps a car that is driven blindly on the road, and out of the walls", function()
      local frame = 0
      player.play(40, function()
        frame = frame + 1
        player.hold(frame % (7 * rate) < 5 * rate and "up" or "down", frame % (3 * rate) < rate / 2 and "left" or nil)
        assert.is_false(game.world:overlaps(game.player.shape, 1))
        expect.at_most(50, distance_from_road(road, game.player))
      end)
      expect.at_least(10, game.player.bumps)
    end)

    it("counts no lap for crossing the finish line alone", function()
      player.hold("up")
      player.await(2, function() return game.player.shape:getPosition() > 520 end)
      assert.equal(0, game.player.laps)
    end)
  end)
end

describe("the racer's picture", function()
  it("shows the car where its shape is, and the debug view on Tab", function()
    local game = player.start(60)
    player.play(4.2, function() follow_advice(game) end)
    local plain = player.screenshot("racer")
    local x, y = game.player.shape:getPosition()
    local ahead_x, ahead_y = game.player.shape:getAxes()
    expect.near({0.25, 0.65, 1, 1}, {plain:getPixel(x - 4 * ahead_x, y - 4 * ahead_y)}, 0.01)
    player.press("tab")
    expect.at_least(10000, player.difference(plain, player.screenshot("racer-debug")))
  end)
end)
