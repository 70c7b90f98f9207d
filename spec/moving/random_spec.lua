-- What every move promises, checked with the queries of two shapes in random clutter.
local obb = require "obb"
local Random = require "spec.support.random"
local Stage = require "spec.support.stage"
local expect = require "spec.support.expect"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local spread = vector.spread

local DEEP = 1.01 * obb.slop

local function depth(a, b)
  return a:penetration(b) or 0
end

local function clutter(random, dimensions, count, options)
  local stage = Stage.new(dimensions)
  local solids = {}
  for i = 1, count do solids[i] = stage.world:add((shapes.random(random, dimensions, options))) end
  return stage, solids
end

-- Movers are never flat: the promises are for those thicker than the slop.
local function random_mover(random, dimensions, options)
  local plan = shapes.plan(random, dimensions, {size = 2, reach = options.reach, grid = options.grid, solid = true})
  plan.radius = plan.radius and math.max(plan.radius, 0.25)
  for i, size in ipairs(plan.size or {}) do plan.size[i] = math.max(size, 0.5) end
  return shapes.build(plan)
end

local function random_step(random, dimensions, options)
  if options.grid then return vector.build(dimensions, function() return random:integer(-2, 2) end) end
  return random:vector(dimensions, random:pick {0.01, 1, 1, 8})
end

-- A push may cut across a seam, so a solid that touches one which the mover is in could be a part of that one.
local function is_apart_from_overlaps(solid, hits)
  for _, hit in ipairs(hits) do
    if hit.other:distance(solid) <= obb.slop then return false end
  end
  return true
end

local function expect_sound_hits(hits, what)
  local seen = {}
  for _, hit in ipairs(hits) do
    assert(not seen[hit.other], what)
    seen[hit.other] = true
    expect.near(1, vector.length(hit.normal), 1e-9, what)
    expect.near(hit.point, {hit.other:closestPoint(spread(hit.point))}, Stage.TOLERANCE + hit.depth, what)
  end
end

for dimensions = 2, 3 do
  for name, options in pairs {["random clutter"] = {reach = 6}, ["clutter on a grid"] = {grid = true}} do
    local count = options.grid and 4 or 5 * dimensions ^ 2 - 8

    describe(("a move through %s in %dD"):format(name, dimensions), function()
      it("never ends deeper in a solid than it began, nor goes further than its step", function()
        for seed = 1, 60 do
          local random = Random.new(name .. seed)
          local stage, solids = clutter(random, dimensions, count, options)
          local mover = stage.world:add(random_mover(random, dimensions, options))
          for turn = 1, 12 do
            local what, before = ("seed %d, move %d"):format(seed, turn), mover:clone()
            local free, step = not stage.world:overlaps(mover), random_step(random, dimensions, options)
            local position, hits = stage:move(mover, step, Stage.always(random:pick {"slide", "slide", "bounce"}))
            for _, solid in ipairs(solids) do expect.at_most(depth(before, solid) + DEEP, depth(mover, solid), what) end
            expect_sound_hits(hits, what)
            if free then
              assert.is_false(stage.world:overlaps(mover), what)
              local distance = vector.distance(position, {before:getPosition()})
              expect.at_most(vector.length(step) + Stage.TOLERANCE, distance, what)
            end
          end
        end
      end)

      it("frees by a short push that crosses no solid", function()
        local freed = 0
        for seed = 1, 150 do
          local random, what = Random.new(name .. seed), "seed " .. seed
          local stage, solids = clutter(random, dimensions, count, options)
          local mover = random_mover(random, dimensions, options)
          local before, deepest = mover:clone(), 0
          local position, hits = stage:move(mover, {0, 0, 0})
          local push = vector.subtract(position, {before:getPosition()})
          for _, solid in ipairs(solids) do
            deepest = math.max(deepest, depth(before, solid))
            expect.at_most(depth(before, solid) + DEEP, depth(mover, solid), what)
            if depth(before, solid) <= obb.slop and (not options.grid or is_apart_from_overlaps(solid, hits)) then
              assert.is_nil(before:sweep(solid, spread(push)), what)
            end
          end
          local bounds = vector.split({before:getBounds()}, dimensions)
          expect.at_most(deepest + vector.distance(bounds[1], bounds[2]) + DEEP, vector.length(push), what)
          if deepest > DEEP and not stage.world:overlaps(mover) then freed = freed + 1 end
        end
        expect.at_least(30, freed)
      end)

      it("stops where a sweep hits, and gives the same whether tested, asked or neither", function()
        for seed = 1, 150 do
          local random, what = Random.new(name .. seed), "seed " .. seed
          local stage = clutter(random, dimensions, count, options)
          local mover, step = random_mover(random, dimensions, options), random_step(random, dimensions, options)
          local start = {mover:getPosition()}
          if not stage.world:overlaps(mover) then
            local _, t = stage.world:sweep(mover, spread(step))
            stage:expect(vector.add(start, step, t), stage:move(mover, step, Stage.always("stop"), "testMove"), what)
          end
          local tested = {stage:move(mover, step, nil, "testMove")}
          assert.same(tested, {stage:move(mover, step, Stage.always(nil), "testMove")}, what)
          assert.same(start, {mover:getPosition()}, what)
          assert.same(tested, {stage:move(mover, step)}, what)
        end
      end)
    end)
  end
end

Stage.each(function(place, new_stage, dimensions)
  describe("a mover in a closed room with flat walls, " .. place, function()
    it("never gets out, whatever its steps, its turns and the clutter", function()
      local random, stage = Random.new(place), new_stage()
      for axis = 1, dimensions do
        local size = vector.subtract({20, 20, 20}, vector.axis(3, axis, 20))
        for side = -10, 10, 20 do stage:box(vector.axis(3, axis, side), size) end
      end
      for _ = 1, 12 do stage.world:add(stage:place(shapes.random(random, dimensions), random:vector(3, 10))) end
      for _, kind in ipairs(Stage.MOVERS[dimensions]) do
        local mover = stage:mover(kind, {0, 0, 0})
        for turn = 1, 80 do
          if turn % 4 == 0 then stage:place(mover, stage:position(mover), random:between(0, 7)) end
          local step = random:vector(3, random:pick {1, 30, 1e6})
          for _, part in ipairs((stage:move(mover, step, Stage.always(random:pick {"slide", "slide", "bounce"})))) do
            expect.at_most(10, math.abs(part), ("%s, move %d"):format(kind, turn))
          end
        end
      end
    end)
  end)
end)
