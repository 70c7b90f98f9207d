local obb = require "obb"
local expect = require "spec.support.expect"
local Random = require "spec.support.random"
local vector = require "spec.support.vector"

local split, spread = vector.split, vector.spread

describe("obb.OBB", function()
  it("makes a 2D box from its centre and full widths", function()
    local box = obb.OBB(10, 20, 6, 4)
    assert.same({"OBB", 2}, {obb.type(box)})
    assert.same({10, 20}, {box:getPosition()})
    assert.same({6, 4}, {box:getSize()})
    assert.same({7, 18, 13, 22}, {box:getBounds()})
    assert.equal(0, box:getAngle())
  end)

  it("turns +x toward +y by a positive angle", function()
    local box = obb.OBB(0, 0, 10, 5, math.asin(0.6))
    expect.near({0.8, 0.6, -0.6, 0.8}, {box:getAxes()})
    expect.near({-2.5, -5, 5.5, 1, 2.5, 5, -5.5, -1}, box:getPoints())
  end)

  it("makes a 3D box, unturned unless given a quaternion", function()
    local box = obb.OBB(1, 2, 3, 2, 4, 6)
    assert.same({"OBB", 3}, {obb.type(box)})
    assert.same({0, 0, 0, 2, 4, 6}, {box:getBounds()})
    assert.same({0, 0, 0, 1}, {box:getQuaternion()})
    assert.same({0, 1, 0, 0, 0, 1, 1, 0, 0}, {obb.OBB(1, 2, 3, 2, 4, 6, 0.5, 0.5, 0.5, 0.5):getAxes()})
  end)

  it("normalises a quaternion that is within 2% of length 1", function()
    expect.near({0, 0.6, 0, 0.8}, {obb.OBB(0, 0, 0, 1, 1, 1, 0, 0.6 * 1.019, 0, 0.8 * 1.019):getQuaternion()}, 1e-15)
    expect.near({0, 0, 0, 1}, {obb.OBB(0, 0, 0, 1, 1, 1, 0, 0, 0, 0.981):getQuaternion()}, 1e-15)
  end)

  it("numbers the corners of a 3D box by bits", function()
    assert.same({0, 0, 0, 2, 0, 0, 0, 4, 0, 2, 4, 0, 0, 0, 6, 2, 0, 6, 0, 4, 6, 2, 4, 6},
      obb.OBB(1, 2, 3, 2, 4, 6):getPoints())
  end)

  describe("from a table", function()
    it("takes vectors as lists or with named parts", function()
      assert.same(obb.OBB(1, 2, 3, 4, 5):toTable(), obb.OBB {center = {1, 2}, size = {3, 4}, angle = 5}:toTable())
      assert.same(obb.OBB(1, 2, 3, 4):toTable(), obb.OBB {center = {x = 1, y = 2}, size = {x = 3, y = 4}}:toTable())
      local expected = obb.OBB(1, 2, 3, 4, 5, 6, 0, 0.6, 0, 0.8):toTable()
      assert.same(expected, obb.OBB {center = {1, 2, 3}, size = {4, 5, 6}, quaternion = {0, 0.6, 0, 0.8}}:toTable())
      local named = {center = {x = 1, y = 2, z = 3}, size = {4, 5, 6}, quaternion = {x = 0, y = 0.6, z = 0, w = 0.8}}
      assert.same(expected, obb.OBB(named):toTable())
    end)

    it("doubles half sizes", function()
      assert.same({6, 8}, {obb.OBB {center = {0, 0}, half = {3, 4}}:getSize()})
      assert.same({6, 8, 0}, {obb.OBB {center = {0, 0, 0}, half = {3, 4, 0}}:getSize()})
    end)

    it("multiplies each size by the length of its axis", function()
      local box = obb.OBB {center = {0, 0}, size = {2, 1}, axes = {{4, 3}, {-3, 4}}}
      expect.near({10, 5}, {box:getSize()})
      expect.near({0.8, 0.6, -0.6, 0.8}, {box:getAxes()})
      expect.near(math.asin(0.6), box:getAngle())
    end)

    for dimensions = 2, 3 do
      it(("fills the volume spanned by any %dD axes, of either handedness"):format(dimensions), function()
        local random = Random.new("axes")
        for _ = 1, 100 do
          local center, rotation = random:vector(dimensions, 9), random:rotation(dimensions)
          local corners = {center}
          local axes = vector.build(dimensions, function(i)
            return vector.turn(vector.axis(dimensions, i, random:pick {-1, 1} * random:between(0.1, 5)), rotation)
          end)
          for _, axis in ipairs(axes) do
            for i = 1, #corners do
              corners[i], corners[#corners + 1] = vector.add(corners[i], axis, -1), vector.add(corners[i], axis)
            end
          end
          local box = obb.OBB {center = center, half = vector.filled(dimensions, 1), axes = axes}
          expect.points(corners, split(box:getPoints(), dimensions))
        end
      end)
    end

    it("squares up axes that are within 1e-3 of square", function()
      local box = obb.OBB {center = {0, 0, 0}, size = {1, 1, 1}, axes = {{1, 0, 0}, {9e-4, 1, 0}, {0, 9e-4, 1}}}
      local axes = split({box:getAxes()}, 3)
      expect.near({1, 0, 0, 0, 1, 0, 0, 0, 1}, {box:getAxes()}, 1e-3)
      expect.near(axes[3], vector.cross(axes[1], axes[2]), 1e-15)
    end)
  end)
end)

describe("obb.Rect", function()
  it("makes a 2D box whose position is its corner", function()
    local rect = obb.Rect(10, 20, 6, 4)
    assert.same({"OBB", 2}, {obb.type(rect)})
    assert.same({10, 20}, {rect:getPosition()})
    assert.same({10, 20, 16, 20, 16, 24, 10, 24}, rect:getPoints())
  end)

  it("turns and scales about that corner", function()
    assert.same({6, 20, 10, 26}, {obb.Rect(10, 20, 6, 4, math.pi / 2):getBounds()})
    assert.same({-2, 20, 10, 32}, {obb.Rect(10, 20, 6, 4):setScale(-2, 3):getBounds()})
  end)

  it("keeps the corner through setSize, clone and storage", function()
    local rect = obb.Rect(10, 20, 6, 4)
    for _, box in ipairs {rect:clone(), obb.fromTable(rect:toTable()), rect} do
      assert.same({10, 20, 11, 22}, {box:setSize(1, 2):getBounds()})
    end
  end)

  it("has no offset until it is given one", function()
    local rect = obb.Rect(10, 20, 6, 4)
    assert.same({0, 0}, {rect:getOffset()})
    assert.same({11, 22, 17, 26}, {rect:setOffset(1, 2):getBounds()})
  end)
end)

describe("obb.Polygon", function()
  local TRIANGLE = {{0, 0}, {4, 0}, {0, 3}}

  local function corners(...)
    return split(obb.Polygon(...):getPoints(), 2)
  end

  it("takes a flat list or a list of vectors, in either winding", function()
    assert.same({"Polygon", 2}, {obb.type(obb.Polygon(TRIANGLE))})
    expect.points(TRIANGLE, corners {0, 0, 4, 0, 0, 3}, 0)
    expect.points(TRIANGLE, corners {{0, 3}, {4, 0}, {0, 0}}, 0)
    expect.points(TRIANGLE, corners {{x = 0, y = 0}, {x = 4, y = 0}, {0, 3}}, 0)
  end)

  it("places its points relative to its position, and turns about that", function()
    assert.same({0, 0}, {obb.Polygon(TRIANGLE):getPosition()})
    expect.points({{10, 20}, {14, 20}, {10, 23}}, corners(TRIANGLE, 10, 20), 0)
    expect.points({{10, 20}, {10, 24}, {7, 20}}, corners(TRIANGLE, 10, 20, math.pi / 2), 0)
  end)

  it("drops repeated and collinear points, wherever the list starts", function()
    local outline = {{0, 0}, {0, 0}, {1, 0}, {2, 0}, {4, 0}, {2, 1.5}, {0, 3}, {0, 3}, {0, 3}, {0, 1}}
    for _ = 1, #outline do
      table.insert(outline, table.remove(outline, 1))
      expect.points(TRIANGLE, corners(outline), 0)
    end
  end)

  it("takes a side whose points are collinear as typed, though not in binary", function()
    for _, step in ipairs {{1, 3}, {7, 1}, {161, 33}, {11, 22}} do
      local outline = {{0, 100}}
      for i = 0, 10 do outline[#outline + 1] = {i * step[1] / 10, i * step[2] / 10} end
      expect.near({0, 0, step[1], 100}, {obb.Polygon(outline):getBounds()})
    end
  end)

  it("copies its points", function()
    local points = {0, 0, 4, 0, 0, 3}
    local polygon = obb.Polygon(points)
    assert.same({0, 0, 4, 0, 0, 3}, points)
    points[3] = 100
    assert.same({0, 0, 4, 3}, {polygon:translate(0, 0):getBounds()})
  end)

  it("takes 1,024 points", function()
    local points = vector.build(1024, function(i) return vector.turn({100, 0}, {i * math.pi / 512}) end)
    local wheel = obb.Polygon(points)
    assert.equal(2048, #wheel:getPoints())
    expect.near(50, (wheel:distance(obb.Polygon(points, 250, 0))))
    expect.near({100, -100, 0}, vector.slice({wheel:raycast(obb.Ray(-200, 0, 1, 0))}, 1, 3))
  end)
end)

describe("obb.Circle and obb.Sphere", function()
  it("take a centre and a radius", function()
    local circle, sphere = obb.Circle(1, 2, 3), obb.Sphere(1, 2, 3, 4)
    assert.same({"Circle", 2}, {obb.type(circle)})
    assert.same({"Sphere", 3}, {obb.type(sphere)})
    assert.same({-2, -1, 4, 5}, {circle:getBounds()})
    assert.same({-3, -2, -1, 5, 6, 7}, {sphere:getBounds()})
    assert.same({3, 4}, {circle:getRadius(), sphere:getRadius()})
  end)
end)

describe("obb.Capsule", function()
  it("starts unturned, midway between its ends", function()
    local flat, solid = obb.Capsule(1, 2, 7, 10, 1), obb.Capsule(0, 0, 0, 2, 4, 4, 1)
    assert.same({"Capsule", 2}, {obb.type(flat)})
    assert.same({"Capsule", 3}, {obb.type(solid)})
    assert.same({4, 6}, {flat:getPosition()})
    assert.same({1, 2, 2}, {solid:getPosition()})
    assert.equal(0, flat:getAngle())
    assert.same({0, 0, 0, 1}, {solid:getQuaternion()})
    assert.same({10, 6}, {flat:getLength(), solid:getLength()})
    assert.same({0, 1, 8, 11}, {flat:getBounds()})
  end)

  it("gives back the very ends that it was given", function()
    local random = Random.new("ends")
    for dimensions = 2, 3 do
      for _ = 1, 200 do
        local ends = vector.build(2 * dimensions, function() return random:integer(-999, 999) / 10 end)
        assert.same(ends, {obb.Capsule(spread(ends, 1)):getEnds()})
      end
    end
  end)
end)

describe("obb.type", function()
  it("names rays too", function()
    assert.same({"Ray", 2}, {obb.type(obb.Ray(0, 0, 1, 0))})
    assert.same({"Ray", 3}, {obb.type(obb.RayTo(0, 0, 0, 1, 1, 1))})
  end)

  it("is nil for anything else", function()
    for _, value in ipairs {1, "OBB", true, {}, print, io.stdout, obb, obb.OBB(0, 0, 1, 1):toTable()} do
      assert.is_nil(obb.type(value))
    end
    assert.is_nil(obb.type(nil))
  end)
end)

describe("the module", function()
  it("states its slop and version", function()
    assert.equal(1e-6, obb.slop)
    assert.matches("%d+%.%d+", obb._VERSION)
  end)
end)
