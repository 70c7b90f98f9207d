-- Seams don't exist: a block that is cut into parts answers rays and sweeps as the whole one does.
local obb = require "obb"
local Random = require "spec.support.random"
local Stage = require "spec.support.stage"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local surfaces = require "spec.support.surfaces"
local vector = require "spec.support.vector"

local slice, spread = vector.slice, vector.spread

local ROUNDS, SEED = Random.search(150)
local UP = {0, -1, 0}

describe("a ray at a seam", function()
  local floor = obb.Mesh({-4, 0, -4, 4, 0, -4, 4, 0, 4, -4, 0, 4}, {1, 2, 3, 1, 3, 4})

  it("hits the edge that two triangles share, on the side that faces it, and names the lower part", function()
    expect.near({math.sqrt(51), 1, 0, 1, 0, 1, 0, 1}, {floor:raycast(obb.Ray(0, 7, 0, 1, -7, 1))})
    expect.near({7, 1, 0, 1, 0, -1, 0, 1}, {obb.Ray(1, -7, 1, 0, 1, 0):raycast(floor)})
    expect.near(2, (select(8, floor:raycast(obb.Ray(-1, 7, 1, 0, -1, 0)))))
  end)

  it("takes the top of a row of cells, from either side", function()
    local grid = obb.Grid(4, 5, 16, 16)
    for i = 1, 4 do grid:setCell(i, 5, 1) end
    expect.near({16 * math.sqrt(2), 32, 64, 0, -1, 18}, {grid:raycast(obb.Ray(48, 48, -1, 1))})
    expect.near({16 * math.sqrt(2), 32, 64, 0, -1, 18}, {grid:raycast(obb.Ray(16, 48, 1, 1))})
    expect.near({16, 32, 64, 0, -1, 18}, {grid:raycast(obb.Ray(32, 48, 0, 1))})
  end)

  it("passes over a part that is hidden there", function()
    local grid = obb.Grid(2, 2, 1, 1):setCells {1, 0, 1, 1} -- a wall on a floor; cell 3 is under the wall
    local found = {grid:raycast(obb.Ray(2, 0, -1, 1))}
    assert.is_true(found[6] == 1 and found[4] == 1 or found[6] == 4 and found[5] == -1)
  end)

  it("does not slip between cells that meet only at a corner", function()
    local diagonal = obb.Grid(2, 2, 1, 1):setCells {0, 1, 1, 0}
    expect.near({math.sqrt(2), 1, 1}, slice({diagonal:raycast(obb.Ray(0, 0, 1, 1))}, 1, 3))
  end)

  it("starts inside when it starts on a hidden side", function()
    expect.near({0, 1, 0.5, 0, 0, 1}, {obb.Grid(2, 1, 1, 1):setCells {1, 1}:raycast(obb.Ray(1, 0.5, 1, 0))})
  end)

  it("finds no gap in a crumpled sheet, however it is placed", function()
    local random, points, indices = Random.new("sheet" .. SEED), {}, {}
    for i = 0, 143 do
      points[i + 1] = vector.add({i % 12, 0, math.floor(i / 12)}, random:vector(3, 0.3))
      if i % 12 > 0 and i > 12 then indices = vector.join(indices, i + 1, i, i - 12, i + 1, i - 11, i - 12) end
    end
    local sheet = obb.Mesh(points, indices)
    surfaces.expect_no_leaks(random, sheet, 3000)
    surfaces.expect_no_leaks(random, sheet:setScale(-0.3, 2, 7):setPose(1e4, 5, -1e3, spread(random:rotation(3))), 3000)
  end)
end)

Stage.each(function(place, new_stage, dimensions)
  for _, name in ipairs(composites.TYPES[dimensions]) do
    describe(("a %s floor %s"):format(name, place), function()
      local stage, size = new_stage(), place:find("far") and 1 or 0.1
      local floor = stage:place(composites.block(name, stage:cut {8, 2, 8}, vector.filled(dimensions, size)), {0, 0, 0})

      -- A point where cells meet on the top, and a direction that comes down on it.
      local function aim(random)
        local target = vector.times({random:integer(2, 6), 0, random:integer(4, 12) / 2}, size)
        local way = random:pick {{0, 1, 0}, {1, 1, 0}, {-1, 1, 1}, {-20, 1, 0}, {random:between(-3, 3), 1, 0.7}}
        return target, vector.times(vector.unit(stage:cut(way)), size)
      end

      local function expect_top(found, what)
        assert(found[1], what)
        stage:expect(UP, vector.turn(slice(found, 2 + dimensions, dimensions), stage.inverse), what)
        expect.near(0, stage:from_world(slice(found, 2, dimensions))[2], Stage.TOLERANCE, what)
      end

      it("shows only its top to rays that land on its seams", function()
        local random = Random.new(name .. place .. SEED)
        for round = 1, ROUNDS do
          local target, way = aim(random)
          local from = stage:to_world(vector.add(stage:cut(target), way, -random:pick {1, 30}))
          expect_top({floor:raycast(obb.Ray(spread(from, vector.turn(way, stage.rotation))))}, round)
        end
      end)

      it("shows only its top to shapes that land on its seams, and lets them skim it", function()
        local random = Random.new(name .. place .. SEED)
        for round = 1, ROUNDS do
          local kind, target, way = random:pick(Stage.MOVERS[dimensions]), aim(random)
          local aside = {random:pick {0, 0.5, -0.5, 0.25}, -0.5, random:pick {0, 0.5}}
          local rest = vector.add(stage:cut(target), aside, size)
          local mover, what = stage:mover(kind, vector.add(rest, way, -1), size), kind .. " " .. round
          if round % 4 == 0 and kind == "box" then
            mover = composites.block("Compound", vector.filled(dimensions, 2), vector.filled(dimensions, size / 2))
            stage:place(mover:setOffset(spread(vector.filled(dimensions, -size / 2))), vector.add(rest, way, -1))
          end
          local found = {mover:sweep(floor, spread(vector.turn(vector.times(way, 2), stage.rotation)))}
          expect_top(found, what)
          expect.near(0.5, found[1], 1e-5, what)
          local skim = vector.turn(stage:cut {random:pick {-size, size}, 0, random:pick {0, size}}, stage.rotation)
          assert.is_nil(stage:place(mover, rest):sweep(floor, spread(skim)), what)
        end
      end)
    end)
  end
end)
