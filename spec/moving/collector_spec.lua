-- The collector may run at any allocation of a move. When it does must not decide where the mover ends.
local obb = require "obb"
local collector = require "spec.support.collector"

local SENSORS = 6 -- few, since an eager collector runs a whole cycle at each allocation

-- A row of sensors, so that a move along it allocates for each hit.
local function corridor()
  local world = obb.World()
  for x = 1, SENSORS do world:add(obb.Circle(x, 0, 0.25):setSensor(true)) end
  return world
end

-- Returns a function that lets go of the world, which nothing else holds.
local function put_in_old_world(shape)
  local held = {}
  collector.apart(function()
    held.world = obb.World()
    held.world:add(shape)
  end)
  return function() held.world = nil end
end

-- Moves along the corridor with an eager collector, which calls `action` after that many of its cycles.
local function move_while_collecting(world, mover, cycles, action)
  local is_over = false
  local function count_down()
    if is_over then return end
    cycles = cycles - 1
    if cycles < 0 then action() else collector.with_finalizer(count_down) end
  end
  local relax = collector.hurry(true)
  collector.with_finalizer(count_down)
  local x, _, hits = world:moveBy(mover, 400, 0)
  is_over = true
  relax()
  return x, #hits, cycles < 0
end

-- Runtimes differ in how many cycles fit in a move, but the action must fall within some of the moves.
local function at_each_timing(check)
  local has_acted = false
  for cycles = 0, 3 do has_acted = check(cycles) or has_acted end
  assert(has_acted, "no finalizer ran during a move")
end

describe("a mover that is still in a dropped world", function()
  it("goes on when that world is collected during a response", function()
    local world, mover = corridor(), obb.Circle(0, 0, 0.25)
    local drop = put_in_old_world(mover)
    local x, _, hits = world:moveBy(mover, 400, 0, function(_, other)
      if other:getPosition() == 5 then
        drop()
        collector.collect()
      end
    end)
    assert.same({400, 400, SENSORS}, {x, (mover:getPosition()), #hits})
    assert.equal(mover, world:add(mover))
  end)

  it("arrives whenever that world is collected", function()
    local world = corridor()
    at_each_timing(function(cycles)
      local mover = obb.Circle(0, 0, 0.25)
      local x, hits, has_acted = move_while_collecting(world, mover, cycles, put_in_old_world(mover))
      assert.same({400, 400, SENSORS}, {x, (mover:getPosition()), hits})
      return has_acted
    end)
  end)
end)

describe("a mover that a finalizer removes", function()
  it("is where moveBy says", function()
    local world = corridor()
    at_each_timing(function(cycles)
      local mover = world:add(obb.Circle(0, 0, 0.25))
      local x, _, has_acted = move_while_collecting(world, mover, cycles, function() world:remove(mover) end)
      assert.equal(x, (mover:getPosition()))
      world:remove(mover)
      return has_acted
    end)
  end)
end)
