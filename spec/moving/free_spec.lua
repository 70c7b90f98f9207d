local obb = require "obb"
local Stage = require "spec.support.stage"
local expect = require "spec.support.expect"
local outlines = require "spec.support.outlines"
local vector = require "spec.support.vector"

local STILL = {0, 0, 0}

describe("a box inside a larger one", function()
  it("walks out, and is not thrown, when it answers cross to a depth", function()
    local function leave(_, _, depth) return depth > 0 and "cross" or nil end
    for _, step in ipairs {{-1, 0}, {1, 0}, {0, -1}, {0, 1}} do
      local world = obb.World()
      world:add(obb.Rect(0, 0, 32, 32))
      local x, y, hits = world:moveBy(world:add(obb.Rect(10, 8, 16, 16)), step[1], step[2], leave)
      assert.same({10 + step[1], 8 + step[2], 1, "cross", 22}, {x, y, #hits, hits[1].response, hits[1].depth})
    end
  end)
end)

describe("a box that was just turned", function()
  it("is freed by a move of zero", function()
    local world = obb.World()
    world:add(obb.Rect(-9, 0, 18, 1))
    local box = world:add(obb.OBB(0, -1, 2, 2)):setAngle(math.pi / 4)
    world:moveBy(box, 0, 0)
    expect.near({0, -math.sqrt(2)}, {box:getPosition()})
  end)
end)

describe("a push", function()
  it("takes a circle from between two pillars by the shortest way", function()
    for _, angle in ipairs {0, 0.4, 1} do
      local stage = Stage.new(2, {angle})
      for x = -4, 4, 8 do stage.world:add(stage:place(obb.Circle(0, 0, 4), {x, 0})) end
      stage:expect_move(stage:mover("round", {0, 2}, 2), STILL, {0, 3})
      stage.world:remove(stage.world:getShapes()[3])
      expect.near(3, math.abs(stage:move(stage:mover("round", {0, 0.01}, 2), STILL)[2]), 1e-3)
    end
  end)

  it("that is not made asks about nothing in its way, and crosses no sensor", function()
    local world, asked = obb.World(), {}
    local water = world:add(obb.Rect(-50, 0, 100, 50))
    world:add(obb.Rect(-50, -1, 100, 0.5)):setSensor(true)
    world:add(obb.Rect(-50, -9, 100, 8.9)):setLayers(2)
    for _, mask in ipairs {1, 3} do
      local _, y, hits = world:moveBy(obb.OBB(0, 3, 2, 2):setLayers(1, mask), 0, 0, function(_, other)
        asked[#asked + 1] = other
        return "cross"
      end)
      assert.same({3, {water}}, {y, Stage.column(hits, "other")})
    end
    assert.same({water, water}, asked)
  end)

  it("lifts a mover out of thousands of strips, away from a wall", function()
    local world = obb.World()
    for i = 0, 4999 do world:add(obb.Rect(i / 64 - 40, 0, 1 / 64, 9)) end
    world:add(obb.Rect(30, -99, 9, 99))
    local x, y, hits = world:moveBy(obb.Circle(0, -32, 35), 0, 0)
    expect.near({-5, -35}, {x, y})
    expect.at_least(1800, #hits)
  end)

  it("cuts no solid that is merely level with the side that it leaves through", function()
    local world = obb.World()
    world:add(obb.Rect(0, 0, 9, 9))
    world:add(obb.Rect(1.5, -9, 9, 9))
    local post, mover = world:add(obb.Rect(-0.2, 0, 0.1, 9)), obb.OBB(1, -0.5, 2, 2)
    local x, y = world:testMove(mover, 0, 0)
    assert.is_nil(mover:sweep(post, x - 1, y + 0.5))
    assert.is_false(world:overlaps(mover:setPosition(x, y)))
  end)
end)

Stage.each(function(place, new_stage, dimensions)
  for _, kind in ipairs(Stage.MOVERS[dimensions]) do
    describe(("a %s mover that starts in a solid %s"):format(kind, place), function()
      local stage

      before_each(function() stage = new_stage() end)

      it("is pushed out the short way, reports the depth, and then takes its step", function()
        local floor = stage:block({-50, 0}, {50, 9})
        for _, answer in ipairs {"slide", "stop", "bounce"} do
          local mover = stage:mover(kind, {0, -0.2, 0})
          local hits = stage:expect_move(mover, {3, 1, 0}, {3, -0.5, 0}, Stage.always(answer), answer)
          assert.same({1, floor}, {#hits, hits[1].other})
          expect.near(0.3, hits[1].depth, Stage.TOLERANCE)
          stage:expect({0, -1, 0}, hits[1].normal)
          stage.world:remove(mover)
        end
      end)

      it("is pushed out from deep inside", function()
        stage:block({-50, 0}, {50, 40})
        stage:expect_move(stage:mover(kind, {0, 12, 0}), STILL, {0, -0.5, 0})
      end)

      it("reports no overlap that is within the slop", function()
        stage:block({-50, 0}, {50, 9})
        assert.same({}, stage:expect_move(stage:mover(kind, {0, -0.5 + 8e-7, 0}), {1, 0, 0}, {1, -0.5, 0}))
      end)

      it("is pushed out of both sides of a corner", function()
        stage:block({-50, 0}, {50, 9})
        stage:block({0, -50}, {9, 0})
        local hits = stage:expect_move(stage:mover(kind, {-0.4, -0.3, 0}), STILL, {-0.5, -0.5, 0})
        expect.near({0.2, 0.1}, Stage.column(hits, "depth"), Stage.TOLERANCE)
      end)

      it("is pushed up out of a floor of tiles, never along a seam", function()
        for x = -3, 2 do
          for z = -1, dimensions - 3 do stage:block({x * 0.7, 0, z * 5}, {x * 0.7 + 0.7, 3, z * 5 + 5}) end
        end
        local mover = stage:mover(kind, STILL)
        for i = 0, 13 do
          stage:place(mover, {i * 0.05, -0.2, 0.48})
          local hits = stage:expect_move(mover, STILL, {i * 0.05, -0.5, 0.48}, nil, "place " .. i)
          for _, hit in ipairs(hits) do stage:expect({0, -1, 0}, hit.normal, "place " .. i) end
        end
      end)

      it("takes a longer way out when a solid blocks the shortest", function()
        stage:block({-0.9, 0}, {50, 9})
        stage:block({-50, -9}, {50, -0.8})
        local mover = stage:mover(kind, {-0.5, -0.3, 0})
        local position = stage:move(mover, STILL)
        assert.is_false(stage.world:overlaps(mover))
        expect.at_least(-0.3 - Stage.TOLERANCE, position[2])
        expect.at_most(0.9 + Stage.TOLERANCE, vector.distance(position, stage:cut {-0.5, -0.3, 0}))
      end)

      it("is not pushed across a thin solid, unless told to ignore it", function()
        stage:block({-50, 0}, {50, 50})
        local sheet = stage:block({-50, -0.02}, {50, -0.01})
        local mover, asked = stage:mover(kind, {0, 3, 0}), {}
        expect.at_least(0.49 - Stage.TOLERANCE, stage:move(mover, STILL, function(_, other) asked[other] = true end)[2])
        assert.is_true(asked[sheet])
        stage:place(mover, {0, 3, 0})
        stage:expect_move(mover, STILL, {0, -0.5, 0}, function(_, other) return other ~= sheet and "slide" end)
      end)

      it("may still move when there is no way out, but no deeper", function()
        stage:block({-50, 0.4}, {50, 50})
        stage:block({-50, -50}, {50, -0.4})
        local mover = stage:mover(kind, STILL)
        for step = 1, 6 do
          local hits = stage:expect_move(mover, {1, step % 3 - 1, 0}, {step, 0, 0})
          expect.near({0.1, 0.1}, Stage.column(hits, "depth"), Stage.TOLERANCE)
        end
      end)

      it("is still stopped by other solids when there is no way out", function()
        stage:block({-50, 0.4}, {50, 50})
        stage:block({-50, -50}, {50, -0.4})
        stage:block({5, -1}, {5.01, 1})
        stage:expect_move(stage:mover(kind, STILL), {30, 0, 0}, {4.5, 0, 0})
      end)

      it("stays in a sensor, and in what it does not match", function()
        local sensor = stage:block({-5, 0}, {5, 9}):setSensor(true)
        stage:block({-5, 0}, {5, 9}):setLayers(1, 2)
        local hits = stage:expect_move(stage:mover(kind, STILL), STILL, STILL)
        assert.same({1, sensor, "cross"}, {#hits, hits[1].other, hits[1].response})
        expect.near(0.5, hits[1].depth, Stage.TOLERANCE)
      end)
    end)
  end
end)

describe("a polygon of very many points", function()
  it("is pushed out of one like it, and past another", function()
    local world, disc = obb.World(), outlines.radial(512)
    world:add(obb.Polygon(disc, -1.5, 0))
    world:add(obb.Polygon(disc, 1.6, 1.5))
    local mover = obb.Polygon(disc)
    local x, y = world:moveBy(mover, 0, 0)
    expect.near({2, 2}, {vector.length {x + 1.5, y}, vector.length {x - 1.6, y - 1.5}}, 0.01)
    expect.at_most(0.6, vector.length {x, y})
    assert.is_false(world:overlaps(mover))
  end)
end)
