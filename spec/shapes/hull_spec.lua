local obb = require "obb"
local Random = require "spec.support.random"
local collector = require "spec.support.collector"
local expect = require "spec.support.expect"
local hulls = require "spec.support.hulls"
local vector = require "spec.support.vector"

local corners, dot, subtract = hulls.corners, vector.dot, vector.subtract

local TETRAHEDRON = {{0, 0, 0}, {0, 0, 4}, {0, 3, 0}, {2, 0, 0}}

local function expect_same_hull(a, b)
  expect.near(a:getPoints(), b:getPoints(), 0)
  expect.near(a:getTriangles(), b:getTriangles(), 0)
end

-- Clouds that rounding makes hard: thin, far off, or blurred by about as much as the builder forgives.
local function awkward_cloud(random)
  local points = random:pick {
    function() return hulls.cloud(random, random:pick {"ball", "cube", "sphere"}, random:integer(1, 40)) end,
    function() return hulls.grid(random:integer(1, 4), random:integer(1, 4), random:integer(1, 3)) end,
    function() return hulls.prism(random:integer(3, 12), random:integer(1, 3)) end,
  }()
  local function thinness() return random:chance(0.5) and 1 or 10 ^ random:between(-17, 0) end
  local y, z, blur = thinness(), thinness(), random:chance(0.5) and 10 ^ random:between(-16, -13) or 0
  points = vector.map(points, function(p) return vector.add({p[1], p[2] * y, p[3] * z}, random:vector(3, blur)) end)
  if random:chance(0.3) then return points end
  return hulls.placed(points, random:rotation(3), random:vector(3, random:pick {0, 0, 1e3, 1e12}))
end

describe("obb.Hull", function()
  it("is a 3D shape at the origin, whose corners keep their coordinates", function()
    local hull = obb.Hull {5, 5, 5, 7, 5, 5, 5, 8, 5, 5, 5, 9, 5.5, 5.5, 5.5}
    assert.same({"Hull", 3}, {obb.type(hull)})
    assert.same({0, 0, 0}, {hull:getPosition()})
    assert.same({5, 5, 5, 7, 8, 9}, {hull:getBounds()})
    expect.points({{5, 5, 5}, {7, 5, 5}, {5, 8, 5}, {5, 5, 9}}, corners(hull), 0)
    expect.near(4, (hulls.measure(hull)))
    assert.equal("Hull 3D: position (0, 0, 0), points 4, quaternion (0, 0, 0, 1)", tostring(hull))
  end)

  it("drops inner, repeated and coplanar points", function()
    local points = hulls.placed(hulls.grid(3, 3, 3), {0, 0, 0, 1}, {-1, -1, -1})
    for i = 1, 27 do points[27 + i] = points[i] end
    local hull = obb.Hull(points)
    expect.points(vector.split(obb.OBB(0, 0, 0, 2, 2, 2):getPoints(), 3), corners(hull), 0)
    assert.equal(12 * 9, #hull:getTriangles())
    expect.near({8, 24}, {hulls.measure(hull)})
  end)

  -- A closed surface on given points, with none above it, is their hull. Whole numbers make the test exact.
  it("is exactly the hull of whole-numbered points, with no corner in a face or an edge", function()
    local random = Random.new("whole")
    for _ = 1, 100 do
      local reach = random:pick {1, 2, 3, 50}
      local points = vector.build(random:integer(12, 50), function()
        return vector.build(3, function() return random:integer(-reach, reach) end)
      end)
      local hull, what = obb.Hull(points), expect.show(points)
      assert(hulls.is_closed(hull) and hulls.has_corners_among(hull, points), what)
      local triangles = hulls.triangles(hull)
      for _, t in ipairs(triangles) do
        for _, point in ipairs(points) do expect.at_most(0, dot(t.normal, subtract(point, t[1])), what) end
      end
      for _, corner in ipairs(corners(hull)) do
        local outward = {0, 0, 0} -- along which only a true corner is alone in front
        for _, t in ipairs(triangles) do
          if dot(t.normal, subtract(corner, t[1])) == 0 then outward = vector.add(outward, t.normal) end
        end
        for _, point in ipairs(points) do
          assert(dot(outward, subtract(corner, point)) > 0 or vector.distance(corner, point) == 0, what)
        end
      end
    end
  end)

  it("finds only the true corners of a turned grid, sheet, row or prism, however far off", function()
    local random = Random.new("turned")
    for _, case in ipairs {
      {hulls.grid(5, 4, 6), 8}, {hulls.grid(9, 7, 1), 4}, {hulls.grid(30, 1, 1), 2}, {hulls.prism(17, 5), 34},
    } do
      for _ = 1, 20 do
        local points = hulls.placed(case[1], random:rotation(3), random:vector(3, random:pick {0, 10, 1e8}))
        assert.equal(case[2], #corners(obb.Hull(random:shuffle(points))), expect.show(points))
      end
    end
  end)

  it("takes points that differ only by rounding as one", function()
    local random, points = Random.new("nearly"), {}
    for i = 1, 200 do points[i] = vector.add(TETRAHEDRON[i % 4 + 1], random:vector(3, 5e-16)) end
    expect.points(TETRAHEDRON, corners(obb.Hull(points)), 1e-15)
  end)

  it("keeps a corner that stands out by little more than rounding", function()
    local points = hulls.grid(3, 3, 2)
    points[#points + 1] = {1, 1, 1 + 1e-13}
    assert.equal(9, #corners(obb.Hull(points)))
  end)

  it("is flat for points in a plane, with triangles on both sides", function()
    local hull = obb.Hull {{0, 0, 0}, {4, 0, 4}, {4, 3, 4}, {0, 3, 0}, {2, 1, 2}, {2, 0, 2}}
    expect.points({{0, 0, 0}, {4, 0, 4}, {4, 3, 4}, {0, 3, 0}}, corners(hull), 0)
    expect.near({0, 2 * 3 * math.sqrt(32)}, {hulls.measure(hull)})
    assert.is_true(hulls.is_closed(hull))
  end)

  it("is a segment for points in line, and a point for one, with no triangles", function()
    local segment, point = obb.Hull {2, 4, 6, 0, 0, 0, 3, 6, 9, 1, 2, 3, 3, 6, 9}, obb.Hull {1, 2, 3, 1, 2, 3}
    expect.points({{0, 0, 0}, {3, 6, 9}}, corners(segment), 0)
    assert.same({{1, 2, 3}, {}, {}}, {point:getPoints(), point:getTriangles(), segment:getTriangles()})
  end)

  it("is the same at any size", function()
    local points = hulls.cloud(Random.new("sizes"), "ball", 60)
    local triangles = obb.Hull(points):getTriangles()
    for _, factor in ipairs {2 ^ -900, 2 ^ -400, 2 ^ -30, 2 ^ 49} do
      local scaled = obb.Hull(vector.map(points, function(point) return vector.times(point, factor) end))
      expect.near(vector.map(triangles, function(number) return number * factor end), scaled:getTriangles(), 0)
    end
    assert.equal(4, #corners(obb.Hull {0, 0, 0, 5e-324, 0, 0, 0, 5e-324, 0, 0, 0, 5e-324}))
    assert.equal(4, #corners(obb.Hull {-1e15, 0, 0, 1e15, 0, 0, 0, 1e-30, 0, 0, 0, 1e-30}))
  end)

  it("does not depend on the order of the points", function()
    local random = Random.new("order")
    for _, points in ipairs {hulls.cloud(random, "cube", 300), hulls.grid(4, 3, 5), hulls.prism(9, 1)} do
      expect_same_hull(obb.Hull(points), obb.Hull(random:shuffle(points)))
    end
  end)

  it("is closed for awkward points, and comes back from its table to the bit", function()
    local random = Random.new("awkward")
    for _ = 1, 200 do
      local points = awkward_cloud(random)
      local hull = obb.Hull(points)
      assert(hulls.is_closed(hull) and hulls.has_corners_among(hull, points), expect.show(points))
      expect_same_hull(hull, obb.fromTable(hull:toTable()))
    end
  end)

  it("contains every point that it was given", function()
    local random = Random.new("holds")
    for _ = 1, 600 do
      local points = awkward_cloud(random)
      local hull = obb.Hull(points)
      for _, p in ipairs(points) do
        if not hull:contains(p[1], p[2], p[3]) then error(expect.show(p) .. " is outside " .. expect.show(points)) end
      end
    end
  end)
end)

describe("a hull's limit", function()
  local sphere = hulls.cloud(Random.new("limit"), "sphere", 1025)

  it("is 1,024 corners, and past it the error names `most`", function()
    local hull = obb.Hull(vector.slice(sphere, 1, 1024))
    assert.same({3 * 1024, 9 * 2044}, {#hull:getPoints(), #hull:getTriangles()})
    assert.equal(3 * 1024, #obb.Hull(hulls.prism(1024, 1)):getPoints())
    for _, points in ipairs {sphere, hulls.prism(1025, 1), hulls.prism(5000, 2)} do
      expect.raises_like("#1 to 'Hull'.*1024 corners.*'most'", obb.Hull, points)
    end
  end)

  it("counts only true corners", function()
    local points = hulls.placed(hulls.prism(512, 9), {0.2, 0.4, 0.4, 0.8})
    assert.equal(3 * 1024, #obb.Hull(points):getPoints())
  end)

  it("may be set by `most`, which keeps that many of the points and most of the volume", function()
    for most, share in pairs {[4] = 0.07, [16] = 0.6, [64] = 0.88, [1024] = 0.98} do
      local hull = obb.Hull(sphere, most)
      assert.equal(most, #corners(hull))
      assert.is_true(hulls.is_closed(hull) and hulls.has_corners_among(hull, sphere))
      expect.at_least(share, hulls.measure(hull) / (4 / 3 * math.pi))
    end
    local octagon = obb.Hull(hulls.prism(64, 1), 8)
    assert.equal(8, #corners(octagon))
    expect.near({0, 4 * math.sqrt(2)}, {hulls.measure(octagon)}, 0.05) -- both sides of a regular one
  end)

  it("spends `most` on the corners that stand out", function()
    local box, points = hulls.grid(2, 2, 2), {}
    for i, point in ipairs(sphere) do points[i] = vector.add({0.5, 0.5, 0.5}, point, 0.55) end
    for _, corner in ipairs(box) do points[#points + 1] = corner end
    expect.points(box, corners(obb.Hull(points, 8)), 0)
  end)

  it("changes nothing when `most` is enough", function()
    local points = hulls.cloud(Random.new("enough"), "cube", 500)
    local hull = obb.Hull(points)
    expect_same_hull(hull, obb.Hull(points, #corners(hull)))
  end)
end)

describe("a hull's points and triangles", function()
  it("are in world coordinates", function()
    local hull = obb.Hull(TETRAHEDRON):setOffset(1, 0, 0):setScale(2, 1, 3):rotate(math.pi / 2, 0, 0, 1)
    local placed = {{10, 22, 30}, {10, 22, 42}, {7, 22, 30}, {10, 26, 30}}
    expect.points(placed, corners(hull:setPosition(10, 20, 30)))
    assert.is_true(hulls.is_closed(hull))
    assert.is_true(hulls.has_corners_among(hull, vector.split(hull:getTriangles(), 3)))
  end)

  it("wind anticlockwise from outside under any mirroring", function()
    for _, signs in ipairs(hulls.grid(2, 2, 2)) do
      local hull = obb.Hull(TETRAHEDRON):setScale(1 - 2 * signs[1], 2 - 4 * signs[2], 3 - 6 * signs[3])
      expect.near(24, (hulls.measure(hull)))
    end
  end)

  it("fill, trim and return `out`", function()
    local hull = obb.Hull(TETRAHEDRON)
    for _, name in ipairs {"getPoints", "getTriangles"} do
      local out = vector.filled(100, 7)
      assert.equal(out, hull[name](hull, out))
      assert.same(hull[name](hull), out)
    end
  end)
end)

describe("a hull's geometry", function()
  it("outlives the original in its clones, whatever becomes of their user data", function()
    local hull = obb.Hull(hulls.prism(20, 2)):setUserData("first")
    local triangles, clone = hull:getTriangles(), hull:clone()
    assert.equal("first", clone:getUserData())
    clone = clone:setUserData(nil):clone():setUserData("second")
    assert.equal("first", hull:getUserData())
    hull = nil -- luacheck: ignore 311
    for _ = 1, 3 do
      collectgarbage()
      obb.Hull(hulls.prism(20, 3))
    end
    assert.same({triangles, "second"}, {clone:getTriangles(), clone:getUserData()})
  end)

  it("is shared, so a clone is small", function()
    local hull = obb.Hull(hulls.prism(200, 2))
    expect.at_most(100 * 1024, collector.bytes_made(function()
      for _ = 1, 100 do hull:clone() end
    end))
  end)
end)

describe("a stored hull", function()
  local function stored(changes)
    local fields = {format = 2, type = "Hull", dimensions = 3, points = {0, 0, 0, 0, 0, 4, 0, 3, 0, 2, 0, 0},
      position = {1, 2, 3}, quaternion = {0, 0, 1, 0}, scale = {1, -2, 1}, offset = {0, 0, 1}, layers = 2, mask = 5,
      static = true, sensor = false}
    for key, value in pairs(changes or {}) do fields[key] = value end
    return fields
  end

  it("is format 2, with its corners in local coordinates", function()
    local hull = obb.fromTable(stored())
    assert.same({-1, 2, 4, 1, 8, 8}, {hull:getBounds()})
    assert.same(stored(), hull:toTable())
  end)

  it("may have inner points and any order", function()
    local points = {2, 0, 0, 1, 0, 0, 0, 3, 0, 0.1, 0.1, 0.1, 0, 0, 4, 0, 0, 0, 2, 0, 0}
    assert.same(stored(), obb.fromTable(stored {points = points}):toTable())
    for _, grid in ipairs {{3, 3, 3, 8}, {4, 1, 3, 4}, {1, 5, 1, 2}} do
      assert.equal(grid[4], #corners(obb.fromTable(stored {points = hulls.grid(grid[1], grid[2], grid[3])})))
    end
  end)

  it("is refused with the name of the field at fault", function()
    for _, case in ipairs {
      {"format", 1}, {"format", 3}, {"dimensions", 2}, {"type", "OBB"}, {"points", {}}, {"points", {1, 2}},
      {"points", {0, 0, 0 / 0}}, {"points", hulls.grid(5, 5, 41)}, {"scale", {1e15, 1, 1}}, {"size", {1, 1, 1}},
    } do
      local word = case[1] == "dimensions" and "2D" or case[1]
      expect.raises_like("#1 to 'fromTable'.*" .. word, obb.fromTable, stored {[case[1]] = case[2]})
    end
  end)
end)

describe("the points of obb.Hull and obb.fit", function()
  local forms = {
    ["rows with more numbers"] = function(p) return {p[1], p[2], p[3], 0.5, 99, 0, 1, 0} end,
    ["tables with more fields"] = function(p) return {x = p[1], y = p[2], z = p[3], u = 0.5, name = "vertex"} end,
    ["tables with __index"] = function(p) return setmetatable({}, {__index = {x = p[1], y = p[2], z = p[3]}}) end,
    ["userdata with __index"] = function(p)
      local newproxy, index = rawget(_G, "newproxy"), {x = 1, y = 2, z = 3}
      local value = newproxy and newproxy() or obb.Circle(0, 0, 0)
      debug.setmetatable(value, {__index = function(_, key) return p[index[key]] end})
      return value
    end,
  }
  local has_ffi, ffi = pcall(require, "ffi")
  if has_ffi then
    local vec3 = ffi.typeof("struct {float x, y, z;}")
    forms.cdata = function(p) return vec3(p[1], p[2], p[3]) end

    it("may be 2D cdata for fit, but no cdata that lacks a coordinate", function()
      local vec2 = ffi.typeof("struct {double x, y;}")
      assert.same({1, 2, 4, 2}, {obb.fit {vec2(1, 2), vec2(4, 2)}:getBounds()})
      expect.raises_like("#1 to 'Hull' %(point 1: number expected for z, got nil", obb.Hull, {vec2(1, 2)})
      expect.raises_like("#1 to 'fit' %(point 1: number expected for x", obb.fit, {ffi.new("double[3]")})
    end)
  end

  for name, form in pairs(forms) do
    it("may be " .. name, function()
      expect_same_hull(obb.Hull(TETRAHEDRON), obb.Hull(vector.map(TETRAHEDRON, form)))
      assert.same(obb.fit(TETRAHEDRON):toTable(), obb.fit(vector.map(TETRAHEDRON, form)):toTable())
      assert.same(obb.fit {0, 0, 0, 3, 2, 0}:toTable(), obb.fit(vector.map(TETRAHEDRON, form), 2):toTable())
    end)
  end

  it("are refused with the cause", function()
    for cause, points in pairs {
      ["list expected"] = "points", ["empty"] = {}, ["4 numbers do not make whole 3D points"] = {1, 2, 3, 4},
      ["point 2: a row of 4 among rows of 5"] = {{1, 2, 3, 4, 5}, {1, 2, 3, 4}},
      ["point 1: number expected for z, got nil"] = {{1, 2}},
      ["point 2: number expected for y, got string"] = {{1, 2, 3}, {x = 1, y = "2", z = 3}},
      ["point 2: point expected, got number"] = {{1, 2, 3}, 4, 5, 6}, ["number expected, got table"] = {1, 2, {}},
      ["point 2: point expected, got string"] = {{1, 2, 3}, "xyz"}, ["holes"] = {{1, 2, 3}, nil, {1, 2, 3}},
      ["point 2: .*finite"] = {0, 0, 0, 0, 0 / 0, 0}, ["point 1: .*limit"] = {{0, 0, 2e15}},
    } do
      expect.raises_like("#1 to 'Hull' %(.*" .. cause, obb.Hull, points)
    end
    expect.raises_like("point 2: a 3D point among 2D points", obb.fit, {{x = 1, y = 2}, {x = 1, y = 2, z = 3}})
  end)

  it("may run an __index that raises, calls obb or empties the list", function()
    local function meddler(meddle) return setmetatable({}, {__index = function() return meddle() and 0 end}) end
    expect.raises_like("its own", obb.Hull, {meddler(function() error("its own") end)})
    local builder = meddler(function() return obb.Hull(TETRAHEDRON) end)
    assert.same({0, 0, 0, 1, 2, 3}, obb.Hull {{1, 2, 3}, builder}:getPoints())
    local points = {false, {1, 2, 3}}
    points[1] = meddler(function() return rawset(points, 2, nil), collectgarbage() end)
    expect.raises_like("point 2: point expected, got nil", obb.Hull, points)
  end)
end)
