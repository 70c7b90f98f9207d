-- Run by: .ci/love --game=platformer spec/love/platformer.lua
local expect = require "spec.support.expect"
local Random = require "spec.support.random"
local player = require "spec.love.support.player"

local HALF_HEIGHT = 21

for _, rate in ipairs {30, 60, 144} do
  describe(("the platformer at %d frames a second"):format(rate), function()
    local game

    local function x() return (game.hero:getPosition()) end
    local function feet() return select(2, game.hero:getPosition()) + HALF_HEIGHT end
    local function floor() return game.floor and game.floor:getUserData().kind end

    local function drop_at(at_x, at_y)
      game.hero:setPosition(at_x, at_y)
      player.play(0.05)
      player.await(1, floor)
    end

    before_each(function()
      game = player.start(rate)
      player.await(1, floor)
    end)

    it("runs up and down slopes without leaving the ground, through a coin", function()
      player.hold("right")
      player.await(2, function()
        assert.equal("ground", floor())
        assert.is_false(game.world:overlaps(game.hero))
        return x() > 435
      end)
      expect.near(440, feet(), 1e-5)
      assert.equal(1, game.coins)
    end)

    it("stands still on a slope", function()
      drop_at(180, 380)
      local before = {game.hero:getPosition()}
      player.play(2)
      expect.near(before, {game.hero:getPosition()}, 1e-5)
    end)

    it("jumps up through a plank, stands on it, and drops through it", function()
      drop_at(915, 415)
      player.press("up")
      player.await(1, floor)
      expect.near({"plank", 350}, {floor(), feet()}, 1e-5)
      player.hold("down")
      player.await(1, function() return floor() == "ground" end)
      expect.near(440, feet(), 1e-5)
    end)

    it("rides the ferry there and back", function()
      drop_at(510, 400)
      local seat, farthest = x() - game.ferry:getPosition(), 0
      player.play(7, function()
        expect.near({"ferry", seat}, {floor(), x() - game.ferry:getPosition()}, 1e-5)
        farthest = math.max(farthest, x())
      end)
      expect.at_least(640, farthest)
    end)

    it("starts again after a fall into the pit, or a slime's touch", function()
      game.hero:setPosition(670, 430)
      player.await(2, function() return game.deaths == 1 end)
      assert.equal(60, x())
      drop_at(760, 415)
      player.hold("right")
      player.await(2, function() return game.deaths == 2 end)
      assert.same({60, 0}, {x(), game.slain})
    end)

    it("slays a slime with the sword, on the side that it faces", function()
      drop_at(785, 415)
      local function swing_at_nearest()
        player.await(6, function() return math.sin(1.3 * game.time) < -0.9 end)
        player.press("space")
        player.play(0.4)
      end
      game.hero:translate(-15, 0)
      game.facing = -1
      swing_at_nearest()
      assert.equal(0, game.slain)
      game.facing = 1
      swing_at_nearest()
      assert.same({1, 0}, {game.slain, game.deaths})
    end)

    it("keeps the hero out of the ground under random keys", function()
      local random = Random.new(rate)
      local function is_ground(shape) return shape:getUserData().kind == "ground" end
      player.play(120, function()
        if random:chance(3 / rate) then player.hold(random:pick {"left", "right", "right", "down"}) end
        if random:chance(4 / rate) then player.press(random:pick {"up", "space"}) end
        assert.is_false(game.world:overlaps(game.hero, is_ground))
      end)
      expect.at_least(1, game.deaths)
    end)

    it("can be crossed by the keys alone", function()
      player.hold("right")
      player.await(2, function() return x() > 435 end)
      player.hold()
      player.await(7, function() return game.ferry:getPosition() < 511 end)
      player.hold("right")
      player.await(1, function() return x() > 505 end)
      player.hold()
      player.await(7, function() return game.ferry:getPosition() > 649 end)
      player.hold("right")
      player.press("up")
      player.await(1, function() return x() > 730 end)
      player.hold()
      player.await(1, floor)
      assert.same({"ground", 0, 2}, {floor(), game.deaths, game.coins})
    end)
  end)
end

describe("the platformer's picture", function()
  it("shows the hero where its shape is, and the debug view on Tab", function()
    local game = player.start(60)
    player.hold("right")
    player.play(0.45)
    player.press("space")
    player.play(0.1)
    local plain = player.screenshot("platformer")
    local x, y = game.hero:getPosition()
    expect.near({0.93, 0.33, 0.33, 1}, {plain:getPixel(x, y + 12)}, 0.01)
    player.press("tab")
    expect.at_least(10000, player.difference(plain, player.screenshot("platformer-debug")))
  end)
end)
