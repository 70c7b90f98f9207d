local obb = require "obb"
local Random = require "spec.support.random"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local shapes = require "spec.support.shapes"
local swings = require "spec.support.swings"
local vector = require "spec.support.vector"

local pi, spread = math.pi, vector.spread

local ROUNDS, SEED = Random.search(40)

-- Scenes in the plane z = 0, for either dimension. A 3D box is 2 deep.
local function in_each_dimension(visit)
  return function()
    for dimensions = 2, 3 do
      local plane = {}
      local function at(x, y) return {x, y, dimensions == 3 and 0 or nil} end
      function plane.ball(x, y, r) return (dimensions == 2 and obb.Circle or obb.Sphere)(spread(at(x, y), r)) end
      function plane.box(x, y, w, h) return obb.OBB(spread(at(x, y), {w, h, dimensions == 3 and 2 or nil})) end
      -- It lies along +x, between those distances from its position.
      function plane.blade(from, to, radius)
        return obb.Capsule(spread(at(from, 0), at(to, 0), radius)):setPosition(spread(at(0, 0)))
          :setOffset(spread(at((from + to) / 2, 0)))
      end
      function plane.swing(a, b, x, y, angle)
        local rotation = dimensions == 2 and {angle} or {0, 0, math.sin(angle / 2), math.cos(angle / 2)}
        return {a:sweepTo(b, spread(at(x, y), rotation))}
      end
      function plane.hit(t, x, y, nx, ny) return vector.join(t, at(x, y), at(nx, ny)) end
      plane.at = at
      visit(plane)
    end
  end
end

local function regular_polygon(corners, radius)
  return obb.Polygon(vector.build(corners, function(i) return vector.turn({radius, 0}, {2 * pi * i / corners}) end))
end

describe("sweepTo", function()
  it("gives the time, the point and the normal", in_each_dimension(function(plane)
    local blade = plane.blade(0, 10, 0)
    expect.near(plane.hit(0.5, 0, 8, 1, 0), plane.swing(blade, plane.ball(-1, 8, 1), 0, 0, pi))
    expect.near(plane.hit(0.5, 0, -8, 1, 0), plane.swing(blade, plane.ball(-1, -8, 1), 0, 0, -pi))
    expect.near(plane.hit(1 / 3, 75 ^ 0.5, 5, 0, -1), plane.swing(blade, plane.box(0, 6, 40, 2), 0, 0, pi / 2))
    expect.near(plane.hit(0.5, 3, 3, 0.5 ^ 0.5, -0.5 ^ 0.5), plane.swing(blade, plane.box(2, 4, 2, 2), 0, 0, pi / 2))
    expect.near(plane.hit(1 / 3, 1 + 75 ^ 0.5, 7, 0, -1), plane.swing(blade, plane.box(0, 8, 40, 2), 3, 6, pi / 2))
    expect.near({}, plane.swing(blade, plane.ball(-1, 8, 1), 0, 0, -pi))
    expect.near(plane.at(0, 0), {blade:getPosition()}, 0)
  end))

  it("meets every target in the arc of a thin sword, and none beyond its tip", in_each_dimension(function(plane)
    for i = 1, 60 do
      local angle, blade = i / 20, plane.blade(0, 100, 0)
      local near, far = vector.turn({i + 39.9, 0}, {angle}), vector.turn({100.00101, 0}, {angle})
      local t = plane.swing(blade, plane.ball(near[1], near[2], 1e-3), 0, 0, pi)[1]
      expect.near((angle - math.asin(1e-3 / (i + 39.9))) / pi, t)
      expect.near({}, plane.swing(blade, plane.ball(far[1], far[2], 1e-3), 0, 0, pi))
    end
  end))

  it("turns about the position, after scale and offset", function()
    local post = obb.Circle(-1, 8, 1)
    expect.near({0.5, 0, 8, 1, 0}, {obb.Rect(0, 0, 5, 1):setScale(2, -1):sweepTo(post, 0, 0, pi)})
    local ball = obb.Circle(0, 0, 0.5):setOffset(-4, 0):setScale(-2)
    expect.near((pi / 2 - 2 * math.asin(1 / 8)) / pi, (ball:sweepTo(obb.Circle(0, 8, 1), 0, 0, pi)))
  end)

  it("goes round up to 16 times in 2D, from any angle", function()
    local blade, wall = obb.Rect(0, 0, 10, 0), obb.Rect(-100, 40, 200, 1)
    expect.near(15.25 / 16, blade:sweepTo(wall, 0, 30.001 * 16 / 15.25, 32 * pi), 1e-3)
    for _, start in ipairs {-7, 1e6, 1e9} do
      swings.new(blade:setAngle(start), {0, 33}, -32 * pi):check(wall, 200, 1e-5)
      expect.raises("#4 to 'sweepTo' (more than 16 turns", function() blade:sweepTo(wall, 0, 0, start + 100.6) end)
    end
    expect.raises("more than 16 turns", function() blade:setAngle(1e308):sweepTo(wall, 0, 0, -1e308) end)
  end)

  it("goes the shorter way in 3D, and half a turn the way that `rotate` went", function()
    local blade, post = obb.OBB(0, 0, 0, 10, 0, 0):setOffset(5, 0, 0), obb.Sphere(-1, 8, 0, 1)
    expect.near(pi / 4, (blade:sweepTo(post, 0, 0, 0, 0, 0, -math.sin(1), -math.cos(1))))
    assert.is_nil(blade:sweepTo(post, 0, 0, 0, 0, 0, math.sin(2), math.cos(2)))
    local random = Random.new "half a turn"
    for _ = 1, 50 do
      blade:setQuaternion(spread(random:rotation(3)))
      post:setPosition(blade:toWorld(-1, 8, 0))
      expect.near(0.5, (blade:sweepTo(post, 0, 0, 0, blade:clone():rotate(pi, blade:toWorld(0, 0, 1)):getQuaternion())))
      assert.is_nil(blade:sweepTo(post, 0, 0, 0, blade:clone():rotate(pi, blade:toWorld(0, 0, -1)):getQuaternion()))
    end
  end)

  it("leaves a resting shape free to lift, but not to sink", in_each_dimension(function(plane)
    for _, gap in ipairs {0, -0.9e-6} do
      local blade, floor = plane.blade(0, 10, 1), plane.box(0, -2 - gap, 40, 2)
      expect.near({}, plane.swing(blade, floor, 3, 0, 3))
      expect.near(plane.hit(0, 5, -1, 0, 1), plane.swing(blade, floor, 0, 0, -1), 1e-6)
    end
  end))

  it("misses when it ends just in touch, or within the slop of that", in_each_dimension(function(plane)
    local blade, post = plane.blade(0, 10, 0), plane.ball(-1, 8, 1)
    expect.near({}, plane.swing(blade, post, 0, 0, pi / 2 + 0.9e-6 / 8))
    expect.near(1, plane.swing(blade, post, 0, 0, pi / 2 + 1.1e-6 / 8)[1], 1e-6)
  end))

  it("gives the touch that leads in, and not an earlier graze", function()
    for _, gap in ipairs {0, -0.5e-6} do
      local blade = obb.Capsule(0, 0, 10, 0, 1):setPosition(0, 0):setOffset(5, 0):setAngle(1)
      local t, _, _, nx, ny = blade:sweepTo(obb.OBB(0, -2 - gap, 40, 2), 0, 0, 4)
      expect.near({(pi - 1) / 3, 0, 1}, {t, nx, ny}, 1e-6)
    end
  end)

  it("lets a shape spin, skim or orbit in touch", function()
    for _, gap in ipairs {1e-9, 0, -0.9e-6} do
      local wall, floor = obb.Rect(10 + gap, -500, 10, 1000), obb.OBB(0, 0, -2 - gap, 100, 100, 2)
      assert.is_nil(obb.Circle(0, 0, 10):sweepTo(wall, 0, 100, 100))
      assert.is_nil(regular_polygon(1024, 10):sweepTo(wall, 0, 100, 100))
      assert.is_nil(obb.OBB(0, 0, 40, 1):setOffset(25, 0):sweepTo(regular_polygon(100, 5 - gap), 0, 0, 100))
      assert.is_nil(obb.Circle(0, 0, 0):setOffset(1e6, 0):sweepTo(obb.Circle(0, 0, 1e6 - gap), 0, 0, 100))
      assert.is_nil(obb.Sphere(0, 0, 0, 1):sweepTo(floor, 9, 9, 0, 0.5, 0.5, 0.5, 0.5))
      assert.is_nil(obb.Capsule(0, -5, 0, 0, 5, 0, 1):sweepTo(floor, 9, 0, 0, 0, 1, 0, 0))
      assert.is_nil(obb.OBB(0, 0, 0, 20, 1, 2):sweepTo(floor, 9, 0, 0, 0, 0, 1, 0))
    end
  end)

  it("stops a tiny shape on a long step at a wall of no thickness", in_each_dimension(function(plane)
    for _, length in ipairs {1e3, 1e9, 1e15} do
      local results = plane.swing(plane.ball(-length, 0, 1e-4), plane.box(0.3, 0, 0, 2), length, 0, 3)
      expect.near(0.5 + 0.2999 / length / 2, results[1], 1e-15)
      expect.near(plane.hit(results[1], 0.3, 0, -1, 0), results, 1e-9 + 1e-15 * length)
    end
  end))

  it("swings a point on an arm, which meets nothing that has no thickness", in_each_dimension(function(plane)
    local point = plane.ball(0, 0, 0):setOffset(spread(plane.at(8, 0)))
    expect.near(plane.hit(0.5, 0, 8, 1, 0), plane.swing(point, plane.box(-1e-5, 8, 2e-5, 1), 0, 0, pi))
    expect.near({}, plane.swing(point, plane.box(0, 8, 0, 1), 0, 0, pi))
  end))

  it("keeps its rules 1e8 from the origin", in_each_dimension(function(plane)
    local blade = plane.blade(0, 10, 1):setPosition(spread(plane.at(1e8 - 20.1, 1e8 - 9.1)))
    local floor = plane.box(1e8 - 20.1, 1e8 - 11.1, 40, 2)
    expect.near({}, plane.swing(blade, floor, 1e8 - 17, 1e8 - 9.1, 3))
    expect.near(0, plane.swing(blade, floor, 1e8 - 17, 1e8 - 9.1, -1)[1], 1e-7)
  end))

  it("refuses a bad pose", function()
    local flat, solid = obb.Circle(0, 0, 1), obb.Sphere(0, 0, 0, 1)
    expect.raises("#3 to 'sweepTo' (beyond the limit", function() flat:sweepTo(flat, 0, 2e15, 0) end)
    expect.raises("#4 to 'sweepTo' (finite number", function() flat:sweepTo(flat, 0, 0, 0 / 0) end)
    expect.raises("#4 to 'sweepTo' (number expected", function() flat:sweepTo(flat, 0, 0) end)
    expect.raises("#5 to 'sweepTo' (quaternion must", function() solid:sweepTo(solid, 0, 0, 0, 0, 0, 0, 0) end)
    expect.raises("#1 to 'sweepTo'", function() flat:sweepTo(solid, 0, 0, 0) end)
  end)
end)

describe("sweepTo with parts", function()
  it("names the part that is hit, and the lowest of a tie", function()
    local grid, blade = obb.Grid(4, 1, 4, 4):setCells {1, 1, 1, 1}:setPosition(0, 3), obb.Rect(0, 0, 5, 0)
    expect.near({math.asin(0.6), 4, 3, 0, -1, 1}, {blade:sweepTo(grid, 0, 0, 1)})
    expect.near({math.asin(0.6), 9, 3, 0, -1, 3}, {blade:setPosition(5, 0):sweepTo(grid, 5, 0, 1)})
    assert.is_nil(blade:sweepTo(obb.Grid(4, 4, 4, 4), 0, 0, 9))
    assert.is_nil(obb.Grid(4, 4, 4, 4):sweepTo(blade, 0, 0, 9))
  end)

  it("gives the open side to a leaning spike that lands on a seam", function()
    local floor, spike = obb.Grid(2, 1, 1, 1):setCells {1, 1}, obb.Polygon {0, 0, -0.3, -1, -0.1, -1}
    for _, way in ipairs {0.1, -0.1} do
      spike:setPosition(1 - way, -1)
      expect.near({0.5, 1, 0, 0, -1}, vector.slice({spike:sweepTo(floor, 1 + way, 1, 0.01)}, 1, 5))
    end
  end)

  composites.each_type(function(name, dimensions)
    local counts, ones = vector.slice({6, 2, 5}, 1, dimensions), vector.filled(dimensions, 1)
    local function block() return composites.block(name, counts, ones) end
    local box = obb.OBB(spread(vector.times(counts, 0), counts)):setOffset(spread(vector.times(counts, 0.5)))
    local below = obb.OBB(spread(vector.axis(dimensions, 2, -99), vector.filled(dimensions, 99)))
    local function time_and_normal(...)
      return ... and vector.join((...), vector.slice({...}, dimensions + 2, dimensions))
    end

    it(("meets a %dD %s, and swings it, as if it had no seams"):format(dimensions, name), function()
      local random, parts, hits = Random.new(name .. dimensions .. SEED), block(), 0
      for _ = 1, ROUNDS do
        -- A corner of the other shape comes down on a seam, or on a point where four meet.
        local other = shapes.random(random, dimensions, {size = 2, type = random:pick {"OBB", "Capsule"}})
        local lowest = {other:distance(below)}
        local seam = vector.slice({random:integer(2, 4), 2, random:integer(2, 3)}, 1, dimensions)
        other:translate(spread(vector.subtract(seam, vector.slice(lowest, 2, dimensions))))
        local step, axis = random:vector(dimensions, 1), random:direction(3)
        local angle = random:chance(0.2) and 0 or random:between(-0.3, 0.3)
        step[2] = -1
        for sign, swap in pairs {[1] = false, [-1] = true} do
          local function results(level)
            local a, b = (swap and level or other):clone(), swap and other or level
            local swing = swings.new(a, vector.times(step, sign), swap and angle / 10 or angle, axis)
            return time_and_normal(a:setPose(swing:pose(-0.5)):sweepTo(b, swing:pose(0.5)))
          end
          local expected = results(box)
          expect.near(expected, results(parts), 1e-6)
          hits = hits + (math.abs(expected[1] - 0.5) < 1e-9 and 1 or 0)
        end
      end
      expect.at_least(ROUNDS, hits)
    end)

    it(("skims a %dD %s, and then dips into its top"):format(dimensions, name), function()
      local level, up = block(), vector.axis(dimensions, 2)
      for _, gap in ipairs {0, -0.9e-6} do
        local position = vector.slice({1.3, 2.5 + gap, 2.4}, 1, dimensions)
        local skimmer = dimensions == 2 and obb.Circle(spread(position, 0.5)) or obb.OBB(spread(position, {2, 1, 0.3}))
        assert.is_nil(skimmer:sweepTo(level, swings.new(skimmer, vector.axis(dimensions, 1, 3), 3, up):pose(1)))
        local dip = vector.add(vector.axis(dimensions, 1, 3), up, -1e-5)
        local results = {skimmer:sweepTo(level, swings.new(skimmer, dip, 3, up):pose(1))}
        expect.near(up, vector.slice(results, dimensions + 2, dimensions), 2e-3)
      end
    end)
  end)

  it("shows no seam to a top that wobbles its way into a floor", function()
    local random, floor, hits = Random.new("wobble" .. SEED), composites.block("Grid", {40, 1, 3}, {0.2, 1, 1}), 0
    for _ = 1, ROUNDS do
      local top = obb.Hull {0, 0, 0, 1, 2, 0, -1, 2, 1, -1, 2, -1}:setPosition(1, 1 + 1e-6, 1.5)
      local axis = vector.unit {random:between(-0.2, 0.2), 1, random:between(-0.2, 0.2)}
      local swing = swings.new(top, {6, -10 ^ random:between(-5.5, -2), 0}, 3, axis)
      local t, _, _, _, nx, ny, nz = top:sweepTo(floor, swing:pose(1))
      if t then
        expect.near({0, 1, 0}, {nx, ny, nz})
        expect.near(0.5e-6, -1e-6 - t * swing.step[2], 0.501e-6, "the depth at the hit")
      end
      hits = hits + (t and 1 or 0)
    end
    expect.at_least(ROUNDS / 2, hits)
  end)
end)
