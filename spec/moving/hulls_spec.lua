-- Levels that are built of hulls, and movers that are hulls, played for many frames.
local obb = require "obb"
local Random = require "spec.support.random"
local Stage = require "spec.support.stage"
local expect = require "spec.support.expect"
local hulls = require "spec.support.hulls"
local rooms = require "spec.support.rooms"
local vector = require "spec.support.vector"

local ROUNDS, SEED = Random.search(3)
local UP, STILL = {0, -1, 0}, {0, 0, 0}

local HALVES = {{{0, 0, 0}, {1, 0, 0}, {1, 0, 1}}, {{0, 0, 0}, {1, 0, 1}, {0, 0, 1}}}

local function with(points, ...)
  return {points[1], points[2], points[3], ...}
end

-- Each gives the corners of the piece under a triangle of the floor.
local PIECES = {
  triangles = function(top) return top end,
  wedges = function(top) return with(top, (table.unpack or unpack)(hulls.placed(top, {0, 0, 0, 1}, {0, 1, 0}))) end,
  tetrahedra = function(top) return with(top, {0.5, 0.3, 0.5}) end,
}

local function lay_floor(stage, piece)
  for _, top in ipairs(HALVES) do
    local tile = obb.Hull(piece(top)):setStatic(true)
    for x = -4, 3 do
      for z = -4, 3 do stage.world:add(stage:place(tile:clone(), {x, 0, z})) end
    end
  end
end

-- It stands on its tip, which is half a unit below its position.
local function cone(sides)
  local points = vector.map(hulls.prism(sides, 1), function(p) return {p[1] / 2, -0.5, p[2] / 2} end)
  points[#points + 1] = {0, 0.5, 0}
  return obb.Hull(points)
end

local function each_mover(stage, visit)
  for _, kind in ipairs(Stage.MOVERS[3]) do
    local mover = stage:mover(kind, STILL)
    visit(mover, kind)
    stage.world:remove(mover)
  end
  visit(cone(24), "cone")
end

-- Many goals are on seams, or put the mover's sides there. None is just off one, since at 1e8 rounding hides
-- which of two pieces a ball is deeper in.
local function draw_goal(random)
  local function part() return random:chance(0.6) and random:integer(-12, 12) / 4 or random:integer(-300, 300) / 101 end
  return {part(), -0.5, part()}
end

local function walk(stage, random, mover, frames, kind)
  local position = stage:position(stage:place(mover, {0, -0.5, 0}))
  for frame = 1, frames do
    local goal, what = draw_goal(random), ("%s, frame %d"):format(kind, frame)
    local step = vector.add(vector.subtract(goal, position), UP, -random:pick {2e-6, 1e-3, 0.1, 5})
    for _, hit in ipairs(stage:expect_move(mover, step, goal, nil, what)) do stage:expect(UP, hit.normal, what) end
    position = stage:position(mover)
  end
end

Stage.each(function(place, new_stage, dimensions)
  if dimensions == 2 then return end

  for name, piece in pairs(PIECES) do
    describe(("a floor of %s %s"):format(name, place), function()
      it("catches no mover on a seam", function()
        local stage, random = new_stage(), Random.new(SEED .. name .. place)
        lay_floor(stage, piece)
        each_mover(stage, function(mover, kind) walk(stage, random, mover, 15 * ROUNDS, kind) end)
      end)

      it("lifts a mover that is sunk in it straight up", function()
        local stage, random = new_stage(), Random.new(SEED .. name .. place)
        lay_floor(stage, piece)
        each_mover(stage, function(mover, kind)
          for _ = 1, 3 * ROUNDS do
            local goal = draw_goal(random)
            stage:place(mover, vector.add(goal, UP, -random:pick {1e-4, 0.05, 0.2}))
            local what = kind .. " at " .. expect.show(stage:position(mover))
            for _, hit in ipairs(stage:expect_move(mover, STILL, goal, nil, what)) do
              stage:expect(UP, hit.normal, what)
            end
          end
        end)
      end)
    end)
  end

  describe("a cone of many faces " .. place, function()
    it("slides on its tip over the corners of boxes", function()
      local stage = new_stage()
      for x = -4, 3 do
        for z = -4, 3 do stage:block({x, 0, z}, {x + 1, 1, z + 1}) end
      end
      walk(stage, Random.new(SEED .. place), cone(48), 50 * ROUNDS, "cone")
    end)

    it("does not hop when its tip has sunk along a seam by more than the slop", function()
      local stage, mover = new_stage(), cone(24)
      for x = -1, 0 do
        for z = -4, 3 do stage:block({x, 0, z}, {x + 1, 1, z + 1}) end
      end
      for gravity = 10, 40 do
        stage:place(mover, {0, -0.5, -3.5})
        stage:expect_move(mover, {0, gravity * 1e-7, 7}, {0, -0.5, 3.5}, nil, gravity)
      end
    end)
  end)
end)

describe("a crowd of hulls and other shapes #long", function()
  for index, style in ipairs(rooms.WALLS) do
    it("never leaves a room of hulls whose walls are " .. style.name, function()
      local random = Random.new(SEED .. style.name)
      local room = rooms.build(random, 3, 2 + index, style, index % 2 == 1, true)
      local play, movers = rooms.crowd(random, room, 5, function(i)
        return i <= 3 and obb.Hull(vector.map(hulls.cloud(random, "sphere", 12 * i), function(p)
          return {12 * p[1], 8 * p[2], 8 * p[3]}
        end))
      end)
      for frame = 1, 100 * ROUNDS do
        play(frame)
        for i, mover in ipairs(movers) do
          expect.at_most(0, rooms.beyond(room, mover:getPosition()), ("mover %d, frame %d"):format(i, frame))
        end
      end
    end)
  end
end)
