-- Moves among shapes with parts, and moves of a Compound.
local obb = require "obb"
local Stage = require "spec.support.stage"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local slice, spread, column = vector.slice, vector.spread, Stage.column

local UP, STILL = {0, -1, 0}, {0, 0, 0}

local function world_of(...)
  local world = obb.World((select(2, obb.type((...)))))
  for _, shape in ipairs {...} do world:add(shape) end
  return world
end

-- A row of five cells with its top at y = 2, and a wall on its last: parts 11 to 15, and 10.
local function ledge()
  return obb.Grid(5, 3, 1, 1):setCells {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1}
end

local function noting(asked, answer)
  return function(_, _, depth, ...)
    local part = select(select("#", ...), ...)
    asked[#asked + 1] = {part, depth}
    return answer and answer(part)
  end
end

describe("a move among parts", function()
  it("slides a sphere over the diagonal of a floor", function()
    local floor = obb.Mesh({-4, 0, -4, 4, 0, -4, 4, 0, 4, -4, 0, 4}, {1, 2, 3, 1, 3, 4})
    local x, y, z, hits = world_of(floor):moveBy(obb.Sphere(-2, 0.5, 1, 0.5), 4, -1, 0)
    expect.near({2, 0.5, 1}, {x, y, z})
    expect.near({2, 0, 1, 0}, {hits[1].part, hits[1].nx, hits[1].ny, hits[1].nz})
    assert.equal(1, #hits)
  end)

  it("asks about the floor and the wall of one shape, and lists both", function()
    local grid, asked = ledge(), {}
    local x, y, hits = world_of(grid):moveBy(obb.OBB(0.5, 1.75, 0.5, 0.5), 9, 1, noting(asked))
    expect.near({3.75, 1.75}, {x, y})
    assert.same({{11, 0}, {10, 0}, {14, 0}}, asked)
    assert.same({11, 10, 14}, column(hits, "part"))
    assert.same({grid, grid, grid}, column(hits, "other"))
  end)

  it("gives a respond hook the part too", function()
    local world, asked = world_of(ledge()), {}
    world:on("respond", noting(asked, function(part) return part == 10 and "cross" or nil end))
    local x, _, hits = world:moveBy(obb.OBB(3.5, 1.5, 0.5, 0.5), 3, 0)
    assert.same({6.5, "cross", {{10, 0}}}, {x, hits[1].response, asked})
  end)

  it("gives no part for a convex shape, even in a record that had one", function()
    local out, count = {}, nil
    world_of(ledge()):moveBy(obb.Circle(0.5, 0, 0.25), 0, 9, nil, out)
    assert.equal(11, out[1].part)
    for _, respond in ipairs {false, function(...) count = select("#", ...) end} do
      out[1].part = 11
      world_of(obb.OBB(0, 3, 9, 1)):moveBy(obb.Circle(0.5, 0, 0.25), 0, 9, respond or nil, out)
      assert.is_nil(out[1].part)
    end
    assert.equal(5, count)
  end)

  it("asks once about a cell that holds a Compound, with its deepest piece", function()
    local grid, asked = obb.Grid(2, 1, 4, 4):setCell(2, 1, 1), {}
    grid:setTile(1, obb.Compound {obb.Rect(0, 3, 2, 1), obb.Rect(2, 2, 2, 2)})
    local x, y, hits = world_of(grid):moveBy(obb.Rect(4, 0, 4, 3.25), 0, 0, noting(asked))
    expect.near({4, -1.25}, {x, y})
    expect.near({{2, 1.25}}, asked)
    expect.near({{2}, {1.25}}, {column(hits, "part"), column(hits, "depth")})
  end)

  it("lets respond collect and dig out cells", function()
    local grid = obb.Grid(40, 1, 1, 1):setCells(vector.filled(40, 1)):setCell(31, 1, 2)
    local function dig(_, _, _, _, _, part)
      if grid:getCell(part, 1) == 2 then return "slide" end
      grid:setCell(part, 1, 0):setCell(part + 1, 1, part == 30 and 2 or part % 2) -- an even one takes the next
      return "cross"
    end
    local x, _, hits = world_of(grid):moveBy(obb.Circle(-1, 0.5, 0.25), 50, 0, dig)
    assert.is_true(#hits >= 15)
    for i = 2, #hits do assert.is_true(hits[i].part > hits[i - 1].part) end
    assert.is_false(grid:collides(obb.RayTo(-1, 0.5, x, 0.5)))
  end)

  it("meets a cell that respond has just filled", function()
    local grid = obb.Grid(9, 1, 1, 1):setCell(1, 1, 1)
    local function spring(_, _, _, _, _, part) return part == 1 and grid:setCell(6, 1, 1) and "cross" or nil end
    expect.near(4.75, (world_of(grid):moveBy(obb.Circle(-1, 0.5, 0.25), 50, 0, spring)))
  end)

  it("refuses a Mesh or a Grid as a mover", function()
    assert.error_matches(function() obb.World():moveBy(ledge(), 1, 0) end, "cannot be a mover")
    assert.error_matches(function() obb.World(3):testMove(obb.Mesh {0, 0, 0, 1, 0, 0, 0, 1, 0}, 1, 0, 0) end, "Mesh")
  end)

  it("refuses to move among more than a million parts, and leaves the mover", function()
    local grid, mover = obb.Grid(1100, 1000, 1, 1):setCells(vector.filled(1100000, 1)), obb.Rect(0, 0, 1100, 1000)
    assert.error_matches(function() world_of(grid):moveBy(mover, 1, 0) end, "more than 1000000 parts")
    assert.same({0, 0}, {mover:getPosition()})
  end)
end)

describe("a Compound as a mover", function()
  local function bracket() return obb.Compound(obb.decompose {0, 0, 6, 0, 6, 4, 5, 4, 5, 1, 1, 1, 1, 4, 0, 4}) end

  it("takes a post into its hollow, and is held by it", function()
    local world, mover = world_of(obb.Rect(2.5, 10, 1, 9)), bracket()
    expect.near({0, 9}, slice({world:moveBy(mover, 0, 50)}, 1, 2))
    expect.near({1.5, 9}, slice({world:moveBy(mover, 50, 1)}, 1, 2))
    expect.near({-1.5, 9}, slice({world:moveBy(mover, -50, 0)}, 1, 2))
  end)

  it("is asked once about a floor that both its feet land on, or start in", function()
    for _, start in ipairs {-5, -3.5} do
      local count = 0
      local _, y, hits = world_of(obb.Rect(-9, 0, 30, 5)):moveBy(bracket():translate(0, start), 1, 9, function()
        count = count + 1
      end)
      expect.near({-4, 1, 1, math.max(start + 4, 0)}, {y, count, #hits, hits[1].depth})
    end
  end)

  it("keeps each part on its own side of a segment when its position is in none", function()
    local mover = obb.Compound {obb.Circle(-3, 0, 1), obb.Circle(3, 0, 1)}
    local world = world_of(obb.Capsule(0, -99, 0, 99, 0), obb.Rect(3.5, -99, 9, 198), obb.Rect(-12.5, -99, 9, 198))
    for frame = 1, 200 do
      world:moveBy(mover:setScale(1 + frame % 7 / 50), frame % 50 < 25 and 9 or -9, 0.1)
      expect.near(0, mover:getPosition(), 1)
    end
  end)
end)

Stage.each(function(place, new_stage, dimensions)
  local function cut_box(stage, center)
    local box = composites.block("Compound", vector.filled(dimensions, 2), vector.filled(dimensions, 0.5))
    return stage.world:add(stage:place(box:setOffset(spread(vector.filled(dimensions, -0.5))), center))
  end

  for _, name in ipairs(composites.TYPES[dimensions]) do
    local block = composites.block(name, new_stage():cut {12, 3, 6}, vector.filled(dimensions, 1))

    for _, kind in ipairs(vector.join(Stage.MOVERS[dimensions], {"compound"})) do
      describe(("a %s mover on a %s floor %s"):format(kind, name, place), function()
        local stage, mover

        before_each(function()
          stage = new_stage()
          stage.world:add(stage:place(block:clone(), STILL))
          mover = kind == "compound" and cut_box(stage, STILL) or stage:mover(kind, STILL)
        end)

        it("walks over every seam, and meets only the top", function()
          for _, step in ipairs {{0.25, 0.5, 0}, {0.5, 1e-6, 0.125}, {0.37, 9, 0.05}, {8, 0.01, 2}} do
            stage:place(mover, {1, -0.5, 1})
            for frame = 1, 8 / step[1] do
              local goal = {1 + frame * step[1], -0.5, 1 + frame * step[3]}
              for _, hit in ipairs(stage:expect_move(mover, step, goal, nil, frame)) do stage:expect(UP, hit.normal) end
            end
          end
        end)

        it("is pushed straight up from wherever it has sunk", function()
          for x = 3, 4, 0.25 do
            for _, y in ipairs(name == "Mesh" and {-0.49, -0.1} or {-0.49, -0.1, 0, 0.5, 1}) do
              local hits = stage:expect_move(stage:place(mover, {x, y, 3}), STILL, {x, -0.5, 3}, nil, x .. ", " .. y)
              for _, hit in ipairs(hits) do stage:expect(UP, hit.normal, x .. ", " .. y) end
            end
          end
        end)
      end)
    end
  end

  describe("a box that is cut into parts " .. place, function()
    it("slides over a tip and a ledge without catching on its own seams", function()
      local stage = new_stage()
      stage:block({0, 0}, {0.1, 1})
      stage:box({0.3, math.sqrt(0.02), 0}, {0.2, 0.2, 9}, math.pi / 4)
      local mover = cut_box(stage, {-0.15, -0.5, 0})
      for frame = 1, 40 do
        local way = frame % 20 < 11 and frame % 20 > 0 and 0.05 or -0.05
        local x = stage:position(mover)[1]
        stage:expect_move(mover, {way, 0.3, 0}, {x + way, -0.5, 0}, nil, frame)
      end
    end)
  end)
end)
