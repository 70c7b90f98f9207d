-- Sensors, `respond` and hooks in a walk, whose trial moves must not show.
local Playground = require "spec.support.playground"
local Stage = require "spec.support.stage"
local expect = require "spec.support.expect"
local terrain = require "spec.support.terrain"

local each, always = Playground.each, Stage.always

local STEP = {step = 0.3}

local floor, kerb, flight = {terrain.block(-8, -1, 8, 0)}, terrain.ledge(0.25), terrain.stairs(4, 0.25, 0.6)

local function hit_on(shape, feet)
  for _, hit in ipairs(feet.hits) do
    if hit.other == shape then return hit end
  end
end

local function answering(shape, answer)
  return {step = 0.3, respond = function(_, other) if other == shape then return answer end end}
end

-- A function that raises when it is given a shape and a part for the second time. It notes them in `seen`.
local function once_each(what, seen)
  seen = seen or {}
  return function(shape, part)
    local key = tostring(part)
    seen[shape] = seen[shape] or {}
    assert(not seen[shape][key], what .. " twice")
    seen[shape][key] = true
  end
end

describe("a sensor in a walk", function()
  it("is crossed and listed, and is not stepped onto", each(function(scene)
    scene:build(floor)
    local mat = scene:block(0, 0, 2, 0.2):setSensor(true)
    scene:walker {-2, 0}
    local feet = scene:walk({3, -0.01}, STEP)
    scene:expect_ground({1, 0}, feet)
    assert.equal("cross", hit_on(mat, feet).response)
  end))

  it("is listed when it lies on top of the step that is climbed", each(function(scene)
    scene:build(kerb)
    scene:walker {-2, 0}
    local coin = scene:block(2, scene.height + 0.1, 2.1, scene.height + 0.2):setSensor(true)
    assert.is_truthy(hit_on(coin, scene:walk({6, -0.01}, STEP)))
  end))

  it("is not listed when only a higher step would have reached it", each(function(scene)
    scene:build(kerb)
    scene:walker {-2, 0}
    local spikes = scene:block(-4, scene.height + 0.3, 4, 9):setSensor(true)
    scene:play(12, 1 / 3, {step = 0.9}, function(feet) assert(not hit_on(spikes, feet), "the spikes were hit") end)
    scene:expect({2, 0.25}, scene.hero)
  end))

  it("is not listed when it lies beyond a step that failed", each(function(scene)
    scene:build(terrain.ledge(0.5))
    scene:walker {-2, 0}
    local coin = scene:block(0.2, 0.5, 3, 3):setSensor(true)
    assert.is_nil(hit_on(coin, scene:walk({5, -0.01}, STEP)))
  end))

  it("is not listed when only a snap that failed would have reached it", each(Playground.BOX, function(scene)
    scene:build(terrain.ledge(-5))
    scene:walker {0, 0}
    local lava = scene:block(0, -1, 8, -0.1):setSensor(true)
    local feet = scene:walk({2, -0.01}, {snap = 2})
    assert.is_nil(feet.ground)
    assert.is_nil(hit_on(lava, feet))
  end))

  it("is ground if `respond` makes it solid", each(function(scene)
    local cloud = scene:solid(floor):setSensor(true)
    scene:walker {0, 1}
    local feet = scene:walk({1, -3}, answering(cloud, "slide"))
    scene:expect({1, 0}, feet)
    assert(feet.ground == cloud)
  end))
end)

describe("`respond` in a walk", function()
  it("and the hooks are asked once about a part, which is listed once", each(function(scene)
    scene:build(flight)
    scene:block(3, 1, 4, 9)
    scene:block(-1, 0, 3, 9):setSensor(true)
    scene:walker {-2, 0}
    local hook_saw, respond_saw
    local function part_of(...) return (select(scene.dimensions + 2, ...)) end
    local failure
    scene.world:on("error", function(message) failure = message end)
    scene.world:on("respond", function(_, other, ...) hook_saw(other, part_of(...)) end)
    local options = {step = 0.3, respond = function(_, other, ...) respond_saw(other, part_of(...)) end}
    for _, dx in ipairs {1.4, 0.3, 0.3, 9, 1, -0.5, -4} do
      local listed, asked = once_each("listed"), {}
      hook_saw, respond_saw = once_each("hooked"), once_each("asked", asked)
      local feet = scene:walk({dx, -0.01}, options)
      for _, hit in ipairs(feet.hits) do
        listed(hit.other, hit.part)
        assert(asked[hit.other][tostring(hit.part)], "a hit was not asked about")
      end
      assert(asked[feet.ground][tostring(feet.part)], "the ground was not asked about")
    end
    assert.is_nil(failure)
    scene:expect({-2, 0}, scene.hero)
  end))

  it("gets the walker, the other shape, the depth and the normal, with the walker at the contact", each(function(scene)
    scene:build(floor)
    local wall, seen = scene:block(1, 0, 2, 9), nil
    local function note(mover, other, depth, nx, ny, nz)
      if other == wall then seen = {mover, depth, scene:from_world {nx, ny, nz}, scene:feet()} end
    end
    scene:walker {-2, 0}
    scene:walk({5, 0}, {respond = note})
    expect.near({scene.hero, 0, {-1, 0, 0}, {0.5, 0, 0}}, seen, Playground.TOLERANCE)
  end))

  it("comes after the hooks", each(function(scene)
    scene:build(floor)
    local wall = scene:block(1, 0, 2, 9):setLayers(2)
    scene:walker {-2, 0}
    scene.world:on("respond", always("cross"), {between = {1, 2}})
    scene:expect_ground({4, 0}, scene:walk({6, -0.01}, answering(wall, "stop")))
  end))

  it('ends the walk at a "stop", even one that is low enough to step onto', each(function(scene)
    scene:build(floor)
    local trap = scene:block(0, 0, 2, 0.25)
    scene:walker {-2, 0}
    local feet = scene:walk({5, -0.01}, answering(trap, "stop"))
    scene:expect_ground({-scene:reach(0.25), 0}, feet)
    assert.equal("stop", hit_on(trap, feet).response)
  end))

  it('lands on ground that says "stop"', each(function(scene)
    local mud = scene:solid(floor)
    scene:walker {0, 1}
    local feet = scene:walk({2, -2}, answering(mud, "stop"))
    expect.near(0, feet[2], Playground.TOLERANCE)
    assert(feet.ground == mud)
  end))

  it('turns back from a wall that says "bounce", on the ground', each(function(scene)
    scene:build(floor)
    local wall = scene:block(1, 0, 2, 9)
    scene:walker {-2, 0}
    local feet = scene:walk({4, -0.01}, answering(wall, "bounce"))
    scene:expect_ground({-1, 0}, feet)
    assert.equal("bounce", hit_on(wall, feet).response)
  end))

  it('springs off a floor that says "bounce"', each(function(scene)
    local trampoline = scene:block(-8, -1, 8, 0)
    scene:walker {0, 1}
    scene:expect_air({1, 2}, scene:walk({1, -3}, answering(trampoline, "bounce")))
  end))

  for _, answer in ipairs {"cross", "ignore", false} do
    it(("neither steps onto, stands on nor snaps to what it answers %s"):format(tostring(answer)), each(function(scene)
      scene:build(floor)
      local ghost = scene:block(0, 0, 3, 0.25)
      scene:walker {-2, 0}
      scene.may_overlap = true
      local options = answering(ghost, answer)
      local feet = scene:walk({3, -0.01}, options)
      scene:expect_ground({1, 0}, feet)
      assert.equal(answer == "cross", hit_on(ghost, feet) ~= nil)
      scene:put {1, 0.25}
      scene:expect_air({1, 0.25}, scene:walk({0, 0}, options))
      scene:block(3, 0, 6, 0.4)
      scene:put {4, 0.4}
      scene:expect_ground({1, 0}, scene:walk({-3, -0.01}, options))
    end))
  end

  it("can let a head through the roof that would have stopped a step", each(function(scene)
    scene:build(kerb)
    scene:walker {-2, 0}
    scene.may_overlap = true
    local leaves = scene:block(-4, scene.height + 0.1, 4, 9)
    scene:expect({2, 0.25}, scene:stride(12, 1 / 3, answering(leaves, "cross")))
  end))
end)
