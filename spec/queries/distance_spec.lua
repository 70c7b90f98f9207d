local obb = require "obb"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"
local views = require "spec.support.views"

local function expect_nearest(view, a, b, distance, on_a, on_b)
  expect.near(view:results(distance, on_a, on_b), {a:distance(b)})
  expect.near(view:results(distance, on_b, on_a), {b:distance(a)})
end

describe("distance", function()
  it("joins the surfaces of two balls", views.all(function(view)
    expect_nearest(view, view:ball({0, 0}, 5), view:ball({12, 16}, 10), 5, {3, 4}, {6, 8})
  end))

  it("joins a ball to a box's side or corner", views.all(function(view)
    local box = view:box({0, 0}, {2, 2})
    expect_nearest(view, view:ball({5, 0.5}, 1), box, 3, {4, 0.5}, {1, 0.5})
    expect_nearest(view, view:ball({7, 9}, 5), box, 5, {4, 5}, {1, 1})
  end))

  it("joins the corners of two boxes", views.solid(function(view)
    expect_nearest(view, view:box({0, 0, 0}, {2, 2, 2}), view:box({3, 4, 4}, {2, 2, 2}), 3, {1, 1, 1}, {2, 3, 3})
  end))

  it("joins a polygon's corner to a side, or to a corner", views.flat(function(view)
    local triangle = view:polygon {0, 0, 4, 0, 0, 3}
    expect_nearest(view, view:rect(5, 5.5, 2, 2), triangle, 5, {5, 5.5}, {2, 1.5})
    expect_nearest(view, view:polygon {8, -3, 12, -3, 12, -9}, triangle, 5, {8, -3}, {4, 0})
  end))

  it("joins a capsule's end or side", views.all(function(view)
    local capsule = view:capsule({0, 0}, {10, 0}, 1)
    expect_nearest(view, view:capsule({4, 5}, {7, 9}, 2), capsule, 2, {4, 3}, {4, 1})
    expect_nearest(view, view:capsule({13, 4}, {20, 4}, 0), capsule, 4, {13, 4}, {10.6, 0.8})
  end))

  it("joins the middles of skew capsules", views.solid(function(view)
    local a, b = view:capsule({-5, 0, 0}, {5, 0, 0}, 1), view:capsule({1, -5, 4}, {3, 5, 4}, 0.5)
    expect_nearest(view, a, b, 2.5, {2, 0, 1}, {2, 0, 3.5})
  end))

  it("joins the edges of two boxes", function()
    local below = obb.OBB(0, 0, 0, 10, 2, 2):rotate(math.pi / 4, 1, 0, 0)
    local above = obb.OBB(1, 5, 2, 2, 2, 10):rotate(math.pi / 4, 0, 0, 1)
    local reach = math.sqrt(2)
    expect.near({5 - 2 * reach, 1, 5 - reach, 0, 1, reach, 0}, {above:distance(below)})
  end)

  it("picks facing points of parallel sides", views.all(function(view)
    local floor, dimensions = view:rect(0, 0, 10, 1), view.dimensions
    for _, shape in ipairs {view:rect(8, 3, 10, 1), view:rect(-5, 3, 20, 1), view:capsule({-5, 4}, {2, 4}, 1)} do
      local results = {shape:distance(floor)}
      local on_shape, on_floor = vector.slice(results, 2, dimensions), vector.slice(results, 2 + dimensions, dimensions)
      expect.near(view:results(2, {0, 2}), vector.join(results[1], vector.subtract(on_shape, on_floor)))
      expect.near(on_shape, {shape:closestPoint(vector.spread(on_shape))})
      expect.near(on_floor, {floor:closestPoint(vector.spread(on_floor))})
    end
  end))

  it("does not depend on a polygon's winding, or on its first point", function()
    local points = {{1, -70}, {-60, 46}, {60, 46}}
    for turn = 1, 6 do
      if turn == 4 then points[1], points[2] = points[2], points[1] end
      table.insert(points, table.remove(points, 1))
      local circle, polygon = obb.Circle(444, 571, 67), obb.Polygon(points, 750, 294, 2.7173982456860264)
      expect.near({307.919489518, 307.919489518}, {circle:distance(polygon), (polygon:distance(circle))})
    end
  end)

  it("is 0, with the shared point twice, for shapes that touch", views.all(function(view)
    expect_nearest(view, view:ball({3, 0.5}, 2), view:box({0, 0}, {2, 2}), 0, {1, 0.5}, {1, 0.5})
    expect_nearest(view, view:capsule({0, 0}, {4, 4}, 0), view:capsule({0, 2}, {2, 0}, 0), 0, {1, 1}, {1, 1})
  end))

  it("is 0, with a point of the inner shape, when one contains the other", views.all(function(view)
    expect_nearest(view, view:ball({1, 2}, 0), view:box({0, 0}, {10, 10}), 0, {1, 2}, {1, 2})
    expect_nearest(view, view:box({1, 2}, {0, 0, 0}), view:ball({0, 0}, 10), 0, {1, 2}, {1, 2})
  end))

  it("measures gaps narrower than the slop", views.all(function(view)
    assert.equal(2 ^ -30, (view:rect(0, 0, 1, 1):distance(view:rect(1 + 2 ^ -30, 0, 1, 1))))
  end))
end)
