local obb = require "obb"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"
local views = require "spec.support.views"

-- Asks in both orders, and checks that `collides` agrees. No expected results means a miss.
local function expect_cast(shape, ray, expected)
  expect.near(expected or {}, {shape:raycast(ray)})
  assert.same({shape:raycast(ray)}, {ray:raycast(shape)})
  assert(shape:collides(ray) == (expected ~= nil) and ray:collides(shape) == (expected ~= nil), "collides disagrees")
end

-- The same rectangle as a box and, in 2D, as a polygon.
local function each_rectangle(view, left, top, width, height, visit)
  visit(view:rect(left, top, width, height))
  local right, bottom = left + width, top + height
  if view.dimensions == 2 then visit(view:polygon {left, top, right, top, right, bottom, left, bottom}) end
end

describe("a ray against flat sides", function()
  it("gives the distance, the point and the normal", views.all(function(view)
    each_rectangle(view, 3, 0, 10, 10, function(shape)
      expect_cast(shape, view:ray({0, 0}, {3, 4}), view:results(5, {3, 4}, {-1, 0}))
    end)
  end))

  it("measures distance in world units, whatever the direction's length", views.all(function(view)
    each_rectangle(view, 19, -1, 2, 2, function(shape)
      for _, speed in ipairs {10, 1e-9, 1e12} do
        expect_cast(shape, view:ray({0, 0}, {speed, 0}), view:results(19, {19, 0}, {-1, 0}))
      end
    end)
  end))

  it("hits from within the plane of a side", views.all(function(view)
    each_rectangle(view, 32, 32, 64, 64, function(shape)
      expect_cast(shape, view:ray_to({16, 32}, {256, 32}), view:results(16, {32, 32}, {-1, 0}))
    end)
  end))

  it("hits along the line of an edge", views.solid(function(view)
    expect_cast(view:box({0, 0, 0}, {2, 4, 6}), view:ray({-5, 2, 3}, {1, 0}), view:results(4, {-1, 2, 3}, {-1, 0}))
  end))

  it("misses when parallel to a side and outside it", views.all(function(view)
    each_rectangle(view, -0.875, -11.5, 1.75, 23, function(shape)
      expect_cast(shape, view:ray({-3.869416, 13.0693407}, {1, 0}, 4))
      expect_cast(shape, view:ray({-3.869416, 11.5 + 1e-14}, {1, 0}))
    end)
  end))

  it("hits nothing behind its origin", views.all(function(view)
    each_rectangle(view, 200, 200, 40, 50, function(shape) expect_cast(shape, view:ray({140, 140}, {-1, -1})) end)
  end))

  it("hits what it ends on, and nothing beyond", views.all(function(view)
    each_rectangle(view, 3, 0, 10, 10, function(shape)
      expect_cast(shape, view:ray({0, 1}, {1, 0}, 3), view:results(3, {3, 1}, {-1, 0}))
      expect_cast(shape, view:ray({0, 0}, {3, 4}, 5), view:results(5, {3, 4}, {-1, 0}))
      expect_cast(shape, view:ray_to({0, 0}, {3, 7}), view:results(math.sqrt(58), {3, 7}, {-1, 0}))
      expect_cast(shape, view:ray({0, 1}, {1, 0}, 3 - 1e-14))
    end)
  end))

  it("hits a corner that it only grazes", views.all(function(view)
    each_rectangle(view, 3, -3, 10, 10, function(shape)
      local ray = view:ray({0, 0}, {3, 7})
      expect.near(view:results(math.sqrt(58), {3, 7}), vector.slice({shape:raycast(ray)}, 1, 1 + view.dimensions))
      assert.is_true(shape:collides(ray))
      expect_cast(shape, view:ray({0, 1e-13}, {3, 7}))
    end)
  end))

  it("gives 0 and a zero normal from strictly inside", views.all(function(view)
    each_rectangle(view, 0, 0, 4, 4, function(shape)
      expect_cast(shape, view:ray({1, 2}, {1, 3}), view:results(0, {1, 2}, {0, 0}))
      expect_cast(shape, view:ray_to({1, 2}, {1, 2}), view:results(0, {1, 2}, {0, 0}))
    end)
  end))

  it("gives 0 and the normal from the surface, whichever way it points", views.all(function(view)
    each_rectangle(view, 0, 0, 4, 4, function(shape)
      for _, direction in ipairs {{1, 0}, {-1, 0}, {0, 1}, {1, 1}, {-1, 1}} do
        expect_cast(shape, view:ray({4, 1}, direction), view:results(0, {4, 1}, {1, 0}))
      end
      expect_cast(shape, view:ray_to({4, 1}, {4, 1}), view:results(0, {4, 1}, {1, 0}))
    end)
  end))

  it("meets a slanted side", views.flat(function(view)
    expect_cast(view:polygon {0, 0, 4, 0, 0, 3}, view:ray({9, 1.5}, {-1, 0}), view:results(7, {2, 1.5}, {0.6, 0.8}))
  end))

  it("meets a turned box", function()
    expect_cast(obb.OBB(0, 0, 10, 50, math.asin(0.6)), obb.Ray(20, 0, -1, 0), {13.75, 6.25, 0, 0.8, 0.6})
    local about_y = obb.OBB(0, 0, 0, 10, 50, 50):rotate(-math.asin(0.6), 0, 1, 0)
    expect_cast(about_y, obb.Ray(20, 1, 0, -1, 0, 0), {13.75, 6.25, 1, 0, 0.8, 0, 0.6})
  end)

  it("meets a box of no thickness from either side, and edge on", views.all(function(view)
    local sheet = view:box({5, 0}, {0, 4})
    expect_cast(sheet, view:ray({0, 1}, {1, 0}), view:results(5, {5, 1}, {-1, 0}))
    expect_cast(sheet, view:ray({5, -7}, {0, 1}), view:results(5, {5, -2}, {0, -1}))
    expect_cast(sheet, view:ray({0, 3}, {1, 0}))
  end))
end)

describe("a ray against round shapes", function()
  it("meets a ball", views.all(function(view)
    expect_cast(view:ball({10, 0}, 5), view:ray({0, 3}, {2, 0}), view:results(6, {6, 3}, {-0.8, 0.6}))
    expect_cast(view:ball({10, 0}, 5), view:ray({0, 3}, {-2, 0}))
  end))

  it("meets a capsule's side and its caps", views.all(function(view)
    local capsule = view:capsule({10, 0}, {20, 0}, 5)
    expect_cast(capsule, view:ray({12, 9}, {3, -4}), view:results(5, {15, 5}, {0, 1}))
    expect_cast(capsule, view:ray({0, 3}, {1, 0}), view:results(6, {6, 3}, {-0.8, 0.6}))
    expect_cast(capsule, view:ray({0, 0}, {1, 0}), view:results(5, {5, 0}, {-1, 0}))
    expect_cast(capsule, view:ray({23, 9}, {0, -1}), view:results(5, {23, 4}, {0.6, 0.8}))
    expect_cast(capsule, view:ray({0, 5.001}, {1, 0}))
  end))

  it("meets a capsule's side off its plane", views.solid(function(view)
    local capsule = view:capsule({0, 0, 0}, {10, 0, 0}, 5)
    expect_cast(capsule, view:ray({2, 9, 3}, {0, -1, 0}), view:results(5, {2, 4, 3}, {0, 0.8, 0.6}))
    expect_cast(capsule, view:ray({2, 9, 5}, {0, -1, 0}), view:results(9, {2, 0, 5}, {0, 0, 1}))
  end))

  local function each_round(view, radius, visit)
    visit(view:ball({0, 0}, radius))
    visit(view:capsule({0, 0}, {0, 0}, radius))
    visit(view:capsule({0, 0}, {8, 0}, radius))
  end

  it("hits at a tangent, and where it ends", views.all(function(view)
    each_round(view, 5, function(shape)
      expect_cast(shape, view:ray({-9, 5}, {1, 0}), view:results(9, {0, 5}, {0, 1}))
      expect_cast(shape, view:ray_to({-9, 3}, {-4, 3}), view:results(5, {-4, 3}, {-0.8, 0.6}))
      expect_cast(shape, view:ray_to({-9, 3}, {-4.000001, 3}))
    end)
  end))

  it("gives 0 and a zero normal from inside", views.all(function(view)
    each_round(view, 1, function(shape)
      expect_cast(shape, view:ray_to({0, 0.5}, {0, 1.5}), view:results(0, {0, 0.5}, {0, 0}))
      expect_cast(shape, view:ray({0, 0}, {1, 0}), view:results(0, {0, 0}, {0, 0}))
    end)
  end))

  it("gives 0 and the normal from the surface", views.all(function(view)
    each_round(view, 5, function(shape)
      for _, direction in ipairs {{1, 0}, {-1, 0}, {3, 4}} do
        expect_cast(shape, view:ray({-4, 3}, direction), view:results(0, {-4, 3}, {-0.8, 0.6}))
      end
    end)
  end))

  it("hits a line segment and a point", views.all(function(view)
    expect_cast(view:capsule({5, -1}, {5, 1}, 0), view:ray({0, 0}, {1, 0}), view:results(5, {5, 0}, {-1, 0}))
    expect_cast(view:capsule({5, 0}, {9, 0}, 0), view:ray({0, 0}, {1, 0}), view:results(5, {5, 0}, {-1, 0}))
    expect_cast(view:ball({5, 0}, 0), view:ray({0, 0}, {1, 0}), view:results(5, {5, 0}, {-1, 0}))
    expect_cast(view:ball({5, 1e-9}, 0), view:ray({0, 0}, {1, 0}))
  end))

  it("stays accurate for a small shape far away", views.all(function(view)
    each_round(view, 5 / 1024, function(shape)
      local _, x, y = shape:raycast(view:ray({-1e7, 3 / 1024}, {1, 0}))
      expect.near(vector.slice(view:map {-4 / 1024, 3 / 1024}, 1, 2), {x, y}, 1e-8)
    end)
  end))
end)
