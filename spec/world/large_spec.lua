-- Worlds that are large or uneven enough for every way of building their trees give the answers of small ones.
local obb = require "obb"
local Random = require "spec.support.random"
local vector = require "spec.support.vector"

local spread = vector.spread

local function new_ball(at, radius)
  return (#at == 2 and obb.Circle or obb.Sphere)(spread(at, radius))
end

-- By sweep and prune along x, for balls that are no wider than 2.
local function count_pairs(balls)
  local xs, order, count = {}, {}, 0
  for i, ball in ipairs(balls) do xs[ball], order[i] = ball:getPosition(), ball end
  table.sort(order, function(a, b) return xs[a] < xs[b] end)
  for i, a in ipairs(order) do
    for j = i + 1, #order do
      if xs[order[j]] - xs[a] > 2 then break end
      if a:collides(order[j]) then count = count + 1 end
    end
  end
  return count
end

local function check_query(world, probe, what)
  local found, count = world:query(probe), 0
  for _, shape in ipairs(world:getShapes()) do
    if shape:collides(probe) then
      count = count + 1
      assert(found[count] == shape, what)
    end
  end
  assert.equal(count, #found, what)
  return count
end

describe("a large world", function()
  local _, seed = Random.search(1)

  for dimensions = 2, 3 do
    it(("finds every pair while its shapes drift, come and go, in %dD"):format(dimensions), function()
      local random, world, balls, steps = Random.new("drift" .. seed), obb.World(dimensions), {}, {}
      local function add(i)
        local at = random:vector(dimensions, dimensions == 2 and 30 or 8)
        at[1] = 8 * at[1]
        balls[i], steps[i] = world:add(new_ball(at, random:between(0.3, 1))), random:vector(dimensions, 0.7)
      end
      for i = 1, 2400 do add(i) end
      for frame = 1, 30 do
        for i, ball in ipairs(balls) do ball:translate(steps[i][1], steps[i][2], steps[i][3]) end
        for _ = 1, frame > 10 and 6 or 0 do
          local i = random:integer(1, #balls)
          world:remove(balls[i])
          add(i)
        end
        local count = 0
        for _ in world:collisions() do count = count + 1 end
        assert.is_true(count > 0)
        if frame % 6 == 0 then assert.equal(count_pairs(balls), count, "frame " .. frame) end
      end
    end)

    it(("finds static shapes of very mixed sizes, near and far, in %dD"):format(dimensions), function()
      for _, shift in ipairs {0, 1e12} do
        local random, world, found = Random.new("mixed" .. seed), obb.World(dimensions), 0
        local function place() return vector.add(random:vector(dimensions, 100), vector.filled(dimensions, shift)) end
        local function add()
          local sizes = vector.build(dimensions, function() return 0.5 / random:between(0.003, 1) end)
          world:add(obb.OBB(spread(place(), sizes)):setStatic(true))
        end
        for _ = 1, 1200 do add() end
        for round = 1, 30 do
          found = found + check_query(world, new_ball(place(), 20), "round " .. round)
          local list = world:getShapes()
          for _ = 1, 10 do
            add()
            world:remove(random:pick(list):setPosition(spread(place())))
            random:pick(list):setPosition(spread(place()))
          end
        end
        assert.is_true(found > 30)
      end
    end)
  end
end)
