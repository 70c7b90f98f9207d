local obb = require "obb"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

-- A floor of 4 by 2 in two windings, and a wall on its far side.
local POINTS = {{0, 0, 0}, {4, 0, 0}, {4, 0, 2}, {0, 0, 2}, {4, 3, 0}}
local INDICES = {1, 2, 3, 1, 4, 3, 5, 2, 3}
local TRIANGLES = {0, 0, 0, 4, 0, 0, 4, 0, 2, 0, 0, 0, 0, 0, 2, 4, 0, 2, 4, 3, 0, 4, 0, 0, 4, 0, 2}

describe("obb.Mesh", function()
  it("is a 3D shape at the origin, with a part for each triangle", function()
    local mesh = obb.Mesh(POINTS, INDICES)
    assert.same({"Mesh", 3}, {obb.type(mesh)})
    assert.same({0, 0, 0}, {mesh:getPosition()})
    assert.same({0, 0, 0, 4, 3, 2}, {mesh:getBounds()})
    assert.equal(3, mesh:getPartCount())
    assert.equal("Mesh 3D: position (0, 0, 0), triangles 3, quaternion (0, 0, 0, 1)", tostring(mesh))
  end)

  local forms = {
    vectors = function(p) return p end,
    ["rows with more numbers"] = function(p) return {p[1], p[2], p[3], 0.5, 99, 0, 1, 0} end,
    ["tables with fields"] = function(p) return {x = p[1], y = p[2], z = p[3], u = 0.5} end,
    ["tables with __index"] = function(p) return setmetatable({}, {__index = {x = p[1], y = p[2], z = p[3]}}) end,
  }
  local has_ffi, ffi = pcall(require, "ffi")
  if has_ffi then
    local vec3 = ffi.typeof("struct {float x, y, z;}")
    forms.cdata = function(p) return vec3(p[1], p[2], p[3]) end
  end

  for name, form in pairs(forms) do
    it(("takes %s with flat indices, with indices in threes, in threes, and as triangles"):format(name), function()
      local points, corners = vector.map(POINTS, form), vector.map(vector.split(TRIANGLES, 3), form)
      assert.same(TRIANGLES, obb.Mesh(points, INDICES):getTriangles())
      assert.same(TRIANGLES, obb.Mesh(points, vector.split(INDICES, 3)):getTriangles())
      assert.same(TRIANGLES, obb.Mesh(corners):getTriangles())
      assert.same(TRIANGLES, obb.Mesh(vector.split(corners, 3)):getTriangles())
    end)
  end

  it("takes flat numbers, with indices or without", function()
    assert.same(TRIANGLES, obb.Mesh(vector.join((table.unpack or unpack)(POINTS)), INDICES):getTriangles())
    assert.same(TRIANGLES, obb.Mesh(TRIANGLES):getTriangles())
  end)

  it("copies its lists, and takes no account of points that no triangle has", function()
    local points, indices = {0, 0, 0, 99, 99, 99, 1, 0, 0, 0, 1, 0}, {1, 3, 4}
    local mesh = obb.Mesh(points, indices)
    points[1], indices[2] = -5, 2
    assert.same({0, 0, 0, 1, 1, 0}, {mesh:getBounds()})
  end)

  it("is two-sided in either winding, and hollow", function()
    local mesh = obb.Mesh(POINTS, INDICES)
    for side = -1, 1, 2 do
      assert.same({5, 3, 0, 0.5, 0, side, 0, 1}, {mesh:raycast(obb.Ray(3, 5 * side, 0.5, 0, -side, 0))})
      assert.same({5, 1, 0, 1.5, 0, side, 0, 2}, {mesh:raycast(obb.Ray(1, 5 * side, 1.5, 0, -side, 0))})
    end
    local shell = obb.Mesh(obb.Hull(obb.OBB(0, 0, 0, 4, 4, 4):getPoints()):getTriangles())
    assert.same({false, true}, {shell:contains(0, 0, 0), shell:contains(2, 1, 0)})
    assert.equal(1, (shell:distance(obb.Sphere(0, 0, 0, 1))))
  end)

  it("keeps the number of a triangle without area, which meets nothing", function()
    local mesh = obb.Mesh {9, 9, 9, 9, 9, 9, 9, 9, 9, 0, 5, 0, 1, 5, 0, 2, 5, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2}
    assert.same({3, 27}, {mesh:getPartCount(), #mesh:getTriangles()})
    assert.same({}, {mesh:getPart(1), mesh:getPart(2)})
    assert.same({0, 0, 0, 2, 0, 2}, {mesh:getBounds()})
    assert.same({9, 1, 0, 0, 0, 1, 0, 3}, {mesh:raycast(obb.Ray(1, 9, 0, 0, -1, 0))})
    assert.is_false(mesh:collides(obb.Sphere(9, 9, 9, 1)))
  end)

  it("takes any scale, and gives its triangles in the world, in the order and winding given", function()
    local mesh = obb.Mesh {1, 0, 0, 0, 2, 0, 0, 0, 3}:setOffset(1, 0, 0):setScale(-2, 3, 0.5)
    mesh:setPose(10, 20, 30, 0.5, 0.5, 0.5, 0.5) -- x turns to y, y to z, and z to x
    local placed, out = {10, 16, 30, 10, 18, 36, 11.5, 18, 30}, vector.filled(20, 7)
    assert.equal(out, mesh:getTriangles(out))
    assert.same(placed, out)
    assert.equal("Hull", (obb.type(mesh:getPart(1))))
    expect.points(vector.split(placed, 3), vector.split(mesh:getPart(1):getPoints(), 3))
  end)

  it("says which point or triangle is wrong, and why", function()
    local a, b, c = POINTS[1], POINTS[2], POINTS[3]
    for message, arguments in pairs {
      ["#1 to 'Mesh' (the list of points is empty"] = {{}},
      ["#1 to 'Mesh' (4 numbers do not make whole 3D points"] = {{0, 0, 0, 1}},
      ["#1 to 'Mesh' (5 points do not make whole triangles"] = {POINTS},
      ["#1 to 'Mesh' (point 1: number expected for z, got nil"] = {{{0, 0}, {1, 0}, {0, 1}}},
      ["#1 to 'Mesh' (point 2: "] = {{a, {0, 0 / 0, 0}, c}},
      ["#1 to 'Mesh' (point 3: "] = {{a, b, {2e15, 0, 0}}, {1, 2, 3}},
      ["#1 to 'Mesh' (triangle 2: 3 points expected"] = {{{a, b, c}, {a, b}}},
      ["#1 to 'Mesh' (triangle 1: 3 points expected"] = {{{a, b, c, a}}},
      ["#1 to 'Mesh' (triangle 2: list expected, got number"] = {{{a, b, c}, 1}},
      ["#2 to 'Mesh' (the list of indices is empty"] = {POINTS, {}},
      ["#2 to 'Mesh' (4 indices do not make whole triangles"] = {POINTS, {1, 2, 3, 4}},
      ["#2 to 'Mesh' (triangle 1: index from 1 to 5 expected, got 0"] = {POINTS, {0, 1, 2}},
      ["#2 to 'Mesh' (triangle 2: index from 1 to 5 expected, got 6"] = {POINTS, {1, 2, 3, 4, 5, 6}},
      ["#2 to 'Mesh' (triangle 2: index from 1 to 5 expected, got 1.5"] = {POINTS, {{1, 2, 3}, {1, 1.5, 2}}},
      ["#2 to 'Mesh' (triangle 1: index from 1 to 5 expected, got '3'"] = {POINTS, {1, 2, "3"}},
      ["#2 to 'Mesh' (triangle 1: 3 indices expected"] = {POINTS, {{1, 2, 3, 4}}},
      ["#2 to 'Mesh' (the list has holes"] = {POINTS, {1, 2, 3, [5] = 1}},
    } do
      expect.raises(message, obb.Mesh, arguments[1], arguments[2])
    end
  end)
end)
