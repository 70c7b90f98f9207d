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
    local function floor() return game.ground and game.ground:getUserData() end

    -- The left and the top of a machine.
    local function corner(kind)
      for _, shape in ipairs(game.world:getShapes()) do
        if shape:getUserData() == kind then return shape:getPosition() end
      end
    end
    local function left(kind) return (corner(kind)) end
    local function top(kind) return (select(2, corner(kind))) end

    local function drop_at(at_x, at_y)
      game.hero:setPosition(at_x, at_y)
      player.play(0.05)
      player.await(1, floor)
    end

    -- The hero must arrive at full speed, and never leave the ground.
    local function run_to(goal)
      local direction = goal > x() and 1 or -1
      player.hold(direction > 0 and "right" or "left")
      player.await(math.abs(goal - x()) / 240 + 1 / rate, function()
        assert.is_truthy(floor())
        return direction * (x() - goal) >= 0
      end)
      player.hold()
    end

    local function wait_for(kind, axis, place)
      player.await(9, function() return math.abs(axis(kind) - place) < 1e-6 end)
    end

    local function wait_for_the_crusher_to_rise()
      wait_for("crusher", top, 366)
      wait_for("crusher", top, 280)
    end

    before_each(function()
      game = player.start(rate)
      player.await(1, floor)
    end)

    it("runs up and down the stairs, through a coin", function()
      run_to(205)
      expect.near({410, 1}, {feet(), game.coins}, 1e-5)
      run_to(80)
      expect.near(460, feet(), 1e-5)
    end)

    it("runs down and up the slope", function()
      drop_at(330, 385)
      run_to(435)
      expect.near(440, feet(), 1e-5)
      run_to(335)
      expect.near(410, feet(), 1e-5)
    end)

    it("stands still on a slope", function()
      drop_at(385, 380)
      local before = {game.hero:getPosition()}
      player.play(2)
      expect.near(before, {game.hero:getPosition()}, 1e-5)
    end)

    it("jumps up through a plank, stands on it, and drops through it", function()
      drop_at(770, 415)
      player.press("up")
      player.await(1, floor)
      expect.near({"plank", 350}, {floor(), feet()}, 1e-5)
      player.hold("down")
      player.await(1, function() return floor() == "ground" end)
      expect.near(440, feet(), 1e-5)
    end)

    it("falls as soon as its head meets a ceiling", function()
      drop_at(270, 385)
      player.press("up")
      player.await(0.4, floor)
      expect.near({410, 0}, {feet(), game.deaths}, 1e-5)
    end)

    it("rides the ferry there and back", function()
      drop_at(510, 400)
      local seat, farthest = x() - left("ferry"), 0
      player.play(7, function()
        expect.near({"ferry", seat, 440}, {floor(), x() - left("ferry"), feet()}, 1e-5)
        farthest = math.max(farthest, x())
      end)
      expect.near(656, farthest, 1e-5)
    end)

    it("rides the lift up and down", function()
      drop_at(927, 415)
      local highest = feet()
      player.play(8, function()
        assert.is_truthy(floor())
        expect.near({927, top("lift")}, {x(), feet()}, 1e-5)
        highest = math.min(highest, feet())
      end)
      expect.near({125, 440, 0}, {highest, feet(), game.deaths}, 1e-5)
    end)

    it("is not hurt by the lift coming down, and is picked up by it", function()
      wait_for("lift", top, 125)
      drop_at(927, 415)
      wait_for("lift", top, 440)
      wait_for("lift", top, 125)
      expect.near({"lift", 125, 0}, {floor(), feet(), game.deaths}, 1e-5)
    end)

    it("is crushed when the crusher reaches its head, and not before", function()
      drop_at(270, 385)
      player.await(2, function()
        local is_reached = top("crusher") + 44 > 410 - 2 * HALF_HEIGHT
        expect.near(is_reached and {1, 60} or {0, 270}, {game.deaths, x()}, 1e-5)
        return is_reached
      end)
    end)

    it("is crushed against the rock when it rides the crusher up", function()
      wait_for("crusher", top, 366)
      drop_at(270, 340)
      assert.equal("crusher", floor())
      player.await(2, function() return game.deaths == 1 end)
    end)

    it("starts again after a fall into the pit, or a slime's touch", function()
      game.hero:setPosition(670, 430)
      player.await(2, function() return game.deaths == 1 end)
      assert.equal(60, x())
      drop_at(730, 415)
      player.hold("right")
      player.await(2, function() return game.deaths == 2 end)
      assert.same({60, 0}, {x(), game.slain})
    end)

    it("slays a slime with the sword, on the side that it faces", function()
      drop_at(740, 415)
      local function swing_at_nearest()
        player.await(6, function() return math.sin(1.3 * game.time) < -0.9 end)
        player.press("space")
        player.play(0.4)
      end
      game.facing = -1
      swing_at_nearest()
      assert.equal(0, game.slain)
      game.facing = 1
      swing_at_nearest()
      assert.same({1, 0}, {game.slain, game.deaths})
    end)

    it("keeps the hero out of every solid under random keys", function()
      local random = Random.new(rate)
      local function is_solid(shape) return not (shape:isSensor() or shape:getOneWay()) end
      player.play(120, function()
        if random:chance(3 / rate) then player.hold(random:pick {"left", "right", "right", "down"}) end
        if random:chance(4 / rate) then player.press(random:pick {"up", "space"}) end
        assert.is_false(game.world:overlaps(game.hero, is_solid))
      end)
      expect.at_least(1, game.deaths)
    end)

    it("can be played to the highest coin by the keys alone", function()
      run_to(205)
      wait_for_the_crusher_to_rise()
      run_to(435)
      wait_for("ferry", left, 462)
      run_to(505)
      wait_for("ferry", left, 608)
      run_to(735)
      player.await(6, function() return math.sin(1.3 * game.time) < -0.9 end)
      player.press("space")
      player.play(0.4)
      run_to(920)
      wait_for("lift", top, 440)
      wait_for("lift", top, 125)
      run_to(810)
      expect.near({"plank", 125, 0, 1, 3}, {floor(), feet(), game.deaths, game.slain, game.coins}, 1e-5)
    end)
  end)
end

describe("the platformer's picture", function()
  it("shows the hero where its shape is, and the debug view on Tab", function()
    local game = player.start(60)
    player.play(2.1)
    player.hold("right")
    player.play(0.25)
    player.press("space")
    player.play(0.1)
    local plain = player.screenshot("platformer")
    local x, y = game.hero:getPosition()
    expect.near({0.93, 0.33, 0.33, 1}, {plain:getPixel(x, y + 12)}, 0.01)
    player.press("tab")
    expect.at_least(10000, player.difference(plain, player.screenshot("platformer-debug")))
  end)
end)
