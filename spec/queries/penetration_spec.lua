local obb = require "obb"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"
local views = require "spec.support.views"

local spread, unit = vector.spread, vector.unit

-- Asks in both orders, and checks that `collides` agrees. No depth means that they are apart.
local function expect_way_out(a, b, depth, normal)
  expect.near(depth and vector.join(depth, normal) or {}, {a:penetration(b)})
  expect.near(depth and vector.join(depth, vector.times(normal, -1)) or {}, {b:penetration(a)})
  assert(a:collides(b) == (depth ~= nil) and b:collides(a) == (depth ~= nil), "collides disagrees")
end

-- For when several normals are right: the one given must be of unit length, repeatable, and a way out.
local function expect_depth(a, b, depth)
  for _, pair in ipairs {{a, b}, {b, a}} do
    local results = {pair[1]:penetration(pair[2])}
    local normal = vector.slice(results, 2, #results - 1)
    expect.near({depth, 1}, {results[1], vector.length(normal)})
    expect.near(depth, select(2, pair[2]:project(spread(normal))) - pair[1]:project(spread(normal)))
    assert.same(results, {pair[1]:clone():penetration(pair[2]:clone())})
  end
end

describe("penetration of flat-sided shapes", function()
  it("is the least overlap, with the normal out of the second shape", views.all(function(view)
    expect_way_out(view:rect(3.5, 1, 4, 4), view:rect(0, 0, 4, 4), 0.5, view:map {1, 0})
  end))

  it("is nil when they are apart, however slightly", views.all(function(view)
    expect_way_out(view:rect(4 + 1e-14, 1, 4, 4), view:rect(0, 0, 4, 4))
  end))

  it("is 0 when they share a side", views.all(function(view)
    local a, b = view:box({0.5, 0.5, 0.5}, {1, 1, 1}), view:box({1.5, 0.5, 0.5}, {1, 1, 1})
    expect_way_out(a, b, 0, view:map {-1, 0})
  end))

  it("leads right out of a box that contains the other", views.all(function(view)
    expect_way_out(view:box({7, 0}, {2, 2, 2}), view:box({0, 0}, {20, 10, 10}), 4, view:map {1, 0})
  end))

  it("leads right out of a polygon that contains the other", views.flat(function(view)
    local triangle = view:polygon {0, 0, 10, 0, 0, 10}
    expect_way_out(view:box({4, 4}, {1, 1}), triangle, 3 / math.sqrt(2), view:map(unit {1, 1}))
    expect_way_out(view:polygon {1, 3, 2, 3, 1, 4}, triangle, 2, view:map {-1, 0})
    expect_way_out(view:ball({3, 1}, 0.5), triangle, 1.5, view:map {0, -1})
  end))

  it("is not misled by a polygon's repeated point", views.flat(function(view)
    expect_way_out(view:rect(75, 20, 20, 20), view:polygon {0, 0, 80, 0, 80, 80, 80, 80}, 5, view:map {1, 0})
  end))

  it("finds a corner in a side", function()
    expect_way_out(obb.OBB(0, 1, 2, 2, math.pi / 4), obb.Rect(-5, -5, 10, 5), math.sqrt(2) - 1, {0, 1})
    expect_way_out(obb.OBB(1.8, 1.8, 2, 2, math.pi / 4), obb.OBB(0, 0, 2, 2))
  end)

  it("finds an edge across an edge", function()
    local below = obb.OBB(0, 0, 0, 10, 2, 2):rotate(math.pi / 4, 1, 0, 0)
    local above = obb.OBB(0, 2.5, 0, 2, 2, 10):rotate(math.pi / 4, 0, 0, 1)
    expect_way_out(above, below, 2 * math.sqrt(2) - 2.5, {0, 1, 0})
    expect_way_out(above:setPosition(0, 2.83, 0), below)
  end)

  -- A box whose own axes are those of a quaternion, as a view sees it.
  local function turned(view, center, size, quaternion)
    local axes = vector.build(3, function(i) return view:map(vector.turn(vector.axis(3, i), unit(quaternion))) end)
    return obb.OBB {center = view:map(center), size = size, axes = axes}
  end

  it("is right for long beams that are almost parallel", views.solid(function(view)
    local beam = turned(view, {0, 0, 0}, {2000, 1, 1}, {1, 0, 0, 2})
    expect_way_out(turned(view, {0, -0.2, 1.41}, {2000, 1, 1}, {20000, 1, 2, 40000}), beam)
    expect_way_out(turned(view, {0, -0.2, 1.39}, {2000, 1, 1}, {20000, 1, 2, 40000}), beam, 0.01, view:map {0, 0, 1})
  end))

  it("is right for cubes that share one axis", views.solid(function(view)
    local a, b = turned(view, {1, 1, 1}, {2, 2, 2}, {8, 6, 5, 0}), turned(view, {0, 0, 0}, {2, 2, 2}, {2, 4, 2, 1})
    expect_way_out(a, b, 0.76, view:map {0.48, 0.36, 0.8})
  end))

  it("is right for boxes turned alike, or alike but for rounding", function()
    local rotation = unit {1, 2, 3, 4}
    local up = vector.turn({0, 1, 0}, rotation)
    for _, twist in ipairs {0, 1e-16, 1e-15, 1e-14, 1e-12} do
      local a = obb.OBB(spread(vector.times(up, 1.5), {8, 2, 8}, rotation)):rotate(twist, 3, -1, 2)
      expect_way_out(a, obb.OBB(spread({0, 0, 0}, {8, 2, 8}, rotation)), 0.5, up)
    end
  end)
end)

describe("penetration of round shapes", function()
  it("runs through the centres of two balls", views.all(function(view)
    expect_way_out(view:ball({3, 4}, 2), view:ball({0, 0}, 4), 1, view:map {0.6, 0.8})
    expect_way_out(view:ball({3, 4}, 1), view:ball({0, 0}, 4), 0, view:map {0.6, 0.8})
    expect_way_out(view:ball({3, 4}, 0.999), view:ball({0, 0}, 4))
  end))

  it("leads away from a box's side or corner", views.all(function(view)
    local box = view:box({0, 0}, {2, 2, 20})
    expect_way_out(view:ball({2, 0.5}, 1.5), box, 0.5, view:map {1, 0})
    expect_way_out(view:ball({4, 5}, 6), box, 1, view:map {0.6, 0.8})
    expect_way_out(view:ball({4, 5}, 4.5), box)
    expect_way_out(view:ball({0.75, 0}, 1), box, 1.25, view:map {1, 0})
  end))

  it("is the radius for a centre on a corner or a side", views.all(function(view)
    expect_depth(view:ball({1, 1, 1}, 1), view:box({0, 0}, {2, 2}), 1)
    expect_depth(view:ball({1, 1}, 1), view:box({0, 0}, {2, 2}), 1)
    expect_way_out(view:ball({1, 0}, 1), view:box({0, 0}, {2, 2}), 1, view:map {1, 0})
  end))

  it("is both radii for a centre on a centre, or on a capsule's axis", views.all(function(view)
    expect_depth(view:ball({0, 0}, 2), view:ball({0, 0}, 3), 5)
    expect_depth(view:ball({3, 4}, 2), view:capsule({0, 0}, {6, 8}, 3), 5)
    expect_depth(view:capsule({3, 4}, {9, 12}, 2), view:capsule({0, 0}, {6, 8}, 3), 5)
  end))

  it("is sideways for parallel capsules, and for one of no length", views.all(function(view)
    local below = view:capsule({0, 0}, {4, 0}, 0.75)
    expect_way_out(view:capsule({1, 1}, {3, 1}, 0.75), below, 0.5, view:map {0, 1})
    expect_way_out(view:capsule({2, 1}, {2, 1}, 0.75), below, 0.5, view:map {0, 1})
  end))

  it("uncrosses two capsules in 2D", views.flat(function(view)
    expect_way_out(view:capsule({0, -1}, {0, 9}, 0.5), view:capsule({-5, 0}, {5, 0}, 0.25), 1.75, view:map {0, 1})
  end))

  it("lifts one capsule off another in 3D", views.solid(function(view)
    local below = view:capsule({-5, 0, 0}, {5, 0, 0}, 1)
    expect_way_out(view:capsule({0, -5, 1}, {1, 5, 1}, 0.5), below, 0.5, view:map {0, 0, 1})
    expect_depth(view:capsule({0, -5, 0}, {1, 5, 0}, 0.5), below, 1.5)
  end))

  it("takes a capsule that pierces a box out past the nearest edge", views.all(function(view)
    local capsule = view:capsule({-9, 10}, {10, -9}, 0.25)
    expect_way_out(capsule, view:box({0, 0}, {2, 2, 20}), math.sqrt(0.5) + 0.25, view:map(unit {1, 1}))
  end))
end)

describe("shapes of no size", function()
  it("do not collide with what is far away", views.all(function(view)
    for _, size in ipairs {{20, 0, 2}, {20, 0, 0}, {0, 0, 0}} do
      for _, center in ipairs {{1010, 1000}, {1010, 50}, {50, 1000}} do
        local flat = view:box(center, size)
        expect_way_out(view:ball({50, 50}, 20), flat)
        expect_way_out(view:box({50, 50}, size), flat)
        expect_way_out(view:capsule({40, 50}, {60, 50}, 0), flat)
      end
    end
  end))

  it("are pushed out of a solid like any other", views.all(function(view)
    local solid = view:box({0, 0}, {10, 10, 10})
    expect_way_out(view:box({4, 0}, {0, 0, 0}), solid, 1, view:map {1, 0})
    expect_way_out(view:ball({4, 0}, 0), solid, 1, view:map {1, 0})
    expect_way_out(view:capsule({4, 0}, {9, 0}, 0), solid, 1, view:map {1, 0})
  end))

  it("collide, at depth 0, where they coincide", views.all(function(view)
    expect_depth(view:ball({1, 2}, 0), view:box({1, 2}, {0, 0, 0}), 0)
    expect_depth(view:capsule({0, 0}, {4, 4}, 0), view:capsule({2, 2}, {6, 6}, 0), 0)
    expect_way_out(view:capsule({0, 0}, {4, 4}, 0), view:capsule({5, 5}, {6, 6}, 0))
  end))

  it("are told apart within their common plane", views.solid(function(view)
    local sheet = view:box({0, 0, 0}, {2, 2, 0})
    expect_way_out(view:capsule({0, 2.5, 0}, {2.5, 0, 0}, 0), sheet)
    expect_depth(view:capsule({0, 1.5, 0}, {1.5, 0, 0}, 0), sheet, 0)
    local axes = {view:map {1, 1, 0}, view:map {-1, 1, 0}, view:map {0, 0, 1}}
    expect_way_out(obb.OBB {center = view:map {1.6, 1.6, 0}, size = {1, 1, 0}, axes = axes}, sheet)
  end))
end)
