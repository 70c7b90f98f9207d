-- Callbacks that edit the world in the middle of a walk or a shove, at their first call, their second, and so on.
local obb = require "obb"
local Playground = require "spec.support.playground"
local Stage = require "spec.support.stage"
local expect = require "spec.support.expect"
local terrain = require "spec.support.terrain"
local vector = require "spec.support.vector"

local each, block = Playground.each, terrain.block

local STEP, CARRY = {step = 0.3}, {up = true}

local flight, floor = terrain.stairs(3, 0.25, 0.6), {block(-8, -1, 8, 0)}

-- The world must find just the shapes that asking each in turn finds, and still walk and shove.
local function expect_whole(scene)
  local world = scene.world
  local shapes = world:getShapes()
  assert(#shapes == #world)
  for _, shape in ipairs(shapes) do
    local touched = {}
    for _, other in ipairs(shapes) do
      if other ~= shape and shape:collides(other) then touched[#touched + 1] = other end
    end
    expect.finite {shape:getBounds()}
    expect.near(touched, world:query(shape, function() return true end), 0, "what a shape touches")
  end
  world:off("meddler")
  local lift = scene:block(90, -1, 99, 0)
  scene:walker {92, 1}
  scene:expect_ground({93, 0}, scene:walk {1, -2})
  expect.near({}, scene:shove(lift, {1, 1}, CARRY))
  scene:expect({94, 1}, scene.hero)
end

local function nudge(scene, shape)
  shape:translate(vector.spread(scene:to_world {0.3, 0.4}))
end

-- Each gets the scene, the shape that was given to the call, and the two shapes that the callback was asked about.
local MEDDLERS = {
  ["removes the caller's shape"] = function(scene, shape) scene.world:remove(shape) end,
  ["moves the caller's shape"] = nudge,
  ["removes the mover"] = function(scene, _, mover) scene.world:remove(mover) end,
  ["moves the mover"] = function(scene, _, mover) nudge(scene, mover) end,
  ["removes the other shape"] = function(scene, _, _, other) scene.world:remove(other) end,
  ["moves the other shape"] = function(scene, _, _, other) nudge(scene, other) end,
  ["removes the other shape and adds it again"] = function(scene, _, _, other)
    if scene.world:remove(other) then scene.world:add(other) end
  end,
  ["changes the other shape"] = function(scene, _, _, other)
    other:setScale(0.5):setStatic(not other:isStatic()):setOneWay(vector.spread(scene.up))
    if obb.type(other) == "Grid" then other:setTile(1, false):setTile(2, false) end
  end,
  ["clears the world"] = function(scene) scene.world:clear() end,
  ["clears the world and fills it anew"] = function(scene)
    scene.world:clear()
    for x = -3, 3 do scene:crate {x, 0} end
  end,
  ["adds many shapes"] = function(scene) for x = 1, 20 do scene:crate {x, 30} end end,
  ["walks another shape"] = function(scene)
    local hero = scene.hero
    scene:block(40, -1, 49, 0)
    scene.hero = scene:body {42, 1}
    scene.nested = {{43, 0}, scene:walk({1, -2}, STEP)}
    scene.hero = hero
  end,
  ["shoves another shape"] = function(scene)
    local lift, rider = scene:block(40, -1, 49, 0), scene:body {42, 0}
    scene:shove(lift, {1, 1}, CARRY)
    scene.nested = {{43, 1}, rider}
  end,
  raises = function() error("out of mana", 0) end,
}

local CALLS = {}

function CALLS.walk(scene)
  scene:build(flight)
  scene:block(3, 0, 4, 9)
  return scene:walker {-1, 0}, function() return scene:walk({5, -0.01}, STEP) end
end

function CALLS.shove(scene)
  scene:build(floor)
  scene:block(4, 0, 5, 9)
  local ram = scene:block(-1, 0, 0, 0.9)
  scene:crate {1, 0}
  scene:crate {2.5, 0}
  scene:walker {1, 1}
  return ram, function() return scene:shove(ram, {3, 0}, CARRY) end
end

for method, prepare in pairs(CALLS) do
  describe(("a hook in a %s leaves the world whole when it"):format(method), function()
    for name, meddle in pairs(MEDDLERS) do
      it(name, each({kinds = "box capsule"}, function(scene, random)
        local shape, call = prepare(scene)
        local wait, has_meddled = random:integer(1, 4), false
        scene.may_overlap = true
        scene.world:on("respond", function(mover, other)
          wait = wait - 1
          if wait ~= 0 then return end
          has_meddled = true
          meddle(scene, shape, mover, other)
        end, {owner = "meddler"})
        if name == "raises" then expect.raises("out of mana", call) else call() end
        assert(has_meddled, "the hook was not reached")
        if scene.nested then scene:expect(scene.nested[1], scene.nested[2]) end
        expect_whole(scene)
      end))
    end
  end)
end

describe("a walk whose `respond`", function()
  local function at(shape, action)
    return {step = 0.3, respond = function(_, other) if other == shape then return action() end end}
  end

  local function corridor(scene)
    scene:build(floor)
    scene:walker {-3, 0}
    return scene:block(0, 0, 1, 9)
  end

  it("moves the walker ends where it was put", each(function(scene)
    local portal = corridor(scene)
    scene:expect({5, 3}, scene:walk({6, -0.01}, at(portal, function() scene:put {5, 3} end)))
  end))

  it("removes the walker ends at the contact", each(function(scene)
    local spikes = corridor(scene):setSensor(true)
    scene:expect({-0.5, 0}, scene:walk({6, 0}, at(spikes, function() scene.world:remove(scene.hero) end)))
  end))

  it("removes a wall goes on through it", each(function(scene)
    local wall = corridor(scene)
    local function smash() return scene.world:remove(wall) and "cross" end
    scene:expect_ground({3, 0}, scene:walk({6, -0.01}, at(wall, smash)))
  end))

  it("removes the ground does not stand on it", each(function(scene)
    local bridge = scene:block(-8, -1, 0.5, 0)
    local trigger = scene:block(0, 0, 1, 9):setSensor(true)
    scene:walker {-3, 0}
    assert.is_nil(scene:walk({3, -0.01}, at(trigger, function() scene.world:remove(bridge) end)).ground)
  end))

  it("raises is left no further than the contact, and clear of everything", each(function(scene)
    local wall = corridor(scene)
    expect.raises("ouch", scene.walk, scene, {6, 0}, at(wall, function() error("ouch") end))
    scene:expect({-0.5, 0}, scene.hero)
    expect_whole(scene)
  end))

  it("starts another walk, move or shove of the walker raises", each(Playground.BOX, function(scene)
    local wall = corridor(scene)
    for _, method in ipairs {"walk", "moveBy", "shove"} do
      local function again() scene.world[method](scene.world, scene.hero, vector.spread(scene.up)) end
      scene:put {-3, 0}
      expect.raises(("'%s'"):format(method), scene.walk, scene, {6, 0}, at(wall, again))
    end
    expect_whole(scene)
  end))
end)

describe("a hook that fails in a shove", function()
  it("is reported, and counts as no answer", each(Playground.BOX, function(scene)
    local ram, call = CALLS.shove(scene)
    local report
    scene.world:on("respond", Stage.always("nonsense"), {owner = "meddler"})
    scene.world:on("error", function(_, owner, event) report = {owner, event} end)
    assert.equal(2, #call())
    assert.same({"meddler", "respond"}, report)
    scene:expect({2.5, 0.45}, ram)
    scene:expect({2.5, 1}, scene.hero)
  end))
end)
