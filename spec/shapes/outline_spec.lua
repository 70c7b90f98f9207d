local obb = require "obb"
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local outlines = require "spec.support.outlines"
local vector = require "spec.support.vector"

local SQUARE = {0, 0, 4, 0, 4, 4, 0, 4}

local function corners(points)
  return vector.split(obb.Polygon(points):getPoints(), 2)
end

local function tidies_to(expected, points)
  outlines.each_order(points, function(ordered)
    expect.points(vector.split(expected, 2), corners(ordered), 0, expect.show(ordered))
  end)
end

local function refuses(cause, points)
  outlines.each_order(points, function(ordered)
    assert.error_matches(function() obb.Polygon(ordered) end, cause)
  end)
end

-- A right triangle whose long side is typed as 30 steps of (0.1, 0.3).
local function stepped_triangle(x, y)
  return vector.join(outlines.build(31, function(i) return x + i * 0.1, y + i * 0.3 end), x, y + 30 * 0.3)
end

describe("a Polygon's outline", function()
  it("may have either winding and start anywhere", function()
    tidies_to(SQUARE, SQUARE)
  end)

  it("loses repeated points, a closing one too", function()
    tidies_to(SQUARE, {0, 0, 4, 0, 4, 4, 0, 4, 0, 0})
    tidies_to(SQUARE, {0, 0, 0, 0, 0, 0, 4, 0, 4, 4, 4, 4, 0, 4})
  end)

  it("loses a closing point that a sine left slightly off", function()
    for count = 3, 40 do
      local angle = 0
      local points = outlines.build(count + 1, function()
        angle = angle + 2 * math.pi / count
        return 50 * math.cos(angle), 50 + 50 * math.sin(angle)
      end)
      assert.equal(count, #corners(points))
    end
  end)

  it("loses collinear points", function()
    tidies_to(SQUARE, {0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 4, 2, 4, 4, 0, 4, 0, 1})
  end)

  it("loses points that are collinear up to rounding, however far from the origin", function()
    for _, far in ipairs {0, 1, -1000.7, 1e6, 1e9, -1e12} do
      tidies_to({far, far, far + 30 * 0.1, far + 30 * 0.3, far, far + 30 * 0.3}, stepped_triangle(far, far))
    end
  end)

  it("loses points that drifted as small steps were added up", function()
    local x, y = 0, 0
    local side = outlines.build(1000, function()
      x, y = x + 0.1, y + 0.7
      return x, y
    end)
    assert.equal(3, #corners(vector.join(side, 0, y)))
  end)

  it("loses spikes that have no width", function()
    tidies_to(SQUARE, {0, 0, 4, 0, 4, 2, 9, 2, 4, 2, 4, 4, 0, 4})
    tidies_to(SQUARE, {0, 0, 4, 0, 2, 2, 4, 0, 4, 4, 0, 4})
    tidies_to(SQUARE, {0, 0, 7, 0, 4, 0, 4, 4, 0, 4})
  end)

  it("may be thin, tiny or huge", function()
    for _, size in ipairs {1e-100, 1e-9, 1, 1e14} do
      for _, angle in ipairs {0, 0.3, math.pi / 4, 2} do
        local sliver = outlines.placed({0, 0, size, 0, size, size * 1e-7, size / 2, size * 2e-7}, angle, 0, 0)
        tidies_to(sliver, sliver)
      end
    end
    local floor = {-5e14, 0, 5e14, 0, 5e14, 1e-3, -5e14, 1e-3}
    tidies_to(floor, floor)
  end)

  it("keeps 1,024 corners, even of a flattened circle", function()
    local circle = outlines.radial(1024)
    assert.equal(1024, #corners(circle))
    assert.equal(1024, #corners(outlines.placed(circle, 0, 1e8, -1e8)))
    local flattened = outlines.map(circle, function(x, y) return x, y * 1e-7 end)
    assert.equal(1024, #corners(outlines.placed(flattened, 1, 0, 0)))
  end)

  it("keeps the shape of a curve that is finer than its coordinates", function()
    local kept = obb.Polygon(outlines.placed(outlines.radial(1024), 0, 1e12, 1e12)):getPoints()
    expect.near(math.pi, math.abs(outlines.area(kept)), 0.02)
  end)

  it("is not tidied any further on its way through a table", function()
    local random = Random.new("outline")
    for _ = 1, 100 do
      local far = 10 ^ random:between(0, 13)
      local points = random:chance(0.5) and outlines.radial(random:integer(3, 300)) or stepped_triangle(0, 0)
      local saved = obb.Polygon(outlines.placed(points, random:between(0, 7), far, -far)):toTable()
      assert.same(saved, obb.fromTable(saved):toTable())
    end
  end)

  it("must have area", function()
    refuses("area", {1, 1, 1, 1, 1, 1})
    refuses("area", {0, 0, 1, 1, 0, 0, 1, 1})
    refuses("area", {0, 0, 5, 0, 2, 0, 9, 0})
    refuses("area", {0, 0, 1, 0, 1, 1, 1, 0})
    refuses("area", outlines.build(7, function(i) return 100 + i * 0.1, i * 0.3 end))
  end)

  it("must not be concave, however slightly, and the error names decompose", function()
    refuses("obb.decompose", {0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2})
    refuses("obb.decompose", {0, 0, 2, 1e-10, 4, 0, 4, 4, 0, 4})
    refuses("obb.decompose", outlines.placed({0, 0, 2, 1e-5, 4, 0, 4, 4, 0, 4}, 1, 1e8, 1e8))
  end)

  it("must not cross itself, even if it always turns one way", function()
    refuses("cross", {0, 0, 4, 4, 4, 0, 0, 4})
    refuses("cross", vector.join(SQUARE, SQUARE))
    refuses("cross", outlines.build(5, function(i) return math.cos(i * 0.8 * math.pi), math.sin(i * 0.8 * math.pi) end))
  end)

  it("must not touch itself", function()
    refuses("cross", {0, 0, 2, 2, 4, 0, 4, 4, 2, 2, 0, 4})
    refuses("cross", {0, 0, 4, 0, 4, 4, 2, 0, 0, 4})
  end)

  it("is searched for crossings from end to end", function()
    for first = 1, 399, 2 do
      local points, second = outlines.radial(200), (first + 1) % 400 + 1
      points[first], points[second] = points[second], points[first]
      points[first + 1], points[second + 1] = points[second + 1], points[first + 1]
      assert.error_matches(function() obb.Polygon(points) end, "cross")
    end
  end)
end)
