local obb = require "obb"
local expect = require "spec.support.expect"
local outlines = require "spec.support.outlines"
local Random = require "spec.support.random"

local function random_oval(random)
  local oval = obb.Polygon(outlines.radial(random:integer(20, 90)))
  oval:setScale(random:between(1, 9) * random:pick {-1, 1}, random:between(0.01, 9))
  oval:setPose(random:between(-6, 6), random:between(-6, 6), random:between(0, 7))
  return oval
end

local function shadow(points, x, y)
  local low, high = math.huge, -math.huge
  for i = 1, #points, 2 do
    local along = points[i] * x + points[i + 1] * y
    low, high = math.min(low, along), math.max(high, along)
  end
  return low, high
end

-- The least overlap of two outlines square to a side of the first. Negative for a gap.
local function least_overlap(points, others)
  local least = math.huge
  for i = 1, #points, 2 do
    local following = (i + 1) % #points + 1
    local x, y = points[following + 1] - points[i + 1], points[i] - points[following]
    local low, high = shadow(points, x, y)
    local other_low, other_high = shadow(others, x, y)
    least = math.min(least, math.min(high - other_low, other_high - low) / math.sqrt(x * x + y * y))
  end
  return least
end

describe("a polygon of many points", function()
  it("overlaps another by the least depth on any side of either", function()
    local random, overlaps = Random.new("ovals"), 0
    for _ = 1, 60 do
      local a, b = random_oval(random), random_oval(random)
      local depth = math.min(least_overlap(a:getPoints(), b:getPoints()), least_overlap(b:getPoints(), a:getPoints()))
      assert.equal(depth >= 0, a:collides(b))
      if depth >= 0 then
        overlaps = overlaps + 1
        expect.near(depth, (a:penetration(b)), 1e-9)
      end
    end
    assert.is_true(overlaps > 10 and overlaps < 55)
  end)

  it("meets its like in a sweep, corner to corner", function()
    local circle = outlines.radial(1024)
    expect.near(0.4, (obb.Polygon(circle, -10, 0):sweep(obb.Polygon(circle), 20, 0)), 1e-9)
  end)

  it("touches each of its corners, even when rounding has dented it", function()
    for _, offset in ipairs {0, 2 ^ 42, 2 ^ 45, 2 ^ 48} do
      local polygon = obb.Polygon(outlines.radial(200))
      polygon:setOffset(offset, -offset)
      local points = polygon:getPoints()
      for i = 1, #points, 2 do assert.is_true(polygon:collides(obb.Rect(points[i], points[i + 1], 0, 0))) end
    end
  end)
end)
