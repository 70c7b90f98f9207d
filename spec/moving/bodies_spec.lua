-- A body of many solids frees a mover as one solid would.
local obb = require "obb"
local Random = require "spec.support.random"
local Stage = require "spec.support.stage"
local anchor = require "spec.support.anchor"
local expect = require "spec.support.expect"
local grounds = require "spec.support.grounds"
local vector = require "spec.support.vector"

local STILL = {0, 0, 0}

describe("a mover sunk in ground", function()
  it("of two layers comes out on top, from either", function()
    for _, is_static in ipairs {true, false} do
      local world = obb.World()
      world:add(obb.Rect(0, 0, 400, 3):setStatic(is_static))
      world:add(obb.Rect(0, 3, 400, 100):setStatic(is_static))
      for y = -7, 40 do
        local to_x, to_y = world:moveBy(obb.OBB(200, y, 16, 16), 0, 0)
        assert.same({200, -8}, {to_x, to_y}, y)
      end
    end
  end)

  it("of tiles, and in a crate, comes out as from one solid", function()
    for _, is_static in ipairs {true, false} do
      local tiled, whole = obb.World(), obb.World()
      for cell = 0, 59 do
        tiled:add(obb.Rect(cell % 20 * 16, math.floor(cell / 20) * 16, 16, 16):setStatic(is_static))
      end
      whole:add(obb.Rect(0, 0, 320, 48):setStatic(is_static))
      local crates = {tiled:add(obb.Rect(0, 0, 20, 20)), whole:add(obb.Rect(0, 0, 20, 20))}
      for x = 144, 160, 0.5 do
        for _, angle in ipairs {0, 0.1, -0.1} do
          for _, side in ipairs {-22, 1} do
            for _, crate in ipairs(crates) do crate:setPosition(x + side, -20) end
            local mover = obb.OBB(x, -11, 12, 24, angle)
            local expected = vector.slice({whole:testMove(mover, 0, 0)}, 1, 2)
            tiled:moveBy(mover, 0, 0)
            assert.is_false(tiled:overlaps(mover), x)
            expect.near(expected, {mover:getPosition()}, 1e-5, x)
          end
        end
      end
    end
  end)

  it("that is a decomposed hill comes out upward everywhere", function()
    local function height(x) return 100 + 20 * math.sin(x / 40) end
    local world, outline = obb.World(), {{1300, 300}, {-100, 300}}
    for x = -100, 1300, 4 do outline[#outline + 1] = {x, height(x)} end
    for _, piece in ipairs(obb.decompose(outline)) do world:add(obb.Polygon(piece):setStatic(true)) end
    for x = 0, 1196, 4 do
      for _, sunk in ipairs {3, 12, 20} do
        local mover = obb.Circle(x, height(x) - 8 + sunk, 8)
        local to_x, to_y = world:moveBy(mover, 0, 0)
        assert.is_false(world:overlaps(mover), x)
        assert.is_true(to_y < height(to_x), x)
        expect.at_most(sunk + 1, vector.distance({x, height(x) - 8 + sunk}, {to_x, to_y}), x)
      end
    end
  end)
end)

Stage.each(function(place, new_stage, dimensions)
  for _, kind in ipairs(Stage.MOVERS[dimensions]) do
    describe(("a %s mover buried %s"):format(kind, place), function()
      local function lay_tiles(stage, is_hollow)
        local reach = dimensions == 3 and 4 or 0
        for x = -4, 4 do
          for y = 0, 7 do
            for z = -reach, reach do
              if not is_hollow(x, y, z) then stage:box({x, y + 0.5, z}, {1, 1, 1}) end
            end
          end
        end
      end

      it("in tiles rises straight to the surface, from a seam too, and reports that face", function()
        local stage = new_stage()
        lay_tiles(stage, function() return false end)
        for _, start in ipairs {{0.2, 0.3, 0.1}, {0.5, 1, 0.5}, {0.5, 0, 0}, {-0.3, 1.2, 0}} do
          local mover = stage:mover(kind, start)
          for _, hit in ipairs(stage:expect_move(mover, STILL, {start[1], -0.5, start[3]})) do
            stage:expect({0, -1, 0}, hit.normal)
          end
          stage.world:remove(mover)
        end
      end)

      it("beside a hollow that only just fits it finds that", function()
        local stage = new_stage()
        lay_tiles(stage, function(x, y, z) return x == 1 and y == 4 and z == 0 end)
        stage:expect_move(stage:mover(kind, {0.2, 3.9, 0.3}), STILL, {1, 4.5, 0})
      end)

      it("too deep for a push stays", function()
        local stage = new_stage()
        lay_tiles(stage, function() return false end)
        stage:expect_move(stage:mover(kind, {0.1, 4.1, 0}, 0.8), STILL, {0.1, 4.1, 0})
      end)
    end)
  end
end)

for dimensions = 2, 3 do
  for name, build in pairs(grounds.BODIES) do
    describe(("a push out of random %s in %dD #long"):format(name, dimensions), function()
      it("keeps the anchor's rule, and is within 1.25 times the shortest that brute force finds", function()
        local freed = 0
        for seed = 1, dimensions == 2 and 25 or 6 do
          local random, world = Random.new(name .. seed), obb.World(dimensions)
          local solids = build(random, dimensions)
          for _, solid in ipairs(solids) do world:add(solid:setStatic(true)) end
          for _, kind in ipairs(Stage.MOVERS[dimensions]) do
            local mover, what = grounds.mover(random, kind, dimensions), ("seed %d, %s"):format(seed, kind)
            local limit, from = grounds.longest_push(world, mover), anchor.of(mover)
            local shortest = world:overlaps(mover) and grounds.shortest_push(random, world, mover, limit)
            world:moveBy(mover, vector.spread(vector.filled(dimensions, 0)))
            assert.is_nil(anchor.trespass(solids, from, anchor.of(mover)), what)
            expect.at_most(math.min(limit, 1.25 * (shortest or limit)), vector.distance(from, anchor.of(mover)), what)
            if shortest then
              assert.is_false(world:overlaps(mover), what)
              freed = freed + 1
            end
          end
        end
        expect.at_least(5, freed)
      end)
    end)
  end
end
