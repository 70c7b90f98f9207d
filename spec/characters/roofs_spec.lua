-- Walking where there is little headroom.
local Playground = require "spec.support.playground"
local expect = require "spec.support.expect"
local terrain = require "spec.support.terrain"

local at_all_rates = Playground.at_all_rates
local each, block, polygon, under = Playground.each, terrain.block, terrain.polygon, terrain.under

local NEAR, STEP = Playground.TOLERANCE, {step = 0.5}

-- Makes a level for each height of walker, and gives a function that builds the one for a scene's.
local function by_height(make)
  local levels = {make(1), make(2)}
  return function(scene) scene:build(levels[scene.height]) end
end

local function roofed_kerb(headroom)
  return by_height(function(height) return terrain.ledge(0.2, 0, block(-8, height + headroom, 8, height + 1)) end)
end

describe("a walker under a roof", function()
  for _, headroom in ipairs {0.25, 0.2} do
    local build = roofed_kerb(headroom)

    it(("takes a step of 0.2 with %g to spare, up and down"):format(headroom), at_all_rates(function(scene)
      scene:walker {-1, 0}
      build(scene)
      scene:expect({1, 0.2}, scene:stride(6, 1 / 3, STEP))
      scene:expect({-1, 0}, scene:stride(-6, 1 / 3, STEP))
      scene:expect_ground({4, 0.2}, scene:walk({5, -0.01}, STEP))
    end))
  end

  local too_low = roofed_kerb(0.15)

  it("stops, and is still, at a step that leaves no room", each(function(scene)
    scene:walker {-1, 0}
    too_low(scene)
    local feet = scene:play(6, 1 / 3, STEP)
    expect.at_most(-0.2, feet[1])
    expect.at_least(-scene:reach(0.2) - NEAR, feet[1])
    scene:play(6, 1 / 6, STEP, function(now) scene:expect_ground(feet, now) end)
    scene:expect({feet[1] - 1, 0}, scene:stride(-6, 1 / 6, STEP))
  end))

  local corridor = by_height(function(height) return under({-8, 0, 8, 0}, block(0, height, 8, height + 1)) end)

  it("enters a corridor of exactly its height", each(function(scene)
    scene:walker {-1, 0}
    corridor(scene)
    scene:expect({2, 0}, scene:stride(9, 1 / 3, STEP))
  end))

  it("jumps no higher than the roof, and keeps its level step", each(function(scene)
    scene:walker {-5, 0}
    too_low(scene)
    scene:expect_air({-3, 0.15}, scene:walk({2, 1}, STEP))
  end))

  it("goes up and down a sloping tunnel that only just fits", each(function(scene)
    scene:build(under {-8, -4, 8, 4})
    local lift = scene:stand(0)[2]
    local roof = scene.height + 2 * lift + 0.001 -- each kind is the same upside down
    scene:build {polygon {-8, roof - 4, 8, roof + 4, 8, roof + 5, -8, roof - 3}}
    scene:expect({2, lift + 1}, scene:stride(6, 1 / 3, STEP))
    scene:expect({-2, lift - 1}, scene:stride(-12, 1 / 3, STEP))
    scene:expect_ground({6, lift + 3}, scene:walk({8, -0.01}, STEP))
    scene:expect_ground({-6, lift - 3}, scene:walk({-12, -0.01}, STEP))
  end))

  local narrowing = by_height(function(height) return terrain.ramp(20, 6, block(-6, height + 0.5, 9, height + 3)) end)

  it("stops where a ramp brings its head to the roof, and can walk back", each(function(scene)
    scene:walker {-1, 0}
    narrowing(scene)
    local feet = scene:play(9, 1 / 3, STEP)
    expect.near(0.5, feet[2], NEAR)
    scene:play(9, 1 / 6, STEP, function(now) scene:expect_ground(feet, now) end)
    scene:expect({feet[1] - 3, 0}, scene:stride(-9, 1 / 3, STEP))
  end))

  local doorway = by_height(function(height)
    return under({-6, 0, 6, 0}, block(0, 0, 0.2, 0.1), block(0, height + 0.11, 0.2, 4))
  end)

  it("passes a doorway with a sill, slowly or in one walk", each(function(scene)
    scene:walker {-1, 0}
    doorway(scene)
    if scene.dimensions == 3 then scene:build {block(0, 0, 0.2, 4, -3, -0.51), block(0, 0, 0.2, 4, 0.51, 3)} end
    scene:expect({1, 0}, scene:stride(4, 0.5, STEP))
    scene:expect_ground({-3, 0}, scene:walk({-4, -0.01}, STEP))
  end))

  local beam = by_height(function(height) return terrain.ledge(0.2, 0, block(1.5, height + 0.1, 2, 4)) end)

  it("steps up and goes on as far as a beam", each(Playground.BOX, function(scene)
    scene:walker {-1, 0}
    beam(scene)
    scene:expect_ground({1, 0.2}, scene:walk({6, -0.01}, STEP))
  end))

  local cellar = by_height(function(height)
    local level = terrain.stairs(4, -0.25, 0.5)
    table.insert(level, block(2.6, height - 0.95, 7, 4))
    return level
  end)

  it("follows stairs down under a lintel, slowly or in one walk", each(function(scene)
    scene:walker {-1, 0}
    cellar(scene)
    scene:expect({4, -1}, scene:stride(10, 0.5, STEP))
    scene:put {-1, 0}
    scene:expect_ground({4, -1}, scene:walk({5, -0.01}, STEP))
  end))
end)
