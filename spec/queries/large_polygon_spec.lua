local obb = require "obb"
local expect = require "spec.support.expect"
local Model = require "spec.support.model"
local outlines = require "spec.support.outlines"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local function oval_plan(random)
  return {
    type = "Polygon", dimensions = 2,
    points = vector.split(outlines.radial(random:integer(20, 90)), 2),
    scale = {random:between(1, 9) * random:pick {-1, 1}, random:between(0.01, 9)},
    position = random:vector(2, 6), rotation = {random:between(0, 7)},
  }
end

describe("a polygon of many points", function()
  it("overlaps another by the least depth on any side of either", function()
    local random, overlaps = Random.new("ovals"), 0
    for _ = 1, 60 do
      local first, second = oval_plan(random), oval_plan(random)
      local a, b = shapes.build(first), shapes.build(second)
      local depth = -Model.new(first):separation(Model.new(second))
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
