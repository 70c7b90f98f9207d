-- A shape with parts is one shape to its world.
local obb = require "obb"
local Random = require "spec.support.random"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local spread = vector.spread

local function record_events(world)
  local log = {step = 0}
  for _, event in ipairs {"enter", "exit"} do
    world:on(event, function() log[#log + 1] = event .. " " .. log.step end)
  end
  return log
end

describe("a shape with parts in a world", function()
  it("enters and leaves a sensor once, however many of its parts pass through", function()
    local world = obb.World(3)
    local function cube(y) return obb.OBB(0, y, 0, 1, 1, 1) end
    local ship, log = world:add(obb.Compound {cube(0), cube(1.5), cube(3)}), record_events(world)
    world:add(cube(-2.5):setSensor(true))
    for step = 1, 40 do
      log.step = step
      ship:translate(0, -0.25, 0)
      world:update()
    end
    assert.same({"enter 6", "exit 27"}, vector.join(log))
  end)

  it("shows a change of its cells or tiles at once", function()
    local world = obb.World()
    local grid, log = world:add(obb.Grid(3, 3, 1, 1):setStatic(true)), record_events(world)
    local inside, beside = world:add(obb.Circle(1.5, 1.5, 0.2)), world:add(obb.Circle(9, 2.5, 0.2))
    for step, change in ipairs {
      function() grid:setCell(2, 2, 7) end, function() grid:setTile(7, false) end,
      function() grid:setTile(7, obb.Rect(7, 1, 2, 1)) end, function() grid:setCells(vector.filled(9, 0)) end,
    } do
      log.step = step
      change()
      assert.same({step == 1, step == 3}, {world:collides(inside), world:collides(beside)})
      world:update()
    end
    assert.same({"enter 1", "exit 2", "enter 3", "exit 4"}, vector.join(log))
  end)

  it("meets nothing while it has no parts", function()
    for _, empty in ipairs {obb.Grid(2, 2, 2, 1, 1, 1), obb.Mesh {0, 0, 0, 1, 1, 1, 2, 2, 2}} do
      local world, ball = obb.World(3), obb.Sphere(1, 1, 1, 9)
      world:add(empty:setPosition(1, 2, 3))
      assert.same({{}, {}, {}}, {world:query(ball), ball:contacts(empty), (select(4, world:moveBy(ball, 1, 0, 0)))})
      assert.is_nil(world:raycast(obb.Ray(1, 2, 3, 1, 1, 1)))
    end
  end)
end)

for dimensions = 2, 3 do
  describe(("a %dD world of shapes with parts"):format(dimensions), function()
    local function earliest(list, ask)
      local best = {}
      for _, shape in ipairs(list) do
        local found = {ask(shape)}
        if found[1] and (not best[1] or found[1] < best[2]) then best = vector.join({shape}, found) end
      end
      return best
    end

    it("answers as asking each shape does, with the part", function()
      for seed = 1, 12 do
        local random, world, list = Random.new(seed), obb.World(dimensions), {}
        for i = 1, 8 do
          local shape = i % 4 == 0 and shapes.random(random, dimensions)
            or composites.random(random, random:pick(composites.TYPES[dimensions]), dimensions, {placed = true})
          list[i] = world:add(shape:translate(spread(random:vector(dimensions, 9))))
        end
        for _ = 1, 25 do
          random:pick(list):setPose(spread(random:vector(dimensions, 9), random:rotation(dimensions)))
          local ray, step = obb.RayTo(spread(random:vector(2 * dimensions, 12))), random:vector(dimensions, 12)
          local asker, touched = random:pick(list):clone():translate(spread(random:vector(dimensions, 9))), {}
          local filter = random:chance(0.5) and function() return true end or nil
          expect.near(earliest(list, function(shape) return shape:raycast(ray) end), {world:raycast(ray, filter)}, 0)
          expect.near(earliest(list, function(shape) return asker:sweep(shape, spread(step)) end),
            {world:sweep(asker, spread(step))}, 0)
          for _, shape in ipairs(list) do touched[#touched + 1] = asker:collides(shape) and shape or nil end
          expect.near(touched, world:query(asker, filter))
        end
        local expected = 0
        for i, a in ipairs(list) do
          for j = 1, i - 1 do expected = expected + (a:collides(list[j]) and 1 or 0) end
        end
        for _ in world:collisions() do expected = expected - 1 end
        assert.equal(0, expected)
      end
    end)
  end)
end

describe("contacts of many parts", function()
  it("are joined in the order of the parts, however long the list", function()
    local grid = composites.block("Grid", {3000, 1}, {1, 1})
    local points = obb.Rect(0, -1, 3000, 1):contacts(grid, vector.filled(20000, 9))
    assert.equal(12000, #points)
    for cell = 1, 3000 do expect.near(2 * cell - 1, points[4 * cell - 3] + points[4 * cell - 1]) end
  end)

  it("are refused past a million pairs", function()
    local grid = composites.block("Grid", {1001, 1000}, {1, 1})
    assert.error_matches(function() grid:contacts(obb.Rect(0, 0, 1001, 1000)) end, "more than 1000000 pairs")
  end)
end)
