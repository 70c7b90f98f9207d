local obb = require "obb"
local collector = require "spec.support.collector"
local expect = require "spec.support.expect"

local apart, bytes_in_use = collector.apart, collector.bytes_in_use

describe("snapshots", function()
  local watch, survivors

  before_each(function() watch, survivors = collector.watcher() end)

  it("keep their shapes and user data alive until they are overwritten or dropped", function()
    local world, snapshots = obb.World(), {}
    apart(function()
      for i = 1, 2 do
        world:add(watch(obb.Circle(0, 0, 1))):setUserData(watch {i})
        snapshots[i] = world:save()
        world:getShapes()[1]:setUserData(nil)
        world:clear()
      end
    end)
    assert.equal(4, survivors())
    apart(function() assert.same({1}, world:restore(snapshots[1]):getShapes()[1]:getUserData()) end)
    world:clear():save(snapshots[1])
    assert.equal(2, survivors())
    apart(function() world:restore(snapshots[2]):clear() end)
    snapshots[1], snapshots[2] = nil, nil
    assert.equal(0, survivors())
  end)

  it("go with their world, whatever refers to what", function()
    apart(function()
      local world = watch(obb.World())
      local shape = world:add(watch(obb.Circle(0, 0, 1)))
      shape:setUserData(watch {world, watch(world:save())})
      shape:setUserData(watch(world:save()))
    end)
    assert.equal(0, survivors())
  end)

  local function level(count)
    local world, movers = obb.World(), {}
    local grid = world:add(obb.Grid(count / 10, 100, 1, 1)):setStatic(true)
    for i = 1, count do
      world:add(obb.Rect(i, -9, 1, 1)):setStatic(true)
      grid:setCell(math.ceil(i / 10), i % 10 * 10 + 1, 1)
    end
    for i = 1, 50 do movers[i] = world:add(obb.Circle(i, -8, 0.6)) end
    local shot = obb.Circle(1, -8, 1)
    return world, function(frame)
      for i = 1, #movers do movers[i]:setPosition(i + frame % 7, -8) end
      grid:setCell(frame % 20 + 1, 2, frame % 3)
      shot:setUserData(frame)
      if not world:remove(shot) then world:add(shot) end
      world:update()
    end
  end

  it("make no garbage once warm", function()
    local world, play = level(200)
    local ring = {}
    local function run()
      for frame = 1, 300 do
        play(frame)
        ring[frame % 8 + 1] = world:save(ring[frame % 8 + 1])
        if frame > 8 then world:restore(ring[(frame + 3) % 8 + 1]) end
      end
    end
    local least = math.huge
    for _ = 1, 6 do least = math.min(least, collector.bytes_made(run)) end -- LuaJIT's traces count too
    assert.equal(0, least)
  end)

  it("weigh what has changed, not what the level does", function()
    local world, play = level(5000)
    local kept = {world:save()}
    local before = bytes_in_use()
    for frame = 1, 300 do
      play(frame)
      kept[#kept + 1] = world:save()
    end
    expect.at_most(30e3, (bytes_in_use() - before) / (#kept - 1)) -- the level is over 1,000e3
  end)

  it("that are dropped do not pile up #long", function()
    local world, play = level(200)
    local latest, before, most = world:save(), bytes_in_use(), 0
    for frame = 1, before / 400 do -- in all, some 25 times the heap
      play(frame)
      latest = world:save()
      most = math.max(most, collectgarbage("count") * 1024)
    end
    expect.at_most(10 * before, most)
    world:restore(latest)
  end)

  it("give their memory back when the last one goes", function()
    local world = level(5000)
    world:checksum()
    local before = bytes_in_use()
    apart(function() world:restore(world:save()) end)
    expect.at_most(50e3, bytes_in_use() - before)
    assert.equal(world:checksum(), world:restore(world:save()):checksum())
  end)
end)
