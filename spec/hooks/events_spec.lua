local obb = require "obb"

describe("hooks", function()
  local world, log, a, b

  local function add(name, x)
    return world:add(obb.Circle(x or 0, 0, 1)):setUserData(name)
  end

  local function listen(event, options, label)
    return world:on(event, function(first, second)
      log[#log + 1] = (label or event) .. " " .. first:getUserData() .. second:getUserData()
    end, options)
  end

  local function listen_to_all(options)
    for _, event in ipairs {"stay", "enter", "exit"} do listen(event, options) end
  end

  -- What the listeners hear during one update.
  local function update()
    log = {}
    world:update()
    return table.concat(log, ", ")
  end

  local function once(event, action, options)
    local handle
    handle = world:on(event, function(...)
      world:off(handle)
      action(...)
    end, options)
  end

  before_each(function()
    world = obb.World()
    a, b = add("a"), add("b", 1)
  end)

  describe("hear of a pair", function()
    before_each(function() listen_to_all() end)

    it("when it enters, while it stays and when it exits", function()
      assert.same({"enter ab", "stay ab", "stay ab"}, {update(), update(), update()})
      b:setPosition(9, 0)
      assert.same({"exit ab", ""}, {update(), update()})
    end)

    it("that is set on top of another, grown and moved off, once each way", function()
      b:setPosition(9, 0)
      assert.equal("", update())
      b:setPosition(0, 0)
      assert.equal("enter ab", update())
      b:setRadius(5)
      assert.equal("stay ab", update())
      b:setPosition(9, 0)
      assert.same({"exit ab", ""}, {update(), update()})
    end)

    it("only as it is at each update", function()
      update()
      b:setPosition(9, 0)
      world:queryPoint(9, 0)
      b:setPosition(1, 0)
      assert.equal("stay ab", update())
    end)

    it("that is within the slop, and no further", function()
      b:setPosition(2 + 2e-6, 0)
      assert.equal("", update())
      b:setPosition(2 + 5e-7, 0)
      assert.equal("enter ab", update())
    end)

    it("at every update while one slides on the other", function()
      world:clear()
      world:add(obb.OBB(1e6, 0, 900, 2, 0.3)):setUserData("f"):setStatic(true)
      local box = world:add(obb.OBB(1e6, -9, 1, 1, 1)):setUserData("m")
      for frame = 1, 50 do
        world:moveBy(box, 0.1, 10)
        assert.equal(frame == 1 and "enter fm" or "stay fm", update())
      end
    end)

    it("with every exit first, then every enter, then every stay, each in the order of collisions", function()
      local c, d, e = add("c", 20), add("d", 20), add("e", 20)
      update()
      e:setPosition(0.5, 0)
      assert.equal("exit ce, exit de, enter ae, enter be, stay ab, stay cd", update())
      c:setPosition(40, 0)
      d:setPosition(2.9, 0)
      assert.equal("exit cd, enter bd, stay ab, stay ae, stay be", update())
    end)

    it("of sensors, but not of two static shapes or two that do not match", function()
      a:setSensor(true):setStatic(true)
      b:setSensor(true)
      assert.equal("enter ab", update())
      b:setStatic(true)
      assert.equal("exit ab", update())
      a:setStatic(false)
      assert.equal("enter ab", update())
      b:setLayers(1, 2)
      assert.equal("exit ab", update())
    end)

    it("that lost a shape at the next update, even if nothing else holds the shape", function()
      update()
      log = {}
      world:remove(b)
      a, b = nil, nil
      collectgarbage()
      assert.same({}, log)
      assert.same({"exit ab", ""}, {update(), update()})
    end)

    it("anew when one of its shapes is added again", function()
      update()
      world:remove(a)
      world:add(a)
      assert.same({"exit ab, enter ba", "stay ba"}, {update(), update()})
    end)

    it("whose shape has gone on to another world", function()
      local other = obb.World()
      update()
      world:remove(a)
      other:add(a)
      assert.equal("exit ab", update())
      assert.same({a}, other:queryPoint(0, 0))
    end)

    it("after clear, which keeps them", function()
      update()
      world:clear()
      add("c")
      add("d")
      assert.equal("exit ab, enter cd", update())
    end)

    it("never, if it came and went between two updates", function()
      world:remove(b)
      assert.equal("", update())
    end)

    it("in 3D", function()
      world = obb.World(3)
      listen_to_all()
      world:add(obb.OBB(0, 0, 0, 2, 2, 2)):setUserData("a")
      local ball = world:add(obb.Sphere(0, 0, 2 + 5e-7, 1)):setUserData("b")
      assert.equal("enter ab", update())
      ball:translate(0, 0, 1e-6)
      assert.equal("exit ab", update())
    end)
  end)

  it("that come late hear the rest of a pair's life", function()
    world:update()
    listen_to_all()
    assert.equal("stay ab", update())
    world:remove(a)
    assert.equal("exit ab", update())
  end)

  it("run by priority, then in the order registered", function()
    for i, priority in ipairs {0, -1, 2.5, 0, 2.5, 1e9} do listen("enter", {priority = priority}, i) end
    listen("enter", nil, 7)
    assert.equal("6 ab, 3 ab, 5 ab, 1 ab, 4 ab, 7 ab, 2 ab", update())
  end)

  it("all hear of one pair before any hears of the next", function()
    add("c", 3)
    listen("enter", nil, 1)
    listen("enter", nil, 2)
    assert.equal("1 ab, 2 ab, 1 bc, 2 bc", update())
  end)

  describe("with between", function()
    before_each(function()
      a:setLayers(1)
      b:setLayers(2 + 2 ^ 31)
    end)

    it("get only pairs with those layers, in that order", function()
      for label, between in ipairs {{1, 2}, {2, 1}, {1, 4}, {1, 1}, {-2 ^ 31, 5}, {0, 3}} do
        listen("enter", {between = between}, label)
      end
      assert.equal("1 ab, 2 ba, 5 ba", update())
    end)

    it("get a pair that fits both ways once, the earlier added first", function()
      listen("enter", {between = {3, 3}})
      assert.equal("enter ab", update())
    end)

    it("match stay and exit by the layers on entering", function()
      listen_to_all {between = {2, 1}}
      listen("stay", {between = {4, 8}}, "wrong")
      listen("exit", {between = {4, 8}}, "wrong")
      assert.equal("enter ba", update())
      a:setLayers(4)
      b:setLayers(8)
      assert.equal("stay ba", update())
      world:remove(a)
      assert.equal("exit ba", update())
    end)

    it("are not affected by later changes to the options", function()
      local options = {between = {2, 1}}
      listen("enter", options)
      options.between[1] = 4
      assert.equal("enter ba", update())
    end)
  end)

  describe("are removed", function()
    it("by handle, once", function()
      local first, second = listen("enter", nil, 1), listen("enter", nil, 2)
      assert.not_equal(first, second)
      assert.same({1, 0}, {world:off(first), world:off(first)})
      assert.equal("2 ab", update())
    end)

    it("by owner, of any type and for every event", function()
      for _, owner in ipairs {"mod", 1, 2.5, true, false, {}, print, a} do
        world:on("respond", print, {owner = owner})
        world:on("error", print, {owner = owner})
        listen_to_all {owner = owner}
        local kept = listen("enter", {owner = "other"})
        assert.same({5, 0, 1}, {world:off(owner), world:off(owner), world:off(kept)})
      end
      assert.equal("", update())
    end)

    it("not by a guess, nor by the handle of another world", function()
      listen("enter")
      for _, guess in ipairs {0, 1, 2, "enter", {}, false, obb.World():on("enter", print)} do
        assert.equal(0, world:off(guess))
      end
      assert.equal("enter ab", update())
    end)

    it("each on its own, when one function is registered twice", function()
      local calls = 0
      local function count() calls = calls + 1 end
      world:on("enter", count)
      world:off(world:on("enter", count))
      world:on("enter", count)
      world:update()
      assert.equal(2, calls)
    end)
  end)

  describe("may", function()
    it("remove a bullet and the first of two enemies that it overlaps", function()
      world:clear()
      add("x", -1.5)
      local spared = add("y", 1.5)
      add("B", 0)
      world:on("enter", function(first, second)
        world:remove(first)
        world:remove(second)
      end)
      listen_to_all()
      assert.same({"enter xB", "exit xB", ""}, {update(), update(), update()})
      assert.same({spared}, world:getShapes())
    end)

    it("remove a shape, which starts no more enters or stays", function()
      listen_to_all()
      update()
      add("c")
      once("enter", function() world:remove(b) end)
      assert.same({"enter ac", "exit ab, stay ac"}, {update(), update()})
    end)

    it("remove a shape during an exit, whose other exits still come once each", function()
      local c = add("c")
      listen_to_all()
      update()
      c:setPosition(9, 0)
      once("exit", function() world:remove(b) end, {priority = 1})
      assert.same({"exit ac, exit bc", "exit ab", ""}, {update(), update(), update()})
    end)

    it("remove a shape and add it again, which starts new pairs at the next update", function()
      add("c")
      listen_to_all()
      once("enter", function()
        world:remove(a)
        world:add(a)
      end)
      assert.same({"enter ab, enter bc", "exit ab, enter ba, enter ca, stay bc"}, {update(), update()})
    end)

    it("clear the world, and the event that has begun reaches the rest", function()
      add("c")
      world:on("enter", function()
        world:clear()
        collectgarbage()
      end)
      listen_to_all()
      assert.same({"enter ab", "exit ab", ""}, {update(), update(), update()})
    end)

    it("add and move shapes, which the next update sees", function()
      listen_to_all()
      once("enter", function()
        for i = 1, 300 do add("far", 9 * i) end
        add("c", -1.5)
        b:setPosition(-9, 0)
        assert.same({b}, world:queryPoint(-9, 0))
      end)
      assert.same({"enter ab", "exit ab, enter ac"}, {update(), update()})
    end)

    it("remove themselves without making the next miss its turn", function()
      listen("enter", nil, 1)
      once("enter", function() end)
      listen("enter", nil, 3)
      assert.equal("1 ab, 3 ab", update())
    end)

    it("remove a later hook, which runs no more", function()
      world:on("enter", function() world:off("victim") end)
      listen("enter", {owner = "victim"})
      listen("enter", nil, "last")
      assert.equal("last ab", update())
    end)

    it("add hooks without end, which hear from the next event on", function()
      local function breed() world:on("enter", breed) end
      add("c", 3)
      once("enter", function() listen("enter", {priority = 5}, "new") end)
      breed()
      listen("enter", nil, "old")
      assert.equal("old ab, new bc, old bc", update())
    end)

    it("loop over collisions, make moves and update another world", function()
      local other, count = obb.World(), 0
      other:add(obb.Circle(0, 0, 1))
      other:add(obb.Circle(0, 0, 1))
      other:on("enter", function() count = count + 10 end)
      add("c", 3)
      world:on("enter", function(first)
        for _ in world:collisions() do count = count + 1 end
        world:testMove(first, 5, 5)
        other:update()
      end)
      listen("enter")
      assert.same({"enter ab, enter bc", 14}, {update(), count})
    end)

    it("not update inside update", function()
      once("enter", function() assert.error_matches(function() world:update() end, "update") end)
      listen_to_all()
      assert.same({"enter ab", "stay ab"}, {update(), update()})
    end)
  end)
end)
