-- Run by: .ci/love --game=scene3d spec/love/scene3d.lua
local expect = require "spec.support.expect"
local player = require "spec.love.support.player"

local function on_screen(x, y, z)
  local screen_x, screen_y = require("camera").project(x, y, z)
  return screen_x, screen_y
end

for _, rate in ipairs {30, 60, 144} do
  describe(("the 3D scene at %d frames a second"):format(rate), function()
    local game

    local function floor() return game.floor and game.floor:getUserData() end

    local function walk_to(x, y, z)
      player.click(on_screen(x, y, z))
      player.await(4, function()
        assert.is_false(game.world:overlaps(game.walker))
        assert.is_string(floor())
        local at_x, _, at_z = game.walker:getPosition()
        return math.abs(at_x - x) + math.abs(at_z - z) < 1e-3
      end)
    end

    before_each(function()
      game = player.start(rate)
      player.await(1, floor)
    end)

    it("picks what is under the mouse, also once the camera has turned", function()
      local points = {ball = {4.6, 0.9, 4}, crate = {1.8, 2, -3.7}, terrace = {-5, 2, -4}, floor = {0, 0, 5}}
      for _ = 1, 2 do
        for name, point in pairs(points) do
          player.point(on_screen(unpack(point)))
          player.play(1 / rate)
          assert.equal(name, game.picked:getUserData())
        end
        player.point(5, 5)
        player.hold("a")
        player.play(0.3)
        player.hold()
        assert.is_nil(game.picked)
      end
    end)

    it("walks to a click, up the ramp to the terrace, and down again", function()
      walk_to(-4.5, 0, 5)
      walk_to(-4.5, 2, -3.5)
      expect.near({"terrace", -4.5, 2.9, -3.5}, {floor(), game.walker:getPosition()}, 1e-3)
      walk_to(-4.5, 0, 5)
      assert.equal("floor", floor())
    end)

    it("stands still on the ramp", function()
      game.walker:setPosition(-4.5, 3, 1)
      player.await(1, function() return floor() == "ramp" end)
      local before = {game.walker:getPosition()}
      player.play(2)
      expect.near(before, {game.walker:getPosition()}, 1e-5)
    end)

    it("is stopped by a crate, and jumps onto it", function()
      game.walker:setPosition(2.9, 0.9, -2)
      player.click(on_screen(2.9, 1.4, -3.6))
      player.play(1)
      assert.equal("floor", floor())
      expect.at_least(-3, select(3, game.walker:getPosition()))
      player.press("space")
      player.await(2, function() return floor() == "crate" end)
    end)

    it("is shoved aside by the paddle", function()
      game.walker:setPosition(1.2, 0.9, 1.9)
      player.play(4, function() assert.is_false(game.world:overlaps(game.walker)) end)
      local x, _, z = game.walker:getPosition()
      expect.at_least(0.5, math.abs(x - 1.2) + math.abs(z - 1.9))
    end)

    it("walks off the edge by the arrows, and comes back", function()
      player.hold("down")
      player.await(3, function() return select(2, game.walker:getPosition()) < -5 end)
      player.hold()
      player.await(3, floor)
      expect.near({-1.5, 0.9, 4}, {game.walker:getPosition()}, 1e-5)
    end)
  end)
end

describe("the 3D scene's picture", function()
  it("shows the walker where its shape is, and the debug view on Tab", function()
    local game = player.start(60)
    player.click(on_screen(-4.5, 0, 5))
    player.play(1)
    player.click(on_screen(-4.5, 2, -3.5))
    player.point(on_screen(1.8, 2, -3.7))
    player.play(1)
    local plain = player.screenshot("scene3d")
    local red, green, blue = plain:getPixel(on_screen(game.walker:getPosition()))
    expect.near({0.4, 0.38}, {green / red, blue / red}, 0.02)
    player.press("tab")
    expect.at_least(3000, player.difference(plain, player.screenshot("scene3d-debug")))
  end)
end)
