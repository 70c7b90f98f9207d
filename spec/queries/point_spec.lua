local obb = require "obb"
local expect = require "spec.support.expect"
local outlines = require "spec.support.outlines"
local views = require "spec.support.views"

describe("contains", function()
  local function expect_edge(view, shape, inside, surface, outside)
    assert.is_true(shape:contains(view:spread(inside)))
    assert.is_true(shape:contains(view:spread(surface)))
    assert.is_false(shape:contains(view:spread(outside)))
  end

  it("counts the surface as inside", views.all(function(view)
    expect_edge(view, view:rect(0, 0, 4, 2), {1, 1}, {4, 1}, {4 + 1e-14, 1})
    expect_edge(view, view:rect(0, 0, 4, 2), {1, 1, 0.5}, {4, 2, 1}, {4, 2 + 1e-14, 1})
    expect_edge(view, view:ball({0, 0}, 5), {0, 0}, {3, 4}, {3, 4 + 1e-14})
    expect_edge(view, view:capsule({0, 0}, {8, 0}, 5), {4, 0}, {4, 5}, {4, 5 + 1e-14})
    expect_edge(view, view:capsule({0, 0}, {8, 0}, 5), {12, 0}, {11, 4}, {11, 4 + 1e-14})
  end))

  it("follows a polygon's slanted side exactly", views.flat(function(view)
    expect_edge(view, view:polygon {0, 0, 21, 0, 0, 9}, {1, 1}, {7, 6}, {7, 6 + 1e-13})
  end))

  it("holds for shapes of no size at their own points only", views.all(function(view)
    expect_edge(view, view:capsule({0, 0}, {21, 9}, 0), {7, 3}, {21, 9}, {28, 12})
    expect_edge(view, view:box({1, 2}, {0, 0, 0}), {1, 2}, {1, 2}, {1, 2 + 1e-14})
    expect_edge(view, view:ball({1, 2}, 0), {1, 2}, {1, 2}, {1, 2 + 1e-14})
  end))
end)

describe("closestPoint", function()
  local function expect_closest(view, shape, point, closest)
    expect.near(view:map(closest), {shape:closestPoint(view:spread(point))})
  end

  it("is on the nearest side, corner or curve", views.all(function(view)
    expect_closest(view, view:rect(0, 0, 4, 2), {9, 1}, {4, 1})
    expect_closest(view, view:rect(0, 0, 4, 2), {9, 9, 9}, {4, 2, 1})
    expect_closest(view, view:ball({1, 1}, 5), {7, 9}, {4, 5})
    expect_closest(view, view:capsule({0, 0}, {8, 0}, 5), {2, 9}, {2, 5})
    expect_closest(view, view:capsule({0, 0}, {8, 0}, 5), {14, 8}, {11, 4})
  end))

  it("is on a polygon's side or corner", views.flat(function(view)
    expect_closest(view, view:polygon {0, 0, 4, 0, 0, 3}, {5, 5.5}, {2, 1.5})
    expect_closest(view, view:polygon {0, 0, 4, 0, 0, 3}, {9, -1}, {4, 0})
  end))

  it("is the very point when that is inside", function()
    for _, shape in ipairs {obb.OBB(0.7, 0.9, 5, 5, 1), obb.Circle(0.7, 0.9, 5), obb.Capsule(0.7, 0.9, 3, 1, 5),
      obb.Polygon({-9, -9, 9, -9, 0, 9}, 0.7, 0.9, 1)} do
      assert.same({0.1, 0.2}, {shape:closestPoint(0.1, 0.2)})
    end
    assert.same({0.1, 0.2, 0.3}, {obb.OBB(0.7, 0.9, 1, 5, 5, 5, 0, 0.6, 0, 0.8):closestPoint(0.1, 0.2, 0.3)})
  end)
end)

describe("project", function()
  it("gives the interval along an axis of any length", views.all(function(view)
    for _, unit in ipairs {1, 1e-300, 1e14} do
      local axis = {3 * unit, 4 * unit}
      expect.near({2.2, 12.2}, {view:rect(1, 2, 10, 5):project(view:spread(axis))})
      expect.near({3, 7}, {view:ball({3, 4}, 2):project(view:spread(axis))})
      expect.near({-1, 7}, {view:capsule({0, 0}, {10, 0}, 1):project(view:spread(axis))})
    end
  end))

  it("covers a polygon's corners", views.flat(function(view)
    expect.near({-2.4, 2.4}, {view:polygon {0, 0, 4, 0, 0, 3}:project(view:spread {3, -4})})
  end))
end)

describe("getBounds", function()
  it("is tight round a turned shape", function()
    expect.near({-5.5, -5, 5.5, 5}, {obb.OBB(0, 0, 10, 5, math.asin(0.6)):getBounds()})
    expect.near({-1.8, 0, 3.2, 2.4}, {obb.Polygon({0, 0, 4, 0, 0, 3}, 0, 0, math.asin(0.6)):getBounds()})
    assert.same({-2, -2, -2, 2, 2, 2}, {obb.Sphere(0, 0, 0, 2):rotate(1, 1, 2, 3):getBounds()})
  end)
end)

describe("getPoints", function()
  it("fills, trims and returns the list that it is given", function()
    local out = obb.OBB(0, 0, 0, 1, 1, 1):getPoints()
    assert.equal(out, obb.Rect(0, 0, 4, 2):getPoints(out))
    assert.same({0, 0, 4, 0, 4, 2, 0, 2}, out)
    assert.equal(6, #obb.Polygon {0, 0, 4, 0, 0, 3}:getPoints(out))
  end)

  it("goes round the outline in 2D, also when mirrored", function()
    for _, shape in ipairs {obb.OBB(1, 2, 4, 3, 1), obb.Polygon({0, 0, 4, 0, 4, 3, 0, 3}, 1, 2, 1)} do
      for _, mirror in ipairs {1, -1} do
        expect.near(12, math.abs(outlines.area(shape:setScale(mirror, 1):getPoints())), 5e-10)
      end
    end
  end)
end)
