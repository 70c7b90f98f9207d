-- Walking on slopes, and against what is too steep to be one.
local Playground = require "spec.support.playground"
local expect = require "spec.support.expect"
local terrain = require "spec.support.terrain"

local at_all_rates = Playground.at_all_rates
local each, block, polygon, ramp, under = Playground.each, terrain.block, terrain.polygon, terrain.ramp, terrain.under

local NEAR, STEP = Playground.TOLERANCE, {step = 0.3}

local function tan(degrees) return math.tan(math.rad(degrees)) end

local function incline(degrees)
  return under {-8, -8 * tan(degrees), 8, 8 * tan(degrees)}
end

describe("a walker on a slope", function()
  local thirty = incline(30)

  it("rests on 30 degrees for 600 frames without moving #long", at_all_rates({kinds = "box capsule"}, function(scene)
    scene:build(thirty)
    local start = scene:stand(0.3)
    expect.near(start, scene:stride(0, 600 / scene.rate), 1e-5)
  end))

  it("rests whatever its feet, and however hard it is pulled down", each(function(scene)
    scene:build(thirty)
    local start = scene:stand(0.3)
    for _, pull in ipairs {0, 1e-7, 1e-3, 1, 1000} do scene:expect_ground(start, scene:walk {0, -pull}) end
  end))

  it("stays where it lands", each(function(scene)
    scene:build(thirty)
    local goal = scene:stand(0.3)
    scene:put {0.3, 2}
    scene:expect_ground(goal, scene:play(0, 0.5))
  end))

  it("makes the whole level step in the walk that lands it", each(function(scene)
    scene:build(thirty)
    local start = scene:stand(0)
    for _, dx in ipairs {-2, 2} do
      scene:put {0, start[2] + 0.5}
      scene:expect_ground({dx, start[2] + dx * tan(30)}, scene:walk {dx, -9})
    end
  end))

  for _, degrees in ipairs {-49, -20, 20, 49} do
    local level = ramp(degrees, 2)

    it(("crosses a ramp of %d degrees on the ground, at full speed"):format(degrees), at_all_rates(function(scene)
      scene:build(level)
      scene:stand(-1)
      scene:expect({3, 2 * tan(degrees)}, scene:stride(8, 0.5))
    end))
  end

  local hill = under {-4, 0, 0, 0, 2, 2, 3, 2.2, 5, 0, 6, -0.5, 7, 0, 12, 0}

  it("follows a hill and a dip in one long step, with gravity or without", each(function(scene)
    scene:build(hill)
    scene:stand(-2)
    scene:expect_ground({10, 0}, scene:walk {12, -0.01})
    scene:expect_ground({-2, 0}, scene:walk {-12, 0})
  end))

  it("keeps its heading across the slope and at an angle to it", each(Playground.SPACE, function(scene)
    scene:build(thirty)
    local height = scene:stand(0)[2]
    scene:expect({0, height, 1}, scene:stride({0, 6}, 1 / 6))
    scene:expect({1, height + tan(30), 3}, scene:stride({6, 12}, 1 / 6))
    scene:expect({-1, height - tan(30), 2}, scene:stride({-12, -6}, 1 / 6))
  end))

  local limits = {[51] = ramp(51, 3), [20] = ramp(20, 8), [75] = ramp(75, 1)}

  it("takes 50 degrees for the steepest, unless `slope` says otherwise", each(function(scene)
    for _, case in ipairs {{51}, {51, 52, true}, {20, 19}, {20, 21, true}, {20, 0}, {75, 74}, {75, 76, true}} do
      scene.world:clear()
      scene:build(limits[case[1]])
      scene:walker {-1, 0}
      local feet = scene:walk({1.25, -0.01}, {slope = case[2] and math.rad(case[2])})
      scene:expect_ground(case[3] and scene:rest {0.25, 9} or {math.min(feet[1], 0), 0}, feet)
    end
  end))

  local diagonal = under {-4, 0, 0, 0, 4, 4}

  it("climbs a slope that is exactly at the limit", each(function(scene)
    scene:build(diagonal)
    scene:stand(-1)
    local feet = scene:stride(9, 1 / 3, {slope = math.rad(45)})
    scene:expect(scene:rest {2, 9}, feet)
  end))
end)

describe("a wall", function()
  for _, degrees in ipairs {55, 70, 89} do
    local level = ramp(degrees, 3 / tan(degrees))

    it(("of %d degrees never lifts a walker that runs at it"):format(degrees), each(function(scene, random)
      scene:build(level)
      scene:stand(-1)
      local options = random:pick {{}, STEP}
      local feet = scene:play(6, 1 / 3, options, function(feet) scene:expect_ground({feet[1], 0}, feet) end)
      expect.at_least(-0.5 - NEAR, feet[1])
      scene:expect_ground(feet, scene:walk({50, -0.01}, options))
    end))
  end

  local steep = ramp(60, 4)

  it("is no ground, and a walker falls down it to the floor", each(function(scene)
    scene:build(steep)
    scene:stand(1.5)
    local feet = scene:play(0, 1, STEP, function(feet, before)
      assert(not feet.ground == (feet[2] > NEAR), "only the floor is ground")
      assert(feet.ground or feet[2] < before[2], "it hangs on the wall")
    end)
    expect.near(0, feet[2], NEAR)
  end))

  it("does not hold up a walker that presses against it", each(function(scene)
    scene:build(steep)
    scene:stand(1.5)
    local feet = scene:play(8, 1, STEP, function(feet, before) expect.at_most(before[2] + 1e-5, feet[2]) end)
    scene:expect_ground({feet[1], 0}, feet)
  end))

  it("adds nothing to a jump", each(function(scene)
    scene:build(steep)
    scene:stand(-1)
    scene:expect_air({-1, 0.1}, scene:walk {0, 0.1})
    local feet = scene:walk({5, 0.4}, STEP)
    expect.near(0.5, feet[2], NEAR)
    assert.is_nil(feet.ground)
  end))

  local upright = terrain.ledge(6)

  it("neither slows a jump nor a fall, if it is upright", each(function(scene)
    scene:build(upright)
    scene:walker {-0.5, 0}
    scene:expect_air({-0.5, 2}, scene:walk({1, 2}, STEP))
    scene:expect_air({-0.5, 1}, scene:walk({1, -1}, STEP))
    scene:expect_ground({-0.5, 0}, scene:walk({1, -3}, STEP))
  end))

  local overhang = under({-6, 0, 6, 0}, polygon {-2, 3, 2, 0, 2, 3})

  it("that overhangs stops a walker, which stays on the floor", each(function(scene)
    scene:build(overhang)
    scene:walker {-3, 0}
    local feet = scene:play(12, 0.5, STEP, function(feet) scene:expect_ground({feet[1], 0}, feet) end)
    scene:expect_ground(feet, scene:walk({3, -0.1}, STEP))
    expect.at_least(-1.3, feet[1])
  end))

  local above_a_slope = under {-6, -3, 0, 0, 1, 3, 4, 3}

  it("at the top of a slope stops a walker, which neither climbs nor slips", each(function(scene)
    scene:build(above_a_slope)
    scene:stand(-1.5)
    local feet = scene:play(6, 1 / 3, STEP)
    expect.at_least(-0.51, feet[1])
    expect.at_most(NEAR, feet[2])
    scene:play(6, 1 / 6, STEP, function(now) scene:expect_ground(feet, now) end)
  end))

  local gully = under {-2, 6, 0, 0, 2, 6}

  it("on each side wedges a walker, which is still but not on the ground", each(function(scene)
    scene:build(gully)
    local bottom = scene:stand(0)
    scene:put {0.2, 4}
    scene:play(0, 1)
    for _, dx in ipairs {0, 0.3, -0.3} do scene:expect_air(bottom, scene:walk({dx, -0.2}, STEP)) end
  end))

  for name, level in pairs {upright = upright, leaning = steep, overhanging = overhang} do
    it(("that is %s lets a walker slide along it"):format(name), each(Playground.SPACE, function(scene)
      scene:build(level)
      scene:walker {-3, 0}
      local x = scene:walk({9, -0.01}, STEP)[1]
      scene:expect_ground({x, 0, 2}, scene:play({5, 6}, 1 / 3, STEP))
    end))
  end

  local lane = under({-8, -4, 8, 4}, block(-8, -5, 8, 9, 0.5, 2))

  it("beside a slope lets a walker slide up and down along it", each(Playground.SPACE, function(scene)
    scene:build(lane)
    local height = scene:stand(0, -0.1)[2]
    scene:expect_ground({2, height + 1, 0}, scene:play({6, 3}, 1 / 3))
    scene:expect_ground({-2, height - 1, 0}, scene:play({-12, 3}, 1 / 3, nil, function(feet) assert(feet.ground) end))
  end))

  local corner = ramp(60, 4, block(-6, 0, 6, 9, 1, 2))

  it("and another hold a walker still in their corner", each(Playground.SPACE, function(scene)
    scene:build(corner)
    scene:walker {-1, 0}
    local feet = scene:play({6, 6}, 1 / 3, STEP)
    scene:expect_ground({feet[1], 0, 0.5}, feet)
    scene:play({6, 6}, 1 / 6, STEP, function(now) scene:expect_ground(feet, now) end)
  end))
end)
