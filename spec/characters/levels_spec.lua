-- Things that level designers build, which are more than one slope or ledge.
local obb = require "obb"
local Playground = require "spec.support.playground"
local expect = require "spec.support.expect"
local terrain = require "spec.support.terrain"
local vector = require "spec.support.vector"

local each, block, under, spread = Playground.each, terrain.block, terrain.under, vector.spread

local NEAR, SPACE, STEP = Playground.TOLERANCE, Playground.SPACE, {step = 0.3}

local floor = {block(-8, -1, 8, 0)}

describe("a walker in a level", function()
  local bricks = under {-4, 0, 4, 0}
  for y = 0, 7 do table.insert(bricks, block(0, y / 2, 1, y / 2 + 0.5)) end

  it("finds no ground in the seams of a wall that it jumps and falls against", each(function(scene)
    scene:build(bricks)
    scene:walker {-0.5, 0}
    scene.climb = 10
    local highest = 0
    scene:expect_ground({-0.5, 0}, scene:play(5, 2 / 3, STEP, function(feet)
      highest = math.max(highest, feet[2])
      assert(not feet.ground or feet[2] < NEAR, "it stands on the wall")
    end))
    expect.near(10 ^ 2 / (2 * 30) - 10 / 2 / scene.rate, highest, 0.005)
  end))

  local boards = {}
  for x = -3, 2 do boards[#boards + 1] = block(x, -0.1, x + 0.7, 0) end

  it("crosses boards with gaps between them", each(function(scene)
    scene:build(boards)
    scene:walker {-2.5, 0}
    scene:expect({1.5, 0}, scene:stride(8, 0.5, nil, function(feet) expect.near(0, feet[2], 0.024) end))
  end))

  local treads = under({-4, 0, 6, 0}, block(1.6, 0.95, 6, 1))
  for i = 0, 2 do table.insert(treads, block(0.55 * i, 0.25 * i + 0.2, 0.55 * i + 0.65, 0.25 * i + 0.25)) end

  it("takes stairs that have no risers, and treads that overhang", each(function(scene)
    scene:build(treads)
    scene:walker {-1, 0}
    scene:expect({3, 1}, scene:stride(8, 0.5, STEP))
    scene:expect({-1, 0}, scene:stride(-8, 0.5, STEP))
  end))

  local kerb_on_a_hill = under {-4, -2, 0, 0, 0, 0.2, 2, 0.2, 2, 0, 6, -2}

  it("steps from a slope onto a kerb, and off it onto a slope", each(function(scene)
    scene:build(kerb_on_a_hill)
    scene:stand(-2)
    scene:expect(scene:rest {4, 1}, scene:stride(12, 0.5, {step = 0.4}))
  end))

  local gutter = under {-4, 0, 0, 0, 0, -0.2, 1.2, -0.2, 1.2, 0, 5, 0}

  it("goes down into a gutter and up out of it", each(function(scene)
    scene:build(gutter)
    scene:walker {-1, 0}
    scene:expect({0.6, -0.2}, scene:stride(4.8, 1 / 3, STEP))
    scene:expect({2.2, 0}, scene:stride(4.8, 1 / 3, STEP))
  end))

  for _, unit in ipairs {0.01, 1000} do
    local flight = terrain.stairs(3, 0.25 * unit, 0.5 * unit)

    it("takes stairs when all is scaled by " .. unit, each(function(scene)
      scene:build(flight)
      scene:walker({-unit, 0}, unit)
      scene.gravity = 30 * unit
      scene:expect({2 * unit, 0.75 * unit}, scene:stride(18 * unit, 1 / 6, {step = 0.3 * unit}))
      scene:expect({-unit, 0}, scene:stride(-18 * unit, 1 / 6, {step = 0.3 * unit}))
    end))
  end

  local dais = under({-4, 0, 6, 0}, block(0, 0, 4, 0.25, 0, 4))

  it("steps onto the corner of a dais, and off it", each(SPACE, function(scene)
    scene:build(dais)
    scene:walker {-1, 0, -1}
    scene:expect({1, 0.25, 1}, scene:stride({6, 6}, 1 / 3, STEP))
    scene:expect({-1, 0, -1}, scene:stride({-6, -6}, 1 / 3, STEP))
  end))

  local pit = under({-4, 0, 6, 0}, block(0, 0, 4, 0.25), block(-4, 0, 0, 0.2, 0, 4))

  it("steps out of the corner of a pit, onto the higher side", each(SPACE, function(scene)
    scene:build(pit)
    scene:walker {-1, 0, -1}
    scene:expect({1, 0.25, 1}, scene:stride({6, 6}, 1 / 3, STEP))
  end))

  local skirting = under({-6, 0, 6, 0}, block(-6, 0, 6, 4, 0.55, 1), block(-6, 0, 6, 0.1, 0.5, 0.55))

  it("runs along a wall that has a skirting board", each(SPACE, function(scene)
    scene:build(skirting)
    scene:walker {-2, 0, -0.2}
    scene:play({8, 3}, 0.5, STEP, function(feet, before)
      assert(feet.ground, "it left the ground")
      expect.near(8 / scene.rate, feet[1] - before[1], NEAR)
    end)
  end))

  local flight = terrain.stairs(3, 0.25, 0.5)

  it("takes stairs whichever way it is turned about `up`", each(SPACE, function(scene, random)
    scene:build(flight)
    scene:walker {-1.5, 0}:rotate(random:between(0, math.pi), spread(scene.up))
    scene:expect({2.5, 0.75}, scene:stride(8, 0.5, STEP))
    scene:expect({-1.5, 0}, scene:stride(-8, 0.5, STEP))
  end))

  it("climbs a spiral stair by pressing against its outer wall #long", each(SPACE, function(scene)
    scene:build(floor)
    local function add(angle, center, size)
      local box = scene:put(center, obb.OBB(spread(0, 0, 0, size)))
      scene.world:add(box:rotate(-scene.signs[1] * angle, spread(scene.up)):setStatic(true))
    end
    for i = -3, 14 do
      local angle = i * math.pi / 10
      add(angle, {2 * math.cos(angle), 0.2 * i - 0.1, 2 * math.sin(angle)}, {3, 0.2, 1.2})
      add(angle, {3.6 * math.cos(angle), 3, 3.6 * math.sin(angle)}, {0.2, 6, 1.2})
    end
    local feet = scene:stand(2.5, -1)
    for _ = 1, 2 * scene.rate do
      local angle = math.acos(feet[1] / math.sqrt(feet[1] ^ 2 + feet[3] ^ 2)) * (feet[3] < 0 and -1 or 1) + 1.1
      feet = scene:frame(14 * math.cos(angle), 14 * math.sin(angle), {step = 0.45})
      assert(feet.ground, "it left the ground at " .. expect.show(feet))
      if feet[2] > 1.6 then return end
    end
    error("it only reached " .. expect.show(feet))
  end))

  it("does not climb another character, nor push it", each(function(scene)
    scene:build(floor)
    local other = scene:body {1, 0}
    scene:walker {-1, 0}
    scene:expect_ground({0, 0}, scene:play(6, 1 / 3, STEP))
    scene:expect({1, 0}, other)
  end))
end)
