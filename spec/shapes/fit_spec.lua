local obb = require "obb"
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local outlines = require "spec.support.outlines"
local vector = require "spec.support.vector"

local spread = vector.spread

-- Fits a list of vectors, and checks that the box contains them.
local function fit(points)
  local box = obb.fit(points)
  for _, point in ipairs(points) do
    if not box:contains(spread(point)) then error(expect.show(point) .. " is outside " .. tostring(box)) end
  end
  return box
end

local function sorted(list)
  local copy = vector.join(list)
  table.sort(copy)
  return copy
end

local function volume(box)
  local width, height, depth = box:getSize()
  return width * height * (depth or 1)
end

local function volume_along(points, axes)
  local product = 1
  for _, axis in ipairs(axes) do
    local low, high = math.huge, -math.huge
    for _, point in ipairs(points) do
      low, high = math.min(low, vector.dot(point, axis)), math.max(high, vector.dot(point, axis))
    end
    product = product * (high - low)
  end
  return product
end

-- A side of the least rectangle passes through two of the points.
local function least_area(points)
  local least = math.huge
  for i = 2, #points do
    for j = 1, i - 1 do
      local side = vector.subtract(points[i], points[j])
      if vector.length(side) > 0 then
        side = vector.unit(side)
        least = math.min(least, volume_along(points, {side, {-side[2], side[1]}}))
      end
    end
  end
  return least
end

-- By power iteration on the covariance.
local function principal_axes(points)
  local mean, rows = {0, 0, 0}, {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}
  for _, point in ipairs(points) do mean = vector.add(mean, point, 1 / #points) end
  for _, point in ipairs(points) do
    local v = vector.subtract(point, mean)
    for k = 1, 3 do rows[k] = vector.add(rows[k], v, v[k]) end
  end
  local function image(v) return vector.build(3, function(k) return vector.dot(rows[k], v) end) end
  local x, y = {1, 2, 3}, {3, -1, 2}
  for _ = 1, 300 do
    x, y = vector.unit(image(x)), image(y)
    y = vector.unit(vector.add(y, x, -vector.dot(x, y)))
  end
  return {x, y, vector.cross(x, y)}
end

-- The corners of a turned box and `extra` points inside it or on its sides, shuffled.
local function box_points(random, center, size, extra)
  local rotation, points = random:rotation(#size), {}
  for i = 0, 2 ^ #size + extra - 1 do
    local point = vector.build(#size, function(k)
      local corner = math.floor(i / 2 ^ (k - 1)) % 2 - 0.5
      return size[k] * ((i < 2 ^ #size or random:chance(0.2)) and corner or random:between(-0.5, 0.5))
    end)
    points[#points + 1] = vector.add(center, vector.turn(point, rotation))
  end
  return random:shuffle(points)
end

local function cloud(random, dimensions, count)
  local size, rotation, points = random:vector(dimensions, 10), random:rotation(dimensions), {}
  for i = 1, count do
    points[i] = vector.turn(vector.build(dimensions, function(k) return size[k] * random:unit() ^ k end), rotation)
  end
  return points
end

describe("obb.fit", function()
  it("reads a flat list as 2D unless told otherwise", function()
    local numbers = {0, 0, 1, 4, 2, 7}
    assert.same({"OBB", 2}, {obb.type(obb.fit(numbers))})
    assert.same({"OBB", 3}, {obb.type(obb.fit(numbers, 3))})
    assert.same({"OBB", 3}, {obb.type(obb.fit {{x = 0, y = 0, z = 1}, {4, 2, 7}})})
  end)

  it("leaves an upright box unturned, with the numbers as typed", function()
    local flat = fit {{1, 2}, {1, 10}, {4, 2}, {4, 10}, {2, 3}}
    assert.same({2.5, 6, 3, 8, 0}, vector.join({flat:getPosition()}, {flat:getSize()}, flat:getAngle()))
    local solid = fit(vector.split(obb.OBB(1, 2, 3, 4, 9, 5):getPoints(), 3))
    assert.same({1, 2, 3, 4, 9, 5}, vector.join({solid:getPosition()}, {solid:getSize()}))
    assert.same({0, 0, 0, 1}, {solid:getQuaternion()})
  end)

  it("has the least area in 2D, and turns by at most an eighth", function()
    local random = Random.new("least area")
    for round = 1, 120 do
      local points = cloud(random, 2, random:integer(3, 14))
      if round % 2 == 0 then -- on a grid, where points repeat and line up
        for i = 3, #points do points[i] = {random:integer(0, 3) * 0.1, random:integer(0, 3) * 0.1} end
      end
      local box = fit(points)
      expect.near(least_area(points), volume(box), 1e-11, expect.show(points))
      expect.at_most(math.pi / 4 + 1e-15, math.abs(box:getAngle()))
    end
  end)

  it("fits a circle of many points", function()
    local width = 2 * math.cos(math.pi / 4000)
    expect.near({width, width}, {fit(vector.split(outlines.radial(4000), 2)):getSize()}, 1e-12)
  end)

  local sizes = {
    {3, 3}, {7, 0.5}, {1000, 1e-4}, {5, 0},
    {2, 2, 2}, {1, 2, 3}, {4, 4, 1}, {1, 1, 9}, {100, 1, 0.001}, {3, 2, 0}, {3, 3, 0}, {5, 0, 0},
  }
  for _, size in ipairs(sizes) do
    it("finds a turned box of " .. table.concat(size, " by ") .. " from its corners, among other points", function()
      local random = Random.new(expect.show(size))
      for round = 1, 12 do
        local center = random:vector(#size, 50)
        local box = fit(box_points(random, center, size, round % 3 * 40))
        expect.near(sorted(size), sorted {box:getSize()})
        expect.near(center, {box:getPosition()})
      end
    end)
  end

  it("is never larger in 3D than the axis-aligned or the principal-axes box", function()
    local random = Random.new("bounds")
    for _ = 1, 30 do
      local points = cloud(random, 3, random:pick {4, 5, 10, 40, 300})
      local found = volume(fit(points)) * (1 - 1e-9)
      expect.at_most(volume_along(points, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}), found)
      expect.at_most(volume_along(points, principal_axes(points)), found)
    end
  end)

  it("is within 2% in 3D of the best of many random boxes", function()
    local random = Random.new("tight")
    for _ = 1, 8 do
      local points = cloud(random, 3, 40)
      local found = volume(fit(points))
      for _ = 1, 200 do
        local rotation = random:rotation(3)
        local axes = vector.build(3, function(k) return vector.turn(vector.axis(3, k), rotation) end)
        expect.at_most(1.02 * volume_along(points, axes), found)
      end
    end
  end)

  it("gives flat 3D points the least area in their plane", function()
    local random = Random.new("flat")
    for _ = 1, 20 do
      local flat, rotation, points = cloud(random, 2, 12), random:rotation(3), {}
      for i, point in ipairs(flat) do points[i] = vector.turn(vector.join(point, 7), rotation) end
      local size = sorted {fit(points):getSize()}
      expect.near({0, least_area(flat)}, {size[1], size[2] * size[3]})
    end
  end)

  for dimensions = 2, 3 do
    it("gives one point, or one repeated, a box of no size in " .. dimensions .. "D", function()
      local point = vector.slice({0.1, -1e15, 3}, 1, dimensions)
      for _, points in ipairs {{point}, {point, point, point}} do
        assert.same(point, {fit(points):getPosition()})
        assert.same(vector.filled(dimensions, 0), {fit(points):getSize()})
      end
    end)

    it("works at any scale and distance in " .. dimensions .. "D", function()
      local random, size = Random.new(dimensions), vector.slice({1, 2, 3}, 1, dimensions)
      for _, scale in ipairs {1e-300, 1e-160, 1e-20, 1e14} do
        local box = fit(box_points(random, vector.filled(dimensions, scale), vector.times(size, scale), 5))
        expect.near(size, vector.times(sorted {box:getSize()}, 1 / scale))
      end
      local box = fit(box_points(random, vector.filled(dimensions, 1e12), size, 5))
      expect.near(size, sorted {box:getSize()}, 2e-3)
      fit {vector.filled(dimensions, 0), vector.filled(dimensions, 5e-324), vector.axis(dimensions, 1, 1e-320)}
    end)
  end

  it("refuses an empty or ragged list, and numbers past the limits", function()
    local bad = {{}, {1, 2, 3}, {{1, 2}, {1, 2, 3}}, {{1, 2}, 3, 4}, {1, "2"}, {0, 0 / 0}, {0, math.huge}, {0, 2e15}, 7}
    for _, points in ipairs(bad) do
      assert.error_matches(function() obb.fit(points) end, "bad argument #1 to 'fit'")
    end
    assert.error_matches(function() obb.fit({1, 2, 3, 4}, 3) end, "bad argument #1 to 'fit'")
    assert.error_matches(function() obb.fit({1, 2, 3, 4}, 4) end, "bad argument #2 to 'fit'")
    assert.error_matches(function() obb.fit {-1e15, -1e15, 1e15, 1e15} end, "bad argument #1 to 'fit'")
  end)
end)
