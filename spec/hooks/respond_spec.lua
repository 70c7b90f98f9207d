local Stage = require "spec.support.stage"
local expect = require "spec.support.expect"

local always, column = Stage.always, Stage.column

for dimensions = 2, 3 do
  describe(("respond hooks in %dD"):format(dimensions), function()
    local STEP, CONTACT, SLID = {20, 8, 0}, {10, 4, 0}, {10, 8, 0}
    local stage, world, mover, wall

    before_each(function()
      stage = Stage.new(dimensions)
      world = stage.world
      wall, mover = stage:block({10.5, -99}, {11, 99}):setLayers(2), stage:mover("box", {0, 0, 0})
    end)

    it("get the arguments of respond", function()
      local hook, caller
      world:on("respond", function(...) hook = {...} end)
      stage:expect_move(mover, STEP, SLID, function(...) caller = {...} end)
      expect.near({mover, wall, 0, -1, 0, dimensions == 3 and 0 or nil}, hook)
      expect.near(hook, caller)
    end)

    it("change what is solid, for every move and until removed", function()
      local handle = world:on("respond", always("cross"))
      stage:expect(STEP, (stage:move(mover, STEP, nil, "testMove")))
      assert.same({"cross"}, column(stage:expect_move(mover, STEP, STEP), "response"))
      world:off(handle)
      stage:expect_move(stage:place(mover, {0, 0, 0}), STEP, SLID)
    end)

    it("are asked about an overlap at the start", function()
      world:on("respond", function(_, _, depth) return depth == 0 and "slide" end)
      assert.same({}, stage:expect_move(stage:place(mover, {10.25, 0, 0}), {0, 0, 0}, {10.25, 0, 0}))
    end)

    it("are asked by priority, before the caller, until one gives an answer that is not nil", function()
      local asked = {}
      local function answer(name, value)
        return function()
          asked[#asked + 1] = name
          return value
        end
      end
      world:on("respond", answer("late", "stop"), {priority = -1})
      world:on("respond", answer("second", false))
      world:on("respond", answer("first"), {priority = 1})
      stage:expect_move(mover, STEP, STEP, answer("caller", "stop"))
      assert.same({"first", "second"}, asked)
    end)

    it("match between as the mover and then the other", function()
      world:on("respond", always("ignore"), {between = {2, 1}})
      world:on("respond", always("stop"), {between = {1, 2}})
      stage:expect_move(mover, STEP, CONTACT)
    end)

    it("may remove themselves, or the mover, which ends the move", function()
      world:on("respond", function() world:off("brief") end, {owner = "brief"})
      world:on("respond", function() world:remove(mover) end)
      stage:expect_move(mover, STEP, CONTACT)
    end)

    it("do not concern queries", function()
      world:on("respond", always("ignore"))
      assert.equal(wall, (world:sweep(mover, 20, 0, dimensions == 3 and 0 or nil)))
    end)

    for name, fault in pairs {
      raise = function() error("broken") end,
      yield = function() coroutine.yield() end,
      ["answer wrongly"] = always("jump"),
      ["move the mover again"] = function() stage:move(mover, STEP) end,
    } do
      it("that " .. name .. " are reported, and the move goes on without them", function()
        local reports = {}
        world:on("respond", fault, {owner = "mod"})
        world:on("error", function(message, owner, event) reports[#reports + 1] = {type(message), owner, event} end)
        coroutine.wrap(function() stage:expect_move(mover, STEP, CONTACT, always("stop")) end)()
        assert.same({{"string", "mod", "respond"}}, reports)
      end)

      it("that " .. name .. " raise once the move is done, if no hook takes errors", function()
        world:on("respond", fault, {owner = "mod"})
        for _, case in ipairs {{"testMove", {0, 0, 0}}, {"moveBy", SLID}} do
          assert.is_false((coroutine.resume(coroutine.create(stage.move), stage, mover, STEP, nil, case[1])))
          stage:expect(case[2], stage:position(mover))
        end
        world:off("mod")
        stage:expect_move(mover, {1, 1, 0}, {10, 9, 0})
      end)
    end

    it("leave an error of the caller's respond, or of a filter, to propagate", function()
      local reports = 0
      world:on("error", function() reports = reports + 1 end)
      world:on("respond", always(nil))
      assert.error_matches(function() stage:move(mover, STEP, function() error("mine") end) end, "mine")
      assert.error_matches(function() world:query(mover, function() error("mine") end) end, "mine")
      assert.equal(0, reports)
    end)

    it("do not leave their error behind for a later call", function()
      world:on("respond", function() error("hook's") end, {owner = "mod"})
      assert.has_error(function() stage:move(mover, STEP, function() error("caller's") end) end)
      world:off("mod")
      world:update()
      stage:expect_move(mover, {1, 4, 0}, SLID)
    end)
  end)
end
