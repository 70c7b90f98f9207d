local obb = require "obb"
local Random = require "spec.support.random"
local Stage = require "spec.support.stage"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local UP = {0, -1, 0}

-- Adds a cube for each cell of a range, given as its least and greatest cell, in a shuffled order.
local function lay_tiles(stage, size, low, high)
  local cells = {}
  for x = low[1], high[1] do
    for y = low[2], high[2] do
      for z = low[3], stage.dimensions == 3 and high[3] or low[3] do cells[#cells + 1] = {x + 0.5, y + 0.5, z + 0.5} end
    end
  end
  for _, cell in ipairs(Random.new(size):shuffle(cells)) do stage:box(vector.times(cell, size), {size, size, size}) end
end

local function expect_normals(stage, normal, hits, what)
  expect.at_least(1, #hits, what)
  for _, hit in ipairs(hits) do stage:expect(normal, hit.normal, what) end
end

describe("a box that meets a wall of tiles", function()
  it("slides along it both ways, whatever their size, angle and order", function()
    for seed = 1, 24 do
      local size, stage = seed % 2 == 0 and 1 or 16.1, Stage.new(2, {seed % 4 < 2 and 0 or math.rad(30)})
      local corners = {}
      for i = 0, 11 do corners[i + 1] = {i % 2 * size, (math.floor(i / 2) - 3) * size} end
      for _, corner in ipairs(Random.new(seed):shuffle(corners)) do
        stage.world:add(stage:place(obb.Rect(0, 0, size, size), corner))
      end
      local mover = stage.world:add(stage:place(obb.Rect(0, 0, 0.6 * size, 0.6 * size), {-2 * size, 0}))
      expect_normals(stage, {-1, 0}, stage:expect_move(mover, {2 * size, 2 * size}, {-0.6 * size, 2 * size}))
      assert.same({}, stage:expect_move(mover, {0, -4.5 * size}, {-0.6 * size, -2.5 * size}))
    end
  end)
end)

Stage.each(function(place, new_stage, dimensions)
  for _, kind in ipairs(Stage.MOVERS[dimensions]) do
    describe(("a %s mover %s"):format(kind, place), function()
      local stage

      before_each(function() stage = new_stage() end)

      it("lands on a floor and keeps the rest of its step", function()
        local floor = stage:block({-50, 0}, {50, 1})
        local hits = stage:expect_move(stage:mover(kind, {0, -3, 0}), {4, 10, 2}, {4, -0.5, 2})
        assert.same({1, floor, "slide", 0}, {#hits, hits[1].other, hits[1].response, hits[1].depth})
        stage:expect(UP, hits[1].normal)
        expect.near(0, hits[1].point[2], Stage.TOLERANCE)
      end)

      it("leaves, or slides along, what it rests on without a hit", function()
        stage:block({-50, 0}, {50, 1})
        local mover = stage:mover(kind, {0, -0.5, 0})
        assert.same({}, stage:expect_move(mover, {0, 0, 0}, {0, -0.5, 0}))
        assert.same({}, stage:expect_move(mover, {7, 0, 3}, {7, -0.5, 3}))
        assert.same({}, stage:expect_move(mover, {0, -1, 0}, {7, -1.5, 3}))
      end)

      it("slides under gravity along flush tiles, there and back, without snag, sinking or drift", function()
        for _, size in ipairs {0.7, 16.1} do
          stage = new_stage()
          lay_tiles(stage, size, {-1, 0, -1}, {8, 1, 3})
          local width = size == 0.7 and 1 or 9.3
          local at = {0, -width / 2, 0}
          local mover = stage:mover(kind, at, width)
          for step = 1, 60 do
            local d = vector.times({0.23, 0, 0.07}, step <= 30 and size or -size)
            at = vector.add(at, d)
            expect_normals(stage, UP, stage:expect_move(mover, {d[1], 0.3 * size, d[3]}, at), "step " .. step)
          end
        end
      end)

      it("sees no seam when it stops on one, or a hair from it", function()
        lay_tiles(stage, 3.3, {-1, 0, -1}, {0, 0, 0})
        local mover = stage:mover(kind, {0, 0, 0})
        for _, edge in ipairs {0, -0.25, -0.5, 0.5} do
          for _, hair in ipairs {0, 1e-9, -4e-7, 9e-7, -2e-6, 1e-5, -3e-4, 9e-4} do
            local x = edge + hair
            for _, height in ipairs {0, 0.25} do
              stage:place(mover, {x, -0.5 - height, x})
              expect_normals(stage, UP, stage:expect_move(mover, {0, 1, 0}, {x, -0.5, x}), "onto " .. x)
              expect_normals(stage, UP, stage:expect_move(mover, {1, 1, 0.5}, {x + 1, -0.5, x + 0.5}), "from " .. x)
            end
          end
        end
      end)

      it("crosses hundreds of seams in one step", function()
        lay_tiles(stage, 0.3, {-3, 0, 0}, {303, 0, 0})
        local z = kind == "capsule" and -0.1 or 0.15 -- puts the mover's lowest point over the row
        stage:expect_move(stage:mover(kind, {0, -0.5, z}), {90, 5, 0}, {90, -0.5, z})
      end)

      it("does not sink under a gravity weaker than the slop", function()
        stage:block({-50, 0}, {50, 1})
        local mover = stage:mover(kind, {0, -0.5, 0})
        for _ = 1, 40 do expect.near(-0.5, stage:move(mover, {0.1, 4e-7, 0})[2], 1.01 * obb.slop) end
      end)

      it("passes a corridor of its own width, pressed against either side", function()
        lay_tiles(stage, 1.3, {0, 0, -1}, {7, 0, 1})
        lay_tiles(stage, 1.3, {0, -2, -1}, {7, -2, 1})
        local mover = stage:mover(kind, {-2, -0.65, 0}, 1.3)
        assert.same({}, stage:expect_move(mover, {4, 0, 0}, {2, -0.65, 0}))
        for step = 1, 14 do stage:expect_move(mover, {0.5, step % 3 - 1, 0}, {2 + step / 2, -0.65, 0}) end
        stage:expect_move(mover, {-20, 0, 0}, {-11, -0.65, 0})
      end)

      it("is stopped by a corridor that is a little too narrow", function()
        stage:block({0, 0}, {9, 1})
        stage:block({0, -2}, {9, -0.999})
        expect.at_most(0.5, stage:move(stage:mover(kind, {-2, -0.5, 0}), {6, 0, 0})[1])
      end)

      it("settles in a corner of tiles and stays there", function()
        lay_tiles(stage, 1.7, {-3, 0, -3}, {0, 0, 0})
        lay_tiles(stage, 1.7, {0, -3, -3}, {0, -1, 0})
        if dimensions == 3 then lay_tiles(stage, 1.7, {-3, -3, 0}, {-1, -1, 0}) end
        local mover = stage:mover(kind, {-3, -2, -2.5})
        stage:expect_move(mover, {5, 6, 7}, {-0.5, -0.5, -0.5})
        local rest = {mover:getPosition()}
        for step = 1, 10 do
          stage:move(mover, {step, 3, 0.1})
          expect.near(rest, {mover:getPosition()}, 1e-9 + 1e-15 * math.abs(rest[1]))
        end
        stage:expect_move(mover, {-1, 1, 1}, {-1.5, -0.5, -0.5})
      end)

      it("settles in a crease, blunt or sharp, and slides along it", function()
        for _, slope in ipairs {0.1, math.pi / 4, 1.2, 1.5} do
          stage = new_stage()
          local sine, cosine = math.sin(slope), math.cos(slope)
          stage:box({sine, cosine, 0}, {200, 2, 200}, -slope)
          stage:box({-sine, cosine, 0}, {200, 2, 200}, slope)
          local mover = stage:mover(kind, {0.3, -20, 0})
          local rest = stage:move(mover, {0, 2000, 0})
          for step = 1, 8 do
            local hits = stage:expect_move(mover, {0.01 * (step % 3 - 1), 1, 1}, {rest[1], rest[2], step}, nil, slope)
            expect.at_least(1, #hits)
          end
          assert.is_false(stage.world:overlaps(mover))
          assert.equal(2, #stage.world:query(mover:clone():setScale(1.001), {ignore = mover}))
        end
      end)

      it("climbs from a floor onto a ramp", function()
        stage:block({-50, 0}, {50, 1})
        stage:box({math.sin(0.5), math.cos(0.5), 0}, {200, 2, 200}, -0.5)
        local mover = stage:mover(kind, {-5, -0.5, 0})
        local position = stage:move(mover, {20, 1, 0})
        expect.at_most(-5, position[2])
        expect.at_least(9, position[1])
        assert.is_false(stage.world:overlaps(mover))
      end)

      it("never tunnels, even with a step of 1e6 at a wall 0.01 thick or a flat one", function()
        for _, thickness in ipairs {0.01, 0} do
          stage = new_stage()
          stage:block({10, -1000}, {10 + thickness, 1000})
          local mover = stage:mover(kind, {0, 0, 0}, 0.02)
          stage:expect_move(mover, {1e6, 5, 3}, {9.99, 5, 3})
          stage:expect_move(mover, {1e6, 0, 0}, {9.99, 5, 3})
          stage:place(mover, {5e5, 0, 0})
          stage:expect_move(mover, {-1e6, 0, 0}, {10.01 + thickness, 0, 0})
        end
      end)
    end)
  end
end)

describe("a mover", function()
  it("slides over floors of polygons and of line segments", function()
    for _, kind in ipairs(Stage.MOVERS[2]) do
      for _, piece in ipairs {obb.Polygon {0, 0, 1.1, 0, 0.4, 2}, obb.Capsule(0, 0, 1.1, 0, 0):setOffset(0.55, 0)} do
        local stage = Stage.new(2, {0.4})
        for i = -1, 12 do stage.world:add(stage:place(piece:clone(), {1.1 * i, 0})) end
        local mover = stage:mover(kind, {0, -0.5})
        for step = 1, 100 do
          expect_normals(stage, UP, stage:expect_move(mover, {0.11, 0.2}, {0.11 * step, -0.5}), kind)
        end
      end
    end
  end)

  it("rolls off a round solid", function()
    local world = obb.World()
    world:add(obb.Circle(0, 0, 4))
    local x, y, hits = world:moveBy(obb.Circle(3, -10, 1), 0, 11)
    expect.near({3 + 5 * 0.6 * 0.8, -4 + 5 * 0.6 * 0.6}, {x, y})
    expect.near({2.4, -3.2, 0.6, -0.8}, {hits[1].x, hits[1].y, hits[1].nx, hits[1].ny})
  end)

  it("goes past a shared corner, and is turned aside by one that it runs into", function()
    local world = obb.World()
    world:add(obb.Rect(16, 0, 32, 32))
    assert.same({-1, 31, {}}, {world:moveBy(obb.Rect(0, 32, 16, 16), -1, -1)})
    local mover = obb.Rect(-8, -24, 16, 16)
    local x, y, hits = world:moveBy(mover, 16, 16)
    assert.same({1, -8, false}, {#hits, x + y, world:overlaps(mover)})
  end)

  it("is stopped by its body, not its position, when offset and scaled", function()
    local world = obb.World()
    world:add(obb.Rect(20, -50, 1, 100))
    expect.near({8, 3}, vector.slice({world:moveBy(obb.OBB(0, 0, 2, 2):setOffset(5, 0):setScale(2), 50, 3)}, 1, 2))
  end)

  it("drops the rest of its step after 64 deflections", function()
    local stage = Stage.new(2)
    stage:block({-1e4, 1}, {1e4, 2})
    stage:block({-1e4, -2}, {1e4, -1})
    local position, hits = stage:move(stage:mover("box", {0, 0}), {1000, 1000}, Stage.always("bounce"))
    expect.near(64, position[1], 0.5 + 1e-9)
    assert.equal(2, #hits)
  end)
end)
