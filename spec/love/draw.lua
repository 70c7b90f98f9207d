-- Run by: .ci/love spec/love/draw.lua
-- luacheck: globals love
local obb = require "obb"
local draw = require "obb.draw"
local expect = require "spec.support.expect"

local graphics = love.graphics
local SIDE = 128

local function picture(paint, ...)
  local canvas = graphics.newCanvas(SIDE, SIDE)
  graphics.push("all")
  graphics.setCanvas(canvas)
  graphics.setLineStyle("rough")
  local ok, message = pcall(paint, ...)
  graphics.pop()
  assert(ok, message)
  return canvas:newImageData()
end

local function painted(pixels, x, y)
  return x >= 0 and y >= 0 and x < SIDE and y < SIDE and select(4, pixels:getPixel(x, y)) > 0
end

local function painted_near(pixels, x, y)
  for i = 0, 8 do
    if painted(pixels, math.floor(x) + i % 3 - 1, math.floor(y) + math.floor(i / 3) - 1) then return true end
  end
  return false
end

-- Calls `visit(x, y, is_painted)` with the centre of every pixel, and returns how many are painted.
local function scan(pixels, visit)
  local count = 0
  for y = 0, SIDE - 1 do
    for x = 0, SIDE - 1 do
      if visit then visit(x + 0.5, y + 0.5, painted(pixels, x, y)) end
      count = count + (painted(pixels, x, y) and 1 or 0)
    end
  end
  return count
end

-- How far a point is outside the shape; negative inside.
local function clearance(shape, x, y)
  local point = obb.Circle(x, y, 0)
  return point:distance(shape) - (point:penetration(shape) or 0)
end

local function from_front(x, y) return x, y end
local function oblique(x, y, z) return x + z / 2, y + z / 4 end

describe("draw.shape", function()
  for name, shape in pairs {
    box = obb.OBB(64, 64, 70, 30, 0.5),
    ["mirrored polygon"] = obb.Polygon({0, 0, 30, 5, 10, 40}, 80, 40, 0.3):setScale(-1.5, 1.2),
    ["circle off its pivot"] = obb.Circle(40, 50, 12):setOffset(10, 0):setAngle(1):setScale(-2),
    capsule = obb.Capsule(40, 50, 80, 70, 10):setScale(1.5),
    ["capsule of no length"] = obb.Capsule(60, 60, 60, 60, 20),
  } do
    it("fills and outlines a " .. name, function()
      local outline = picture(draw.shape, shape)
      scan(picture(draw.shape, shape, "fill"), function(x, y, filled)
        local gap = clearance(shape, x, y)
        assert.is_true(math.abs(gap) < 0.25 or filled == (gap < 0))
        assert.is_true(math.abs(gap) > 0.5 or painted_near(outline, x, y))
        assert.is_true(math.abs(gap) < 2 or not painted(outline, x, y))
      end)
    end)
  end

  it("shows shapes that have no area", function()
    for _, shape in ipairs {obb.Circle(64, 64, 0), obb.OBB(64, 64, 0, 0), obb.OBB(64, 64, 50, 0, 1),
      obb.OBB(64, 64, 0, 50), obb.Capsule(44, 54, 84, 74, 0)} do
      for _, mode in ipairs {"line", "fill"} do
        local pixels = picture(draw.shape, shape, mode)
        assert.is_true(painted_near(pixels, 64, 64))
        scan(pixels, function(x, y, is_painted) assert.is_true(not is_painted or clearance(shape, x, y) < 3) end)
      end
    end
  end)

  it("uses the current colour", function()
    local pixels = picture(function()
      graphics.setColor(0, 1, 1)
      draw.shape(obb.OBB(64, 64, 9, 9), "fill")
    end)
    assert.same({0, 1, 1, 1}, {pixels:getPixel(64, 64)})
  end)

  it("draws the twelve edges of a 3D box, and nothing else", function()
    local pixels, edges = picture(draw.shape, obb.OBB(64, 64, 0, 60, 50, 40), oblique), obb.World()
    for _, side in ipairs {{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} do
      local a, b = side[1], side[2]
      for _, edge in ipairs {{-1, a, b, 1, a, b}, {a, -1, b, a, 1, b}, {a, b, -1, a, b, 1}} do
        local x1, y1 = oblique(64 + 30 * edge[1], 64 + 25 * edge[2], 20 * edge[3])
        local x2, y2 = oblique(64 + 30 * edge[4], 64 + 25 * edge[5], 20 * edge[6])
        edges:add(obb.Capsule(x1, y1, x2, y2, 0))
        assert.is_true(painted_near(pixels, (x1 + x2) / 2, (y1 + y2) / 2))
      end
    end
    scan(pixels, function(x, y, is_painted) assert.is_true(not is_painted or edges:collides(obb.Circle(x, y, 1))) end)
  end)

  it("draws a hull's edges, and no diagonal of a face", function()
    for _, size in ipairs {{60, 50, 40}, {60, 50, 0}, {60, 0, 0}, {0, 0, 0}} do
      local box = obb.OBB(64, 64, 0, size[1], size[2], size[3]):rotate(0.4, 1, 2, 3)
      local expected = picture(draw.shape, box, oblique)
      local pixels = picture(draw.shape, obb.Hull(box:getPoints()), oblique)
      local function is_near_paint(other, x, y) -- a box draws an edge of no length as a dot
        for i = 0, 8 do
          if painted_near(other, x + 3 * (i % 3 - 1), y + 3 * (math.floor(i / 3) - 1)) then return true end
        end
        return false
      end
      assert.is_true(scan(pixels, function(x, y, is_painted)
        assert.is_true(not is_painted or painted_near(expected, x, y))
        assert.is_true(not painted(expected, x, y) or is_near_paint(pixels, x, y))
      end) > 0)
    end
  end)

  it("draws spheres and capsules out to their silhouettes", function()
    for solid, flat in pairs {
      [obb.Sphere(64, 64, 5, 15):setScale(2)] = obb.Circle(64, 64, 30),
      [obb.Capsule(40, 50, 5, 90, 70, 5, 15)] = obb.Capsule(40, 50, 90, 70, 15),
    } do
      local pixels = picture(draw.shape, solid, "fill", from_front)
      scan(pixels, function(x, y, is_painted)
        local gap = clearance(flat, x, y)
        assert.is_true(math.abs(gap) > 0.5 or painted_near(pixels, x, y))
        assert.is_true(gap < 1 or not is_painted)
      end)
    end
  end)

  it("stops a line where `project` has no answer", function()
    local function clipped(x, y) if x < 70 then return x, y end end
    for _, segment in ipairs {obb.Capsule(10, 64, 0, 120, 64, 0, 0), obb.Capsule(120, 64, 0, 10, 64, 0, 0)} do
      local pixels = picture(draw.shape, segment, clipped)
      assert.same({true, true, false},
        {painted_near(pixels, 11, 64), painted_near(pixels, 68, 64), painted_near(pixels, 73, 64)})
    end
    assert.equal(0, scan(picture(draw.shape, obb.Sphere(100, 64, 0, 9), clipped)))
  end)
end)

describe("draw.shape with parts", function()
  -- Each picture is painted only next to where the other is.
  local function expect_alike(expected, actual)
    assert.is_true(scan(actual, function(x, y, is_painted)
      if is_painted and not painted_near(expected, x, y) then error(("stray paint at %g, %g"):format(x, y)) end
      if painted(expected, x, y) and not painted_near(actual, x, y) then error(("no paint at %g, %g"):format(x, y)) end
    end) > 50)
  end

  local function each(list, ...)
    for _, shape in ipairs(list) do draw.shape(shape, ...) end
  end

  -- Lines through each list of points, placed as the 3D shape is.
  local function paths(shape, list)
    for _, p in ipairs(list) do
      for at = 1, #p - 3, 3 do
        local segment = obb.Hull {unpack(p, at, at + 5)}:setOffset(shape:getOffset()):setScale(shape:getScale())
        draw.shape(segment:setQuaternion(shape:getQuaternion()):setPosition(shape:getPosition()), oblique)
      end
    end
  end

  local function calls_of(name, paint, ...)
    local original, count = graphics[name], 0
    graphics[name] = function() count = count + 1 end
    local ok, message = pcall(picture, paint, ...)
    graphics[name] = original
    assert(ok, message)
    return count
  end

  it("draws a Compound as its parts, in 2D and 3D", function()
    local flat = obb.Compound {obb.Rect(0, 0, 20, 10), obb.Circle(-10, 0, 5)}:setScale(-2, 2):setPosition(64, 64)
    for _, mode in ipairs {"line", "fill"} do
      expect_alike(picture(each, {obb.Rect(24, 64, 40, 20), obb.Circle(84, 64, 10)}, mode),
        picture(draw.shape, flat, mode))
    end
    local parts = {obb.Sphere(30, 30, 0, 20), obb.Hull {60, 60, 0, 110, 60, 0, 60, 110, 0, 60, 60, 40}}
    expect_alike(picture(each, parts, oblique), picture(draw.shape, obb.Compound(parts), oblique))
  end)

  it("fills a placed 2D Grid with its tiles", function()
    local grid = obb.Grid(4, 3, 12, 10):setCells {1, 1, 2, 0, 9, 3, 4, 5, 1, 0, 6, 1}:setOffset(-24, -15)
    grid:setTile(2, obb.Polygon {0, 0, 12, 10, 0, 10}):setTile(3, false):setTile(5, obb.Rect(0, 0, 12, 4))
    grid:setTile(4, obb.Compound {obb.Circle(3, 3, 3), obb.Rect(7, 6, 5, 4)}):setTile(6, obb.Rect(0, 10, 12, 10))
    scan(picture(draw.shape, grid:setScale(-1.5, 1.5):setPose(64, 64, 0.4), "fill"), function(x, y, filled)
      local is_near = grid:collides(obb.Circle(x, y, 0.25))
      assert.is_true(is_near and (filled or clearance(grid, x, y) > -0.25) or not is_near and not filled)
    end)
  end)

  it("outlines a 2D Grid's full cells as one solid, whatever their tiles", function()
    local grid = obb.Grid(3, 2, 30, 40):setPosition(10, 20):setCells {1, 2, 3, 7, 0, 0}
    grid:setTile(2, obb.OBB(15, 20, 30, 40)):setTile(3, obb.Circle(15, 20, 9))
    expect_alike(picture(function()
      graphics.polygon("line", 10, 20, 70, 20, 70, 60, 40, 60, 40, 100, 10, 100)
      draw.shape(obb.Circle(85, 40, 9))
    end), picture(draw.shape, grid))
  end)

  it("draws only the cells of a 2D Grid that are near the view", function()
    local grid = obb.Grid(2000, 2000, 8, 8):setTile(2, obb.Circle(30, 4, 4)):setCell(998, 1005, 2)
    for i = 1, 2000 do grid:setCell(i, i, 1) end
    local function scrolled(paint, ...)
      graphics.scale(2)
      graphics.translate(-8000, -8000)
      paint(...)
    end
    local seen = {obb.Circle(8006, 8036, 4)} -- it overhangs from a cell that is out of view
    for i = 0, 7 do seen[#seen + 1] = obb.Rect(8000 + 8 * i, 8000 + 8 * i, 8, 8) end
    expect_alike(picture(scrolled, each, seen, "fill"), picture(scrolled, draw.shape, grid, "fill"))
    assert.equal(8 + 2 * 4, calls_of("polygon", scrolled, draw.shape, grid, "fill"))
    assert.equal(0, calls_of("polygon", draw.shape, grid:setPosition(1e15, 0), "fill"))
  end)

  it("draws each edge of a 3D Grid's solid once, and its other tiles as they are", function()
    local grid = obb.Grid(2, 2, 2, 20, 15, 12):setCells {1, 1, 1, 0, 1, 5, 1, 0}:setOffset(-20, -15, -12)
    grid:setScale(1.5, -1.5, 1.5):rotate(0.4, 1, 2, 3):setPosition(64, 64, 0)
    local corners, outline = {0, 0, 40, 0, 40, 15, 20, 15, 20, 30, 0, 30, 0, 0}, {}
    for at = 1, 12, 2 do
      local x, y, next_x, next_y = unpack(corners, at, at + 3)
      outline[#outline + 1] = {next_x, next_y, 0, x, y, 0, x, y, 24, next_x, next_y, 24}
    end
    expect_alike(picture(paths, grid, outline), picture(draw.shape, grid, oblique))
    assert.equal(2 * 8 + 6 * 2, calls_of("line", draw.shape, grid, oblique)) -- a line for each cell along an edge
    grid:setCells {0, 0, 0, 0, 0, 0, 0, 2}:setTile(2, obb.Sphere(0, 0, 0, 10))
    expect_alike(picture(draw.shape, obb.Sphere(64, 64, 0, 15), oblique), picture(draw.shape, grid, oblique))
  end)

  it("draws a Mesh's rims and creases once, in any winding and pose", function()
    local points = {0, 0, 0, 30, 0, 0, 60, 0, 0, 0, 0, 60, 30, 0, 60, 60, 0, 60, 30, 40, 0, 0, 50, 0, 0, 60, 0}
    local floor_and_fin = obb.Mesh(points, {1, 2, 5, 1, 4, 5, 2, 3, 6, 6, 5, 2, 2, 5, 7, 1, 8, 9})
    local outline = {{0, 0, 0, 60, 0, 0, 60, 0, 60, 0, 0, 60, 0, 0, 0}, {30, 0, 0, 30, 0, 60, 30, 40, 0, 30, 0, 0}}
    for _, scale in ipairs {1, -0.5} do
      floor_and_fin:setScale(scale, 1, 1):setPosition(35, 40, 0):rotate(0.2, 1, 0, 0)
      expect_alike(picture(paths, floor_and_fin, outline), picture(draw.shape, floor_and_fin, oblique))
    end
    assert.equal(6 + 3, calls_of("line", draw.shape, floor_and_fin, oblique))
  end)
end)

describe("draw.ray", function()
  local function reach(pixels)
    local farthest = 0
    scan(pixels, function(x, _, is_painted) farthest = is_painted and math.max(farthest, x) or farthest end)
    return farthest
  end

  it("ends at the ray's length, at a dot for a distance, or beyond the view", function()
    expect.near(60, reach(picture(draw.ray, obb.Ray(10, 64, 1, 0, 50))), 1)
    expect.near(42, reach(picture(draw.ray, obb.Ray(10, 64, 1, 0), 30)), 1)
    expect.near(SIDE, reach(picture(draw.ray, obb.Ray(-5000, 64, 1, 0))), 1)
    expect.near(60, reach(picture(draw.ray, obb.Ray(10, 64, 0, 1, 0, 0, 50), from_front)), 1)
    expect.near(42, reach(picture(draw.ray, obb.Ray(10, 64, 0, 1, 0, 0), 30, from_front)), 1)
    expect.near(SIDE, reach(picture(draw.ray, obb.Ray(10, 64, 0, 1, 0, 0), nil, from_front)), 1)
  end)

  it("crosses a canvas that has a stencil canvas", function()
    local pixels = picture(function()
      graphics.setCanvas {graphics.getCanvas(), depthstencil = graphics.newCanvas(SIDE, SIDE, {format = "stencil8"})}
      draw.ray(obb.Ray(10, 64, 1, 0))
    end)
    expect.near(SIDE, reach(pixels), 1)
  end)
end)

describe("draw.world", function()
  local world = obb.World()
  world:add(obb.Rect(5, 5, 20, 20):setStatic(true))
  world:add(obb.Rect(35, 5, 20, 20))
  world:add(obb.Rect(65, 5, 20, 20):setSensor(true))
  world:add(obb.Circle(64, 80, 22))
  world:add(obb.Rect(10, 100, 108, 20):setStatic(true))

  local function colour(pixels, x, y)
    return ("%.2f %.2f %.2f"):format(pixels:getPixel(x, y))
  end

  it("has a colour each for static, moving, sensor and colliding shapes", function()
    local pixels, seen = picture(draw.world, world), {[colour(picture(type, 0), 0, 0)] = true}
    for _, point in ipairs {{15, 15}, {45, 15}, {75, 15}, {20, 110}} do
      assert.is_nil(seen[colour(pixels, point[1], point[2])])
      seen[colour(pixels, point[1], point[2])] = true
    end
    assert.equal(colour(pixels, 20, 110), colour(pixels, 55, 75))
  end)

  it("draws the normal at a contact, out of the static shape, in 2D and 3D", function()
    local solid = obb.World(3)
    solid:add(obb.OBB(64, 110, 0, 108, 20, 50):setStatic(true))
    solid:add(obb.Sphere(64.5, 80, 0, 22))
    for _, pixels in ipairs {picture(draw.world, world), picture(draw.world, solid, from_front)} do
      local function is_yellow(y)
        return colour(pixels, 63, y) == "1.00 0.90 0.30" or colour(pixels, 64, y) == "1.00 0.90 0.30"
      end
      assert.same({false, true, true, false}, {is_yellow(82), is_yellow(87), is_yellow(101), is_yellow(106)})
    end
  end)

  it("draws the contacts with a Grid as dots", function()
    local tiles = obb.World()
    tiles:add(obb.Grid(2, 2, 50, 50):setCells {1, 0, 1, 1}:setStatic(true))
    tiles:add(obb.Circle(70, 30, 21))
    local pixels, yellow = picture(draw.world, tiles), "1.00 0.90 0.30"
    assert.same({yellow, yellow}, {colour(pixels, 49, 30), colour(pixels, 70, 50)})
    assert.equal(colour(pixels, 20, 80), colour(pixels, 80, 80))
    scan(pixels, function(x, y)
      assert.is_true(colour(pixels, x, y) ~= yellow or math.abs(x - 49.5) + math.abs(y - 30) < 5
        or math.abs(x - 70) + math.abs(y - 50.5) < 5)
    end)
  end)

  it("keeps its lines one pixel wide under a camera's zoom", function()
    local small = obb.World()
    small:add(obb.Rect(1, 1, 2, 2))
    expect.near(65 * 65, scan(picture(function()
      graphics.scale(32)
      draw.world(small)
    end)), 10)
  end)

  it("leaves love.graphics as it was, also when `project` raises", function()
    local solid = obb.World(3)
    solid:add(obb.Sphere(0, 0, 0, 1))
    local function state()
      return {{graphics.getColor()}, graphics.getLineWidth(), graphics.getLineJoin(), graphics.getStackDepth(),
        {graphics.transformPoint(1, 1)}}
    end
    picture(function()
      graphics.setColor(0.5, 0.25, 1, 0.5)
      graphics.setLineWidth(7)
      graphics.translate(3, 4)
      local before = state()
      draw.world(world)
      draw.ray(obb.Ray(0, 0, 1, 1), 5)
      assert.error_matches(function() draw.world(solid, function() error("no camera") end) end, "no camera")
      assert.same(before, state())
    end)
  end)
end)

describe("obb.draw", function()
  it("refuses misuse at the caller's line", function()
    local box, cube, ray = obb.OBB(0, 0, 1, 1), obb.OBB(0, 0, 0, 1, 1, 1), obb.Ray(0, 0, 1, 0)
    for message, call in pairs {
      ["#1 to 'shape' (shape expected, got Ray)"] = function() draw.shape(ray) end,
      ["#1 to 'shape' (shape expected, got string)"] = function() draw.shape("fill", box) end,
      ["#2 to 'shape' ('line' or 'fill' expected, got 'solid')"] = function() draw.shape(box, "solid") end,
      ["#3 to 'shape' (project function expected for 3D, got nil)"] = function() draw.shape(cube, "line") end,
      ["#3 to 'shape' (too many arguments for 2D)"] = function() draw.shape(box, "line", from_front) end,
      ["#1 to 'ray' (Ray expected, got OBB)"] = function() draw.ray(box) end,
      ["#2 to 'ray' (finite distance of 0 or more expected, got -1)"] = function() draw.ray(ray, -1) end,
      ["#1 to 'world' (World expected, got nil)"] = function() draw.world() end,
      ["#2 to 'world' (project function expected for 3D, got nil)"] = function() draw.world(obb.World(3)) end,
    } do
      assert.equal("bad argument " .. message, select(2, pcall(call)):match("^spec/love/draw.lua:%d+: (.*)"))
    end
  end)
end)
