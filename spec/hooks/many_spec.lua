local obb = require "obb"
local Random = require "spec.support.random"
local collector = require "spec.support.collector"
local expect = require "spec.support.expect"

-- A world in which "stay" fires once at every update.
local function touching_world()
  local world = obb.World()
  world:add(world:add(obb.Circle(0, 0, 1)):clone())
  return world:update()
end

describe("10,000 hooks", function()
  local COUNT = 10000

  -- Copying the list at each call would make gigabytes of garbage.
  for _, by_owner in ipairs {false, true} do
    it("are added, run in order and removed by " .. (by_owner and "owner" or "handle") .. " in linear space", function()
      local world, names, order = touching_world(), {}, {}
      expect.at_most(2000 * COUNT, collector.bytes_made(function()
        for i = 1, COUNT do
          local handle = world:on("stay", function() order[#order + 1] = i end, {priority = i, owner = i})
          names[i] = by_owner and i or handle
        end
        world:update()
        for i = 1, COUNT do assert(world:off(names[i]) == 1) end
        world:update()
      end))
      assert.equal(COUNT, #order)
      for i = 1, COUNT do assert(order[i] == COUNT + 1 - i) end
    end)
  end

  it("that each remove themselves are let go of", function()
    local world, handles, runs = touching_world(), setmetatable({}, {__mode = "v"}), 0
    collector.apart(function()
      for i = 1, COUNT do
        handles[i] = world:on("stay", function() runs = runs + world:off(handles[i]) end)
      end
      world:update()
    end)
    collector.collect()
    assert.same({COUNT}, {runs, (next(handles))})
  end)
end)

describe("hooks that come and go at random, inside nested events too", function()
  for seed = 1, 5 do
    it("run as a sorted list in plain Lua would, with seed " .. seed, function()
      local random, world, model, made, runs = Random.new(seed), touching_world(), {}, {}, 0
      local mover, owners, expected, depth = obb.Circle(-5, 0, 1), {"a", "b", false, 1}, nil, 0
      local act

      local function on()
        local hook = {event = random:pick {"stay", "respond"}, priority = random:integer(-2, 2)}
        if random:chance(0.5) then hook.owner = owners[random:integer(1, #owners)] end
        if #made > 0 and random:chance(0.1) then hook.owner = random:pick(made).handle end
        hook.handle = world:on(hook.event, function()
          local due
          repeat due = table.remove(expected, 1) until not (due and due.is_removed)
          assert(due == hook, "a hook ran out of turn")
          runs = runs + 1
          if random:chance(0.3) then act() end
        end, {priority = hook.priority, owner = hook.owner})
        local place = 1
        while model[place] and model[place].priority >= hook.priority do place = place + 1 end
        table.insert(model, place, hook)
        made[#made + 1] = hook
      end

      local function off()
        local name, count = owners[random:integer(1, #owners)], 0
        if #model > 0 and random:chance(0.9) then name = random:pick(random:chance(0.8) and model or made).handle end
        for i = #model, 1, -1 do
          if model[i].handle == name or model[i].owner == name then
            table.remove(model, i).is_removed, count = true, count + 1
          end
        end
        assert(world:off(name) == count, "off miscounted")
      end

      local function fire(event, action)
        local outer = expected
        expected, depth = {}, depth + 1
        for _, hook in ipairs(model) do expected[#expected + 1] = hook.event == event and hook or nil end
        action()
        for _, hook in ipairs(expected) do assert(hook.is_removed, "a hook did not run") end
        expected, depth = outer, depth - 1
      end

      local function move()
        fire("respond", function() world:testMove(mover:clone(), 5, 0, function() return "stop" end) end)
      end

      function act()
        local choice = random:integer(1, 10)
        if choice == 10 and depth < 3 then return move() end
        return choice <= 6 and #model < 30 and on() or choice > 6 and off()
      end

      for _ = 1, 300 do
        act()
        fire("stay", function() world:update() end)
      end
      expect.at_least(1000, runs)
    end)
  end

  it("are not removed by another world's handle", function()
    local one, other, runs = touching_world(), touching_world(), 0
    local handle = one:on("stay", function() runs = runs + 1 end)
    other:on("stay", function() runs = runs + 10 end)
    assert.equal(0, other:off(handle))
    one:update()
    other:update()
    assert.equal(11, runs)
  end)
end)
