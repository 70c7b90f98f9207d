-- One-way shapes in moves, walks, queries and events.
local obb = require "obb"
local Playground = require "spec.support.playground"
local Random = require "spec.support.random"
local Stage = require "spec.support.stage"
local expect = require "spec.support.expect"
local terrain = require "spec.support.terrain"
local vector = require "spec.support.vector"

local at_all_rates = Playground.at_all_rates
local block, under, always, spread = terrain.block, terrain.under, Stage.always, vector.spread

local STEP = {step = 0.3}

-- A closed mesh is left out: it is hollow, so the inside of its bottom is one more floor.
local OPEN = {builds = "shapes grid compound surface"}

local function each(play)
  return Playground.each(OPEN, play)
end

local floor, planks = {block(-8, -1, 8, 0)}, under {-4, 3, -2, 3, -1, 3, 0, 3, 1, 3, 2, 3, 4, 3, thickness = 0.25}

local function move(scene, step, respond)
  local d = scene:to_world(step)
  local hits = select(-1, scene.world:moveBy(scene.hero, d[1], d[2], d[3] or respond, d[3] and respond))
  local feet = scene:feet()
  feet.hits = hits
  return feet
end

describe("a one-way direction", function()
  it("is in the shape's own axes, and turns with it", function()
    local world = obb.World()
    local gate = world:add(obb.OBB(0, 0, 8, 1)):setOneWay(0, -1):setAngle(math.pi / 2)
    expect.near({0, -1}, {gate:getOneWay()})
    expect.near(1.5, (world:testMove(obb.Circle(5, 0, 1), -10, 0)))
    expect.near(5, (world:testMove(obb.Circle(-5, 0, 1), 10, 0)))
    gate:setOneWay(false)
    expect.near(-1.5, (world:testMove(obb.Circle(-5, 0, 1), 10, 0)))
  end)

  it("is not changed by scale, even a mirror", function()
    local world = obb.World()
    world:add(obb.OBB(0, 0, 8, 1)):setOneWay(0, -1):setScale(1, -2)
    expect.near(-5, (select(2, world:testMove(obb.Circle(0, 5, 1), 0, -10))))
    expect.near(-2, (select(2, world:testMove(obb.Circle(0, -5, 1), 0, 10))))
  end)

  it("blocks on a normal within 60 degrees of it", function()
    for dimensions = 2, 3 do
      local world, Ball = obb.World(dimensions), dimensions == 2 and obb.Circle or obb.Sphere
      world:add(Ball(spread(vector.filled(dimensions, 0), 2))):setOneWay(spread(vector.axis(dimensions, 2)))
      for degrees, goal in pairs {[0] = 3, [59] = 3, [-59] = 3, [61] = -5, [-61] = -5, [90] = -5, [180] = -5} do
        local out = vector.slice({math.sin(math.rad(degrees)), math.cos(math.rad(degrees)), 0}, 1, dimensions)
        local mover = Ball(spread(vector.times(out, 5), 1))
        world:moveBy(mover, spread(vector.times(out, -10)))
        expect.near(vector.times(out, goal), {mover:getPosition()}, 1e-5, degrees .. " degrees")
      end
    end
  end)

  it("means nothing to queries and events", function()
    local world, entered = obb.World(), 0
    local plank, ball = world:add(obb.Rect(0, 0, 8, 1)):setOneWay(0, -1), world:add(obb.Circle(4, 5, 1))
    world:on("enter", function() entered = entered + 1 end)
    assert.same({4, 4, 1, 0, 1}, {plank:raycast(obb.Ray(4, 5, 0, -1))})
    expect.near({plank, 4, 4, 1, 0, 1}, {world:raycast(obb.Ray(4, 5, 0, -1), {ignore = ball})})
    assert.same({plank, 0.375, 4, 1, 0, 1}, {world:sweep(ball, 0, -8)})
    world:moveBy(ball, 0, -4)
    assert.is_true(world:query(ball)[1] == plank and world:overlaps(ball) and ball:collides(plank))
    expect.near({1, 0, 1}, {ball:penetration(plank)})
    local pairs_found = 0
    for _ in world:collisions() do pairs_found = pairs_found + 1 end
    world:update()
    assert.same({1, 1}, {pairs_found, entered})
  end)
end)

describe("one-way tiles", function()
  it("let a ball whose foot is already in them fall as through one plank", function()
    for _, method in ipairs {"moveBy", "walk"} do
      local world, ball = obb.World(), obb.Circle(29, -7.6, 8)
      for i = 0, 5 do world:add(obb.Rect(16 * i, 0, 16, 4)):setOneWay(0, -1) end
      for _ = 1, 20 do world[method](world, ball, 0, 1) end
      expect.near({29, 12.4}, {ball:getPosition()}, 1e-9, method)
    end
  end)

  it("let any foot that is already in them fall through, at any seam", at_all_rates(OPEN, function(scene, random)
    scene:build_one_way(planks)
    local x = random:between(-1, 1)
    scene:walker {x, 2.975}
    for _ = 1, 10 do move(scene, {0, -0.03}) end
    scene:expect({x, 2.675}, scene.hero)
    scene:put {x, 2.975}
    local function watch(feet) scene:expect_air({x, feet[2]}, feet) end
    expect.at_most(1.4, scene:play(0, 1 / 3, STEP, watch)[2])
  end))

  it("let such a foot pass along the row without climbing onto the next tile", each(function(scene)
    scene:build_one_way(planks)
    scene:walker {-2.5, 2.95}
    for _ = 1, 10 do move(scene, {0.2, -0.001}) end
    scene:expect({-0.5, 2.94}, scene.hero)
    for _ = 1, 10 do scene:walk({0.2, -0.001}, STEP) end
    scene:expect({1.5, 2.93}, scene.hero)
  end))

  it("stop a move from above, and let it slide across their seams", each(function(scene)
    scene:build_one_way(planks)
    scene:walker {-3, 4}
    local feet = move(scene, {6, -6})
    scene:expect({3, 3}, feet)
    assert.equal("slide", feet.hits[1].response)
  end))

  it("let a move through from below and from the side, unlisted", each(function(scene)
    scene:build_one_way(planks)
    scene:walker {0.2, 0}
    assert.same({}, move(scene, {0, 5}).hits)
    scene:expect({0.2, 5}, scene.hero)
    scene:put {-6, 2.5}
    assert.same({}, move(scene, {12, 0}).hits)
    scene:expect({6, 2.5}, scene.hero)
  end))

  it("never push a mover out", each(function(scene)
    scene:build_one_way(planks)
    scene:walker {0, 0}
    for _, y in ipairs {2.999, 2.8, 2.2} do
      scene:put {0.2, y}
      scene:expect({0.2, y}, move(scene, {0, 0}))
      scene:expect_air({0.2, y}, scene:walk({0, 0}, STEP))
    end
  end))

  it("are jumped through, landed on and walked along", each(function(scene)
    scene:build(floor)
    scene:build_one_way(planks)
    scene:walker {-1.2, 0}
    scene.climb = 15
    scene:expect_ground({-1.2, 3}, scene:play(0, 5 / 6, STEP))
    scene:expect({2.8, 3}, scene:stride(12, 1 / 3, STEP))
  end))

  it("let a jump that falls short drop back", each(function(scene)
    scene:build(floor)
    scene:build_one_way(planks)
    scene:walker {-1.2, 0}
    scene.climb = 13.3
    scene:expect_ground({0.8, 0}, scene:play(2, 1, STEP))
  end))

  it("are dropped through when `respond` ignores them for one frame", each(function(scene)
    scene:build(floor)
    scene:build_one_way(planks)
    scene:walker {0.2, 3}
    local function through(_, other) if other:getOneWay() then return "ignore" end end
    assert.is_nil(scene:frame(0, 0, {step = 0.3, respond = through}).ground)
    scene:expect_ground({0.2, 0}, scene:play(0, 0.5, STEP))
  end))

  it("are solid from below when `respond` says so", each(function(scene)
    scene:build_one_way(planks)
    scene:walker {0.2, 0}
    local underside = scene.method == "surface" and 3 or 2.75
    scene:expect({0.2, underside - scene.height}, move(scene, {0, 5}, always("slide")))
  end))

  local stack = {block(-3, 0, 0, 1), block(0, 0, 3, 1), block(-3, 1, 0, 2), block(0, 1, 3, 2)}

  it("that are stacked hold only at the top", Playground.each({builds = "shapes grid compound"}, function(scene)
    scene:build_one_way(stack)
    scene:walker {0.2, 3}
    scene:expect_ground({0.2, 2}, scene:walk {0, -9})
    scene:put {0.2, 1.5}
    scene:expect_air({0.2, -3.5}, scene:walk {0, -5})
  end))

  local rungs = under {-2, 0, 2, 0, thickness = 0.1}
  rungs[2] = under {-2, 0.7, 2, 0.7, thickness = 0.1}[1]

  it("that are apart each hold a walker whose body is in the one above", each(function(scene)
    scene:build_one_way(rungs)
    scene:walker {0.2, 0.5}
    scene:expect_ground({0.2, 0}, scene:walk({0, -5}, STEP))
    scene:expect({1.2, 0}, scene:stride(6, 1 / 6, STEP))
  end))

  it("do not stop a head that a step raises into them", each(function(scene)
    scene:build(terrain.ledge(0.25))
    scene:walker {-1, 0}
    scene:build_one_way(under {-4, scene.height + 0.2, 4, scene.height + 0.2, thickness = 0.1})
    scene:expect({1, 0.25}, scene:stride(6, 1 / 3, STEP))
    scene:expect({-1, 0}, scene:stride(-6, 1 / 3, STEP))
  end))

  local jetty = under {0, 0, 2, 0, 4, 0, thickness = 0.25}
  local banks = {block(-4, -2, 0, 0), block(4, -2, 8, 0)}

  it("make a bridge between solid banks", each(function(scene)
    scene:build(banks)
    scene:build_one_way(jetty)
    scene:walker {-1, 0}
    scene:expect({5, 0}, scene:stride(12, 0.5))
  end))

  local lower = under {0, -0.25, 2, -0.25, 4, -0.25, thickness = 0.25}

  it("are snapped down to, and stepped up from", each(function(scene)
    scene:build(banks)
    scene:build_one_way(lower)
    scene:walker {-1, 0}
    scene:expect({2, -0.25}, scene:stride(9, 1 / 3, STEP))
    scene:expect({5, 0}, scene:stride(9, 1 / 3, STEP))
  end))
end)

describe("a one-way ramp", function()
  local gangway = under {0, 0, 1.5, 1, 3, 2, 4.5, 3, 6, 3, 8, 3, thickness = 0.2}

  it("is walked up to a one-way plank, and down again", each(function(scene)
    scene:build(floor)
    scene:build_one_way(gangway)
    scene:walker {-1, 0}
    scene:expect({7, 3}, scene:stride(12, 2 / 3, STEP))
    scene:expect({-1, 0}, scene:stride(-12, 2 / 3, STEP))
    scene:expect_ground({7, 3}, scene:walk({8, -0.01}, STEP))
  end))

  it("is walked through from behind", each(function(scene)
    scene:build(floor)
    scene:build_one_way(gangway)
    scene:walker {6, 0}
    scene:expect({-2, 0}, scene:stride(-12, 2 / 3, nil, function(feet) expect.near(0, feet[2], 1e-5) end))
  end))

  it("holds a walker at rest", each(function(scene)
    scene:build_one_way(gangway)
    local start = scene:stand(1.4)
    scene:expect(start, scene:stride(0, 1 / 6))
  end))
end)

describe("a one-way floor", function()
  local function cross(world, walker, options)
    for _ = 1, 60 do assert.is_not_nil((select(4, world:walk(walker, 1, 0.5, options)))) end
    return {walker:getPosition()}
  end

  it("holds a walker that passes through a one-way gate on it", function()
    for _, case in ipairs {{obb.OBB(0, -10, 10, 20), 0, -1}, {obb.Capsule(0, -5, 0, -15, 5), 1, 0}} do
      local world = obb.World()
      world:add(obb.Rect(-20, 0, 200, 4)):setOneWay(0, -1)
      world:add(obb.Rect(29, -30, 2, 30)):setOneWay(case[2], case[3])
      expect.near({60, -10}, cross(world, case[1]), 1e-9)
    end
  end)

  it("is stepped onto where the ground ends just below it, but not from further below", function()
    local world = obb.World()
    world:add(obb.Rect(-20, 48, 50, 16))
    local plank = world:add(obb.Rect(30, 47.9, 100, 4)):setOneWay(0, -1)
    expect.near({60, 37.9}, cross(world, obb.OBB(0, 38, 10, 20), {step = 1}), 1e-9)
    plank:setPosition(30, 46.9)
    assert.is_nil((select(4, world:walk(obb.OBB(34, 38, 10, 20), 2, 0.5, {step = 1}))))
  end)

  it("is ground at its edge only as far as the next walk would find it so", function()
    for past = 0.25, 6, 0.25 do
      local world, ball = obb.World(), obb.Circle(0, -6, 6)
      world:add(obb.Rect(-20, 0, 20, 4)):setOneWay(0, -1)
      local ground = select(4, world:walk(ball, past, 0.01, {step = 6}))
      assert.equal(past <= 6 * math.sin(math.rad(60)), ground ~= nil)
      assert.equal(ground, (select(4, world:walk(ball, 0, 0, {step = 6}))))
    end
  end)
end)

describe("a one-way shape that a push was tried against", function()
  it("still lets the slide through its open sides", function()
    local random, blocked = Random.new("tried"), 0
    local function near() return random:between(-12, 12) end
    for _ = 1, 3000 do
      local world = obb.World()
      for _ = 1, 2 do world:add(obb.OBB(near() / 3, near() / 3, 8, 8, near())) end
      local ledge = world:add(obb.OBB(near(), near(), 4, 4)):setOneWay(0, -1)
      for _, hit in ipairs(select(3, world:testMove(obb.Circle(0, 0, 3), near(), near()))) do
        if hit.other == ledge then
          blocked = blocked + 1
          expect.at_most(-0.499, hit.ny)
        end
      end
    end
    assert.is_true(blocked > 30)
  end)
end)
