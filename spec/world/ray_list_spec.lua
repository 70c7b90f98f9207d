-- world:raycastEach gives for each ray what world:raycast gives, and what asking every shape in turn would.
local obb = require "obb"
local Random = require "spec.support.random"
local collector = require "spec.support.collector"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local spread = vector.spread

local function nearest_by_brute_force(list, ray, keeps)
  local nearest, least = false, false
  for _, shape in ipairs(list) do
    local distance = keeps(shape) and shape:raycast(ray)
    if distance and (not least or distance < least) then nearest, least = shape, distance end
  end
  return nearest, least
end

local function is_solid(shape) return not shape:isSensor() and shape:getLayers() ~= 0 end

local function check(world, rays, filter, keeps, what)
  local found, distances = world:raycastEach(rays, filter)
  local list, hits = keeps and world:getShapes(), 0
  assert.same({#rays, #rays}, {#found, #distances})
  for i, ray in ipairs(rays) do
    local shape, distance = world:raycast(ray, filter)
    local is_right = found[i] == (shape or false) and distances[i] == (distance or false)
    if list then
      shape, distance = nearest_by_brute_force(list, ray, keeps)
      is_right = is_right and found[i] == shape and distances[i] == distance
    end
    if not is_right then
      error(("%s, ray %d: expected %s, got %s"):format(what, i, expect.show(distance), expect.show(distances[i])))
    end
    hits = hits + (shape and 1 or 0)
  end
  return hits
end

-- With `grid`, rays run between round numbers, along faces and through corners, and many hits tie.
local function random_ray(random, dimensions, reach, grid, shift)
  local function point()
    local at = vector.build(dimensions, function()
      return grid and random:integer(-2 * reach, 2 * reach) / 2 or random:between(-reach, reach)
    end)
    return vector.add(at, shift or vector.filled(dimensions, 0))
  end
  local direction = random:chance(0.3) and vector.axis(dimensions, random:integer(1, dimensions))
    or random:direction(dimensions)
  local ray = obb.Ray(spread(point(), vector.times(direction, random:pick {-1, 1}), random:pick {0, 3, 20, math.huge}))
  return random:chance(0.4) and ray:setTo(spread(point(), point())) or ray
end

local function random_world(random, dimensions, count, reach, grid, shift)
  local world = obb.World(dimensions)
  for _ = 1, count do
    local shape
    if random:chance(0.15) then
      local name = random:pick(composites.TYPES[dimensions])
      shape = composites.random(random, name, dimensions, {grid = grid, placed = not grid})
    else
      shape = shapes.random(random, dimensions, {grid = grid, size = 3, stretched = not grid and random:chance(0.3)})
    end
    shape:translate(spread(vector.build(dimensions, function(i) return random:integer(-reach, reach) + shift[i] end)))
    world:add(shape:setStatic(random:chance(0.5)):setSensor(random:chance(0.1)):setLayers(random:pick {0, 1, 1, 2, 3}))
    if random:chance(0.1) then world:add(shape:clone()) end
  end
  return world
end

local function random_filter(random, world)
  local ignored = random:pick(world:getShapes())
  local function on_second(shape) return shape:getLayers() >= 2 end
  return spread(random:pick {
    {false, is_solid},
    {2, function(shape) return on_second(shape) and not shape:isSensor() end},
    {{mask = 2, sensors = true}, on_second},
    {{ignore = ignored}, function(shape) return shape ~= ignored and is_solid(shape) end},
    {on_second, on_second},
  })
end

describe("raycastEach", function()
  local rounds, seed = Random.search(16)

  for dimensions = 2, 3 do
    it(("equals raycast and brute force to the bit in %dD"):format(dimensions), function()
      local hits = 0
      for round = 1, rounds do
        local what = ("each %d %d%s"):format(dimensions, round, seed)
        local random, grid, reach = Random.new(what), round % 2 == 0, round % 3 * 3 + 2
        local shift = vector.filled(dimensions, round % 5 == 0 and 2 ^ 30 or 0)
        local world = random_world(random, dimensions, random:pick {1, 9, 40, 80}, reach, grid, shift)
        local rays = vector.build(random:pick {1, 63, 150}, function()
          local ray = random_ray(random, dimensions, reach + 2, grid, shift)
          if random:chance(0.5) then return ray end
          return ray:setTo(spread({ray:getOrigin()}, {random:pick(world:getShapes()):getPosition()}))
        end)
        hits = hits + check(world, rays, nil, is_solid, what)
        for _, shape in ipairs(world:getShapes()) do
          if random:chance(0.2) then shape:translate(spread(vector.filled(dimensions, 1))) end
        end
        local filter, keeps = random_filter(random, world)
        check(world, rays, filter or nil, keeps, what)
      end
      expect.at_least(rounds * 10, hits)
    end)
  end

  composites.each_type(function(name, dimensions)
    it(("goes through a %dD %s as raycast does"):format(dimensions, name), function()
      local random, world = Random.new(name .. seed), obb.World(dimensions)
      local block = composites.block(name, vector.filled(dimensions, 4), vector.filled(dimensions, 1))
      world:add(block)
      world:add(block:clone():setPosition(spread(vector.filled(dimensions, -4))))
      local turned = block:clone():setPose(spread(vector.filled(dimensions, 0), random:rotation(dimensions)))
      world:add(turned:setScale(spread(vector.filled(dimensions, -0.7))))
      local rays = vector.build(1100, function(i) return random_ray(random, dimensions, 5, i % 2 == 0) end)
      expect.at_least(200, check(world, rays, nil, is_solid, name))
    end)
  end)

  it("gives a tie at distance 0 to the shape added first, whatever surface the ray starts on", function()
    local triangle, random = {-9, 0, -9, 9, 0, -9, 0, 0, 9}, Random.new("start" .. seed)
    local floors = {
      obb.Mesh(triangle), obb.Hull(vector.split(triangle, 3)), obb.OBB(0, -1, 0, 9, 2, 9), obb.OBB(0, 0, 0, 9, 0, 9),
      obb.Compound {obb.Hull(vector.split(triangle, 3))}, obb.Sphere(0.25, -2, 0.5, 2),
      obb.Grid(1, 1, 1, 4, 4, 4):setCells {1},
    }
    local rays = {}
    for i, y in ipairs {1, -1, 0} do rays[i] = obb.Ray(0.25, 0, 0.5, 1 - y * y, y, 0) end
    for round = 1, 12 * #floors do
      local world = obb.World(3)
      local crate = world:add(obb.OBB(0, 0, 0, 2, 2, 2))
      for _ = 1, random:integer(0, 30) do world:add(obb.OBB(spread(random:vector(3, 6), 1, 1, 1))) end
      world:add(floors[round % #floors + 1]:clone():setStatic(random:chance(0.3)))
      for i, found in ipairs((world:raycastEach(rays))) do
        assert.is_true(found == crate and world:raycast(rays[i]) == crate)
        assert.is_true(world:raycast(rays[i], is_solid) == crate)
      end
    end
  end)

  it("goes through a mesh in which every ray meets the bounds of every triangle", function()
    local world, points, rays = obb.World(3), {}, {}
    for i = 1, 40000 do
      local x = 1 + i / 2 ^ 16
      for _, number in ipairs {x, -9, -9, x + 8, 9, -9, x, 0, 9} do points[#points + 1] = number end
    end
    world:add(obb.Mesh(points))
    for i = 1, 3 do rays[i] = obb.Ray(-i, 0, i, 1, 0, 0) end
    assert.equal(3, check(world, rays, nil, is_solid, "a stack of triangles"))
  end)

  it("gives a tie to the shape added first, in a heap where every ray meets every shape", function()
    local world, rays = obb.World(), {}
    for _ = 1, 33000 do world:add(obb.Circle(0, 0, 1)) end
    for i = 1, 3 do rays[i] = obb.Ray(-1 - i, 0, 1, 0) end
    local first = world:getShapes()[1]
    local found, distances = world:raycastEach(rays)
    assert.same({1, 2, 3}, distances)
    assert.is_true(found[1] == first and found[2] == first and found[3] == first)
  end)

  describe("with lists", function()
    local world, wall, rays
    before_each(function()
      world = obb.World()
      wall = world:add(obb.Rect(10, -1, 1, 2))
      rays = {obb.Ray(0, 0, 1, 0), obb.Ray(0, 0, -1, 0), obb.Ray(4, 0, 1, 0)}
    end)

    it("fills, trims and returns those that it is given", function()
      for _, filter in ipairs {1, function() return true end} do
        local found, distances = {1, 2, 3, 4, 5}, {1, 2, 3, 4}
        local first, second = world:raycastEach(rays, filter, found, distances)
        assert.is_true(first == found and second == distances)
        assert.same({{wall, false, wall}, {10, false, 6}}, {found, distances})
        assert.same({{}, {}}, {world:raycastEach({}, filter, found, distances)})
      end
      assert.same({{false, false, false}, {false, false, false}}, {obb.World():raycastEach(rays)})
    end)

    it("makes no garbage once warm", function()
      local found, distances = {}, {}
      for _, filter in ipairs {1, {ignore = wall}, function() return true end} do
        local function cast()
          for _ = 1, 300 do world:raycastEach(rays, filter, found, distances) end
        end
        local least = math.huge
        for _ = 1, 8 do least = math.min(least, collector.bytes_made(cast)) end
        assert.equal(0, least)
      end
    end)

    it("raises for bad input, and changes nothing", function()
      local found, distances, ray, empty = {"kept"}, {"kept"}, rays[1], {}
      local long = vector.filled(1500, ray)
      long[1500] = wall
      for _, filter in ipairs {1, function() return true end} do
        for text, list in pairs {
          ["item 2: 2D Ray expected, got number"] = {ray, 7},
          ["item 1: 2D Ray expected, got 3D Ray"] = {obb.Ray(0, 0, 0, 1, 0, 0)},
          ["item 1500: 2D Ray expected, got 2D OBB"] = long,
          ["the list has holes"] = {ray, nil, ray},
          ["unknown key in a list"] = {ray, other = ray},
          ["list expected, got 2D Ray"] = ray,
        } do
          expect.raises(text, world.raycastEach, world, list, filter, found, distances)
        end
      end
      expect.raises("given twice", world.raycastEach, world, rays, nil, found, found)
      expect.raises("given twice", world.raycastEach, world, rays, nil, rays)
      expect.raises("given twice", world.raycastEach, world, rays, nil, found, rays)
      expect.raises("given twice", world.raycastEach, world, rays, empty, empty)
      expect.raises("table expected", world.raycastEach, world, rays, nil, found, false)
      expect.raises("32 bits", world.raycastEach, world, rays, 0.5, found, distances)
      expect.raises("unknown key", world.raycastEach, world, rays, {masks = 1}, found, distances)
      local calls = 0
      expect.raises("second thoughts", world.raycastEach, world, rays, function()
        calls = calls + 1
        return calls == 1 or error("second thoughts")
      end, found, distances)
      assert.same({{"kept"}, {"kept"}, 3}, {found, distances, #rays})
    end)

    it("casts the rays as they were, whatever a filter does to them", function()
      local _, distances = world:raycastEach(rays, function()
        for i = #rays, 1, -1 do rays[i] = rays[i]:set(0, 0, 0, 1) and nil end
        collectgarbage()
        return #world:raycastEach({obb.Ray(0, 0, 1, 0)}) == 1
      end)
      assert.same({10, false, 6}, distances)
    end)

    it("is not disturbed by finalizers that call obb", function()
      local other, polygon, wrong = {obb.Ray(9, 0, 1, 0)}, obb.Polygon {0, 0, 9, 0, 0, 9}, 0
      local function interrupt()
        world:raycastEach(other, 2)
        polygon:getPoints()
      end
      for i = 4, 90 do rays[i] = rays[(i - 1) % 3 + 1] end
      finally(collector.hurry())
      for round = 1, _VERSION == "Lua 5.3" and 6 or 300 do -- a hurried 5.3 collects in full at each allocation
        for _ = 1, 5 do collector.with_finalizer(interrupt) end
        local found, distances = world:raycastEach(rays, round % 3 == 0 and {mask = 1} or nil)
        for i = 1, 90 do
          local expected = i % 3 == 1 and 10 or i % 3 == 0 and 6
          if distances[i] ~= expected or found[i] ~= (expected and wall) then wrong = wrong + 1 end
        end
      end
      assert.equal(0, wrong)
    end)
  end)
end)
