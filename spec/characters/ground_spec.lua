-- What `walk` returns: the position, the hits, and the ground with its normal and part.
local obb = require "obb"
local Playground = require "spec.support.playground"
local Stage = require "spec.support.stage"
local expect = require "spec.support.expect"
local terrain = require "spec.support.terrain"
local vector = require "spec.support.vector"

local at_all_rates = Playground.at_all_rates
local each, block, polygon, under = Playground.each, terrain.block, terrain.polygon, terrain.under
local column, spread = Stage.column, vector.spread

local UP, SETTLE, STEP, ROUND = {0, 1}, {0, -0.01}, {step = 0.3}, Playground.ROUND_FEET

local function pack(...) return {n = select("#", ...), ...} end

describe("the results of a walk", function()
  it("have up as -y in 2D", function()
    local world = obb.World()
    local floor, player = world:add(obb.Rect(0, 100, 400, 20)), world:add(obb.Rect(20, 60, 10, 20))
    local results = pack(world:walk(player, 30, 50))
    expect.near({floor}, column(table.remove(results, 3), "other"))
    expect.near({50, 80, floor, 0, -1}, results)
    assert.equal(6, results.n)
    results = pack(world:walk(player, 5, -10))
    assert.same({n = 4, 55, 70, {}}, results)
  end)

  it("have up as +y in 3D", function()
    local world = obb.World(3)
    local floor, player = world:add(obb.OBB(0, -1, 0, 40, 2, 40)), obb.Sphere(0, 3, 0, 1)
    local results = pack(world:walk(player, 2, -5, 3))
    expect.near({floor}, column(table.remove(results, 4), "other"))
    expect.near({2, 1, 3, floor, 0, 1, 0}, results)
    assert.equal(8, results.n)
    assert.same({n = 5, 2, 2, 3, {}}, pack(world:walk(player, 0, 1, 0)))
  end)

  it("take `up` at any length, by index or by name", function()
    local world = obb.World()
    local roof = world:add(obb.Rect(-50, -10, 100, 10))
    for _, up in ipairs {{0, 1}, {0, 1e-30}, {0, 1e9}, {x = 0, y = 2}} do
      local x, y, _, ground, nx, ny = world:walk(obb.Circle(0, 3, 1), 4, -9, {up = up})
      expect.near({4, 1, roof, 0, 1}, {x, y, ground, nx, ny})
    end
    assert.is_nil((select(4, world:walk(obb.Circle(0, 3, 1), 4, -9))))
  end)

  it("fill and trim `out`, and reuse its records", function()
    local world, record = obb.World(), {part = 7}
    local floor, out = world:add(obb.Rect(0, 100, 400, 20)), {record, {}, {}}
    assert.equal(out, (select(3, world:walk(obb.Rect(20, 60, 10, 20), 30, 50, nil, out))))
    assert.is_true(#out == 1 and out[1] == record and record.other == floor)
    expect.near({"slide", 0, 100, 0, -1}, {record.response, record.depth, record.y, record.nx, record.ny})
    assert.is_nil(record.part)
  end)

  it("do not depend on earlier walks", each(function(scene)
    scene:build(terrain.ledge(0.25))
    scene:walker {-1, 0}
    local first = scene:walk({0.7, -0.01}, STEP)
    scene:walk({0, 3}, {slope = 0.1, snap = 9, step = 2})
    scene:put {-1, 0}
    expect.near(first, scene:walk({0.7, -0.01}, STEP), 0)
    scene:put {-1, 0.5}
    scene:expect_air({-0.9, 0.49}, scene:walk({0.1, -0.01}, {snap = 1}))
  end))
end)

describe("the ground", function()
  local floor, steep = {block(-6, -1, 6, 0)}, {polygon {0, 0, 2, 0, 2, 2 * math.tan(math.rad(70))}}

  it("is the floor for one who leans on a steep ramp that was added first", at_all_rates(function(scene)
    local ramp, flat = scene:solid(steep), scene:solid(floor)
    scene:walker {-1, 0}
    local feet = scene:play(6, 1 / 3, nil, function(feet)
      assert(feet.ground == flat, "the floor is not the ground")
      scene:expect(UP, feet.normal)
    end)
    expect.at_most(1e-5, (scene.hero:distance(ramp)))
    assert(scene:walk {0, 0}.ground == flat)
    if scene.kind == "ball" then scene:expect({-0.5 * math.tan(math.rad(35)), 0}, feet) end
  end))

  it("is found without a step, and is among the hits of one that points down", each(function(scene)
    local flat = scene:solid(floor)
    scene:walker {0.3, 0}
    for _, step in ipairs {{0, 0}, {1, 0}, SETTLE, {-1, -0.01}} do
      local feet, is_listed = scene:walk(step), false
      assert(feet.ground == flat)
      for _, hit in ipairs(feet.hits) do is_listed = is_listed or hit.other == flat and hit.part == feet.part end
      assert(is_listed or step[2] == 0, "the ground is not among the hits")
    end
  end))

  it("is not found across a gap, beside a wall or under a roof", each(function(scene)
    scene:build(floor)
    scene:walker {0, 0.001}
    scene:block(0.5, 0, 2, 9)
    scene:block(-2, scene.height + 0.002, 2, 9)
    scene:expect_air({0, 0.001}, scene:walk {0, 0})
    scene:expect_air({0, 0.002}, scene:walk {1, 1})
  end))

  it("is found by a walk that ends just on it", each(function(scene)
    scene:build(floor)
    scene:walker {0, 1}
    scene:expect_ground({1, 0}, scene:walk {1, -1})
  end))

  it("is found by a walker that starts sunk in it", each(function(scene)
    scene:build(floor)
    scene:walker {0, -0.2}
    local feet = scene:walk {1, -0.01}
    scene:expect_ground({1, 0}, feet)
    expect.near(0.2, feet.hits[1].depth, 1e-5)
  end))

  local incline = under {-8, -6, 8, 6}

  it("has the normal of its slope", each(function(scene)
    scene:build(incline)
    scene:stand(-1)
    scene:stride(6, 1 / 3, nil, function(feet) scene:expect({-0.6, 0.8}, feet.normal) end)
  end))

  local gentle, steeper = {polygon {-5, 1, -5, -1, 0, -1, 0, 0}}, {polygon {0, 0, 0, -1, 4, -1, 4, 3}}

  it("is the most level of several, whichever was added first", each(function(scene, random)
    local shapes = {}
    for _, level in ipairs(random:shuffle {gentle, steeper}) do shapes[level] = scene:solid(level) end
    scene:walker {0, 0}
    local low, high = -1, 1
    for _ = 1, 40 do -- the crease is the lowest place to rest
      local a, b = low + (high - low) / 3, high - (high - low) / 3
      if scene:rest {a, 3}[2] < scene:rest {b, 3}[2] then high = b else low = a end
    end
    scene:put(scene:rest {low, 3})
    local feet = scene:walk(SETTLE)
    assert(feet.ground == shapes[gentle], "the steeper one is the ground")
    scene:expect(vector.unit {1, 5}, feet.normal)
  end))

  local cliff = terrain.ledge(-3)

  it("holds a flat foot by its very edge", each(Playground.FLAT_FEET, function(scene)
    scene:build(cliff)
    scene:walker {0, 0}
    local x = scene:reach(0) - 0.001
    scene:put {x, 0}
    scene:expect({x, 0}, scene:stride(0, 1 / 6, nil, function(feet) scene:expect(UP, feet.normal) end))
    scene:put {x + 0.002, 0}
    assert.is_nil(scene:walk(SETTLE).ground)
  end))

  it("holds a round foot by its edge while the rounded normal is within `slope`", each(ROUND, function(scene)
    scene:build(cliff)
    local start = scene:stand(0.5 * math.sin(math.rad(49)))
    scene:expect(start, scene:stride(0, 1 / 6, nil, function(feet) scene:expect(UP, feet.normal) end))
    scene:put(scene:rest {0.5 * math.sin(math.rad(51)), 1})
    assert.is_nil(scene:walk(SETTLE).ground)
    expect.near(-3, scene:play(0, 1)[2], Playground.TOLERANCE)
  end))

  it("holds a round foot by its edge while that is within `step` of the feet", each(ROUND, function(scene)
    scene:build(cliff)
    local start = scene:stand(math.sqrt(0.5 ^ 2 - 0.21 ^ 2))
    scene:expect_ground(start, scene:walk(SETTLE, STEP))
    scene:put(scene:rest {math.sqrt(0.5 ^ 2 - 0.19 ^ 2), 1})
    assert.is_nil(scene:walk(SETTLE, STEP).ground)
  end))

  local spike = under {-1, -4, 0, 0, 1, -4}

  it("may be the tip of a spike", each(function(scene)
    scene:build(spike)
    local start = scene:stand(0.1)
    scene:expect(start, scene:stride(0, 1 / 6, nil, function(feet) expect.at_least(0.97, feet.normal[2]) end))
  end))

  it("may be a round solid, as far as it is level enough", each(ROUND, function(scene)
    local globe = scene:body({0, -3}, 6, nil, "ball")
    local start = scene:stand(3.5 * 0.6)
    local feet = scene:stride(0, 1 / 6)
    scene:expect(start, feet)
    scene:expect({0.6, 0.8}, feet.normal)
    assert(feet.ground == globe)
    scene:expect({-3.5 * 0.6, start[2]}, scene:stride(-3.5 * 1.2 * 3, 1 / 3))
    scene:put(scene:rest {3.5 * 0.8, 9})
    assert.is_nil(scene:walk(SETTLE).ground)
  end))

  it("may be a whole planet, when `up` follows the walker", function()
    for dimensions = 2, 3 do
      local world, zero = obb.World(dimensions), vector.filled(dimensions, 0)
      local Ball = dimensions == 2 and obb.Circle or obb.Sphere
      local planet, walker = world:add(Ball(spread(zero, 10))), Ball(spread(vector.axis(dimensions, 1, 11), 1))
      for frame = 1, 200 do
        local up = vector.unit {walker:getPosition()}
        local step = vector.add(vector.times(up, -0.01), {-up[2], up[1], 0}, 0.5)
        local arguments = vector.join(step)
        arguments[dimensions + 1] = {up = up}
        assert(select(dimensions + 2, world:walk(walker, (table.unpack or unpack)(arguments))) == planet)
        local angle = frame * math.asin(0.5 / 11)
        local goal = vector.slice({11 * math.cos(angle), 11 * math.sin(angle), 0}, 1, dimensions)
        expect.near(goal, {walker:getPosition()}, 1e-4)
      end
    end
  end)

  local flight = terrain.stairs(4, 0.25, 1.5)

  it("names the part that is stood on, if it has parts", each(function(scene)
    scene:build(flight)
    scene:walker {-1, 0}
    scene:stride(12, 0.5, STEP, function(feet)
      assert((feet.part == nil) == (scene.method == "shapes"), "the part is " .. tostring(feet.part))
      expect.at_most(1e-5, (scene.hero:distance(feet.part and feet.ground:getPart(feet.part) or feet.ground)))
    end)
  end))

  it("is never a sensor, nor a shape that does not match", each(function(scene)
    local flat = scene:solid(floor)
    scene:block(-2, 1, 2, 2):setSensor(true)
    scene:block(-2, 0.2, 2, 0.5):setLayers(2)
    scene:walker {0, 2}:setLayers(1, 1)
    scene:expect_air({0, 2}, scene:walk {0, 0})
    local feet = scene:walk {0, -5}
    scene:expect({0, 0}, feet)
    assert(feet.ground == flat)
  end))

  it("holds a Compound by whichever part is lowest", each(Playground.BOX, function(scene)
    scene:build(terrain.ledge(0.25))
    local cart = {block(-1, 0, -0.6, 0.5), block(0.6, 0, 1, 0.5), block(-1, 0.5, 1, 1)}
    scene.hero = scene:build(cart, "compound")[1]:setStatic(false)
    scene:put {-2, 0}
    scene:expect({2, 0.25}, scene:stride(8, 0.5, STEP, function(feet)
      expect.near(feet[1] > -0.999 and 0.25 or feet[1] < -1.001 and 0 or feet[2], feet[2], Playground.TOLERANCE)
    end))
    scene:expect({-2, 0}, scene:stride(-8, 0.5, STEP))
  end))
end)
