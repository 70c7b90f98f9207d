local obb = require "obb"
local Stage = require "spec.support.stage"
local expect = require "spec.support.expect"

local always, column = Stage.always, Stage.column

for dimensions = 2, 3 do
  describe(("a move in %dD"):format(dimensions), function()
    -- The mover meets `first` halfway through the step, and `second` three quarters through.
    local STEP, START, CONTACT = {20, 8, 4}, {0, 0, 0}, {10, 4, 2}
    local stage, world, mover, first, second

    before_each(function()
      stage = Stage.new(dimensions)
      world = stage.world
      second, first = stage:block({15.5, -99}, {16, 99}), stage:block({10.5, -99}, {11, 99})
      mover = stage:mover("box", START)
    end)

    for answer, goal in pairs {slide = {10, 8, 4}, stop = CONTACT, bounce = {0, 8, 4}} do
      it("obeys " .. answer, function()
        local hits = stage:expect_move(mover, STEP, goal, always(answer))
        assert.same({{first}, {answer}}, {column(hits, "other"), column(hits, "response")})
      end)
    end

    it("reports what it crosses, in the order met, each where it was met", function()
      local hits = stage:expect_move(mover, STEP, STEP, always("cross"))
      assert.same({{first, second}, {"cross", "cross"}}, {column(hits, "other"), column(hits, "response")})
      stage:expect({10.5, 4, 2}, hits[1].point)
      stage:expect({15.5, 6, 3}, hits[2].point)
    end)

    it("does not list what it ignores", function()
      assert.same({}, stage:expect_move(mover, STEP, STEP, always("ignore")))
      assert.same({}, stage:expect_move(mover, {-20, -8, -4}, START, always(false)))
    end)

    it("crosses any number of shapes in one step", function()
      for i = 1, 200 do stage:block({-i - 1, -1}, {-i - 0.9, 1}):setSensor(true) end
      assert.equal(200, #stage:expect_move(mover, {-300, 0, 0}, {-300, 0, 0}))
    end)

    it("by default slides on a solid and crosses when either shape is a sensor", function()
      for _, respond in ipairs {false, always(nil)} do
        first:setSensor(true)
        stage:place(mover, START):setSensor(false)
        assert.same({"cross", "slide"}, column(stage:expect_move(mover, STEP, {15, 8, 4}, respond or nil), "response"))
        stage:place(mover, START):setSensor(true)
        assert.same({"cross", "cross"}, column(stage:expect_move(mover, STEP, STEP, respond or nil), "response"))
      end
    end)

    it("may be told to stop at a sensor", function()
      first:setSensor(true)
      stage:expect_move(mover, STEP, CONTACT, always("stop"))
    end)

    it("does not report a sensor that lies beyond where it was stopped", function()
      second:setSensor(true)
      assert.same({first}, column(stage:expect_move(mover, STEP, {10, 8, 4}), "other"))
    end)

    it("considers only shapes that match both ways, static or not", function()
      first:setLayers(2, 2)
      second:setLayers(4)
      assert.same({}, stage:expect_move(mover:setLayers(1, 3), STEP, STEP, error))
      stage:place(mover, START):setLayers(1, 4):setStatic(true)
      stage:expect_move(mover, STEP, {15, 8, 4})
    end)

    it("gives each hit its fields, and no others", function()
      local results = {world:moveBy(mover, 20, 8, dimensions == 3 and 4 or nil)}
      local z, nz = dimensions == 3 and 2 or nil, dimensions == 3 and 0 or nil
      local hit = {other = first, response = "slide", depth = 0, x = 10.5, y = 4, z = z, nx = -1, ny = 0, nz = nz}
      assert.same({dimensions + 1, {hit}}, {#results, results[#results]})
    end)

    it("tells respond the shapes, the depth and the normal, with the mover at the contact", function()
      local calls = {}
      stage:move(mover, STEP, function(...)
        calls[#calls + 1] = {...}
        stage:expect(CONTACT, stage:position(mover))
      end)
      expect.near({{mover, first, 0, -1, 0, dimensions == 3 and 0 or nil}}, calls)
    end)

    it("asks about a shape, and lists it, once however often it is met", function()
      local back, asked = stage:block({-1, -99}, {-0.5, 99}), {}
      local hits = stage:expect_move(mover, {55, 0, 0}, {5, 0, 0}, function(_, other)
        asked[#asked + 1] = other
        return "bounce"
      end)
      assert.same({{first, back}, {first, back}}, {asked, column(hits, "other")})
    end)

    it("bounces straight back out of a corner", function()
      stage:block({-99, 10.5}, {99, 11})
      stage:expect_move(mover, {14, 14, 0}, {6, 6, 0}, always("bounce"))
    end)

    it("bounces once off a seam", function()
      stage:block({-9, 5.5}, {0, 6})
      stage:block({0, 5.5}, {9, 6})
      stage:expect_move(mover, {0, 8, 0}, {0, 2, 0}, always("bounce"))
    end)

    it("bounces off a wall while it slides on a floor", function()
      local floor = stage:block({-99, 0.5}, {99, 1})
      local function respond(_, other) return other == floor and "slide" or "bounce" end
      stage:expect_move(mover, {14, 3, 0}, {6, 0, 0}, respond)
    end)

    it("is not stopped or bounced by what it only grazes", function()
      local floor = stage:block({-99, 0.5}, {99, 1})
      for _, answer in ipairs {"stop", "bounce"} do
        local function respond(_, other) return other == floor and answer or "slide" end
        local hits = stage:expect_move(stage:place(mover, START), {14, 0, 3}, {10, 0, 3}, respond)
        assert.same({first}, column(hits, "other"))
      end
    end)

    it("moves a shape that is in no world, or in another", function()
      local other = obb.World(dimensions)
      world:remove(mover)
      stage:expect_move(mover, STEP, {10, 8, 4})
      other:add(stage:place(mover, START))
      assert.same({}, other:queryPoint(10, 8, dimensions == 3 and 4 or nil))
      stage:expect_move(mover, STEP, {10, 8, 4})
      assert.same({mover}, other:queryPoint(10, 8, dimensions == 3 and 4 or nil))
    end)

    it("leaves the shape where it was when only tested", function()
      local function at_start() return world:queryPoint(0, 0, dimensions == 3 and 0 or nil) end
      for _, respond in ipairs {false, function() assert.same({}, at_start()) end} do
        local position, hits = stage:move(mover, STEP, respond or nil, "testMove")
        stage:expect({10, 8, 4}, position)
        assert.same({first}, column(hits, "other"))
        assert.same(stage:cut(START), {mover:getPosition()})
        assert.same({mover}, at_start())
      end
    end)

    describe("whose respond", function()
      local function expect_to_move_again()
        stage:expect_move(stage:place(mover, START), {-1, 0, 0}, {-1, 0, 0}, always(nil))
      end

      for name, fault in pairs {
        raises = function() error({}) end,
        yields = function() coroutine.yield() end,
        ["answers true"] = always(true),
        ["answers a number"] = always(1),
        ["answers an unknown word"] = always("touch"),
        ["answers a word with more after it"] = always("slide\0"),
        ["moves the mover again"] = function() stage:move(mover, START) end,
        ["tests another move of the mover"] = function() stage:move(mover, START, nil, "testMove") end,
      } do
        it(name .. " raises, and leaves the shape where it had reached", function()
          for method, place in pairs {moveBy = CONTACT, testMove = START} do
            assert.is_false((coroutine.resume(coroutine.create(stage.move), stage, mover, STEP, fault, method)))
            stage:expect(place, stage:position(mover), method)
            expect_to_move_again()
            stage:place(mover, START)
          end
        end)
      end

      it("raises passes on the very value, or names the wrong answer", function()
        local value = {}
        assert.equal(value, select(2, pcall(stage.move, stage, mover, STEP, function() error(value) end)))
        assert.error_matches(function() stage:move(mover, STEP, always("touch")) end, "moveBy.*touch")
      end)

      it("changes the mover ends the move there", function()
        stage:expect_move(mover, STEP, {-7, 1, 2}, function() stage:place(mover, {-7, 1, 2}) end)
        stage:expect_move(stage:place(mover, START), STEP, CONTACT, function() mover:setScale(0.5) end)
        expect_to_move_again()
      end)

      it("removes the mover, or clears the world, ends the move there", function()
        stage:expect_move(mover, STEP, CONTACT, function() world:remove(mover) end)
        world:add(stage:place(mover, START))
        stage:expect_move(mover, STEP, CONTACT, function() world:clear() end)
        expect_to_move_again()
      end)

      it("sets only the mover's user data does not end it", function()
        stage:expect_move(mover, STEP, {10, 8, 4}, function() mover:setUserData("hurt") end)
      end)

      it("removes the shape met goes on through where it was", function()
        local hits = stage:expect_move(mover, STEP, {15, 8, 4}, function(_, other)
          if other ~= first then return end
          world:remove(first)
          first = nil
          collectgarbage()
          return "cross"
        end)
        assert.same({"OBB", second}, {(obb.type(hits[1].other)), hits[2].other})
      end)

      it("removes or moves a shape ahead does not meet it", function()
        for _, change in ipairs {function() stage:place(second, {99, 0, 0}) end, function() world:remove(second) end} do
          stage:place(second, {15.75, 0, 0})
          local hits = stage:expect_move(stage:place(mover, START), STEP, STEP, function()
            change()
            return "cross"
          end)
          assert.same({first}, column(hits, "other"))
        end
      end)

      it("moves each shape that it crosses still meets the rest in order", function()
        local hits = stage:expect_move(mover, STEP, STEP, function(_, other)
          stage:place(other, {18, 0, 0})
          return "cross"
        end)
        assert.same({first, second}, column(hits, "other"))
      end)

      it("adds shapes ahead meets them", function()
        stage:expect_move(mover, STEP, {12, 8, 4}, function(_, other)
          if other ~= first then return end
          for i = 0, 300 do stage:block({12.5 + i, -99}, {13 + i, 99}) end
          return "cross"
        end)
      end)

      it("moves another shape pushes it along", function()
        local crate = stage:mover("box", {3, 0, 0})
        stage:move(mover, {4, 0, 0}, function(_, other) stage:move(other, {20, 0, 0}, always("stop")) end)
        stage:expect({10, 0, 0}, stage:position(crate))
        assert.is_false(world:overlaps(mover))
      end)

      it("keeps putting new shapes in the way still ends", function()
        local count = 0
        pcall(stage.move, stage, mover, STEP, function(_, other)
          count = count + 1
          world:remove(other)
          if count < 1e5 then world:add(other) end
          return "cross"
        end)
        expect.at_most(1e4, count)
      end)

      it("starts moves of ever more shapes raises", function()
        local function recurse() stage:move(stage:place(mover:clone(), START), STEP, recurse) end
        world:remove(mover)
        assert.has_error(recurse)
        expect_to_move_again()
      end)
    end)
  end)
end

describe("the hits of a move", function()
  it("fill, trim and reuse the table given as out", function()
    local world, out = obb.World(), {}
    local near, far = world:add(obb.Rect(2, -9, 1, 18)):setSensor(true), world:add(obb.Rect(5, -9, 1, 18))
    local mover = obb.Rect(0, 0, 1, 1)
    assert.equal(out, select(3, world:testMove(mover, 9, 0, nil, out)))
    assert.same({near, far}, column(out, "other"))
    local record = out[1]
    world:moveBy(mover:setPosition(9, 0), -9, 0, nil, out)
    assert.equal(record, out[1])
    assert.same({{other = far, response = "slide", depth = 0, x = 6, y = 0.5, nx = 1, ny = 0}}, out)
    world:moveBy(mover, 1, 0, nil, out)
    assert.same({}, out)
  end)

  it("are all listed in order, however many there are", function()
    local world, mover, coins, out = obb.World(), obb.Circle(0, 0, 0.25), {}, {}
    for count = 1, 300 do
      coins[count] = world:add(obb.Circle(count, 0, 0.25):setSensor(true))
      world:testMove(mover, 400, 0, nil, out)
      assert.same(coins, Stage.column(out, "other"), count)
    end
  end)

  it("replace whatever else was in out", function()
    local flat, space, out = obb.World(), obb.World(3), {"junk", 7, obb.Circle(0, 0, 1)}
    flat:add(obb.Circle(5, 0, 1))
    space:add(obb.Sphere(5, 0, 0, 1))
    space:moveBy(obb.Sphere(0, 0, 0, 1), 9, 0, 0, nil, out)
    assert.same({1, 0}, {#out, out[1].nz})
    flat:moveBy(obb.Circle(0, 0, 1), 9, 0, nil, out)
    assert.same({1, -1}, {#out, out[1].nx, out[1].z, out[1].nz})
  end)
end)

describe("a push", function()
  for _, order in ipairs {{"key", "door"}, {"door", "key"}} do
    it("is not made for a solid that respond has removed, with the " .. order[1] .. " added first", function()
      local world, mover = obb.World(), obb.OBB(0, 0, 2, 2)
      local shapes = {key = obb.Circle(0, 0, 1):setSensor(true), door = obb.Rect(0.5, -5, 3, 10)}
      for _, name in ipairs(order) do world:add(shapes[name]) end
      local x, y = world:moveBy(mover, 0, 0, function(_, other)
        if other == shapes.key then world:remove(shapes.door) end
      end)
      assert.same({0, 0}, {x, y})
    end)
  end

  it("is not made if the solid goes while it searches, whenever that is", function()
    for _, kind in ipairs {"box", "round"} do
      for last_ask = 2, 4 do
        local stage, asks = Stage.new(2), 0
        for _, wall in ipairs {{-1, 0}, {1, 0}, {0, -1}} do stage:box(wall, {1, 1}) end
        local twin = stage:mover(kind, {0, 0})
        stage:expect_move(stage:mover(kind, {0, 0}), {0, 0}, {0, 0}, function()
          asks = asks + 1
          if asks == last_ask then stage.world:remove(twin) end
        end)
      end
    end
  end)

  it("reports a sensor that it passes through, where it meets it", function()
    local world, mover = obb.World(), obb.OBB(0, 0, 2, 2)
    local floor, coin = world:add(obb.Rect(-9, -0.5, 18, 9)), world:add(obb.Circle(0, -2, 0.25):setSensor(true))
    local x, y, hits = world:moveBy(mover, 0, 0)
    expect.near({0, -1.5, floor, coin}, {x, y, hits[1].other, hits[2].other})
    expect.near({"cross", 0, 0, -1.75, 0, 1}, {hits[2].response, hits[2].depth, hits[2].x, hits[2].y, hits[2].nx,
      hits[2].ny})
  end)
end)
