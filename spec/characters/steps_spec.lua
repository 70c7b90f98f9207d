-- Stepping up ledges, and following the ground down them.
local obb = require "obb"
local Playground = require "spec.support.playground"
local expect = require "spec.support.expect"
local terrain = require "spec.support.terrain"
local vector = require "spec.support.vector"

local at_all_rates = Playground.at_all_rates
local each, block, polygon = Playground.each, terrain.block, terrain.polygon
local ledge, stairs, under = terrain.ledge, terrain.stairs, terrain.under

local NEAR, STEP = Playground.TOLERANCE, {step = 0.3}

local kerb, drop = ledge(0.25), ledge(-0.25)

-- A watcher of frames: the walker is as low as the level lets it be.
local function hugging(scene)
  return function(feet) scene:expect(scene:rest {feet[1], feet[2] + 0.01, feet[3]}, feet) end
end

describe("a step up", function()
  for _, height in ipairs {5, 7} do
    local level = under {-40, 0, 0, 0, 0, height, 40, height}

    it((height == 5 and "climbs" or "stops at") .. " a kerb of " .. height .. ", slowly", at_all_rates(function(scene)
      scene:build(level)
      scene:walker({-6.5, 0}, 12, 24)
      scene.gravity = 900
      if height == 5 then
        scene:expect({0.5, 5}, scene:stride(0.1 * scene.rate, 70 / scene.rate, {step = 6}))
      else
        scene:expect_ground({-scene:reach(7), 0}, scene:play(0.1 * scene.rate, 30 / scene.rate, {step = 6}))
      end
    end))
  end

  for _, rise in ipairs {0.18, 0.25} do
    local level = stairs(3, rise, 0.3)
    for _, speed in ipairs {1, 4} do
      it(("climbs stairs of %g at %d a second"):format(rise, speed), at_all_rates(function(scene)
        scene:build(level)
        scene:walker({-0.4, 0}, 0.8, 1.8)
        local seconds = speed == 1 and 1 or 1 / 3
        scene:expect({speed * seconds - 0.4, 3 * rise}, scene:stride(speed, seconds, {step = 0.35}))
      end))
    end
  end

  local tiled = under {-64, -48, 0, -48, 0, -47.9, 32, -47.9, 32, -48, 96, -48}

  it("walks on over floors that differ by 0.1", at_all_rates(function(scene)
    scene:build(tiled)
    scene:walker({-12, -48}, 12, 24)
    scene.gravity = 900
    scene:expect({48, -48}, scene:stride(120, 0.5, {step = 1}))
  end))

  it("is made at any speed", each(function(scene)
    scene:build(kerb)
    scene:walker {0, 0}
    for _, length in ipairs {1e-4, 1e-3, 0.03, 0.4, 1, 6} do
      local x = -scene:reach(0.25)
      scene:put {x, 0}
      local feet = scene:walk({length, -0.01}, STEP)
      scene:expect_ground(scene:rest {x + length, 1}, feet)
      expect.near(x + length, feet[1], 1e-5)
    end
  end))

  it("needs no gravity", each(function(scene)
    scene:build(kerb)
    scene:walker {-1, 0}
    scene.gravity = 0
    scene:expect({1, 0.25}, scene:stride(6, 1 / 3, STEP))
    scene:expect({-1, 0}, scene:stride(-6, 1 / 3, STEP))
  end))

  it("rises no more than it must", each(function(scene)
    scene:build(kerb)
    scene:walker {-1, 0}
    scene:expect({1, 0.25}, scene:stride(6, 1 / 3, {step = 5}, hugging(scene)))
  end))

  it("reaches exactly as high as `step`", each(function(scene)
    scene:build(kerb)
    scene:walker {-1, 0}
    scene:expect_ground({-scene:reach(0.25), 0}, scene:play(6, 1 / 3, {step = 0.249}))
    scene:expect_ground({-scene:reach(0.25), 0}, scene:walk({4, -0.01}, {step = 0.249}))
    scene:put {-1, 0}
    scene:expect({1, 0.25}, scene:stride(6, 1 / 3, {step = 0.25}))
  end))

  it("is not made by default", each(function(scene)
    scene:build(kerb)
    scene:walker {-1, 0}
    scene:expect_ground({-scene:reach(0.25), 0}, scene:play(6, 1 / 3))
  end))

  -- The normal at an edge of height h is within 50 degrees while h < 0.5 * (1 - cos 50), which is 0.179.
  local low = ledge(0.17)

  it("is not needed by a round foot whose normal at the edge is within `slope`", each(function(scene)
    scene:build(low)
    scene:walker {-1, 0}
    local is_round = scene.kind == "ball" or scene.kind == "capsule"
    scene:expect_ground(is_round and {1, 0.17} or {-scene:reach(0.17), 0}, scene:play(6, 1 / 3))
  end))

  local high = ledge(0.8)

  it("may be higher than a round foot's radius", each(function(scene)
    scene:build(high)
    scene:walker {-1, 0}
    scene:expect({1, 0.8}, scene:stride(4, 0.5, {step = 0.9}))
  end))

  it("leaves a round foot at rest on the edge", each(Playground.ROUND_FEET, function(scene)
    scene:build(kerb)
    local start = scene:stand(-0.42)
    expect.near(0.25 - 0.5 + math.sqrt(0.5 ^ 2 - 0.42 ^ 2), start[2], NEAR)
    scene:expect(start, scene:stride(0, 1 / 6, STEP, function(feet) scene:expect({0, 1}, feet.normal) end))
    expect.near(0, scene:play(0, 1 / 3)[2], NEAR, "without a step")
  end))

  local flight = stairs(8, 0.25, 0.5)

  it("takes a whole flight in one walk, up and down", each(function(scene)
    scene:build(flight)
    scene:walker {-2, 0}
    scene:expect_ground({6, 2}, scene:walk({8, -0.01}, STEP))
    scene:expect_ground({-2, 0}, scene:walk({-8, -0.01}, STEP))
  end))

  local rail = under({-6, 0, 6, 0}, block(0, 0, 0.02, 0.25))

  it("crosses a thin rail, slowly or in one walk", each(function(scene)
    scene:build(rail)
    scene:walker {-1, 0}
    scene:expect({1, 0}, scene:stride(4, 0.5, STEP))
    scene:expect_ground({-3, 0}, scene:walk({-4, -0.01}, STEP))
  end))

  local courses = under({-6, 0, 6, 0}, block(0, 0, 2, 0.25), block(0, 0.25, 2, 0.5), block(0, 0.5, 2, 0.75))

  it("finds no foothold in the seams of a wall", each(function(scene)
    scene:build(courses)
    scene:walker {-1, 0}
    scene:expect_ground({-scene:reach(0.75), 0}, scene:play(6, 1 / 3, STEP))
  end))

  local steep_top = under {-6, 0, 0, 0, 0, 0.1, 1.5, 3, 4, 3}

  it("is not made onto what is too steep to stand on", each(function(scene)
    scene:build(steep_top)
    scene:walker {-1, 0}
    scene:play(6, 1 / 3, STEP, function(feet) scene:expect_ground({feet[1], 0}, feet) end)
    expect.near(0, scene:walk({1, -0.01}, STEP)[2], NEAR)
  end))

  local sloping_top = under {-6, 0, 0, 0, 0, 0.2, 2, 1.2, 6, 1.2}

  it("is made onto a slope, and off one", each(function(scene)
    scene:build(sloping_top)
    scene:walker {-1, 0}
    scene:expect({3, 1.2}, scene:stride(8, 0.5, STEP, hugging(scene)))
    scene:expect({-1, 0}, scene:stride(-8, 0.5, STEP, hugging(scene)))
  end))

  local before_a_wall = under {-6, 0, 0, 0, 0, 0.25, 0.7, 0.25, 0.7, 4, 3, 4}

  it("is kept when a wall stops the rest of the walk", each(function(scene)
    scene:build(before_a_wall)
    scene:walker {-1, 0}
    scene:expect_ground({0.2, 0.25}, scene:walk({5, -0.01}, STEP))
  end))

  it("is not made in the air", each(function(scene)
    scene:build(kerb)
    scene:walker {-1, 0.02}
    local feet = scene:walk({2, -0.001}, STEP)
    expect.at_most(0.02 + NEAR, feet[2])
    expect.at_most(-0.39, feet[1])
  end))

  it("is not made on a jump", each(function(scene)
    scene:build(kerb)
    scene:walker {-1, 0}
    local feet = scene:walk({2, 0.01}, STEP)
    expect.at_most(0.01 + NEAR, feet[2])
    expect.at_most(-0.39, feet[1])
  end))

  it("is made at an angle, without turning the walker", each(Playground.SPACE, function(scene)
    scene:build(kerb)
    scene:walker {-0.6, 0}
    scene:expect({0.4, 0.25, 10}, scene:stride({2, 20}, 0.5, STEP))
  end))

  local stairwell = stairs(3, 0.25, 0.5)
  table.insert(stairwell, block(-6, -1, 7, 5, 0.5, 1))

  it("is made while sliding along a wall", each(Playground.SPACE, function(scene)
    scene:build(stairwell)
    scene:walker {-1, 0}
    local function watch(feet, before)
      assert(feet.ground, "it left the ground")
      expect.near({6 / scene.rate, 0}, {math.abs(feet[1] - before[1]), feet[3]}, NEAR)
    end
    scene:expect({2, 0.75}, scene:play({6, 4}, 0.5, STEP, watch))
    scene:expect({-1, 0}, scene:play({-6, 4}, 0.5, STEP, watch))
  end))

  local side_on = under({-6, 0, 9, 0}, polygon({0, 0, 8, 0, 8, 2}, 0, 6))

  it("enters a ramp from the side where that is low enough", each(Playground.SPACE, function(scene)
    scene:build(side_on)
    scene:walker {0.6, 0, -1}
    local feet = scene:stride({0, 6}, 1 / 3, STEP)
    scene:expect(scene:rest {0.6, 1, 1}, feet)
    scene:expect({0.6, 0, -1}, scene:stride({0, -6}, 1 / 3, STEP))
    scene:put {6, 0, -1}
    scene:expect_ground({6, 0, -0.5}, scene:play({0, 6}, 1 / 3, STEP))
  end))
end)

describe("a kerb whose riser is not upright", function()
  local rounded = {-8, 0, 0, 0}
  for i = 0, 6 do
    rounded = vector.join(rounded, 0.1 - 0.1 * math.cos(i * math.pi / 12), 0.15 + 0.1 * math.sin(i * math.pi / 12))
  end

  for name, level in pairs {
    slanted = ledge(0.25, 0.1), bevelled = under {-8, 0, 0, 0, 0, 0.1, 0.1, 0.25, 8, 0.25},
    rounded = under(vector.join(rounded, 8, 0.25)),
    undercut = under({-8, 0, 8, 0}, polygon {0.1, 0, 8, 0, 8, 0.25, 0, 0.25}),
  } do
    it(("is climbed and left at any speed when %s"):format(name), each(function(scene, random)
      scene:build(level)
      scene:walker {-0.6, 0}
      local length = random:pick {0.02, 0.07, 0.3}
      for _, way in ipairs {1, -1} do
        local feet = scene:feet()
        while way * feet[1] < 0.6 do
          local before = feet
          feet = scene:walk({way * length, -0.002}, STEP)
          assert(feet.ground, "it left the ground at " .. expect.show(before))
          expect.near(length + 0.05, way * (feet[1] - before[1]), 0.05 + NEAR, "from " .. expect.show(before))
        end
        expect.near(way == 1 and 0.25 or 0, feet[2], NEAR)
      end
    end))
  end

  local too_high = ledge(0.35, 0.1)

  it("still stops a walker if its top is above `step`", each(function(scene)
    scene:build(too_high)
    scene:walker {-1, 0}
    scene:play(6, 1 / 3, STEP, function(feet) scene:expect_ground({math.min(feet[1], 0), 0}, feet) end)
  end))

  it("may be a pipe that lies on the floor", each(function(scene, random)
    scene:block(-6, -1, 6, 0)
    local pipe = scene.dimensions == 2 and obb.Circle(0, 0, 0.125) or obb.Capsule(0, 0, -5, 0, 0, 5, 0.125)
    scene.world:add(scene:put({0, 0.125}, pipe))
    scene:walker {-0.7, 0}
    local length, feet = random:pick {0.02, 0.07, 0.3}, scene:feet()
    while feet[1] < 0.7 do
      local before = feet
      feet = scene:walk({length, -0.002}, STEP)
      assert(feet.ground, "it left the ground at " .. expect.show(before))
      expect.near(length + 0.0625, feet[1] - before[1], 0.0625 + NEAR, "from " .. expect.show(before))
    end
    expect.near(0, feet[2], NEAR)
  end))
end)

describe("snapping", function()
  local flight = stairs(4, -5, 16)

  it("keeps a walker with a step of 6 on stairs of 5", at_all_rates(function(scene)
    scene:build(flight)
    scene:walker({-10, 0}, 12, 24)
    scene.gravity = 900
    scene:expect({60, -20}, scene:stride(140, 0.5, {step = 6}, hugging(scene)))
  end))

  it("reaches as far as `snap`", each(function(scene)
    scene:build(drop)
    scene:walker {-0.1, 0}
    scene:expect_ground({1, -0.25}, scene:walk({1.1, 0}, {snap = 0.251}))
    scene:put {-0.1, 0}
    local feet = scene:walk({1.1, 0}, {snap = 0.05, step = 0})
    assert.is_nil(feet.ground)
    expect.at_least(-0.2, feet[2])
  end))

  it("leaves a walker at its height when the ground is further", each(Playground.BOX, function(scene)
    scene:build(drop)
    scene:walker {0, 0}
    for _, snap in ipairs {0, 0.249} do
      scene:put {0.4, 0}
      scene:expect_air({1, 0}, scene:walk({0.6, 0}, {snap = snap, step = 1}))
    end
  end))

  it("reaches by default `step` plus the fall of the steepest slope", each(Playground.BOX, function(scene)
    scene:build(drop)
    scene:walker {0, 0}
    for _, options in ipairs {{}, {step = 0.1}, {step = 0.1, slope = math.rad(20)}} do
      local length = (0.25 - (options.step or 0)) / math.tan(options.slope or math.rad(50))
      scene:put {0.45, 0}
      scene:expect_ground({0.46 + length, -0.25}, scene:walk({length + 0.01, 0}, options))
      scene:put {0.45, 0}
      scene:expect_air({0.44 + length, 0}, scene:walk({length - 0.01, 0}, options))
    end
  end))

  it("does not pull down a walker that is in the air", each(function(scene)
    scene:build(drop)
    scene:walker {-3, 0.05}
    scene:expect_air({-2, 0.04}, scene:walk({1, -0.01}, {step = 1, snap = 1}))
  end))

  it("does not pull down a jump, however small", each(function(scene)
    scene:build(drop)
    scene:walker {-3, 0}
    scene:expect_air({-2, 0.001}, scene:walk({1, 0.001}, {step = 1, snap = 1}))
  end))

  local brink = ledge(-6, 3)

  it("does not pull a walker down onto what is too steep", each(Playground.BOX, function(scene)
    scene:build(brink)
    scene:walker {0.4, 0}
    scene:expect_air({1, 0}, scene:walk({0.6, 0}, {snap = 2}))
  end))

  local cliff = ledge(-3)

  it("lets a walker run off a cliff and land below", each(function(scene)
    scene:build(cliff)
    scene:walker {-0.5, 0}
    local airborne = 0
    local feet = scene:play(6, 1, STEP, function(feet) airborne = airborne + (feet.ground and 0 or 1 / scene.rate) end)
    scene:expect_ground({5.5, -3}, feet)
    expect.near(math.sqrt(2 * 3 / scene.gravity), airborne, 0.08)
  end))
end)

describe("a round walker", function()
  it("rolls through a gap between a sill and a lintel that is only just wide enough", function()
    local world, ball = obb.World(), obb.Circle(0, -10, 10)
    world:add(obb.Rect(-50, 0, 200, 5))
    world:add(obb.Rect(20, -6, 100, 6))
    world:add(obb.Rect(-50, -30, 55, 9)) -- it ends 15 before the sill, and 15 above that
    for _ = 1, 100 do world:walk(ball, 0.5, 0.1, {step = 6}) end
    expect.near({50, -16}, {ball:getPosition()}, 1e-6)
  end)

  it("is not thrown by a pebble that it jumps or lands on", function()
    for _, dy in ipairs {-0.1, 0.1} do
      local world, ball = obb.World(), obb.Circle(0, -10, 10)
      world:add(obb.Circle(8, -2, 1))
      local _, y = world:walk(ball, 30, dy)
      expect.at_least(-10.1 - 1e-6, y)
    end
  end)
end)
