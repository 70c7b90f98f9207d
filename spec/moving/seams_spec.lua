-- The rarer ways in which a seam could show. A solid that is cut into pieces must act as the whole one does.
local obb = require "obb"
local Random = require "spec.support.random"
local Stage = require "spec.support.stage"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local UP, STILL = {0, -1, 0}, {0, 0, 0}

-- Adds a cube by its least corner, or in 2D its two triangles, of which one has only a tip on each side.
local function add_tile(stage, corner, size, height)
  height = height or size
  if stage.dimensions == 3 then return stage:block(corner, vector.add(corner, {size, height, size})) end
  stage.world:add(stage:place(obb.Polygon {0, 0, size, height, 0, height}, corner))
  stage.world:add(stage:place(obb.Polygon {0, 0, size, 0, size, height}, corner))
end

local function lay_floor(stage, size, height)
  for x = -4, 3 do
    for z = -2, stage.dimensions == 3 and 1 or -2 do add_tile(stage, {x * size, 0, z * size}, size, height) end
  end
end

-- How far a shape reaches from its position along one axis of the stage.
local function reach(stage, shape, axis)
  local direction = vector.turn(vector.axis(stage.dimensions, axis), stage.rotation)
  local centered = shape:clone():setPosition(vector.spread(stage:cut(STILL)))
  return select(2, centered:project(vector.spread(direction)))
end

local function expect_only_up(stage, hits, what)
  for _, hit in ipairs(hits) do
    stage:expect(UP, hit.normal, what)
    expect.near(0, hit.depth, 0, what)
    expect.near(hit.point, stage:from_world {hit.other:closestPoint(hit.x, hit.y, hit.z)}, Stage.TOLERANCE, what)
  end
end

Stage.each(function(place, new_stage, dimensions)
  for _, kind in ipairs(Stage.MOVERS[dimensions]) do
    describe(("a %s mover %s"):format(kind, place), function()
      it("is not lifted, turned or left in a floor when it sinks about the slop in each tile", function()
        local stage = new_stage()
        lay_floor(stage, 100)
        local mover = stage:mover(kind, STILL, 200)
        for i, gravity in ipairs {1e-6, 2e-6, 2.6e-6, 2.99e-6, 2.999e-6, 3e-6, 4e-6, 6e-6, 1e-5, 1e-3} do
          stage:place(mover, {-200, -100, -3e-6})
          for _, way in ipairs {300, -300} do
            local goal = {way > 0 and 100 or -200, -100, 0}
            expect_only_up(stage, stage:expect_move(mover, {way, gravity, 0}, goal, nil, i), i)
            assert.is_false(stage.world:overlaps(mover), i)
          end
        end
      end)

      it("does not feel a tip that is flush with the floor, however thin its piece", function()
        for _, height in ipairs {1, 0.02} do
          local stage = new_stage()
          lay_floor(stage, 1, height)
          local mover = stage:mover(kind, STILL)
          for _, x in ipairs {0, 1e-5, -9e-4, 9e-4, 0.5, -0.5 + 1e-5, 0.25, -0.25} do
            for _, way in ipairs {1, -1} do
              stage:place(mover, {x, -0.5, 0.3})
              expect_only_up(stage, stage:expect_move(mover, {way, 1, 0}, {x + way, -0.5, 0.3}, nil, x), x)
            end
          end
        end
      end)

      it("does not drift when it is tilted by a hair", function()
        local stage = new_stage()
        lay_floor(stage, 1)
        local mover = stage:mover(kind, STILL)
        for _, tilt in ipairs {1e-7, -5e-7, 1e-5} do
          stage:place(mover, {0.3, -2, 0.3}, tilt)
          expect_only_up(stage, stage:expect_move(mover, {0, 1000, 0}, {0.3, -0.5, 0.3}, nil, tilt), tilt)
        end
      end)

      it("is freed the short way from a corner of tiles after it turns or grows", function()
        local stage, random = new_stage(), Random.new(place .. kind)
        lay_floor(stage, 0.7)
        for y = -4, -1 do
          for z = -2, dimensions == 3 and 1 or -2 do add_tile(stage, {0, y * 0.7, z * 0.7}, 0.7) end
        end
        local mover = stage:mover(kind, STILL, 0.75)
        for turn = 1, 12 do
          stage:place(mover:setScale(1), STILL, random:pick {0, 1e-6, random:between(0, 7)})
          local start = {-reach(stage, mover, 1), -reach(stage, mover, 2), 0}
          mover:setPosition(vector.spread(stage:to_world(start))):setScale(random:pick {1, 1.1, 1.4})
          if turn % 2 == 0 then stage:place(mover, start, random:between(0, 7)) end
          local goal = {math.min(start[1], -reach(stage, mover, 1)), math.min(start[2], -reach(stage, mover, 2)), 0}
          for _, hit in ipairs(stage:expect_move(mover, STILL, goal, nil, turn)) do
            stage:expect(hit.normal[1] < -0.5 and {-1, 0, 0} or UP, hit.normal, turn)
          end
        end
      end)

      it("walks on a one-way floor of tiles, and jumps up through it", function()
        local stage = new_stage()
        local function one_way(_, _, depth, ...)
          if depth > 0 or vector.turn({...}, stage.inverse)[2] > -0.7 then return "ignore" end
        end
        lay_floor(stage, 1, 0.25)
        local mover = stage:mover(kind, {-3, -0.5, 0})
        for step = 1, 12 do
          stage:expect_move(mover, {0.5, step % 2 == 1 and obb.slop or 1, 0}, {step / 2 - 3, -0.5, 0}, one_way, step)
        end
        stage:place(mover, {0, 1.2, 0})
        for step = 1, 6 do stage:expect_move(mover, {0, -0.4, 0}, {0, 1.2 - 0.4 * step, 0}, one_way, step) end
        stage:expect_move(mover, {0, 9, 0}, {0, -0.5, 0}, one_way)
      end)
    end)
  end
end)

Stage.each(function(place, new_stage)
  describe("a ball " .. place, function()
    it("rolls into a corridor of its own width from any height near it", function()
      local stage = new_stage()
      stage:block({0, 0}, {9, 9})
      stage:block({-9, -9}, {9, -1})
      local ball = stage:mover("round", STILL)
      for _, drop in ipairs {0.3, 0.01, 2e-6, 1e-6, 9.99e-7, 9.97e-7, 9.5e-7, 9e-7, 5e-7} do
        stage:place(ball, {-math.sqrt(drop - drop * drop), drop - 0.5, 0}) -- touching the edge
        for _ = 1, 6 do stage:move(ball, {1, -1e-4, 0}) end
        expect.at_least(2, stage:position(ball)[1], drop)
      end
    end)
  end)
end)

describe("a wide mover on many pieces that are flush only within rounding", function()
  it("slides up the wall that it meets", function()
    local world, sine, cosine = obb.World(), math.sin(0.3), math.cos(0.3)
    local function at(x, y) return {1e6 + x * cosine - y * sine, x * sine + y * cosine} end
    for x = -30, 9 do world:add(obb.Polygon {at(x, 0), at(x + 1, 0), at(x + 1, 1), at(x, 1)}) end
    world:add(obb.Polygon {at(0, 0), at(20, -20), at(20, 0)})
    local mover = obb.OBB(vector.spread(at(-10, -1), 20, 2, 0.3))
    local x, y = world:moveBy(mover, 4 * cosine - sine, 4 * sine + cosine)
    expect.near(at(-8.5, -2.5), {x, y}, Stage.TOLERANCE)
  end)
end)

describe("a ball that sinks through the slop of triangles drawn far from their position", function()
  it("does not hop at a seam", function()
    local world, far = obb.World(), 9e7
    for x = far - 3, far + 27, 3 do
      world:add(obb.Polygon {x, far, x + 3, far, x, far + 16})
      world:add(obb.Polygon {x + 3, far, x + 3, far + 16, x, far + 16})
    end
    for start = 0, 3, 0.01 do
      local _, y = world:moveBy(obb.Circle(far + start, far - 13, 13), 8, 1.6e-6)
      expect.near(far - 13, y, 2 * obb.slop, start)
    end
  end)
end)
