-- Lifts and moving platforms: what `shove` carries when it is given `up`.
local Playground = require "spec.support.playground"
local expect = require "spec.support.expect"
local terrain = require "spec.support.terrain"
local vector = require "spec.support.vector"

local at_all_rates = Playground.at_all_rates
local each, block, polygon = Playground.each, terrain.block, terrain.polygon

local BOX, CARRY = Playground.BOX, {up = true}

local deck = {block(-4, -0.5, 0, 0), block(0, -0.5, 4, 0)}

-- Up, sideways, down, on both slants, and across in 3D.
local TOUR = {{0, 2, 0}, {3, 0, 0}, {0, -5, 0}, {-2, 1, 1}, {-2, -1, -3}, {0, 0, 2}}

-- Takes a lift on the tour, in frames and then a leg at a time. Each rider must keep its place on it.
local function expect_ride(scene, lift, riders)
  local places = vector.build(#riders, function(i) return scene:feet(riders[i]) end)
  for leg = 0, 2 * #TOUR - 1 do
    local step = TOUR[leg % #TOUR + 1]
    if leg < #TOUR then scene:drive(lift, step, CARRY) else expect.near({}, scene:shove(lift, step, CARRY)) end
    for i, rider in ipairs(riders) do
      places[i] = vector.add(places[i], step)
      scene:expect(places[i], rider, ("rider %d after leg %d"):format(i, leg + 1))
    end
  end
end

describe("a lift", function()
  it("carries a rider every way", each(function(scene)
    expect_ride(scene, scene:solid(deck), {scene:body {0.2, 0}})
  end))

  it("carries two stacked crates every way, and crushes neither", at_all_rates(function(scene, random)
    local lift, riders = scene:solid(deck), {}
    for i, y in ipairs(random:shuffle {0, 1}) do riders[i] = y == 0 and scene:crate {0, 0} or scene:body {0.2, 1} end
    expect_ride(scene, lift, riders)
  end))

  it("carries a pyramid, each crate once", each(BOX, function(scene, random)
    local lift, riders = scene:solid(deck), {}
    for i, feet in ipairs(random:shuffle {{-1, 0}, {0, 0}, {1, 0}, {-0.5, 1}, {0.5, 1}, {0, 2}}) do
      riders[i] = scene:crate(feet)
    end
    expect_ride(scene, lift, riders)
  end))

  it("carries a tower of 300 crates #long", each({kinds = "box", dimensions = 2}, function(scene)
    local lift, top = scene:solid(deck), nil
    for y = 0, 299 do top = scene:crate {0, y} end
    for _, step in ipairs {{1, 1}, {1, 0}, {1, -3}} do expect.near({}, scene:shove(lift, step, CARRY)) end
    expect.near({3, 297, 0}, scene:feet(top), 1e-3)
  end))

  it("without `up` only pushes", each(function(scene)
    local lift, rider = scene:solid(deck), scene:body {0.2, 0}
    scene:drive(lift, {0, 1})
    scene:drive(lift, {2, 0})
    scene:drive(lift, {0, -1})
    scene:expect({0.2, 1}, rider)
  end))

  it("does not carry what hovers, hangs below, or is not loose and on the mask", each(function(scene)
    local lift = scene:solid(deck)
    local left = {
      scene:body {-3, 0.001}, scene:crate {0, -1.5}, scene:body {-1.5, 0}:setStatic(true),
      scene:body {0, 0}:setSensor(true), scene:body {1.5, 0}:setLayers(2), scene:body {3, 0}:setLayers(1, 2),
    }
    local places = vector.build(#left, function(i) return scene:feet(left[i]) end)
    scene:drive(lift, {0.3, 0}, {up = true, mask = 1})
    for i, shape in ipairs(left) do scene:expect(places[i], shape, "shape " .. i) end
  end))

  for degrees, is_carried in pairs {[59] = true, [61] = false} do
    local wedge = {polygon {-2, 0, 2, 0, 2, 4 * math.tan(math.rad(degrees))}}

    it((is_carried and "carries" or "leaves") .. " what rests on a face of " .. degrees, each(function(scene)
      local lift = scene:solid(wedge)
      local start = scene:stand(0)
      scene:drive(lift, {2, -1}, CARRY)
      scene:expect(is_carried and {2, start[2] - 1} or start, scene.hero)
    end))
  end

  it("slides under a rider that a wall stops", each(function(scene)
    local lift, rider = scene:solid(deck), scene:body {0, 0}
    scene:build {block(1.5, 0, 2, 4)}
    scene:drive(lift, {3, 0}, CARRY)
    scene:expect({1, 0}, rider)
  end))

  it("lifts a rider along a wall that stops it going sideways", each(function(scene)
    local lift, rider = scene:solid(deck), scene:body {0, 0}
    scene:build {block(1.5, -1, 2, 9)}
    scene:drive(lift, {3, 2}, CARRY)
    scene:expect({1, 2}, rider)
  end))

  it("carries the top of a stack only as far as what it stands on", each(function(scene)
    local lift, crate, rider = scene:solid(deck), scene:crate {0, 0}, scene:body {0, 1}
    scene:block(1.5, 0, 2, 0.5)
    expect.near({}, scene:shove(lift, {3, 0}, CARRY))
    scene:expect({1, 0}, crate)
    scene:expect({1, 1}, rider)
  end))

  it("sinks through a floor and leaves its rider there", each(function(scene)
    local lift, rider = scene:solid(deck), scene:body {0.2, 0}
    scene:build {block(-8, -2, 8, -1)}
    scene:drive(lift, {0, -3}, CARRY)
    scene:expect({0.2, -1}, rider)
    scene:drive(lift, {0, 3}, CARRY)
    scene:expect({0.2, 0}, rider)
  end))

  it("crushes a stack against the roof, and not a shorter rider", each(function(scene)
    local lift, crate, rider = scene:solid(deck), scene:crate {0, 0}, scene:walker {0, 1}
    local short = scene:crate {2, 0}
    scene:build {block(-8, scene.height + 2, 8, 9)}
    scene:drive(lift, {0, 1}, CARRY)
    expect.near({crate, rider}, scene:shove(lift, {0, 0.25}, CARRY))
    scene:expect({0, 1}, crate)
    scene:expect({0, 2}, rider)
    scene:expect({2, 1.25}, short)
  end))

  it("has its rider push a loose shape, but crush none", each(function(scene)
    local lift, rider, crate = scene:solid(deck), scene:body {0, 0}, scene:crate({1.5, 0.1}, 1, 3)
    scene:block(3, 0.1, 4, 4)
    scene:drive(lift, {1, 0}, CARRY)
    scene:expect({2, 0.1}, crate)
    scene:drive(lift, {2, 0}, CARRY)
    scene:expect({2.5, 0.1}, crate)
    scene:expect({1.5, 0}, rider)
  end))

  it("may be a crate that a piston pushes", each(function(scene)
    scene:build {block(-8, -1, 8, 0)}
    local ram, crate, rider = scene:block(-2, 0, -1, 0.9), scene:crate {0, 0}, scene:body {0.2, 1}
    scene:drive(ram, {2.5, 0}, CARRY)
    scene:expect({2, 0}, crate)
    scene:expect({2.2, 1}, rider)
  end))

  local cabin = {block(-2, -1, 2, 0), block(-2, 0, -0.5, 4), block(0.5, 0, 2, 4), block(-2, 4, 2, 5)}

  it("with walls moves a rider once, though it both pushes and carries it", each(function(scene)
    expect_ride(scene, scene:solid(cabin), {scene:body {0, 0}})
  end))

  it("keeps a walker on its ground, at its own speed", each(function(scene)
    local lift = scene:solid(deck)
    scene:walker {-1.5, 0}
    for _, velocity in ipairs {{0, 12}, {6, -18}, {-12, 0}} do
      for _ = 1, scene.rate / 6 do
        expect.near({}, scene:shove(lift, vector.times(velocity, 1 / scene.rate), CARRY))
        assert(scene:frame(6, 0).ground == lift, "it is not on the lift")
      end
    end
    scene:expect({0.5, -1}, scene.hero)
  end))
end)

describe("a one-way lift", function()
  local OPEN = {builds = "shapes grid compound surface"}
  local plank = terrain.under {-4, 0, 4, 0, thickness = 0.25}

  it("that rises under a falling walker is landed on and ridden", at_all_rates(OPEN, function(scene, random)
    local lift, is_lift_first = scene:build_one_way(plank)[1], random:chance(0.5)
    local rise, options = 60 / scene.rate, random:pick {CARRY, {}}
    scene:walker {0.2, 0.5}
    for frame = 1, 10 do
      if is_lift_first then expect.near({}, scene:shove(lift, {0, rise}, options)) end
      local feet = scene:walk {0, -2 * rise}
      if not is_lift_first then expect.near({}, scene:shove(lift, {0, rise}, options)) end
      assert(feet.ground == lift, "it is not on the lift")
      scene:expect({0.2, frame * rise}, scene.hero)
    end
  end))

  it("carries a rider every way", each(OPEN, function(scene)
    expect_ride(scene, scene:build_one_way(plank)[1], {scene:body {0.2, 0}})
  end))

  it("passes a shape that is below it, beside it or halfway through it", each(OPEN, function(scene)
    scene:build {block(-9, -4, 9, -3)}
    local lift = scene:build_one_way(plank)[1]
    local below, halfway, beside = scene:body {0, -3}, scene:body {2, -0.5}, scene:body {5, -0.5}
    scene:drive(lift, {2, 0}, CARRY)
    scene:drive(lift, {0, -0.4}, CARRY)
    scene:drive(lift, {0, 3}, CARRY)
    scene:expect({2, -0.5}, halfway)
    scene:expect({5, -0.5}, beside)
    expect.near({}, scene:shove(lift, {0, -5.5}, CARRY))
    scene:expect({0, -3}, below)
  end))

  it("is what a pushed shape passes from below, and is crushed on from above", each(OPEN, function(scene)
    scene:build_one_way(plank)
    local jack, body = scene:block(-1, -5, 1, -4), scene:walker {0, -4}
    scene:drive(jack, {0, 5})
    scene:expect({0, 1}, body)
    scene.world:remove(jack)
    expect.near({body}, scene:shove(scene:block(-1, 4, 1, 5), {0, -3.5}))
    scene:expect({0, 0}, body)
  end))
end)
