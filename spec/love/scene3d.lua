-- Run by: .ci/love --game=scene3d spec/love/scene3d.lua
local obb = require "obb"
local expect = require "spec.support.expect"
local Random = require "spec.support.random"
local player = require "spec.love.support.player"

local RADIUS, HEIGHT = 0.45, 0.9 -- the walker's, and how high its middle is when it stands

local function on_screen(x, y, z)
  local screen_x, screen_y = require("camera").project(x, y, z)
  return screen_x, screen_y
end

for _, rate in ipairs {30, 60, 144} do
  describe(("the 3D scene at %d frames a second"):format(rate), function()
    local game

    local function floor() return game.ground and game.ground:getUserData() end

    local function where() return {game.walker:getPosition()} end

    local function bottom_and_top(name)
      for _, shape in ipairs(game.world:getShapes()) do
        local _, bottom, _, _, top = shape:getBounds()
        if shape:getUserData() == name then return bottom, top end
      end
    end

    local function wait_for_the_lift_at(height)
      player.await(7, function() return math.abs(select(2, bottom_and_top("lift")) - height) < 1e-6 end)
    end

    local function expect_above_the_floor()
      assert.is_false(game.world:overlaps(game.walker, function(shape) return not shape:getOneWay() end))
      expect.at_least(HEIGHT - 1e-5, where()[2])
    end

    local function expect_standing()
      expect_above_the_floor()
      assert.equal("level", floor())
    end

    -- It must arrive on its feet and at full speed: a seam that caught it would make it late.
    local function walk_to(x, y, z)
      local function distance() return math.sqrt((where()[1] - x) ^ 2 + (where()[3] - z) ^ 2) end
      player.click(on_screen(x, y, z))
      player.await(distance() / 4.5 + 0.3, function()
        expect_standing()
        return distance() < 1e-3
      end)
      expect.near(y + HEIGHT, where()[2], 1e-5)
    end

    -- Walks from a place toward a goal that is out of reach, and returns where the walker has come to rest.
    local function push(from, goal)
      game.walker:setPosition(unpack(from))
      game.goal = goal
      player.play(3, expect_standing)
      local rest = where()
      player.play(0.5, function() expect.near(rest, where(), 1e-4) end)
      return rest
    end

    before_each(function()
      game = player.start(rate)
      player.await(1, floor)
    end)

    it("picks what is under the mouse, also once the camera has turned", function()
      local points = {ball = {-3.2, 0.7, 1.2}, crate = {5.9, 1.2, -4.2}, level = {-5, 2, -4}}
      for _ = 1, 2 do
        for name, point in pairs(points) do
          player.point(on_screen(unpack(point)))
          player.play(1 / rate)
          assert.equal(name, game.picked:getUserData())
          assert.is_true(game.picked:getPart(game.part or 1):collides(obb.Sphere(point[1], point[2], point[3], 1e-6)))
        end
        player.point(5, 5)
        player.hold("a")
        player.play(0.3)
        player.hold()
        assert.is_nil(game.picked)
      end
    end)

    it("walks to a click, up the ramp, along the terrace, and down again", function()
      walk_to(-5.7, 0, 4.5)
      walk_to(-5.7, 2, -5)
      walk_to(1.8, 2, -5)
      walk_to(-5.7, 2, -3)
      walk_to(-5.7, 0, 4.5)
    end)

    it("climbs the stairs, and comes down them", function()
      walk_to(1.5, 0, 2.5)
      walk_to(1.5, 2, -3)
      walk_to(1.5, 0, 2.5)
    end)

    it("waits under the lift, rides it up, steps onto the terrace, and rides down", function()
      local function ride_to(height)
        player.await(4, function()
          local _, top = bottom_and_top("lift")
          assert.is_truthy(floor())
          expect.near({3.5, top + HEIGHT, -4.5}, where(), 1e-5)
          return math.abs(top - height) < 1e-6
        end)
      end
      local function cross_to(x)
        game.goal = {x, 2, -4.5}
        player.play(0.35, function() expect.near(2 + HEIGHT, where()[2], 1e-5) end)
        expect.near(x, where()[1], 1e-5)
      end
      walk_to(3.5, 0, 2)
      game.goal = {3.5, 0, -4.5}
      wait_for_the_lift_at(2)
      wait_for_the_lift_at(0)
      ride_to(2)
      cross_to(2)
      assert.equal("level", floor())
      cross_to(3.5)
      ride_to(0)
      assert.equal(0, game.deaths)
    end)

    it("is crushed when the crusher reaches its head, and not before", function()
      game.walker:setPosition(5.5, HEIGHT, 3)
      player.await(2, function()
        local is_reached, x, _, z = bottom_and_top("crusher") < 2 * HEIGHT, game.walker:getPosition()
        expect.near(is_reached and {1, -1.5, 4} or {0, 5.5, 3}, {game.deaths, x, z}, 1e-5)
        return is_reached
      end)
    end)

    it("slides along a wall, up the ramp, and rests in the corner", function()
      expect.near({-7 + RADIUS, 2 + HEIGHT, -5.5 + RADIUS}, push({-5.5, HEIGHT, 3.5}, {-10, 0, -12}), 1e-5)
    end)

    it("rests against both sides of the wedge", function()
      local x, y, z = unpack(push({-1.5, HEIGHT, 0}, {0.5, 0, -7}))
      local function from_side(dx, dz) return math.abs(x * dz - (z + 4.5) * dx) / math.sqrt(dx * dx + dz * dz) end
      expect.near({HEIGHT, RADIUS, RADIUS}, {y, from_side(-2.5, 3), from_side(0.5, 3)}, 1e-5)
      expect.at_least(-4.5, z)
    end)

    it("is stopped by the side of the ramp", function()
      expect.near({-4.4 + RADIUS, HEIGHT, -0.5}, push({-2, HEIGHT, -0.5}, {-9, 0, -0.5}), 1e-5)
    end)

    it("never gets through a floor or over a wall, however it runs and jumps", function()
      local random, terrace_frames = Random.new("scene3d " .. rate), 0
      for round = 1, 60 do
        if round % 10 == 1 then game.walker:setPosition(random:between(-6, -3), 2 + HEIGHT, -4) end
        game.goal = {random:between(-12, 3), 0, random:between(-12, 3)}
        player.play(0.7, function()
          if random:chance(2 / rate) then player.press("space") end
          expect_above_the_floor()
          local x, y, z = game.walker:getPosition()
          expect.at_least(-7 + RADIUS - 1e-5, x)
          expect.at_least(-5.5 + RADIUS - 1e-5, z)
          if x < -2.5 and z < -1.5 then
            expect.at_least(2 + HEIGHT - 1e-5, y)
            terrace_frames = terrace_frames + 1
          end
        end)
      end
      expect.at_least(5 * rate, terrace_frames)
    end)

    it("stands still on the ramp", function()
      game.walker:setPosition(-5.7, 3, 0.75)
      player.play(3)
      local lift = RADIUS * (math.sqrt(1 + (2 / 4.5) ^ 2) - 1) -- a round foot touches a slope off its lowest point
      expect.near({-5.7, 1 + HEIGHT + lift, 0.75}, where(), 1e-5)
    end)

    it("is stopped by a crate, and jumps onto it", function()
      game.walker:setPosition(6.1, HEIGHT, -2.1)
      player.click(on_screen(5.9, 1.2, -4.2))
      player.play(1)
      expect_standing()
      expect.at_least(-3.6, where()[3])
      player.press("space")
      player.await(2, function() return floor() == "crate" end)
    end)

    it("walks off the edge by the arrows, and comes back", function()
      player.hold("down")
      player.await(3, function() return where()[2] < -5 end)
      player.hold()
      player.await(3, floor)
      expect.near({-1.5, HEIGHT, 4}, where(), 1e-5)
    end)
  end)
end

describe("the 3D scene's picture", function()
  it("shows the walker where its shape is, and the debug view on Tab", function()
    local game = player.start(60)
    player.click(on_screen(-5.7, 0, 4.5))
    player.play(1)
    player.click(on_screen(-5.7, 2, -3.5))
    player.play(1)
    local plain = player.screenshot("scene3d")
    local red, green, blue = plain:getPixel(on_screen(game.walker:getPosition()))
    expect.near({0.4, 0.38}, {green / red, blue / red}, 0.02)
    player.press("tab")
    expect.at_least(3000, player.difference(plain, player.screenshot("scene3d-debug")))
  end)
end)
