-- Pistons and doors: what `shove` pushes, how far, and what it crushes.
local obb = require "obb"
local Playground = require "spec.support.playground"
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local terrain = require "spec.support.terrain"
local vector = require "spec.support.vector"

local at_all_rates = Playground.at_all_rates
local each, block, polygon = Playground.each, terrain.block, terrain.polygon

local NEAR, BOX = Playground.TOLERANCE, Playground.BOX

local floor = {block(-8, -1, 30, 0)}

-- A tall piston whose face is at x = 0.
local function piston(scene)
  return scene:block(-1, 0, 0, 9)
end

-- Adds a body of the scene's kind at each x, in a random order, and returns them in the order of `xs` and of the world.
local function row(scene, random, xs)
  local bodies, added = {}, {}
  for n, i in ipairs(random:shuffle(vector.build(#xs, function(i) return i end))) do
    bodies[i] = scene:body {xs[i], 0}
    added[n] = bodies[i]
  end
  return bodies, added
end

describe("a shove", function()
  it("takes a shape along, however far it goes past where that was", function()
    for _, length in ipairs {8, 80} do
      local world = obb.World()
      local ram, crate = world:add(obb.Rect(-4, -10, 4, 40)), world:add(obb.Rect(0, 0, 10, 20))
      assert.same({}, world:shove(ram, length, 0))
      expect.near({length, 0}, {crate:getPosition()}, 1e-5)
      expect.near({length - 4, -10}, {ram:getPosition()})
    end
  end)

  it("pushes a shape just as far as it must", at_all_rates(function(scene)
    scene:build(floor)
    local ram, body = piston(scene), scene:body {1.5, 0}
    scene:drive(ram, {0.9, 0})
    scene:expect({1.5, 0}, body)
    scene:drive(ram, {2.1, 0})
    scene:expect({3.5, 0}, body)
    expect.near({}, scene:shove(ram, {20, 0}))
    scene:expect({23.5, 0}, body)
    scene:expect({22.5, 4.5}, ram)
  end))

  it("is swept, so a thin shover meets a thin shape", each(function(scene)
    local blade, body = scene:block(-0.01, -5, 0, 5), scene:body({40, 0}, 0.02)
    expect.near({}, scene:shove(blade, {1000, 0}))
    scene:expect({1000.01, 0}, body)
  end))

  it("leaves alone what is behind it, and what it only grazes", each(function(scene)
    local ram, behind, above = piston(scene), scene:body {-1.5, 0}, scene:body {1, 9}
    scene:drive(ram, {3, 0})
    scene:expect({-1.5, 0}, behind)
    scene:expect({1, 9}, above)
  end))

  it("of nothing moves nothing", each(function(scene)
    local ram, body = piston(scene), scene:body {0.5, 0}
    expect.near({}, scene:shove(ram, {0, 0}, {up = true}))
    scene:expect({0.5, 0}, body)
  end))

  it("pushes along its step, whatever the slant of the contact", each(function(scene)
    local plough, body = scene:solid {polygon {-9, -3, 1, -3, -4, 5, -9, 5}}, scene:body {2, 0}
    scene:drive(plough, {6, 0})
    local feet = scene:feet(body)
    scene:expect({feet[1], 0}, feet)
    expect.at_most(1e-5, (body:distance(plough)))
    assert.is_false(scene.world:overlaps(body))
  end))

  it("pushes a ball that it meets off centre straight ahead", each({kinds = "ball"}, function(scene)
    local cue, ball = scene:body {0, 0}, scene:body {3, 0.6}
    scene:drive(cue, {9, 0})
    scene:expect({9.8, 0.6}, ball)
  end))

  it("goes on pushing a shape that it starts in, and leaves none behind", each(function(scene)
    local ram, body = piston(scene), scene:body {0.4, 1}
    expect.near({}, scene:shove(ram, {5, 0}))
    expect.near(5.45, scene:feet(body)[1], 0.05 + NEAR)
    expect.near(1, scene:feet(body)[2], NEAR)
  end))

  it("passes through what is static, a sensor, unmatched or off its mask", each(function(scene)
    local ram = piston(scene):setLayers(1, 1 + 2 + 8)
    local spared = {
      scene:body {1, 0}:setStatic(true), scene:body {2, 0}:setSensor(true), scene:body {3, 0}:setLayers(4),
      scene:body {4, 0}:setLayers(1, 2), scene:body {5, 0}:setLayers(8),
    }
    local body = scene:body {1, 4}:setLayers(2)
    scene:drive(ram, {9, 0}, {mask = 1 + 2 + 4})
    for x, shape in ipairs(spared) do scene:expect({x, 0}, shape) end
    scene:expect({9.5, 4}, body)
    scene:expect({8.5, 4.5}, ram)
  end))

  it("never pushes a Grid or a Mesh, even a loose one", each({builds = "grid mesh surface"}, function(scene)
    local ram, level = piston(scene), scene:solid {block(3, 0, 4, 4)}:setStatic(false)
    local body, before = scene:body {1, 1}, {level:getPosition()}
    expect.near({body}, scene:shove(ram, {6, 0}))
    scene:expect({2.5, 1}, body)
    expect.near(before, {level:getPosition()}, 0)
  end))

  it("works for a shover that is in no world", each(function(scene)
    local ram, body = piston(scene), scene:body {1, 0}
    scene.world:remove(ram)
    scene:drive(ram, {3, 0})
    scene:expect({3.5, 0}, body)
  end))

  it("fills and trims `out`", each(BOX, function(scene)
    local ram, body, out = piston(scene), scene:body {0.5, 0}, {1, 2, 3}
    scene:block(2, 0, 3, 9)
    assert.equal(out, scene:shove(ram, {1.5, 0}, nil, out))
    expect.near({body}, out)
    expect.near({}, scene:shove(ram, {-1.5, 0}, nil, out))
  end))

  it("is seen by the world's queries and events at once", each(BOX, function(scene)
    local ram, body = piston(scene), scene:body {1, 0}
    local plate, entered = scene:block(5.2, 0, 6, 1):setSensor(true), nil
    scene.world:on("enter", function(a, b) entered = b == plate and a or entered end)
    scene:drive(ram, {5, 0})
    scene.world:update()
    expect.near({body, body}, {entered, (table.unpack or unpack)(scene.world:query(plate))})
  end))
end)

describe("a pushed shape", function()
  for _, degrees in ipairs {30, 55} do
    local ramp = terrain.ramp(degrees, 4)

    it(("slides up a ramp of %d degrees"):format(degrees), each(function(scene)
      scene:build(ramp)
      local ram = scene:block(-3, 0, -2, 12)
      scene:walker {-1, 0}
      scene:drive(ram, {4, 0})
      scene.world:remove(ram)
      scene:expect(scene:rest {2.5, 12}, scene.hero)
    end))
  end

  local steep = terrain.ramp(65, 4)

  it("is stopped by a slope that would turn it more than 60 degrees", each(function(scene)
    scene:build(steep)
    local ram, body = scene:block(-3, 0, -2, 12), scene:body {-1, 0}
    expect.near({body}, scene:shove(ram, {4, 0}))
    expect.near(0, scene:feet(body)[2], NEAR)
    expect.near(-0.4, scene:feet(body)[1], 0.1 + NEAR)
  end))

  it("slides along the floor when it is pushed forward and down", each(function(scene)
    scene:build(floor)
    local ram, body = piston(scene), scene:body {0.5, 0}
    scene:drive(ram, {3, -2})
    scene:expect({3.5, 0}, body)
  end))

  it("slides along a wall that it is pushed into at an angle", each(Playground.SPACE, function(scene)
    scene:build(floor)
    scene:build {block(-8, 0, 30, 9, 1, 2)}
    local ram, body = piston(scene), scene:body {0.5, 0}
    scene:drive(ram, {3, 0, 2})
    scene:expect({3.5, 0, 0.5}, body)
  end))

  it("passes sensors, and shapes that it does not match", each(function(scene)
    local ram, body = piston(scene), scene:body {0.5, 0}:setLayers(1, 1)
    local coin, ghost = scene:body {2, 0}:setSensor(true), scene:body {3, 0}:setLayers(2, 2)
    scene:block(4, 0, 5, 9):setLayers(2)
    scene:drive(ram, {9, 0})
    expect.near({{9.5, 0, 0}, {2, 0, 0}, {3, 0, 0}}, {scene:feet(body), scene:feet(coin), scene:feet(ghost)}, NEAR)
  end))

  it("passes what a hook lets it", each(function(scene)
    local ram, body = piston(scene), scene:body {0.5, 0}
    scene:block(4, 0, 5, 9):setLayers(2)
    scene.world:on("respond", function() return "ignore" end, {between = {1, 2}})
    scene:drive(ram, {9, 0})
    scene:expect({9.5, 0}, body)
  end))

  it("is not pushed at all if a hook ignores the shover", each(function(scene)
    local ram, body = piston(scene), scene:body {1, 0}
    scene.world:on("respond", function() return "ignore" end)
    scene:drive(ram, {9, 0})
    scene:expect({1, 0}, body)
  end))
end)

describe("a chain", function()
  it("closes its gaps, in whatever order it was added", each(function(scene, random)
    scene:build(floor)
    local ram, bodies = piston(scene), row(scene, random, {1, 2, 3.5, 5, 9})
    scene:drive(ram, {3, 0})
    for i, x in ipairs {3.5, 4.5, 5.5, 6.5, 9} do scene:expect({x, 0}, bodies[i]) end
    expect.near({}, scene:shove(ram, {10, 0}))
    for i, body in ipairs(bodies) do scene:expect({12.5 + i, 0}, body) end
  end))

  it("that just reaches a wall is not crushed, and then all of it is, in world order", each(function(scene, random)
    scene:build(floor)
    scene:build {block(6, 0, 7, 9)}
    local ram, bodies, added = piston(scene), row(scene, random, {1, 2, 3.5, 5})
    scene:drive(ram, {2, 0})
    expect.near(added, scene:shove(ram, {0.01, 0}))
    for i, body in ipairs(bodies) do scene:expect({1.5 + i, 0}, body) end
  end))

  it("is packed against the wall by one long shove", each(function(scene, random)
    scene:build(floor)
    scene:build {block(6, 0, 7, 9)}
    local ram, bodies, added = piston(scene), row(scene, random, {1, 2, 3.5, 5})
    expect.near(added, scene:shove(ram, {20, 0}))
    for i, body in ipairs(bodies) do scene:expect({1.5 + i, 0}, body) end
    scene:expect({19.5, 4.5}, ram)
  end))

  it("is stopped by a loose shape that is off the mask", each(function(scene)
    local ram, body, anvil = piston(scene), scene:body {1, 0}, scene:body {3, 0}:setLayers(2)
    expect.near({body}, scene:shove(ram, {2, 0}, {mask = 1}))
    scene:expect({2, 0}, body)
    scene:expect({3, 0}, anvil)
  end))

  it("that forks and joins again moves each shape once", each(BOX, function(scene, random)
    local ram, crates = piston(scene), {}
    for _, feet in ipairs(random:shuffle {{0.5, 2}, {1.5, 1.4}, {1.75, 2.6}, {2.75, 2}}) do
      crates[feet] = scene:crate(feet)
    end
    scene:drive(ram, {3, 0})
    for feet, crate in pairs(crates) do scene:expect({math.floor(feet[1]) + 3.5, feet[2]}, crate) end
  end))

  it("crushes only the branch that is stopped", each(BOX, function(scene)
    local ram, low, high = piston(scene), scene:crate {0.5, 0}, scene:crate {0.5, 2}
    scene:block(2, 0, 3, 1)
    expect.near({low}, scene:shove(ram, {5, 0}))
    scene:expect({1.5, 0}, low)
    scene:expect({5.5, 2}, high)
  end))

  it("of 3,000 crates moves as one, and is crushed as one", function()
    local world, crates, count = obb.World(), {}, 3000
    local ram = world:add(obb.Rect(-1, 0, 1, 1))
    world:add(obb.Rect(-1, 1, count + 9, 1)):setStatic(true)
    world:add(obb.Rect(count + 3, 0, 1, 1)):setStatic(true)
    for _, i in ipairs(Random.new(1):shuffle(vector.build(count, function(i) return i end))) do
      crates[i] = world:add(obb.Rect(i - 1, 0, 1, 1))
    end
    for round, crushed in ipairs {0, count} do
      assert.equal(crushed, #world:shove(ram, 2, 0))
      for i, crate in ipairs(crates) do expect.near({i + round, 0}, {crate:getPosition()}, 0.01) end
    end
  end)

  -- Two hooks, each with its tip in the other's mouth, so that each is ahead of the other.
  local first = {block(0, 0, 1, 3), block(1, 0, 3, 1), block(2, 1, 3, 2)}
  local second = {block(1, 1, 2, 3), block(2, 2, 4, 3), block(3, 0, 4, 2)}

  it("that is a ring ends, and moves as one", each(BOX, function(scene)
    local ram, a, b = piston(scene), scene:build(first, "compound")[1], scene:build(second, "compound")[1]
    a:setStatic(false)
    b:setStatic(false)
    scene:drive(ram, {3, 0}, {up = true})
    scene:expect({3, 0}, a)
    scene:expect({3, 0}, b)
    scene:block(8, 0, 9, 9)
    expect.near({a, b}, scene:shove(ram, {2, 0}))
    scene:expect({4, 0}, a)
    scene:expect({4, 0}, b)
  end))
end)

describe("a crush", function()
  it("leaves a shape where it stands, though one corner alone is hit", function()
    local world = obb.World()
    world:add(obb.Rect(-100, 100, 200, 20)):setStatic(true)
    local press, player = world:add(obb.Rect(-11, 48, 32, 32)), world:add(obb.Rect(0, 80, 10, 20))
    expect.near({player}, world:shove(press, 0, 1))
    expect.near({0, 80, -11, 49}, vector.join({player:getPosition()}, {press:getPosition()}))
  end)

  it("is reported in every frame, and throws nothing sideways", at_all_rates(function(scene, random)
    scene:build(floor)
    local body = scene:walker {0, 0}
    local press = scene:block(random:pick {-3, -0.2, 0.2}, scene.height + 0.5, 3, 9)
    scene:drive(press, {0, -0.5})
    expect.near({body}, scene:shove(press, {0, -0.3}))
    for _ = 1, scene.rate / 6 do expect.near({body}, scene:shove(press, {0, -3 / scene.rate})) end
    scene:expect({0, 0}, body)
  end))

  it("is what a closing door does, and an opening one drags nothing", each(function(scene)
    scene:build(floor)
    scene:build {block(2, 0, 3, 4)}
    local door, body = scene:block(-4, 0, 0, 4), scene:body {1, 0}
    scene:drive(door, {1, 0})
    expect.near({body}, scene:shove(door, {0.2, 0}))
    scene:expect({1.5, 0}, body)
    scene:shove(door, {-0.2, 0})
    scene:drive(door, {-1, 0}, {up = true})
    scene:expect({1.5, 0}, body)
  end))

  it("does not befall one who leans on a gate that rises or falls", each(function(scene)
    scene:build(floor)
    local gate, body = scene:block(0, 0, 1, 9), scene:body {-0.5, 0}
    scene:drive(gate, {0, 4}, {up = true})
    scene:drive(gate, {0, -4}, {up = true})
    scene:expect({-0.5, 0}, body)
  end))
end)

describe("a shover with parts", function()
  local fork = {block(-1, 0, 0, 9), block(0, 0, 3, 2.5), block(0, 6, 1, 9)}

  it("pushes each shape with the part that meets it", each(function(scene)
    local ram = scene:solid(fork)
    local bodies = {scene:body {4, 0.2}, scene:body {2, 3}, scene:body {4, 6.5}}
    scene:drive(ram, {5, 0})
    for i, feet in ipairs {{8.5, 0.2}, {5.5, 3}, {6.5, 6.5}} do scene:expect(feet, bodies[i]) end
  end))

  local cage = {block(-2, 0, -1, 4), block(1, 0, 2, 4), block(-2, -1, 2, 0), block(-2, 4, 2, 5)}

  it("takes along what is inside it, both ways", each(function(scene)
    local shover, body = scene:solid(cage), scene:body {0, 1}
    expect.near({}, scene:shove(shover, {10, 0}))
    scene:expect({9.5, 1}, body)
    scene:drive(shover, {-10, 0})
    scene:expect({0.5, 1}, body)
  end))

  it("may itself be pushed, if it is a Compound", each(BOX, function(scene)
    local shover, inner = scene:crate {0, 1}, scene:build(cage, "compound")[1]:setStatic(false)
    local outer = scene:crate {4, 1}
    scene:drive(shover, {6, 0})
    scene:expect({5.5, 0}, inner)
    scene:expect({8, 1}, outer)
  end))
end)

describe("a slanted shove", function()
  it("leaves what it pinches where it stands", each(BOX, function(scene)
    scene:build(floor)
    local press, crate = scene:block(-20, 1, 20, 2), scene:crate {0, 0}
    for _, along in ipairs {0.1, 0.2, 0.5} do
      expect.near({crate}, scene:shove(press, {along, -0.1}))
      scene:expect({0, 0}, crate)
    end
  end))

  it("lifts two riders and their load along a wall, and crushes none", each(BOX, function(scene, random)
    local lift = scene:block(-20, -1, 20, 0)
    scene:block(2, 0.5, 3, 30)
    local riders, load = row(scene, random, {0.5, 1.5}), scene:crate {0.5, 2}
    for frame = 1, 4 do
      expect.near({}, scene:shove(lift, {random:pick {0.1, 0.2, 0.5}, 0.1}, {up = true}))
      scene:expect({0.5, 0.1 * frame}, riders[1])
      scene:expect({1.5, 0.1 * frame}, riders[2])
      scene:expect({0.5, 2 + 0.1 * frame}, load)
    end
  end))
end)

describe("a heap of shapes that overlap", function()
  it("is pushed as it lies", each(BOX, function(scene, random)
    local ram, xs = piston(scene), {0.5, 0.5, 0.6, 0.9, 1.3, 2.2}
    local heap = row(scene, random, xs)
    expect.near({}, scene:shove(ram, {0.1, 0}))
    expect.near({}, scene:shove(ram, {3, 0}))
    for i, x in ipairs(xs) do scene:expect({x + 3.1, 0}, heap[i]) end
  end))
end)
