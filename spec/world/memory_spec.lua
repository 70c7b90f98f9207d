local obb = require "obb"
local collector = require "spec.support.collector"
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local apart, bytes_in_use, spread = collector.apart, collector.bytes_in_use, vector.spread

local function new_box(random, dimensions, reach)
  return obb.OBB(spread(random:vector(dimensions, reach), vector.filled(dimensions, 4), random:rotation(dimensions)))
end

describe("the working memory of a call on very many parts", function()
  local function carpet() return obb.Grid(200, 150, 1, 1):setCells(vector.filled(30000, 1)) end

  local CALLS = {
    contacts = function(grid, out) return grid:contacts(grid, out) end,
    testMove = function(_, out, world, box) return select(3, world:testMove(box, 1, 0, nil, out)) end,
  }

  for name, call in pairs(CALLS) do
    it(("serves the next %s, and then goes to the collector"):format(name), function()
      local world, box = obb.World(), obb.Rect(0, 0, 200, 150):setSensor(true)
      local grid, before = world:add(carpet()), bytes_in_use()
      apart(function()
        local out = {}
        collector.bytes_made(function()
          expect.at_least(30000, #call(grid, out, world, box))
          local used = collectgarbage("count")
          call(grid, out, world, box)
          expect.at_most(100, collectgarbage("count") - used) -- in KB
        end)
      end)
      expect.at_most(1e6, bytes_in_use() - before)
      assert.is_true(world:has(grid))
    end)
  end
end)

describe("the collector", function()
  local watch, survivors, watched

  before_each(function() watch, survivors, watched = collector.watcher() end)

  it("spares a world's shapes and their user data until they are removed or cleared", function()
    local world = obb.World()
    apart(function()
      for i = 1, 5 do world:add(watch(obb.Circle(0, 0, 1))):setUserData(watch {i}) end
    end)
    assert.equal(10, survivors())
    apart(function()
      for _ in world:collisions() do world:raycastAll(obb.Ray(0, 0, 1, 0), function() return true end) end
      world:testMove(world:getShapes()[1], 1, 0, function() end)
      assert.same({3}, world:queryPoint(0, 0)[3]:getUserData())
      world:remove(world:getShapes()[2])
    end)
    assert.equal(8, survivors())
    world:clear()
    assert.equal(0, survivors())
  end)

  it("takes a removed shape once its exit has fired", function()
    local world = obb.World()
    apart(function()
      for _ = 1, 2 do world:add(watch(obb.Circle(0, 0, 1))) end
      world:update()
      world:clear()
      world:update()
    end)
    assert.equal(0, survivors())
  end)

  it("takes a removed hook and its owner", function()
    local world = obb.World()
    apart(function() world:on("enter", watch(function() return world end), {owner = watch {}}) end)
    assert.equal(2, survivors())
    apart(function()
      for key in pairs(watched) do world:off(key) end
    end)
    assert.equal(0, survivors())
  end)

  it("takes an unreachable world with its shapes, user data and hooks, though they refer to it", function()
    apart(function()
      local world = watch(obb.World())
      for _ = 1, 5 do
        local shape = world:add(watch(obb.Circle(0, 0, 1)))
        shape:setUserData(watch {world, shape})
      end
      world:on("enter", watch(function() return world end), {owner = world})
      world:update()
      for _ in world:collisions() do break end -- luacheck: ignore 512
    end)
    assert.equal(0, survivors())
  end)

  it("takes a world from under a shape, which is then free", function()
    local shape = obb.Circle(0, 0, 1)
    apart(function() watch(obb.World()):add(shape) end)
    assert.equal(0, survivors())
    local world = obb.World()
    world:add(shape:setPosition(5, 0))
    assert.same({shape}, world:queryPoint(5, 0))
  end)

  for dimensions, limit in pairs {[2] = 400, [3] = 600} do
    it(("feels a %dD world's weight, at most %d bytes a box, and gets it back"):format(dimensions, limit), function()
      local COUNT, before = 5000, bytes_in_use()
      apart(function()
        local world, random = obb.World(dimensions), Random.new(1)
        for _ = 1, COUNT do world:add(new_box(random, dimensions, 1000)) end
        world:queryPoint(spread(vector.filled(dimensions, 0)))
        local in_world, boxes = bytes_in_use() - before, world:getShapes()
        expect.at_most(limit, in_world / COUNT)
        world = nil -- luacheck: ignore 311
        expect.at_least(24, (in_world - (bytes_in_use() - before)) / #boxes)
      end)
      expect.at_most(100000, bytes_in_use() - before)
    end)
  end

  it("is left nothing by a world whose shapes and hooks come and go", function()
    local world, random = obb.World(), Random.new(2)
    local function churn(rounds)
      for _ = 1, rounds do
        world:off(world:on("exit", print))
        world:add(new_box(random, 2, 10))
        if #world > 20 then world:remove(world:getShapes()[1]) end
        world:update()
      end
      return bytes_in_use()
    end
    local warm = churn(1500)
    expect.at_most(50000, churn(4000) - warm)
  end)
end)

describe("a finalizer", function()
  local CALLS = {
    function(world, shape) world:add(shape:clone()) end,
    function(world, shape) world:remove(shape) end,
    function(world) return #world, world:getShapes() end,
    function(world, shape) world:query(shape, function() return {} end) end,
    function(world) world:queryPoint(0, 0) end,
    function(world) world:raycastAll(obb.Ray(-50, 0, 1, 0)) end,
    function(world, shape) world:moveBy(shape:clone(), 9, 1, function() return ({"cross"})[1] end) end,
    function(world, shape) world:testMove(shape:clone(), 9, 1) end,
    function(world, shape) world:walk(shape:clone(), 9, 1, {step = 1}) end,
    function(world, shape) world:shove(shape:clone(), 9, 1, {up = {0, -1}}) end,
    function(world) world:off(world:on("enter", print)) end,
    function(world) world:update() end,
    function(world)
      for a, b in world:collisions() do assert(obb.type(a) and obb.type(b)) end
    end,
  }

  it("that hands back a world gives one that works or raises, and its shapes stay usable", function()
    for _, finalizer_first in ipairs {false, true} do
      local revived, shape
      apart(function()
        local held = {}
        local function arm()
          held.finalizer = collector.with_finalizer(function() revived, shape = held.world, held.shape end)
        end
        if finalizer_first then arm() end
        held.world = obb.World()
        held.shape = held.world:add(obb.Circle(0, 0, 1))
        if not finalizer_first then arm() end
      end)
      collector.collect()
      for _, call in ipairs(CALLS) do
        local ok, message = pcall(call, revived, shape:setPosition(1, 0))
        assert(ok or message:find("finalized") or message:find("collected"), message)
      end
      assert.matches("World", tostring(revived))
      assert.is_true(shape:setPosition(7, 0):contains(7, 0))
    end
  end)

  it("may edit a world in the middle of any call", function()
    local world, random, armed, edits = obb.World(), Random.new(3), true, 0
    local probe, finalizers = obb.Circle(0, 0, 5), 0
    local function arm()
      finalizers = finalizers + 1
      collector.with_finalizer(function()
        if not armed then return end
        edits = edits + 1
        if edits % 7 == 0 or #world > 60 then pcall(world.clear, world) end
        for _ = 1, 5 do pcall(world.add, world, new_box(random, 2, 9)) end
        pcall(world.query, world, probe)
      end)
    end
    world:on("enter", function() return {} end)
    local relax = collector.hurry()
    finally(function()
      armed = false
      relax()
    end)
    for _ = 1, 2000 do
      -- A hurried Lua 5.2 or 5.3 collects in full at each allocation, so no call is made without a finalizer waiting.
      if finalizers == edits or random:chance(0.1) then arm() end
      random:pick(CALLS)(world, probe)
      if edits >= 60 then break end
    end
    armed = false
    expect.at_least(1, edits)
    local members = world:getShapes()
    assert.equal(#members, #world)
    expect.near(members, world:query(obb.Circle(0, 0, 1e6))) -- however far the probe and its clones have gone
  end)
end)
