-- Walls hold: neither the push nor the slide takes a mover's anchor into a solid that it starts outside of.
local obb = require "obb"
local Stage = require "spec.support.stage"
local anchor = require "spec.support.anchor"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local STILL = {0, 0, 0}

for _, is_static in ipairs {true, false} do
  local function world_of(solids)
    local world = obb.World()
    for _, solid in ipairs(solids) do world:add(solid:setStatic(is_static)) end
    return world
  end

  describe(("a mover wedged among %s walls"):format(is_static and "static" or "loose"), function()
    it("is not pushed through two that share their outer corner", function()
      local world = world_of {obb.Rect(-1, -1, 200, 1), obb.Rect(-1, -1, 1, 200), obb.Rect(16, 0, 40, 200)}
      local x, y = world:moveBy(obb.OBB(8, 12, 16, 24, 0.1), 0, 0)
      assert.is_true(x > 0 and y > 0)
    end)

    it("stays on its side of segments, at every angle", function()
      local world = world_of {obb.Capsule(0, 0, -200, 0, 0), obb.Capsule(0, 0, 0, -200, 0), obb.Circle(-30, -30, 20)}
      for degrees = 0, 359 do
        local x, y = world:moveBy(obb.Polygon({-12, -8, 12, 0, -12, 8}, -3, -3, math.rad(degrees)), 0, 0)
        assert.is_true(x < 0 and y < 0, degrees)
      end
    end)

    it("is drawn back when most of it is beyond a segment", function()
      local world = world_of {obb.Capsule(0, -99, 0, 99, 0)}
      expect.near({-21, 0}, vector.slice({world:moveBy(obb.Polygon({21, -8, -3, 0, 21, 8}, -1, 0), 0, 0)}, 1, 2))
    end)

    it("is not pushed from inside a crate through a wall that is flush with it", function()
      local crates = {obb.Rect(0, 0, 16, 16), obb.Rect(-2, 0, 30, 16)} -- against the wall, and grown to its far face
      for _, crate in ipairs(crates) do
        local world = world_of {obb.Rect(-2, 0, 2, 99), obb.Rect(0, -2, 99, 2)}
        for _, loose in ipairs {crate, obb.Circle(40, 20, 22), obb.Circle(10, 40, 22)} do world:add(loose) end
        for x = 0.5, 8 do
          for y = 0.5, 8 do
            local to_x, to_y = world:moveBy(obb.OBB(x, y, 6, 6), 0, 0)
            assert.is_true(to_x > 0 and to_y > 0, x .. ", " .. y)
          end
        end
      end
    end)

    it("is not squeezed between the bars of a fence", function()
      local solids = {obb.Rect(-99, 14, 198, 99)}
      for x = -40, 40, 10 do solids[#solids + 1] = obb.Circle(x, 0, 1) end
      expect.at_least(1, (select(2, world_of(solids):moveBy(obb.Circle(5, 6.5, 8), 0, 0))))
    end)
  end)
end

describe("a mover among static tiles", function()
  it("is not pushed from inside a crate of their size through them", function()
    local world = obb.World()
    for i = -3, 3 do world:add(obb.Rect(-16, 16 * i, 16, 16):setStatic(true)) end
    world:add(obb.Rect(0, 0, 16, 16))
    for _, y in ipairs {-32, 48} do world:add(obb.Circle(20, y, 32)) end
    world:add(obb.Circle(48, 8, 32))
    expect.at_least(0, (world:moveBy(obb.OBB(2, 8, 16, 16), 0, 0)))
  end)

  it("is not squeezed through a slit by what is loose", function()
    local world = obb.World()
    for i = 0, 5 do
      for _, x in ipairs {2 + 8 * i, -10 - 8 * i} do world:add(obb.Rect(x, -2, 8, 2):setStatic(true)) end
    end
    world:add(obb.Rect(-99, 14, 198, 99))
    expect.at_least(0, (select(2, world:moveBy(obb.OBB(0, 7, 16, 16), 0, 0))))
  end)
end)

Stage.each(function(place, new_stage, dimensions)
  for _, kind in ipairs(Stage.MOVERS[dimensions]) do
    describe(("a %s mover %s"):format(kind, place), function()
      local stage

      before_each(function() stage = new_stage() end)

      it("cannot slide its anchor through a sheet that it is already across", function()
        stage:block({0, -50}, {0, 50})
        stage:block({0.6, -50}, {9, 50}) -- so that there is no room to draw it back
        local mover = stage:mover(kind, {0.1, 0, 0}):setOffset(vector.spread(stage:cut {-0.2, 0, 0}))
        for frame = 1, 40 do
          local position = stage:move(mover, {frame % 2 == 0 and -5 or -1e-7, 0.25, 0})
          assert.is_true(position[1] > 0, frame)
          expect.near(frame / 4, position[2], Stage.TOLERANCE, frame)
        end
        expect.at_most(Stage.TOLERANCE, stage:position(mover)[1])
      end)

      it("is not pushed through a wall whose very surface its anchor is on", function()
        stage:block({-0.1, -50}, {0, 50})
        stage:block({0.4, -50}, {9, 50})
        expect.at_least(-Stage.TOLERANCE, stage:move(stage:mover(kind, STILL), STILL)[1])
      end)

      it("is freed when its anchor is exactly on a sheet", function()
        stage:block({0, -50}, {0, 50})
        local mover = stage:mover(kind, STILL)
        expect.near(0.5, math.abs(stage:move(mover, STILL)[1]), Stage.TOLERANCE)
      end)
    end)
  end

  describe("a mover without thickness " .. place, function()
    it("stops at a sheet, slides along it and crosses its seams", function()
      for _, size in ipairs {{0, 0, 0}, {1, 0, 1}} do
        local stage = new_stage()
        for x = -2, 9 do stage:block({x, 0}, {x + 1, 0}) end
        local mover = stage:place(obb.OBB(vector.spread(stage:cut(STILL), stage:cut(size))), {0, -1, 0})
        for frame = 1, 16 do
          local position = stage:move(mover, {0.5, 3, 0})
          stage:expect({frame / 2, 0, 0}, position, frame)
          assert.is_true(position[2] < 0, frame)
        end
      end
    end)
  end)
end)

describe("a mover whose position is not inside it", function()
  it("keeps its middle on its own side of a segment", function()
    local movers = {
      obb.Rect(-6, -5, 10, 10), obb.Polygon {-9, -5, 7, 0, -9, 5}:setOffset(20, 0):translate(-20, 0),
      obb.Capsule(-7, 0, 5, 0, 2):setOffset(0, 9):translate(0, -9), obb.Circle(-1, 9, 5):setOffset(0, -9),
    }
    for i, mover in ipairs(movers) do
      local world = obb.World()
      world:add(obb.Capsule(0, -99, 0, 99, 0))
      world:add(obb.Rect(-99, -99, 95, 198))
      for _ = 1, 3 do world:moveBy(mover, 30, 1) end
      assert.is_true(anchor.of(mover)[1] < 0, i)
    end
  end)
end)

describe("a mover that leans on a segment with its anchor", function()
  it("does not creep through in ten thousand glancing steps", function()
    local world, mover = obb.World(), obb.OBB(-1, 0, 10, 10):setOffset(4, 0)
    world:add(obb.Capsule(0, -1e3, 0, 1e3, 0))
    world:add(obb.Rect(-99, -1e3, 97, 2e3))
    world:moveBy(mover, 5, 0)
    expect.near(0, mover:getPosition(), Stage.TOLERANCE)
    for i = 1, 1e4 do world:moveBy(mover, i % 9 == 0 and 2e-7 or 9e-10, i % 2 == 0 and 1 or -1) end
    assert.is_true(mover:getPosition() < 0)
  end)
end)
