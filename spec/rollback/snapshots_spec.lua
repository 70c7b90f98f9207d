local obb = require "obb"
local collector = require "spec.support.collector"
local expect = require "spec.support.expect"

describe("a snapshot", function()
  local world, ball, sensor, log

  local function events()
    log = {}
    world:update()
    return table.concat(log, " ")
  end

  local function has_in_order(...)
    local members = world:getShapes()
    assert.equal(select("#", ...), #world)
    for i, shape in ipairs {...} do assert.equal(shape, members[i]) end
  end

  before_each(function()
    world = obb.World()
    ball, sensor = world:add(obb.Circle(0, 0, 1)), world:add(obb.Circle(5, 0, 1)):setSensor(true)
    for _, event in ipairs {"enter", "stay", "exit"} do world:on(event, function() log[#log + 1] = event end) end
  end)

  it("has a type of its own, and is what save returns", function()
    local snapshot = world:save()
    for _ = 1, 200 do assert.same({"Snapshot", 2}, {obb.type(snapshot)}) end
    assert.same({"Snapshot", 3}, {obb.type(obb.World(3):save())})
    assert.equal("Snapshot 2D", tostring(snapshot))
    assert.equal(snapshot, world:save(snapshot))
    assert.equal(world, world:restore(snapshot))
  end)

  it("gives the same events again, which putting a shape back by hand does not", function()
    local snapshot = world:save()
    for _ = 1, 3 do
      ball:translate(4, 0)
      assert.equal("enter", events())
      world:restore(snapshot)
    end
    assert.equal("", events())
  end)

  it("takes newcomers out and puts the removed back in their places, without events", function()
    local last = world:add(obb.Circle(6, 0, 1))
    events()
    local snapshot, newcomer = world:save(), world:add(obb.Circle(0, 0, 1))
    world:remove(sensor)
    world:remove(ball)
    world:add(ball)
    events()
    world:restore(snapshot)
    has_in_order(ball, sensor, last)
    assert.equal("stay", events())
    assert.is_true(obb.World():add(newcomer) == newcomer)
  end)

  it("undoes a clear, and goes back to an empty world", function()
    local full = world:save()
    local empty = world:clear():save()
    world:restore(full)
    has_in_order(ball, sensor)
    world:restore(empty)
    has_in_order()
  end)

  it("holds which value is the user data, and no copy of it", function()
    local data = {lives = 3}
    ball:setUserData(data)
    local snapshot = world:save()
    for i = 1, 200 do
      data.lives = 2
      ball:setUserData(i)
      sensor:setUserData(false)
      world:restore(snapshot)
      assert(ball:getUserData() == data and data.lives == 2 and sensor:getUserData() == nil)
    end
  end)

  it("holds the exits that are due, the layers that they entered with, and their shapes as they were", function()
    local exits = {}
    world:on("exit", function(shape) exits[#exits + 1] = shape:getUserData() .. shape:getPosition() % 1 end,
      {between = {2, 1}})
    ball:setLayers(2):setPosition(4.5, 0):setUserData("shot ")
    events()
    world:remove(ball:setLayers(4))
    local snapshot = world:save()
    for _ = 1, 2 do
      assert.equal("exit", events())
      world:add(ball:setPosition(20, 0):setUserData("pooled"))
      world:restore(snapshot)
      has_in_order(sensor)
    end
    assert.same({"shot 0.5", "shot 0.5"}, exits)
  end)

  it("leaves alone a shape that had moved to another world, and still fires its exit", function()
    ball:setPosition(4, 0)
    events()
    world:remove(ball)
    local room = obb.World()
    room:add(ball)
    local snapshot = world:save()
    assert.equal("exit", events())
    ball:setPosition(7, 7)
    world:restore(snapshot)
    assert.same({true, "exit", 7, 7}, {room:has(ball), events(), ball:getPosition()})
  end)

  it("holds a grid's cells and tiles, even those changed while it was out of the world", function()
    local grid = world:add(obb.Grid(300, 300, 1, 1)):setPosition(100, 0):setCell(300, 300, 1):setCell(2, 1, 2)
    local plain, stored = world:save(), grid:toTable()
    grid:setTile(2, obb.Rect(-30, 0, 1, 1)):setCell(300, 300, 0)
    local tiled = world:save()
    world:remove(grid)
    grid:setTile(2, false):setTile(1, false):setCell(150, 150, 3)
    collector.collect()
    world:restore(tiled)
    assert.same({grid}, world:queryPoint(71.5, 0.5)) -- beyond the bounds that it had a moment ago
    assert.same({0, 0}, {grid:getCell(150, 150), grid:getCell(300, 300)})
    world:restore(plain)
    assert.same(stored, grid:toTable())
    assert.same(stored, grid:clone():toTable())
    assert.equal(grid, world:queryPoint(399.5, 299.5)[1])
  end)

  it("leaves the hooks alone", function()
    local snapshot, count = world:save(), 0
    world:on("enter", function() count = count + 1 end)
    world:restore(snapshot)
    ball:translate(4, 0)
    assert.same({"enter", 1}, {events(), count})
  end)

  it("ends an open loop over the collisions, but no later one", function()
    for _ = 1, 3 do world:add(obb.Circle(0, 0, 1)) end
    local snapshot = world:save()
    for _ = 1, 200 do
      local cut, whole = 0, 0
      for _ in world:collisions() do
        cut = cut + 1
        world:restore(snapshot)
        for _ in world:collisions() do whole = whole + 1 end
      end
      assert.same({1, 6}, {cut, whole})
    end
  end)

  describe("is refused, and nothing changes,", function()
    local snapshot

    before_each(function()
      snapshot = world:save()
      ball:setPosition(4, 0)
    end)

    local function refuses(text, method, ...)
      local checksum = world:checksum()
      expect.raises(text, world[method], world, ...)
      assert.equal(checksum, world:checksum())
    end

    it("if it is not one of this world's", function()
      local other = obb.World()
      local foreign = other:save()
      for _, method in ipairs {"save", "restore"} do
        refuses("bad argument #1 to '" .. method .. "' (the Snapshot is another World's)", method, foreign)
        refuses("another World's", method, obb.World(3):save())
        for _, value in ipairs {1, false, "snapshot", {}, ball, world, io.stdout} do
          refuses("Snapshot expected, got", method, value)
        end
        refuses("too many arguments", method, snapshot, 1)
      end
      refuses("Snapshot expected, got nil", "restore")
      refuses("too many arguments", "checksum", 1)
      assert.equal(0, #other:restore(foreign))
      expect.raises("bad self", world.restore, snapshot, snapshot)
    end)

    it("if one of its shapes is in another world", function()
      local other = obb.World()
      world:remove(sensor)
      other:add(sensor)
      refuses("one of its shapes is now in another world", "restore", snapshot)
      other:remove(sensor)
      world:restore(snapshot)
      has_in_order(ball, sensor)
    end)

    it("inside any callback of its world, but not of another", function()
      local other, count = obb.World(), 0
      local others = other:save()
      local function try()
        refuses("inside a hook, filter or response", "restore", snapshot)
        refuses("inside a hook, filter or response", "save", snapshot)
        refuses("inside a hook, filter or response", "save")
        other:restore(other:save(others))
        count = count + 1
      end
      world:on("enter", try)
      events()
      world:query(ball, try)
      world:raycast(obb.Ray(5.5, 0, 1, 0), try)
      world:testMove(ball, 1, 0, try)
      other:add(obb.Circle(0, 0, 1))
      world:query(ball, function() other:queryPoint(0, 0, function() refuses("inside", "restore", snapshot) end) end)
      world:on("respond", try)
      world:walk(ball, 0, 0)
      assert.equal(5, count)
      assert.is_false((pcall(world.query, world, ball, error)))
      world:restore(snapshot)
      assert.same({0, 0}, {ball:getPosition()})
    end)

    it("once it has been finalized", function()
      local revived = world:save() -- as another finalizer can hand it back
      debug.getmetatable(revived).__gc(revived)
      refuses("the Snapshot has been finalized", "restore", revived)
      refuses("the Snapshot has been finalized", "save", revived)
      world:restore(snapshot)
    end)
  end)
end)
