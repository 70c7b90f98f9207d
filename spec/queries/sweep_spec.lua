local obb = require "obb"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"
local views = require "spec.support.views"

-- Sweeps `a` into `b`, then `b` into `a` the opposite way. No `t` means a miss.
local function expect_sweep(view, a, b, step, t, point, normal)
  local back = vector.times(step, -1)
  expect.near(t and view:results(t, point, normal) or {}, {a:sweep(b, view:spread(step))})
  expect.near(t and view:results(t, vector.add(point, back, t), vector.times(normal, -1)) or {},
    {b:sweep(a, view:spread(back))})
end

-- A shape of each type that is 2 wide and 2 high.
local function each_mover(view, x, y, visit)
  visit(view:box({x, y}, {2, 2}))
  visit(view:ball({x, y}, 1))
  visit(view:capsule({x - 0.5, y - 0.5}, {x + 0.5, y - 0.5}, 0.5))
  if view.dimensions == 2 then visit(view:polygon {x - 1, y - 1, x + 1, y - 1, x, y + 1}) end
end

describe("a sweep", function()
  it("gives the time, the middle of the patch and the normal", views.all(function(view)
    expect_sweep(view, view:rect(0, 0, 2, 2), view:rect(6, 2, 2, 8), {8, 2}, 0.5, {6, 2.5}, {-1, 0})
    each_mover(view, 0, 5, function(mover)
      expect_sweep(view, mover, view:rect(-9, -1, 18, 1), {4, -16}, 0.25, {1, 0}, {0, 1})
    end)
  end))

  it("rounds corners for round shapes", views.all(function(view)
    expect_sweep(view, view:ball({-14, 3}, 5), view:rect(0, -4, 4, 4), {20, 0}, 0.5, {0, 0}, {-0.8, 0.6})
    expect_sweep(view, view:ball({-18, 6}, 5), view:ball({0, 0}, 5), {20, 0}, 0.5, {-4, 3}, {-0.8, 0.6})
    expect_sweep(view, view:capsule({-14, 3}, {-14, 9}, 5), view:rect(0, -4, 4, 4), {20, 0}, 0.5, {0, 0}, {-0.8, 0.6})
    expect_sweep(view, view:ball({-6.1, 1.9}, 2), view:rect(0, -4, 4, 4), {8, 8})
  end))

  it("meets a slanted side", views.flat(function(view)
    expect_sweep(view, view:rect(12, 1.5, 2, 2), view:polygon {0, 0, 4, 0, 0, 3}, {-40, 0}, 0.25, {2, 1.5}, {0.6, 0.8})
  end))

  it("meets edge to edge", function()
    local reach = math.sqrt(2)
    local ridge = obb.OBB(0, -reach, 0, 10, 2, 2):rotate(math.pi / 4, 1, 0, 0)
    local mover = obb.OBB(0, reach + 2, 0, 2, 2, 10):rotate(math.pi / 4, 0, 0, 1)
    expect.near({0.5, 1, 0, 0, 0, 1, 0}, {mover:sweep(ridge, 2, -4, 2)})
  end)

  it("moves neither shape", function()
    local a, b = obb.Rect(0, 0, 1, 1), obb.Rect(5, 0, 1, 1)
    assert.equal(0.5, (a:sweep(b, 8, 0)))
    assert.same({{0, 0}, {5, 0}}, {{a:getPosition()}, {b:getPosition()}})
  end)

  it("does not tunnel through a wall of no thickness", views.all(function(view)
    each_mover(view, 0, 5, function(mover)
      expect_sweep(view, mover, view:rect(-9, 0, 18, 0), {0, -4e6}, 1e-6, {0, 0}, {0, 1})
    end)
  end))

  it("misses what is behind, beside or beyond it", views.all(function(view)
    each_mover(view, 0, 5, function(mover)
      for _, step in ipairs {{0, 50}, {50, -5}, {0, -3.9}, {0, 0}} do
        expect_sweep(view, mover, view:rect(-9, -1, 18, 1), step)
      end
    end)
  end))

  it("misses when it ends just in touch, or within the slop of that", views.all(function(view)
    each_mover(view, 0, 5, function(mover)
      local floor = view:rect(-9, -1, 18, 1)
      expect_sweep(view, mover, floor, {0, -4})
      expect_sweep(view, mover, floor, {0, -4 - 0.9e-6})
      expect_sweep(view, mover, floor, {0, -4 - 1.1e-6}, 4 / (4 + 1.1e-6), {0, 0}, {0, 1})
    end)
  end))

  it("passes a shared corner", views.all(function(view)
    expect_sweep(view, view:rect(0, 32, 16, 16), view:rect(16, 0, 32, 32), {-1, -1})
    expect_sweep(view, view:rect(0, 32, 16, 16), view:rect(16, 0, 32, 32), {1, 1})
    expect_sweep(view, view:rect(-8, 24, 16, 16), view:rect(16, 0, 32, 32), {16, 16})
  end))

  it("stops when it runs straight into a corner", views.all(function(view)
    local a, b = view:rect(0, 0, 16, 16), view:rect(32, 32, 16, 16)
    expect.near(view:results(0.25, {32, 32}), vector.slice({a:sweep(b, view:spread {64, 64})}, 1, 1 + view.dimensions))
    expect.near(0.25, (b:sweep(a, view:spread {-64, -64})))
  end))

  it("leaves a resting shape free to slide or lift, but not to sink", views.all(function(view)
    local floor = view:box({0, -0.5}, {20, 1, 20})
    for _, gap in ipairs {0, -0.9e-6} do
      each_mover(view, 0, 1 + gap, function(mover)
        for _, step in ipairs {{1, 0}, {-30, 0}, {0, 1}, {1, 1e-9}, {0, 0}} do
          expect_sweep(view, mover, floor, step)
        end
        expect.near(view:results(0, {0, 0}, {0, 1}), {mover:sweep(floor, view:spread {0, -1})}, 1e-6)
      end)
    end
    expect_sweep(view, view:box({0, 0.5}, {1, 1, 1}), floor, {0, -1}, 0, {0, 0}, {0, 1})
  end))

  it("slides over the seam to the next tile, even when sunk by less than the slop", views.all(function(view)
    for _, gap in ipairs {0, -0.9e-6} do
      each_mover(view, 0, 1 + gap, function(mover) expect_sweep(view, mover, view:rect(3, -1, 4, 1), {20, 0}) end)
    end
  end))

  it("is stopped by a step that is higher than the slop", views.all(function(view)
    expect_sweep(view, view:rect(0, 0, 1, 1), view:rect(3, -1, 4, 1 + 4e-6), {4, 0}, 0.5, {3, 2e-6}, {-1, 0})
  end))

  it("gives 0, a shared point and the way out when it starts deeper than the slop", views.all(function(view)
    local floor, dimensions = view:box({0, -5}, {20, 10, 20}), view.dimensions
    each_mover(view, 0, 0.75, function(mover)
      for _, step in ipairs {{0, 0}, {0, 9}, {0, -9}, {9, 0}} do
        local results = {mover:sweep(floor, view:spread(step))}
        local point = vector.slice(results, 2, dimensions)
        expect.near(view:results(0, {0, 1}), vector.join(results[1], vector.slice(results, 2 + dimensions, dimensions)))
        expect.near(point, {mover:closestPoint(vector.spread(point))})
        expect.near(point, {floor:closestPoint(vector.spread(point))})
      end
    end)
  end))

  it("keeps its rules 1e8 from the origin", views.all(function(view)
    local floor = view:rect(1e8 - 20.1, 1e8 - 11.1, 20, 1)
    each_mover(view, 1e8 - 10.1, 1e8 - 9.1, function(mover)
      assert.is_nil(mover:sweep(floor, view:spread {5.3, 0}))
      expect.near(0, (mover:sweep(floor, view:spread {0, -1})), 1e-7)
    end)
  end))
end)
