-- Run by: .ci/love spec/love/tutorial.lua
-- Plays the main.lua that each step of docs/tutorial.md leaves, and checks what the page says that its reader sees.
-- luacheck: read globals love
local obb = require "obb"
local expect = require "spec.support.expect"
local player = require "spec.love.support.player"
local steps = require "spec.love.support.tutorial"

local BACKGROUND, GREY, BLUE = {0.1, 0.12, 0.16}, {0.4, 0.45, 0.5}, {0.3, 0.65, 1}
local YELLOW, GREEN = {1, 0.8, 0.2}, {0.3, 0.85, 0.4}

local hero, world, wall

local function start(step, rate)
  player.reset(rate or 60)
  hero, world, wall = assert(loadstring(steps[step] .. "return player, world, wall", "=step " .. step))()
end

-- All the text on the screen.
local function text()
  local printing = spy.on(love.graphics, "print")
  love.draw()
  printing:revert()
  local printed = {}
  for index, call in ipairs(printing.calls) do printed[index] = call.vals[1] end
  return table.concat(printed, "; ")
end

local function shows(colour, pixels, x, y)
  local r, g, b = pixels:getPixel(x, y)
  expect.near(colour, {r, g, b}, 0.15)
end

local function is_at(x, y)
  expect.near({x, y}, {hero:getPosition()}, 1e-4)
end

local function point(x, y)
  player.point(x, y)
  player.play(0.01)
end

local function hold(seconds, ...)
  player.hold(...)
  player.play(seconds)
end

-- Goes to that x, with a jump at the start if asked, and waits to land.
local function go(goal, jump)
  local key = goal > hero:getPosition() and "right" or "left"
  hold(0.001, key, jump)
  player.hold(key)
  player.await(4, function() return (hero:getPosition() > goal) == (key == "right") end)
  hold(0.8)
end

-- How far above its start the player gets in one jump.
local function jump_height()
  local ground = select(2, hero:getPosition())
  local top = ground
  hold(0.001, "space")
  player.hold()
  player.play(1, function() top = math.min(top, select(2, hero:getPosition())) end)
  expect.near(ground, select(2, hero:getPosition()), 1e-4)
  return ground - top
end

local function mash_keys(seconds)
  local random = love.math.newRandomGenerator(1)
  for _ = 1, 2 * seconds do
    player.hold(random:random() < 0.55 and "right" or "left", random:random() < 0.5 and "up" or "down",
      random:random() < 0.6 and "space" or nil)
    player.play(0.5, function()
      local left, top, right, bottom = hero:getBounds()
      expect.at_least(39.999, math.min(left, top, 800 - right, 600 - bottom))
      assert(not world:overlaps(hero))
    end)
  end
end

describe("the tutorial's step", function()
  it("8 is its last", function() assert.equal(8, #steps) end)

  it("1 says whether the box at the mouse touches the turned wall", function()
    start(1)
    point(560, 300) -- within the wall's upright bounds
    assert.equal("Apart", text())
    point(400, 290)
    assert.equal("Touching", text())
    local pixels = player.screenshot("tutorial-1")
    shows(BLUE, pixels, 400, 290)
    shows(GREY, pixels, 560, 440)
  end)

  it("2 shows a ray as far as the wall, and the normal there", function()
    start(2)
    point(400.5, 150) -- the middle of a pixel
    assert.equal("Apart; Normal: 0.34, -0.94", text())
    local pixels = player.screenshot("tutorial-2")
    shows(BLUE, pixels, 400, 220)
    shows(YELLOW, pixels, 407, 277)
    shows(GREY, pixels, 400, 350)
    shows(BACKGROUND, pixels, 400, 500)
    point(100, 150)
    assert.equal("Apart", text())
    point(400, 350) -- inside, where the normal is zero
    assert.equal("Touching; Normal: 0.00, 0.00", text())
  end)

  it("3 pushes the box out of the wall, on the nearer side", function()
    start(3)
    for _, y in ipairs {330, 370} do
      point(400, y)
      assert.matches("^Pushed out by 52", text())
      expect.near(0, hero:distance(wall))
      expect.near(0, hero:penetration(wall) or 0)
      assert.equal(y > 350, select(2, hero:getPosition()) > 350)
      shows(GREY, player.screenshot("tutorial-3"), 400, y)
    end
  end)

  it("4 slides the player along the room's walls, and keeps it inside", function()
    start(4)
    hold(4, "up", "right")
    is_at(748, 58)
    hold(2, "down")
    is_at(748, 422)
    shows(BLUE, player.screenshot("tutorial-4"), 748, 422)
    mash_keys(20)
  end)

  it("7 shows a coin until it is touched", function()
    start(7)
    assert.equal("Coins left: 4", text())
    shows(YELLOW, player.screenshot("tutorial-7"), 300, 500)
    go(345)
    assert.equal("Coins left: 3", text())
    shows(BACKGROUND, player.screenshot("tutorial-7-taken"), 300, 500)
  end)

  it("7 lets a jump go on through a sensor overhead", function()
    start(7)
    hold(1)
    world:add(obb.Circle(100, 490, 10)):setSensor(true)
    expect.near(107, jump_height(), 6)
  end)

  it("8 shows a goal, which refuses a player who left coins behind", function()
    start(8)
    shows(GREEN, player.screenshot("tutorial-8"), 100, 180)
    hero:setPosition(170, 180)
    go(100)
    assert.equal("Fetch the other coins first", text())
  end)

  it("8 gives the page's picture, in mid-jump", function()
    start(8)
    go(630)
    hold(0.2, "right", "space")
    assert.equal("Coins left: 3", text())
    shows(BLUE, player.screenshot("tutorial"), hero:getPosition())
  end)
end)

for _, rate in ipairs {30, 60, 144} do
  describe(("at %d frames a second, the tutorial's step"):format(rate), function()
    it("5 lands the player, who crosses the kerb, stands on the hill, climbs it and jumps", function()
      start(5, rate)
      hold(1)
      is_at(100, 542)
      go(520)
      local x, y = hero:getPosition()
      expect.near(542 - (x + 12 - 400) / 2, y, 1e-4)
      hold(1)
      is_at(x, y)
      shows(BLUE, player.screenshot("tutorial-5"), x, y)
      hold(2, "right")
      is_at(748, 422)
      expect.near(107, jump_height(), 6)
    end)

    it("6 walks over tiles and up ramps without catching, and ends a jump at a ceiling", function()
      start(6, rate)
      hold(1)
      hold((668 - 100) / 220 + 0.05, "right")
      is_at(668, 422)
      shows(GREY, player.screenshot("tutorial-6"), 230, 550)
      hero:setPosition(580, 360)
      hold(1)
      hold(0.001, "space")
      hold(0.65) -- a jump in the open lasts longer
      is_at(580, 422)
    end)

    it("8 can be won", function()
      start(8, rate)
      go(650)
      go(740, "space")
      go(690)
      go(600, "space")
      go(530)
      go(400, "space")
      go(290)
      assert.equal("Coins left: 0", text())
      go(170, "space")
      go(100)
      assert.equal("You win!", text())
    end)

    it("8 keeps the player in the level, whatever is pressed", function()
      start(8, rate)
      mash_keys(60)
    end)
  end)
end
