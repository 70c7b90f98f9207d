local obb = require "obb"
local expect = require "spec.support.expect"

local function described(ray)
  return {{ray:getOrigin()}, {ray:getDirection()}, ray:getLength()}
end

describe("a ray", function()
  it("normalises its direction, and is endless by default", function()
    expect.near({{1, 2}, {0.6, 0.8}, math.huge}, described(obb.Ray(1, 2, 30, 40)), 1e-15)
    expect.near({{1, 2, 3}, {0, -0.6, 0.8}, math.huge}, described(obb.Ray(1, 2, 3, 0, -3, 4)), 1e-15)
  end)

  it("takes a length, which may be zero or endless", function()
    for _, length in ipairs {0, 7.5, math.huge} do
      assert.same({{1, 2}, {1, 0}, length}, described(obb.Ray(1, 2, 9, 0, length)))
      assert.same({{1, 2, 3}, {0, 0, -1}, length}, described(obb.Ray(1, 2, 3, 0, 0, -9, length)))
    end
  end)

  it("normalises directions of any magnitude", function()
    for _, unit in ipairs {5e-324, 1e-300, 1e-160, 1e14} do
      expect.near({0.6, 0.8}, {obb.Ray(0, 0, 3 * unit, 4 * unit):getDirection()}, 1e-15)
      expect.near({0.6, 0, 0.8}, {obb.Ray(0, 0, 0, 3 * unit, 0, 4 * unit):getDirection()}, 1e-15)
    end
  end)

  it("can be made from a table", function()
    assert.same(described(obb.Ray(1, 2, 3, 4)), described(obb.Ray {origin = {1, 2}, direction = {x = 3, y = 4}}))
    assert.same(described(obb.Ray(1, 2, 3, 4, 5, 6, 7)),
      described(obb.Ray {origin = {x = 1, y = 2, z = 3}, direction = {4, 5, 6}, length = 7}))
    assert.equal(math.huge, obb.Ray {origin = {1, 2}, direction = {3, 4}, length = math.huge}:getLength())
  end)

  it("can run from one point to another", function()
    expect.near({{1, 2}, {0.6, -0.8}, 5}, described(obb.RayTo(1, 2, 4, -2)), 1e-15)
    expect.near({{1, 1, 1}, {1 / 3, 2 / 3, 2 / 3}, 6}, described(obb.RayTo(1, 1, 1, 3, 5, 5)), 1e-15)
  end)

  it("points along +x, with length 0, between equal points", function()
    assert.same({{4, 5}, {1, 0}, 0}, described(obb.RayTo(4, 5, 4, 5)))
    assert.same({{4, 5, 6}, {1, 0, 0}, 0}, described(obb.Ray(0, 0, 0, 0, 1, 0):setTo(4, 5, 6, 4, 5, 6)))
  end)

  it("gives the point at any distance, beyond its ends too", function()
    expect.near({7, 10}, {obb.Ray(1, 2, 3, 4, 1):at(10)})
    expect.near({1, -1, -1}, {obb.Ray(1, 2, 3, 0, 3, 4):at(-5)})
  end)

  it("is wholly replaced by set and setTo", function()
    local flat, solid = obb.RayTo(9, 9, 8, 8), obb.Ray(9, 9, 9, 1, 1, 1, 2)
    assert.same(obb.Ray(1, 2, 3, 4):toTable(), flat:set(1, 2, 3, 4):toTable())
    assert.same(obb.Ray(1, 2, 3, 4, 5):toTable(), flat:set(1, 2, 3, 4, 5):toTable())
    assert.same(obb.RayTo(1, 2, 3, 4):toTable(), flat:setTo(1, 2, 3, 4):toTable())
    assert.same(obb.Ray(1, 2, 3, 4, 5, 6):toTable(), solid:set(1, 2, 3, 4, 5, 6):toTable())
    assert.same(obb.RayTo(1, 2, 3, 4, 5, 6):toTable(), solid:setTo(1, 2, 3, 4, 5, 6):toTable())
  end)

  it("casts along its new aim", function()
    local ray, box = obb.RayTo(0, 0, 0, 1), obb.Rect(10, -1, 2, 2)
    assert.is_nil(ray:raycast(box))
    assert.same({10, 10, 0, -1, 0}, {ray:set(0, 0, 1, 0):raycast(box)})
    assert.is_false(ray:setTo(0, 0, 9, 0):collides(box))
  end)

  it("is independent of its clone", function()
    local ray = obb.Ray(1, 2, 0, 1, 5)
    local clone = ray:clone()
    ray:set(0, 0, 1, 0)
    assert.same({{1, 2}, {0, 1}, 5}, described(clone))
  end)
end)
