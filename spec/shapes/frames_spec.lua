-- toLocal, toWorld, setMatrix and setEnds.
local obb = require "obb"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local Model = require "spec.support.model"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local spread = vector.spread

local function each_type(visit)
  shapes.each_type(visit)
  composites.each_type(visit)
end

local function stretched(random, name, dimensions)
  if composites.is_type(name) then return composites.random(random, name, dimensions, {placed = true, counts = {3}}) end
  return (shapes.random(random, dimensions, {type = name, stretched = true}))
end

describe("toLocal and toWorld", function()
  it("are exact for quarter turns, and pivot where the position is", function()
    local rect, box = obb.Rect(10, 20, 4, 2, math.pi / 2), obb.OBB(1, 2, 3, 9, 9, 9):rotate(math.pi / 2, 1, 0, 0)
    assert.same({{8, 24}, {4, 2}}, {{rect:toWorld(4, 2)}, {rect:toLocal(8, 24)}})
    assert.same({{5, -4, 8}, {4, 5, 6}}, {{box:toWorld(4, 5, 6)}, {box:toLocal(5, -4, 8)}})
    assert.same({3, 3}, {obb.Capsule(0, 0, 4, 4, 1):toWorld(1, 1)})
  end)

  each_type(function(name, dimensions)
    it(("follow a %dD %s's position and rotation, but not its scale or offset"):format(dimensions, name), function()
      local random = Random.new(name)
      local shape = stretched(random, name, dimensions)
      for _ = 1, 20 do
        local position, rotation = random:vector(dimensions, 50), random:rotation(dimensions)
        local near = random:vector(dimensions, 9)
        local far = vector.add(position, vector.turn(near, rotation))
        expect.near(far, {shape:setPose(spread(position, rotation)):toWorld(spread(near))}, 1e-13)
        expect.near(near, {shape:toLocal(spread(far))}, 1e-13)
      end
    end)
  end)
end)

describe("setMatrix", function()
  local function in_columns(position, rotation, scale)
    local function column(i) return vector.join(vector.turn(vector.axis(3, i, scale[i]), rotation), 0) end
    return vector.join(column(1), column(2), column(3), position, 1)
  end

  local function transposed(matrix)
    return vector.build(16, function(i) return matrix[(i - 1) % 4 * 4 + math.floor((i - 1) / 4) + 1] end)
  end

  local function diagonal(x, y, z)
    return in_columns({1, 2, 3}, {0, 0, 0, 1}, {x, y, z})
  end

  -- Veltkamp's split keeps the 24 bits of a float.
  local function in_floats(matrix)
    return vector.build(16, function(i)
      local wide = matrix[i] * (2 ^ 29 + 1)
      return wide - (wide - matrix[i])
    end)
  end

  local function cube() return obb.OBB(0, 0, 0, 2, 2, 2) end

  local function expect_refusal(text, shape, matrix, order)
    local before = shape:toTable()
    expect.raises(text, shape.setMatrix, shape, matrix, order or "columns")
    assert.same(before, shape:toTable())
  end

  local function describe_type(name)
    local is_even = name ~= "OBB" and name ~= "Hull" and name ~= "Mesh"

    it(("places a %s as the separate setters do, mirrored or in single precision too"):format(name), function()
      local random = Random.new(name)
      local shape = stretched(random, name, 3)
      local twin, even = shape:clone(), random:between(0.1, 9)
      for i = 1, 40 do
        local position, rotation = random:vector(3, 9), random:rotation(3)
        local scale = vector.build(3, function()
          return random:pick {-1, 1} * (is_even and even or random:between(0.1, 9))
        end)
        local matrix, is_rough = in_columns(position, rotation, scale), i % 4 < 2
        matrix = is_rough and in_floats(matrix) or matrix
        if i % 2 == 0 then shape:setMatrix(matrix, "columns") else shape:setMatrix(transposed(matrix), "rows") end
        twin:setScale(spread(scale)):setPose(spread(position, rotation))
        for _ = 1, 4 do
          local axis = random:direction(3)
          expect.near({twin:project(spread(axis))}, {shape:project(spread(axis))}, is_rough and 5e-5 or 1e-12)
        end
        assert.same({twin:getOffset()}, {shape:getOffset()})
      end
      assert.same(shape:toTable(), obb.fromTable(shape:toTable()):toTable())
    end)

    it(("%s a %s's scales that are nearly equal"):format(is_even and "evens out" or "keeps", name), function()
      local shape = stretched(Random.new(name), name, 3)
      for _, scale in ipairs {{500.2, 500, 499.8}, {500, 499.8, 500.2}, {499.8, 500.2, 500}} do
        shape:setMatrix(diagonal(spread(scale)), "columns")
        assert.same(is_even and {500, 500, 500} or scale, {shape:getScale()})
      end
      if is_even then expect_refusal("equal magnitude", shape, diagonal(1e-3, 1e-3, 1.002e-3)) end
    end)
  end

  each_type(function(name, dimensions)
    if dimensions == 3 then describe_type(name) end
  end)

  it("gives back the position, rotation and scale that made the matrix, with any mirror in x", function()
    local random = Random.new("parts")
    for i = 1, 200 do
      local position, rotation = random:vector(3, 1e6), random:rotation(3)
      local size = 10 ^ random:between(-200, 14)
      local scale = {(-1) ^ i * size, 2 * size, 3 * size}
      local box = cube():setScale(1, -1, 1):setMatrix(in_columns(position, rotation, scale), "columns")
      assert.same(position, {box:getPosition()})
      expect.near(scale, {box:getScale()}, 1e-14 * size)
      expect.near({cube():setQuaternion(spread(rotation)):getAxes()}, {box:getAxes()}, 1e-14)
    end
    local flipped = cube():setMatrix(diagonal(2, 3, -4), "columns")
    assert.same({{-2, 3, 4}, {-1, 0, 0, 0, 1, 0, 0, 0, -1}}, {{flipped:getScale()}, {flipped:getAxes()}})
  end)

  it("is exact for quarter turns", function()
    local box = cube():setMatrix({0, 0, 4, 10, 2, 0, 0, 20, 0, 3, 0, 30, 0, 0, 0, 1}, "rows")
    assert.same({0, 1, 0, 0, 0, 1, 1, 0, 0}, {box:getAxes()})
    assert.same({6, 18, 27, 14, 22, 33}, {box:getBounds()})
  end)

  it("takes a matrix that has a metatable and other keys, and runs none of its code", function()
    local matrix = diagonal(1, 1, 1)
    matrix.owner = "model"
    assert.same({1, 2, 3}, {cube():setMatrix(setmetatable(matrix, {__index = error}), "columns"):getPosition()})
  end)

  it("forgives shear and perspective up to 1e-3, and no more", function()
    for _, index in ipairs {2, 3, 5, 7, 9, 10, 4, 8, 12, 16} do
      local size, matrix = index % 4 == 0 and 1 or 50, diagonal(50, 50, 50)
      matrix[index] = matrix[index] - 0.0009 * size
      expect.near({-49, -48, -47, 51, 52, 53}, {cube():setMatrix(matrix, "columns"):getBounds()}, 0.05)
      matrix[index] = matrix[index] - 0.0002 * size
      expect_refusal(index % 4 == 0 and "perspective" or "shear", cube(), matrix)
    end
  end)

  it("refuses a bad entry in any place", function()
    for index = 1, 16 do
      for _, bad in ipairs {0 / 0, math.huge, -2e15, "1", {}, false} do
        local matrix = diagonal(2, 2, 2)
        matrix[index] = bad or nil
        expect_refusal("#1 to 'setMatrix'", cube(), matrix)
      end
    end
  end)

  it("refuses the wrong order or length, a zero scale and a size past the limit", function()
    expect_refusal("the other order", cube(), diagonal(2, 2, 2), "rows")
    expect_refusal("'rows' or 'columns' expected", cube(), diagonal(2, 2, 2), "column")
    expect_refusal("16 numbers expected", cube(), vector.join(diagonal(2, 2, 2), 0))
    expect_refusal("item 1: number expected", cube(), vector.split(diagonal(2, 2, 2), 4))
    expect_refusal("must not be zero", cube(), diagonal(2, 0, 2))
    expect_refusal("must not be zero", obb.Sphere(0, 0, 0, 1), diagonal(0, 0, 0))
    expect_refusal("beyond the limit", cube(), diagonal(1, 1, 1e15))
  end)

  it("is followed by the shape's world", function()
    local world = obb.World(3)
    local box = world:add(cube())
    assert.same({}, world:queryPoint(1, 2, 9))
    box:setMatrix(diagonal(1, 1, 7), "columns")
    assert.same({{box}, {}}, {world:queryPoint(1, 2, 9), world:queryPoint(0, 0, 0)})
  end)
end)

for dimensions = 2, 3 do
  describe(("setEnds in %dD"):format(dimensions), function()
    local zero = vector.filled(dimensions, 0)

    it("makes the capsule that the constructor would, however it was turned, offset or shortened", function()
      local random = Random.new("ends")
      for i = 1, 100 do
        local capsule = stretched(random, "Capsule", dimensions):setScale(1):setLength(i % 3)
        local radius, first = capsule:getRadius(), random:vector(dimensions, 10 ^ random:between(-9, 9))
        local ends = vector.join(first, i % 5 == 0 and first or random:vector(dimensions, 9))
        assert.same(ends, {capsule:setEnds(spread(ends)):getEnds()})
        assert.same(obb.Capsule(spread(ends, radius)):toTable(), capsule:toTable())
        assert.same(ends, {obb.fromTable(capsule:toTable()):getEnds()})
      end
    end)

    it("keeps the scale and thickness of one that is scaled or mirrored", function()
      local random = Random.new("scaled")
      for i = 1, 100 do
        local capsule, plan = shapes.random(random, dimensions, {type = "Capsule", stretched = true})
        local first, axis = random:vector(dimensions, 9), random:direction(dimensions)
        local second = i % 5 == 0 and first or random:vector(dimensions, 9)
        expect.near(vector.join(first, second), {capsule:setEnds(spread(first, second)):getEnds()}, 1e-14)
        assert.same({plan.radius, plan.scale}, {capsule:getRadius(), {capsule:getScale()}})
        local a, b, thickness = vector.dot(first, axis), vector.dot(second, axis), Model.new(plan).radius
        expect.near({math.min(a, b) - thickness, math.max(a, b) + thickness}, {capsule:project(spread(axis))})
        assert.same({capsule:getEnds()}, {obb.fromTable(capsule:toTable()):getEnds()})
      end
    end)

    it("leaves it to turn and grow about the new midpoint", function()
      local capsule = obb.Capsule(spread(zero, zero, 1)):setEnds(spread(zero, vector.axis(dimensions, 2, 8)))
      capsule:setLength(4):rotate(spread(math.pi, dimensions == 3 and {0, 0, 1} or {}))
      assert.same(vector.join(vector.axis(dimensions, 2, 6), vector.axis(dimensions, 2, 2)), {capsule:getEnds()})
    end)

    it("is followed by the capsule's world", function()
      local world, far = obb.World(dimensions), vector.filled(dimensions, 20)
      local capsule = world:add(obb.Capsule(spread(zero, zero, 1)))
      assert.same({}, world:queryPoint(spread(far)))
      capsule:setEnds(spread(vector.times(far, 0.5), far))
      assert.same({{capsule}, {}}, {world:queryPoint(spread(far)), world:queryPoint(spread(zero))})
    end)

    it("refuses a length past the limit, before or after scale, and changes nothing", function()
      for scale, reach in pairs {[1] = 6e14, [100] = 6e14, [1e-10] = 1e5, [5e-324] = 1} do
        local capsule = stretched(Random.new("limit"), "Capsule", dimensions):setScale(scale)
        local before, far = capsule:toTable(), vector.axis(dimensions, 1, reach)
        expect.raises("takes the length beyond", capsule.setEnds, capsule, spread(far, vector.times(far, -1)))
        assert.same(before, capsule:toTable())
      end
    end)
  end)
end
