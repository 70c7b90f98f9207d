-- What Compounds, Grids and Meshes have in common.
local obb = require "obb"
local collector = require "spec.support.collector"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local spread = vector.spread

composites.each_type(function(name, dimensions)
  describe(("a %dD %s"):format(dimensions, name), function()
    -- A part's extent along an axis follows from its extent, before placing, along that axis taken into local space.
    it("places its parts by its offset, scale, rotation and position", function()
      local random = Random.new(name)
      for _ = 1, 10 do
        local plain = composites.random(random, name, dimensions):setOffset(spread(vector.filled(dimensions, 0)))
        local offset, position = random:vector(dimensions, 3), random:vector(dimensions, 9)
        local rotation, size = random:rotation(dimensions), random:between(0.5, 2)
        local scale = vector.build(dimensions, function(i)
          return random:pick {-size, size} * (name == "Mesh" and i or 1)
        end)
        local placed = plain:clone():setOffset(spread(offset)):setScale(spread(scale))
        local before, after = composites.parts(plain), composites.parts(placed:setPose(spread(position, rotation)))
        assert.equal(#before, #after)
        for i, part in ipairs(after) do
          local unturned = random:direction(dimensions)
          local axis = vector.turn(unturned, rotation)
          local own = vector.build(dimensions, function(k) return unturned[k] * scale[k] end)
          local shift = vector.dot(axis, position) + vector.dot(own, offset)
          local low, high = before[i][1]:project(spread(own))
          expect.near({shift + low * vector.length(own), shift + high * vector.length(own)},
            {part[1]:project(spread(axis))})
        end
      end
    end)

    it(name == "Mesh" and "takes an uneven scale" or "takes a scale of equal magnitudes only", function()
      local shape, uneven = composites.small(name, dimensions), vector.slice({2, -3, 2}, 1, dimensions)
      local ok, message = pcall(shape.setScale, shape, spread(uneven))
      assert.equal(name == "Mesh", ok)
      assert.same(ok and uneven or vector.filled(dimensions, 1), {shape:getScale()})
      assert(ok or message:find("'setScale'.*equal"), message)
    end)

    it("has a clone with its layers, flags and user data, which moves by itself", function()
      local shape = composites.small(name, dimensions):setLayers(2, 6):setSensor(true):setUserData("level")
      local clone, stored = obb.World(dimensions):add(shape):clone(), shape:toTable()
      assert.same({stored, "level"}, {clone:toTable(), clone:getUserData()})
      obb.World(dimensions):add(clone):setUserData(nil):setScale(3)
      assert.same({stored, "level"}, {shape:toTable(), shape:getUserData()})
    end)

    it("gives parts that are in no world, and have none of its layers, flags or user data", function()
      local world = obb.World(dimensions)
      local part = world:add(composites.small(name, dimensions):setLayers(2):setStatic(true):setUserData(1)):getPart(1)
      assert.same({false, 1, false}, {world:has(part), part:getLayers(), part:isStatic(), part:getUserData()})
    end)

    it("says how many parts it has when asked for another", function()
      local shape = composites.small(name, dimensions)
      local count = name == "Grid" and 2 ^ dimensions or 2
      expect.raises(("#1 to 'getPart' (part from 1 to %d expected, got 9)"):format(count), shape.getPart, shape, 9)
    end)

    if math.type then
      it("counts and numbers its parts in integers", function()
        local shape, origin = composites.small(name, dimensions), vector.join(-5, vector.filled(dimensions - 1, -0.5))
        local hit = {shape:raycast(obb.Ray(spread(origin, vector.axis(dimensions, 1))))}
        assert.same({"integer", "integer"}, {math.type(shape:getPartCount()), math.type(hit[#hit])})
      end)
    end
  end)
end)

describe("a convex shape", function()
  shapes.each_type(function(name, dimensions)
    it(("is its own only part, as a %dD %s"):format(dimensions, name), function()
      local shape = shapes.random(Random.new(name), dimensions, {type = name, stretched = true})
      local stored = shape:toTable()
      local part = shape:setLayers(2):setUserData(1):getPart(1)
      assert.same({1, stored}, {shape:getPartCount(), part:toTable(), part:getUserData()})
      assert.are_not.equal(shape, part)
      expect.raises("part from 1 to 1 expected, got 2", shape.getPart, shape, 2)
    end)
  end)
end)

describe("a shape with nothing in it", function()
  it("meets nothing, is at no distance, and has the bounds of its position", function()
    local ball, ray = obb.Sphere(0, 0, 0, 99), obb.Ray(1, 2, -9, 0, 0, 1)
    for _, shape in ipairs {
      obb.Grid(2, 2, 2, 1, 1, 1), obb.Grid(1, 1, 1, 1, 1, 1):setCells {1}:setTile(1, false),
      obb.Mesh {0, 0, 0, 1, 1, 1, 2, 2, 2},
    } do
      assert.same({1, 2, 3, 1, 2, 3}, {shape:setPosition(1, 2, 3):getBounds()})
      assert.same({false, false, {}}, {shape:collides(ball), shape:contains(1, 2, 3), shape:contacts(ball)})
      assert.same({}, {shape:raycast(ray), shape:penetration(ball), shape:distance(ball), ball:distance(shape),
        shape:closestPoint(0, 0, 0), ball:sweep(shape, 1, 0, 0), shape:getPart(1)})
    end
  end)
end)

describe("much geometry", function()
  it("is shared by clones, and by grids that have it as a tile, and outlives the original", function()
    local function clones()
      local mesh = obb.Mesh(vector.build(3000, function(i) return {i, i % 3, i % 2} end))
      local compound = obb.Compound(vector.build(1000, function(i) return obb.Sphere(i, 0, 0, 1) end))
      local made = {}
      expect.at_most(10000, collector.bytes_made(function()
        made = {mesh:clone(), compound:clone(), obb.Grid(1, 1, 1, 1, 1, 1):setCells {1}:setTile(1, compound):clone()}
      end))
      return made
    end
    local kept = coroutine.wrap(clones)()
    collector.collect()
    obb.Mesh(vector.filled(9000, 7))
    expect.near({3000, 0, 0}, {kept[1]:closestPoint(4000, 0, 0)})
    for i = 2, 3 do expect.near({1001, 0, 0}, {kept[i]:closestPoint(4000, 0, 0)}) end
  end)

  it("is refused past 16 million parts, before memory is taken #long", function()
    local list, triangle = {}, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}
    for i = 1, 16000001 do list[i] = triangle end
    expect.at_most(1e5, collector.bytes_made(function()
      expect.raises("#1 to 'Compound' (more than 16000000 parts)", obb.Compound, list)
      expect.raises("#1 to 'Mesh' (more than 16000000 triangles)", obb.Mesh, list)
      expect.raises("#2 to 'Mesh' (more than 16000000 triangles)", obb.Mesh, triangle, list)
    end))
  end)
end)
