local obb = require "obb"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"
local views = require "spec.support.views"

local function expect_patch(view, a, b, points)
  local expected = vector.build(#points, function(i) return view and view:map(points[i]) or points[i] end)
  local _, dimensions = obb.type(a)
  expect.points(expected, vector.split(a:contacts(b), dimensions))
  expect.points(expected, vector.split(b:contacts(a), dimensions))
end

describe("contacts", function()
  it("is empty for shapes that are apart", views.all(function(view)
    expect_patch(view, view:rect(0, 0, 1, 1), view:rect(2, 0, 1, 1), {})
    expect_patch(view, view:rect(0, 0, 1, 1), view:ball({2, 2}, 1.4), {})
  end))

  it("gives the ends of the stretch that two sides share", views.flat(function(view)
    expect_patch(view, view:rect(0, 0, 4, 1), view:rect(1, 1, 2, 5), {{1, 1}, {3, 1}})
    expect_patch(view, view:rect(0, 0, 4, 1), view:rect(3, 1, 9, 5), {{3, 1}, {4, 1}})
    expect_patch(view, view:polygon {0, 0, 4, 0, 0, 4}, view:polygon {3, 1, 9, 9, -1, 5}, {{3, 1}, {0, 4}})
  end))

  it("gives the corners of the area that two sides share", views.solid(function(view)
    local a, b = view:box({0, 0, 0}, {4, 2, 4}), view:box({2, 2, 1}, {2, 2, 4})
    expect_patch(view, a, b, {{1, 1, -1}, {2, 1, -1}, {1, 1, 2}, {2, 1, 2}})
    expect_patch(view, a, view:box({0, 2, 0}, {4, 2, 4}), {{-2, 1, -2}, {2, 1, -2}, {-2, 1, 2}, {2, 1, 2}})
  end))

  it("gives an octagon for a cube twisted on another", function()
    local k = math.sqrt(2) - 1
    expect_patch(nil, obb.OBB(0, 0, 0, 2, 2, 2), obb.OBB(0, 0, 2, 2, 2, 2):rotate(math.pi / 4, 0, 0, 1),
      {{1, k, 1}, {k, 1, 1}, {-k, 1, 1}, {-1, k, 1}, {-1, -k, 1}, {-k, -1, 1}, {k, -1, 1}, {1, -k, 1}})
  end)

  it("lies midway between overlapping surfaces", views.flat(function(view)
    expect_patch(view, view:rect(0, 0, 4, 1), view:rect(1, 0.5, 2, 5), {{1, 0.75}, {3, 0.75}})
  end))

  it("gives one point for a ball", views.all(function(view)
    expect_patch(view, view:ball({0, 0}, 6), view:ball({6, 8}, 6), {{3, 4}})
    expect_patch(view, view:ball({2, 1.5}, 1), view:rect(0, 0, 4, 1), {{2, 0.75}})
    expect_patch(view, view:ball({7, 5}, 5), view:rect(0, 0, 4, 1), {{4, 1}})
    expect_patch(view, view:ball({2, 1.5}, 1), view:capsule({0, 0}, {4, 0}, 1), {{2, 0.75}})
  end))

  it("gives two points for a capsule that lies along something", views.all(function(view)
    local capsule = view:capsule({1, 2}, {9, 2}, 1)
    expect_patch(view, capsule, view:rect(0, 0, 4, 1), {{1, 1}, {4, 1}})
    expect_patch(view, capsule, view:capsule({0, 0}, {4, 0}, 1.5), {{1, 1.25}, {4, 1.25}})
  end))

  it("gives one point for a capsule that stands or leans on something", views.all(function(view)
    expect_patch(view, view:capsule({1, 2}, {1, 9}, 1), view:rect(0, 0, 4, 1), {{1, 1}})
    expect_patch(view, view:capsule({1, 2}, {3, 2.5}, 1), view:rect(0, 0, 4, 1), {{1, 1}})
  end))

  it("gives one point where a corner touches", views.flat(function(view)
    expect_patch(view, view:polygon {2, 1, 5, 3, 0, 3}, view:rect(0, 0, 4, 1), {{2, 1}})
    expect_patch(view, view:rect(4, 1, 2, 2), view:rect(0, 0, 4, 1), {{4, 1}})
  end))

  it("gives the ends of a shared edge, and a shared corner once", views.solid(function(view)
    local cube = view:box({0, 0, 0}, {2, 2, 2})
    expect_patch(view, cube, view:box({2, 2, 1}, {2, 2, 2}), {{1, 1, 0}, {1, 1, 1}})
    expect_patch(view, cube, view:box({2, 2, 2}, {2, 2, 2}), {{1, 1, 1}})
  end))

  it("gives the ends of an edge on a side, and the crossing of two edges", function()
    local reach = math.sqrt(2)
    local ridge = obb.OBB(0, -reach, 0, 10, 2, 2):rotate(math.pi / 4, 1, 0, 0)
    expect_patch(nil, ridge, obb.OBB(4, 1, 0, 4, 2, 4), {{2, 0, 0}, {5, 0, 0}})
    expect_patch(nil, ridge, obb.OBB(1, reach, 2, 2, 2, 10):rotate(math.pi / 4, 0, 0, 1), {{1, 0, 0}})
  end)

  it("counts shapes within the slop as touching", views.all(function(view)
    local floor = view:rect(0, -1, 4, 1)
    expect_patch(view, view:capsule({1, 1 + 8e-7}, {3, 1 + 8e-7}, 1), floor, {{1, 4e-7}, {3, 4e-7}})
    expect_patch(view, view:capsule({1, 1 + 2e-6}, {3, 1 + 2e-6}, 1), floor, {})
    assert.equal(view.dimensions == 2 and 4 or 12, #view:rect(1, 8e-7, 1, 1):contacts(floor))
    expect_patch(view, view:rect(1, 2e-6, 1, 1), floor, {})
    expect_patch(view, view:rect(4 + 9e-7, 9e-7, 1, 1), floor, {})
  end))

  it("keeps both ends of a resting side that is tilted by rounding", function()
    assert.equal(4, #obb.OBB(0, 1, 2, 2, 1e-12):contacts(obb.Rect(-5, -1, 10, 1)))
    assert.equal(12, #obb.OBB(0, 1, 0, 2, 2, 2):rotate(1e-12, 1, 0, 2):contacts(obb.OBB(0, -1, 0, 10, 2, 10)))
  end)

  it("spans a side that is made of several edges, level within the slop", views.flat(function(view)
    local floor = view:polygon {-9, 0, -1, 2e-9, 0, 2.1e-9, 1, 2e-9, 9, 0, 0, -5}
    local contacts = vector.split(view:rect(-4, 0, 8, 1):contacts(floor), 2)
    expect.points({view:map {-4, 0}, view:map {4, 0}}, contacts, 1e-8)
  end))

  it("fills, trims and returns the list that it is given", function()
    local out, floor = {9, 9, 9, 9, 9, 9, 9}, obb.Rect(0, 0, 4, 1)
    assert.equal(out, obb.Circle(2, 2, 1):contacts(floor, out))
    assert.same({2, 1}, out)
    assert.same({}, obb.Circle(2, 9, 1):contacts(floor, out))
  end)
end)
