-- Any allocation may run a finalizer, and that may save, restore or edit the world in the middle of a call.
local obb = require "obb"
local collector = require "spec.support.collector"
local process = require "spec.support.process"

local SCRIPT = [[
local obb = require "obb"
local collector = require "spec.support.collector"
local Random = require "spec.support.random"

local random, interruptions = Random.new("finalizers"), 0
for _ = 1, Random.search(4) do
  local world, saved, is_armed = obb.World(), {}, false
  local grid, mover = world:add(obb.Grid(40, 20, 1, 1)), world:add(obb.Rect(0, -2, 1, 1))

  local function keep(snapshot)
    is_armed = false
    saved[random:integer(1, 3)] = {snapshot, world:checksum(), #world}
  end

  local function edit()
    for _ = 1, random:pick {1, 30} do
      world:add(obb.Circle(random:between(0, 20), -1, 0.5)):setUserData({})
      grid:setCell(random:integer(1, 40), random:integer(1, 20), random:integer(0, 2))
    end
    grid:setTile(random:integer(1, 40), mover)
    local members = world:getShapes()
    for i = 3, #members, random:pick {1, 3, 99} do world:remove(members[i]) end
  end

  local function restore()
    local entry = saved[random:integer(1, 3)]
    if not entry then return end
    world:restore(entry[1])
    is_armed = false
    assert(world:checksum() == entry[2] and #world == entry[3])
  end

  local ACTIONS = {
    edit, edit, restore, function() keep(world:save()) end, function() saved = {} end, function() world:update() end,
    function() obb.fromTable(world:toTable()) end, function() world:checksum() end,
    function() world:moveBy(mover:setPosition(0, -2), 20, 2) end,
    function() world:shove(mover:setPosition(0, -1.5), 20, 0) end,
    function() for _ in world:collisions() do end end,
  }

  local function finalize()
    if is_armed and random:chance(0.4) then
      is_armed, interruptions = false, interruptions + 1
      local is_done, message = pcall(random:pick(ACTIONS))
      if not is_done then print(message) end
    end
    if world then collector.with_finalizer(finalize) end
  end

  local calm = collector.hurry(true)
  collector.with_finalizer(finalize)
  for _ = 1, 40 do
    is_armed = true
    random:pick(ACTIONS)()
    is_armed = false
  end
  world = nil
  calm()
end
print(interruptions > 10)
]]

describe("a finalizer", function()
  it("may save, restore or edit a world during any call on it #long", function()
    assert.same({"true", "status 0"}, process.run(SCRIPT))
  end)

  it("restores a world that is garbage too, or is told that it is too late", function()
    local count
    collector.apart(function()
      local world = obb.World()
      world:add(obb.Circle(0, 0, 1))
      local snapshot = world:save()
      world:clear()
      collector.with_finalizer(function()
        local is_restored, result = pcall(world.restore, world, snapshot)
        count = is_restored and #result or result:find("has been finalized") and 1
      end)
    end)
    collector.collect()
    assert.equal(1, count)
  end)
end)
