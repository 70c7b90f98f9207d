-- The trees are no part of a snapshot, so no answer may depend on their form. Far from the origin their floats are
-- coarse, and a tree that once held giants returns shapes that a fresh one prunes.
local obb = require "obb"
local expect = require "spec.support.expect"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local spread = vector.spread
local rounds, seed = Random.search(40)

-- Rubble on a floor, under low roofs.
local function new_twins(random, dimensions, origin)
  local function cut(x, y, z) return vector.slice({x, y, z}, 1, dimensions) end
  local worn, giants = obb.World(dimensions), {}
  worn:add(obb.OBB(spread(vector.add(origin, cut(0, -0.5, 0)), cut(30, 1, 30)))):setStatic(true)
  for i = 1, 30 do
    local shape = random:chance(0.4) and shapes.random(random, dimensions, {size = 1})
      or obb.OBB(spread(origin, cut(random:between(0.2, 2), random:between(0.1, 0.8), random:between(0.2, 2))))
    local height = random:chance(0.75) and random:between(-0.1, 0.3) or random:between(1, 2.2)
    local position = vector.add(origin, cut(random:between(-5, 5), height, random:between(-2, 2)))
    worn:add(shape:setPosition(spread(position))):setStatic(true)
    giants[i] = worn:add(obb.OBB(spread(position, origin))):setStatic(true)
  end
  worn:queryPoint(spread(origin))
  for _, giant in ipairs(giants) do worn:remove(giant) end
  return worn, obb.fromTable(worn:toTable())
end

-- What it asks about, and where it ends.
local function walk(world, walker, step, options)
  local numbers, shown = {}, {}
  for i, shape in ipairs(world:getShapes()) do numbers[shape] = i end
  function options.respond(_, other) shown[#shown + 1] = numbers[other] end
  world:walk(walker, spread(step, {options}))
  return expect.show {shown, walker:getPosition()}
end

for dimensions = 2, 3 do
  it(("a %dD walk asks and ends alike in a worn world and in its copy"):format(dimensions), function()
    for round = 1, rounds do
      local random = Random.new(("worn%s%d"):format(seed, round))
      local origin, up = vector.filled(dimensions, random:pick {1e6, 1e7}), vector.axis(dimensions, 2)
      local worn, fresh = new_twins(random, dimensions, origin)
      local walker = obb.OBB(spread(vector.add(origin, up, 0.9), vector.add(vector.filled(dimensions, 0.5), up, 0.5)))
      local options, step = {up = up, step = random:pick {0.3, 0.6, 1.5}}, nil
      for frame = 1, 60 do
        if frame % 10 == 1 then step = vector.add(random:vector(dimensions, 0.5), up, -0.5) end
        assert.equal(walk(fresh, walker:clone(), step, options), walk(worn, walker, step, options))
      end
    end
  end)
end

it("a walker that looks for a ledge asks about what is just over its head in one order", function()
  local function asked(far, has_held_a_giant)
    local world = obb.World()
    for _, box in ipairs {{-9, -1, 18, 1}, {1, 0, 4, 0.2}, {-1, 1.02, 4, 1}, {1 + 3e-5, 0, 4, 0.25}} do
      world:add(obb.Rect(far + box[1], far + box[2], box[3], box[4])):setStatic(true):setSensor(box[2] > 1)
    end
    if has_held_a_giant then
      local giant = world:add(obb.Rect(-far, -far, 1, 1)):setStatic(true)
      world:queryPoint(0, 0)
      world:remove(giant)
    end
    return walk(world, obb.Rect(far, far, 0.5, 1), {3, -0.1}, {up = {0, 1}, step = 0.3})
  end
  assert.equal(asked(1e6, false), asked(1e6, true))
end)
