local obb = require "obb"
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local outlines = require "spec.support.outlines"
local vector = require "spec.support.vector"

local function key(points, i)
  return ("%.17g %.17g"):format(points[i] + 0.0, points[i + 1] + 0.0)
end

-- Decomposes, checks that the pieces are Polygons of the outline's own points, winding and area, and returns them.
local function pieces_of(points)
  local known, total, area = {}, 0, outlines.area(points)
  for i = 1, #points, 2 do known[key(points, i)] = true end
  local pieces = obb.decompose(points)
  for _, piece in ipairs(pieces) do
    for i = 1, #piece, 2 do assert(known[key(piece, i)], "a piece has a new point") end
    assert(#obb.Polygon(piece):getPoints() == #piece, "a piece has a needless point")
    assert(outlines.area(piece) / area > 0, "a piece is wound the other way")
    total = total + outlines.area(piece)
  end
  expect.near(1, total / area, 1e-9, "share of the area")
  return pieces
end

-- Each of some random points is in one piece if it is in the outline, or else in none.
local function check_cover(points, random)
  local pieces = pieces_of(points)
  for _ = 1, 40 do
    local x = points[2 * random:integer(1, #points / 2) - 1] + random:between(-0.5, 0.5)
    local y = points[2 * random:integer(1, #points / 2)] + random:between(-0.5, 0.5)
    local holders = 0
    for _, piece in ipairs(pieces) do holders = holders + (outlines.contains(piece, x, y) and 1 or 0) end
    if holders ~= (outlines.contains(points, x, y) and 1 or 0) then
      error(("%d pieces of %s hold %.17g, %.17g"):format(holders, expect.show(points), x, y))
    end
  end
  return pieces
end

-- Columns of width 1, standing side by side on one line.
local function skyline(columns, height)
  local points = {columns, 0, 0, 0}
  for column = 1, columns do
    local top = height(column)
    for _, number in ipairs {column - 1, top, column, top} do points[#points + 1] = number end
  end
  return points
end

local function comb(teeth, back, length)
  return skyline(2 * teeth - 1, function(column) return back + column % 2 * length end)
end

local function spiral(count, step)
  return outlines.build(count, function(i)
    local angle = math.min(i, count - 1 - i) * step
    local radius = angle + (i < count / 2 and 10 or 8)
    return radius * math.cos(angle), radius * math.sin(angle)
  end)
end

describe("obb.decompose", function()
  it("returns a convex outline as one piece, tidied", function()
    local pieces = obb.decompose {{0, 0}, {2, 0}, {4, 0}, {4, 3}, {0, 3}, {0, 0}}
    assert.equal(1, #pieces)
    expect.points({{0, 0}, {4, 0}, {4, 3}, {0, 3}}, vector.split(pieces[1], 2), 0)
    assert.equal(1, #pieces_of {0, 0, 1, 0, 0, 1})
    assert.equal(1, #pieces_of(outlines.radial(1024)))
  end)

  it("cuts any L in two, in either winding", function()
    local random = Random.new("L")
    for _ = 1, 30 do
      local x, y = random:between(0.1, 9.9), random:between(0.1, 3.9)
      local l = outlines.placed({0, 0, 10, 0, 10, y, x, y, x, 4, 0, 4}, random:between(0, 7), 3, -20)
      outlines.each_order(l, function(points) assert.equal(2, #pieces_of(points)) end)
    end
  end)

  it("mends two dents with one cut", function()
    assert.equal(2, #pieces_of {0, 0, 4, 0, 3, 2, 4, 4, 0, 4, 1, 2})
    assert.equal(2, #pieces_of {0, 0, 3, 0, 3, 1, 2, 1, 2, 4, 1, 4, 1, 1, 0, 1})
  end)

  it("gives a comb one piece a tooth and one for its back, turned or not", function()
    for _, angle in ipairs {0, 0.7, 2} do
      assert.equal(13, #pieces_of(outlines.placed(comb(12, 1, 10), angle, 0, 0)))
      assert.equal(13, #pieces_of(outlines.placed(comb(12, 5, 0.3), angle, 100.1, 7)))
    end
  end)

  it("covers random stars, with at most two cuts a dent", function()
    local random = Random.new("stars")
    for _ = 1, 60 do
      local count, dents = random:integer(4, 40), 0
      local points = outlines.radial(count, function() return random:between(0.2, 5) end)
      local looped = vector.join(points, vector.slice(points, 1, 4))
      for i = 1, #points, 2 do dents = dents + (outlines.area(vector.slice(looped, i, 6)) < 0 and 1 or 0) end
      expect.at_most(2 * dents + 1, #check_cover(points, random))
    end
  end)

  it("covers outlines whose corners line up, exactly or up to rounding", function()
    local random = Random.new("skylines")
    for _ = 1, 60 do
      local points = skyline(random:integer(2, 15), function() return random:integer(1, 4) end)
      check_cover(points, random)
      check_cover(outlines.placed(points, random:between(0, 7), random:between(-99, 99), 0), random)
    end
  end)

  it("covers a comb whose back curves by less than rounding at each tooth, and by more in all", function()
    local random = Random.new("bent comb")
    for _, bend in ipairs {1e-15, 1e-14, 3e-14, 1e-13} do
      local bent = outlines.map(comb(60, 1, 3), function(x, y) return x, y + (y == 1 and bend * (x - 60) ^ 2 or 0) end)
      check_cover(outlines.placed(bent, 0.7, 0, 0), random)
    end
  end)

  it("covers a waist that is no wider than rounding", function()
    for _, gap in ipairs {1e-9, 1e-13, 1e-15, 1e-30} do
      local hourglass = {-2, -3, 2, -1, gap, 0, 2, 3, -2, 1, -gap, 0}
      outlines.each_order(hourglass, function(points) assert.equal(2, #pieces_of(points)) end)
    end
  end)

  it("works at any scale", function()
    for _, scale in ipairs {1e-100, 1e-7, 1e13} do
      assert.equal(6, #pieces_of(outlines.map(comb(5, 1, 3), function(x, y) return x * scale, y * scale end)))
    end
    assert.equal(6, #pieces_of(outlines.map(comb(5, 1, 3), function(x, y) return x * 1e9, y * 1e-9 end)))
  end)

  it("splits a convex outline that has too many points for one Polygon", function()
    assert.equal(2, #pieces_of(outlines.radial(1025)))
    assert.equal(3, #pieces_of(outlines.radial(2047)))
  end)

  it("takes 10,000 points and no more", function()
    assert.equal(2501, #pieces_of(comb(2500, 1, 10)))
    expect.at_most(5000, #pieces_of(spiral(10000, 0.02)))
    assert.error_matches(function() obb.decompose(outlines.radial(10001)) end, "10,?000")
  end)

  it("leaves its argument as it was", function()
    local points = {0, 0, 1, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2, 0, 0}
    local copy = vector.join(points)
    obb.decompose(points)
    assert.same(copy, points)
  end)

  it("refuses an outline that crosses itself, or has no area", function()
    assert.error_matches(function() obb.decompose {0, 0, 4, 4, 4, 0, 0, 4} end, "#1 to 'decompose'.*cross")
    assert.error_matches(function() obb.decompose {0, 0, 1, 1, 2, 2} end, "#1 to 'decompose'.*area")
  end)

  it("refuses what is no list of 2D points", function()
    local bad = {{}, {0, 0, 1, 0, 1}, {0, 0, 1, 0, 0, 0 / 0}, {0, 0, 1, 0, 0, 2e15}, {{0, 0}, {1, 0}, {0, 1, 1}}, "L"}
    for _, points in ipairs(bad) do
      assert.error_matches(function() obb.decompose(points) end, "bad argument #1 to 'decompose'")
    end
  end)
end)
