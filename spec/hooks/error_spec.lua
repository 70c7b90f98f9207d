local obb = require "obb"
local Mirror = require "spec.support.mirror"
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local unprintable = setmetatable({}, {__tostring = function() error("unprintable") end})

local function raise(value)
  return function() error(value, 0) end
end

describe("a hook that fails", function()
  local world, heard, reports

  local function take_errors(options)
    world:on("error", function(...) reports[#reports + 1] = {...} end, options)
  end

  before_each(function()
    world, heard, reports = obb.World(), 0, {}
    for x = 0, 4, 2 do world:add(obb.Circle(x, 0, 1)) end -- two pairs
    world:on("enter", function() heard = heard + 1 end, {priority = -1})
  end)

  it("stops no other, and is reported to every error hook with its owner and event", function()
    take_errors()
    take_errors()
    for _, event in ipairs {"enter", "stay", "exit"} do
      world:on(event, raise(event .. " broke"), {owner = event .. "er"})
    end
    for round, event in ipairs {"enter", "stay", "exit"} do
      reports = {}
      if round == 3 then world:clear() end
      world:update()
      local report = {event .. " broke", event .. "er", event}
      assert.same({report, report, report, report}, reports)
    end
    assert.equal(2, heard)
  end)

  it("is reported with no owner when it has none", function()
    take_errors()
    world:on("enter", raise("broke"))
    world:update()
    assert.same({"broke", nil, "enter"}, reports[1])
  end)

  it("has the first error raised after the update's work, when no hook takes errors", function()
    local count = 0
    world:on("enter", function()
      count = count + 1
      error("failure " .. count, 0)
    end)
    assert.has_error(function() world:update() end, "failure 1")
    world:update()
    assert.same({2, 2}, {count, heard})
  end)

  for name, case in pairs {["nil"] = {}, ["false"] = {false}, ["a table"] = {{}}, ["a bad object"] = {unprintable}} do
    it("may raise " .. name, function()
      world:on("enter", raise(case[1]))
      world:on("stay", raise(case[1]))
      local ok, value = pcall(world.update, world)
      assert.is_true(not ok and heard == 2 and (value == case[1] or case[1] == nil))
      take_errors()
      world:update()
      assert.same({2, "stay"}, {#reports, reports[1][3]})
    end)
  end

  local function overflow() return 1 + overflow() end

  for name, fault in pairs {
    yields = function() coroutine.yield() end,
    updates = function() world:update() end,
    ["overflows the stack"] = overflow,
  } do
    it("because it " .. name .. " is reported like any other", function()
      take_errors()
      world:on("enter", function()
        world:off("mod")
        fault()
      end, {owner = "mod"})
      assert.equal("done", coroutine.wrap(function()
        world:update()
        return "done"
      end)())
      assert.same({2, 1, "mod"}, {heard, #reports, reports[1][2]})
    end)
  end

  it("may be removed by the error hook", function()
    take_errors()
    world:on("error", function(_, owner) world:off(owner) end)
    world:on("enter", raise("broke"), {owner = "mod"})
    world:update()
    assert.same({2, 1}, {heard, #reports})
  end)

  it("stops no other when it is an error hook", function()
    world:on("error", raise("worse"))
    take_errors()
    world:on("enter", raise("broke"))
    pcall(world.update, world)
    assert.same({2, "broke"}, {heard, reports[1][1]})
    world:update()
  end)

  it("is not reported by another world's error hooks", function()
    obb.World():on("error", function() heard = 100 end)
    world:on("enter", raise("broke"))
    assert.has_error(function() world:update() end, "broke")
    assert.equal(2, heard)
  end)
end)

for dimensions = 2, 3 do
  describe(("under random unruly hooks in %dD"):format(dimensions), function()
    local mirror, world, random, unruly

    local function add()
      local shape = shapes.random(random, dimensions, {reach = 5}):setUserData({})
      mirror:add(shape):setLayers(random:integer(1, 3)):setStatic(random:chance(0.2))
    end

    local function any_shape()
      if #mirror.shapes == 0 then add() end
      return random:pick(mirror.shapes)
    end

    local function remove()
      any_shape()
      return mirror:remove(random:integer(1, #mirror.shapes))
    end

    local EDITS = {
      add, add, remove,
      function() mirror:add(remove()) end,
      function() any_shape():setPosition(vector.spread(random:vector(dimensions, 5))) end,
      function() any_shape():setLayers(random:integer(1, 3), random:integer(1, 3)) end,
      function() return #mirror.shapes > 16 and mirror:clear() end,
    }
    local MISDEEDS = {
      raise("text"), raise(nil), raise(unprintable), coroutine.yield,
      function() world:update() end,
      function() world:moveBy(any_shape(), vector.spread(random:vector(dimensions, 5))) end,
      function() world:off(random:integer(1, 4)) end,
      function() collectgarbage("step") end,
      function() Mirror.collisions(world) end,
      function() return "nonsense" end,
      function()
        world:on(random:pick {"enter", "stay", "exit", "respond", "error"}, unruly,
          {owner = random:integer(1, 4), priority = random:integer(-2, 2)})
      end,
    }

    -- Follows the pairs through hooks of its own, and returns a function that checks them and gives those now open.
    local function witness(options)
      local open, faults = {}, {}
      for _, event in ipairs {"enter", "stay", "exit"} do
        world:on(event, function(a, b)
          local key = tostring(a:getUserData()) .. tostring(b:getUserData())
          if (open[key] ~= nil) == (event == "enter") then faults[#faults + 1] = event end
          open[key] = event ~= "exit" and {a, b} or nil
        end, options)
      end
      return function()
        local list = {}
        for _, pair in pairs(open) do list[#list + 1] = pair end
        assert.same({}, faults)
        return list
      end
    end

    it("every enter has exactly one exit, and the world stays whole", function()
      for seed = 1, 12 do
        mirror, random = Mirror.new(dimensions), Random.new(seed)
        world = mirror.world
        local budget = 0
        function unruly()
          budget = budget - 1
          if budget <= 0 or random:chance(0.7) then return end
          return random:pick(random:pick {EDITS, MISDEEDS})() and "nonsense" or nil
        end
        local first, last, some = witness {priority = 9}, witness {priority = -9}, witness {between = {2, 1}}
        for _, event in ipairs {"enter", "stay", "exit", "respond", "error"} do world:on(event, unruly) end
        for frame = 1, 30 do
          for _ = 1, 5 do random:pick(EDITS)() end
          budget = frame % 5 == 0 and 0 or 60
          local thread = coroutine.create(function() world:update() end)
          local ok = coroutine.resume(thread)
          assert.equal("dead", coroutine.status(thread))
          if frame % 5 == 0 then
            local touching = vector.split(mirror:pairs(function(a, b) return a:distance(b) <= obb.slop end), 2)
            assert.is_true(ok)
            expect.points(touching, first())
            expect.points(touching, last())
            mirror:check_pairs()
          end
        end
        mirror:clear()
        world:update()
        assert.same({{}, {}, {}}, {first(), last(), some()})
      end
    end)
  end)
end
