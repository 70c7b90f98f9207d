local model = require "obb.model"
local obb = require "obb"
local Random = require "spec.support.random"
local areas = require "spec.support.areas"
local expect = require "spec.support.expect"
local outlines = require "spec.support.outlines"
local vector = require "spec.support.vector"

local ROUNDS, SEED = Random.search(1)

local VERTICES = "v 0 0 0\nv 2 0 0\nv 2 1.5 0\nv 0 1.5 -1\n"
local POINTS = {0, 0, 0, 2, 0, 0, 2, 1.5, 0, 0, 1.5, -1}

local function reads(indices, text)
  assert.same({POINTS, indices}, {model.fromOBJ(text)})
end

local function refuses(cause, text)
  local is_read, message = pcall(model.fromOBJ, text)
  assert.is_false(is_read)
  assert.equal("bad argument #1 to 'fromOBJ' (" .. cause .. ")", message:match("bad argument.*"))
end

-- A file of one face. `place` takes each point of the outline into space.
local function face_text(outline, place)
  local lines, corners = {}, {}
  for i = 1, #outline / 2 do
    lines[i], corners[i] = ("v %.17g %.17g %.17g"):format(place(outline[2 * i - 1], outline[2 * i])), i
  end
  return table.concat(lines, "\n") .. "\nf " .. table.concat(corners, " "), corners
end

-- Triangles that have the face's boundary and no more than its area cover it once, and face as it does.
local function check_face(outline, place)
  local text, corners = face_text(outline, place)
  local points, indices = model.fromOBJ(text)
  local area, least = areas.total_area(points, indices)
  expect.near(math.abs(outlines.area(outline)), area, 1e-9 * area, text)
  expect.at_least(1e-9, least, text)
  assert.same(areas.boundary {corners}, areas.boundary(vector.split(indices, 3)), text)
  assert.equal(#corners - 2, #indices / 3, text)
end

local function check_placings(outline, random)
  check_face(outline, function(x, y) return x, y, 3 end)
  check_face(outline, function(x, y) return x, -1, y end)
  check_face(outline, function(x, y) return 0, x, y end)
  local turn, tilt = random:between(0, 7), random:between(0, 7)
  check_face(outlines.placed(outline, random:between(0, 7), 5, -70), function(x, y)
    local across = y * math.cos(tilt)
    return vector.spread(outlines.placed({x, across}, turn, 0, 0), y * math.sin(tilt))
  end)
end

describe("model.fromOBJ", function()
  it("gives every vertex, and the faces in their order and winding", function()
    reads({3, 2, 1, 1, 3, 4}, VERTICES .. "f 3 2 1\nf 1 3 4\n")
    reads({}, VERTICES)
  end)

  it("gives points that obb takes", function()
    assert.same({0, 0, -1, 2, 1.5, 0}, {obb.Hull((model.fromOBJ(VERTICES))):getBounds()})
  end)

  it("takes every form of corner", function()
    for _, face in ipairs {"1/4 2/5 4/6", "1/4/7 2/5/8 4/6/9", "1//7 2//8 4//9", "1/ 2// +4/-1/-1"} do
      reads({1, 2, 4}, VERTICES .. "vt 0 1\nvn 0 0 1\nf " .. face)
    end
  end)

  it("counts negative indices back from where the face stands", function()
    reads({1, 2, 3, 4, 3, 1}, "v 0 0 0\nv 2 0 0\nv 2 1.5 0\nf -3 -2 -1\nv 0 1.5 -1\nf -1/-1 -2/-1 1/1")
  end)

  it("takes a face before its vertices", function()
    reads({2, 3, 4}, "f 2 3 4\n" .. VERTICES)
  end)

  it("takes numbers however they are spelled, and passes over weights and colours", function()
    reads({}, "v 0 -0 .0 1\nv +2. 0e5 0 0.5 0.25 1\nv 2E0 15e-1 0 255 0 0 255\nv 000 1.500000 -.1e+001")
  end)

  it("passes over comments, groups, materials, lines and points", function()
    reads({1, 2, 3, 1, 3, 4}, "# v 9 9 9\nmtllib my files.mtl\no Größe #1\n" .. VERTICES .. "vp 0.5\ng\ns off\n" ..
      "usemtl f\nf 1 2 3 # 4\nl 1 2 3\np 1\nf 1 2\ng a b\n#f 1 2 4\nc_interp on\nf 1 3 4#last")
  end)

  it("takes any line ends, any spacing and a byte order mark", function()
    local text = VERTICES .. "\nf 1 2 3\n"
    for _, ending in ipairs {"\r\n", "\r", "\r\r\n", " \t\n  "} do reads({1, 2, 3}, (text:gsub("\n", ending))) end
    reads({1, 2, 3}, (text:gsub(" ", " \t ")))
    reads({1, 2, 3}, "\239\187\191" .. text)
  end)

  it("joins continued lines, but not comments", function()
    reads({1, 2, 3}, "# from C:\\models\\\n" .. VERTICES:gsub("2 0 0", "2 \\\r\n0 0") .. "f 1\\\n2 \\ \n 3 \\")
  end)

  it("names the line that is broken, and the cause", function()
    local causes = {
      ["v 1 2"] = "a vertex needs 3 coordinates, not 2",
      ["v 1 2 3x"] = "'3x' is not a number",
      ["v 1 2 3v 4 5 6"] = "'3v' is not a number",
      ["v 1,5 2 3"] = "'1,5' is not a number; use a decimal point",
      ["v 1 nan 3"] = "'nan' is not a number",
      ["v 1 2 -1.#IND00"] = "'-1.#IND00' is not a number",
      ["v 1 2 0x10"] = "'0x10' is not a number",
      ["v 1 2 1e999"] = "'1e999' is beyond ±1e15",
      ["v -9223372036854775808 0 0"] = "'-9223372036854775808' is beyond ±1e15",
      ["f"] = "a face needs 3 corners, not 0",
      ["f 1 2 3.5"] = "'3.5' is not an index",
      ["f 1 2 /3"] = "'/3' is not an index",
      ["f 1 \\\n2 3/1f 1"] = "'3/1f' is not an index",
      ["f 0 1 2"] = "there is no vertex '0'; they count from 1, or back from -1",
      ["f -5 1 2"] = "there is no vertex '-5'; they count from 1, or back from -1",
      ["f 1 2 6"] = "there is no vertex 6; the file has 5",
      ["f 1 2 100000000000000000000"] = "there is no vertex 1e+20; the file has 5",
      ["surf 0 1 0 1 1 2 3 4"] = "a free-form surface has no faces; export it as a polygon mesh",
      ["v1 2 3"] = "'v1' is not a statement of OBJ, in ASCII or UTF-8",
    }
    for line, cause in pairs(causes) do
      for _, ending in ipairs {"\n", "\r\n", "\r"} do
        refuses("line 8: " .. cause, ((VERTICES .. "\ng a \\\nb\n" .. line .. "\nv 1 1 1\n"):gsub("\n", ending)))
      end
    end
  end)

  it("refuses what is no OBJ text, at the caller's line", function()
    refuses("the text has no vertices", "")
    refuses("the text has no vertices", "solid cube\nvertex 0 0 0\n")
    refuses("the file's text is expected, not its name", "models/Ship.OBJ")
    refuses("line 1: '??v?' is not a statement of OBJ, in ASCII or UTF-8", "\255\254v\0 \0001\0")
    refuses("string expected, got nil", nil)
    assert.matches("obj_spec.lua:%d+: bad argument #1", (select(2, pcall(function() model.fromOBJ(5) end))))
    assert.error_matches(function() model.fromOBJ(VERTICES, true) end, "#2 to 'fromOBJ' %(too many")
  end)

  it("gets through long runs of any character", function()
    for run in (" 1/\\#\r-"):gmatch(".") do
      local is_read = pcall(model.fromOBJ, VERTICES .. "f 1 2 3" .. run:rep(200000) .. "?")
      assert.equal(run == "#", is_read)
    end
  end)
end)

describe("a face of an OBJ file", function()
  it("is a fan from its first corner if it is convex, flat or not", function()
    reads({2, 3, 4, 2, 4, 1}, VERTICES .. "f 2 3 4 1")
  end)

  it("is cut from its dent if it is a dart, wherever it starts and however it lies", function()
    local random = Random.new("dart")
    outlines.each_order({0, 0, 4, 0, 1, 1, 0, 4}, function(outline) check_placings(outline, random) end)
  end)

  it("keeps corners that lie in line, so that its neighbours leave no crack", function()
    local random = Random.new("in line")
    local square, tee = {0, 0, 1, 0, 2, 0, 3, 0, 3, 3, 0, 3, 0, 1}, {0, 0, 3, 0, 3, 1, 2, 1, 2, 4, 1, 4, 1, 1, 0, 1}
    local zed = {0, 0, 1, 0, 1, -1, 3, -1, 3, 0, 2, 0, 2, 1, 0, 1}
    local bricks = {0, 0, -2, 0, -2, -1, 3, -1, 3, 0, 7, 0, 7, -1, 12, -1, 12, 0, 10, 0, 10, 1, 0, 1}
    for _, shape in ipairs {square, tee, zed, bricks, {0, 0, 1, 0, 2, 0, 1, 1, 0, 2, 0, 1}} do
      outlines.each_order(shape, function(outline) check_placings(outline, random) end)
    end
  end)

  it("is covered once if it is a random star or skyline", function()
    local random = Random.new("faces" .. SEED)
    for _ = 1, 30 * ROUNDS do
      check_placings(outlines.radial(random:integer(4, 30), function() return random:between(0.2, 5) end), random)
      local columns = random:integer(2, 12)
      local skyline, top = {columns, 0, 0, 0}, 0
      for column = 1, columns do
        local height = random:integer(1, 3)
        skyline, top = vector.join(skyline, height ~= top and {column - 1, height} or {}, column, height), height
      end
      check_placings(skyline, random)
    end
  end)

  it("may be tiny or huge", function()
    for _, scale in ipairs {1e-60, 1e15} do
      local text = face_text({-1, -1, 1, -1, -0.5, -0.5, -1, 1}, function(x, y) return x * scale, y * scale, 0 end)
      expect.near(1, areas.total_area(model.fromOBJ(text)) / scale ^ 2)
    end
  end)

  it("keeps a hole open", function()
    local points, indices = model.fromOBJ("v 0 0 0\nv 10 0 0\nv 10 0 10\nv 0 0 10\nv 3 0 3\nv 3 0 7\nv 7 0 7\n" ..
      "v 7 0 3\nf 1 2 3 4 1 5 6 7 8 5")
    expect.near(84, (areas.total_area(points, indices)))
    assert.same(areas.boundary {{1, 2, 3, 4}, {5, 6, 7, 8}}, areas.boundary(vector.split(indices, 3)))
  end)

  it("loses a repeated corner", function()
    local _, indices = model.fromOBJ(VERTICES .. "f 1 2 3 3")
    assert.same(areas.boundary {{1, 2, 3}}, areas.boundary {indices})
  end)

  it("is a fan if it crosses itself or has no area", function()
    for _, outline in ipairs {{0, 0, 4, 4, 4, 0, 0, 3}, {0, 0, 1, 1, 3, 3, 2, 2}} do
      local _, indices = model.fromOBJ((face_text(outline, function(x, y) return x, y, 0 end)))
      assert.same({1, 2, 3, 1, 3, 4}, indices)
    end
  end)

  it("may have 10,000 corners, and no more", function()
    local function gear(count) return outlines.radial(count, function(i) return 100 + i % 2 end) end
    local function flat(x, y) return x, y, 0 end
    assert.equal(3 * 9998, #select(2, model.fromOBJ((face_text(gear(10000), flat)))))
    refuses("line 10002: a face has more than 10000 corners", (face_text(gear(10001), flat)))
  end)
end)

describe("model.fromLove", function()
  it("refuses what is no Mesh", function()
    for _, value in ipairs {5, "mesh", {}, obb.Circle(0, 0, 1), io.stdout} do
      assert.error_matches(function() model.fromLove(value) end, "#1 to 'fromLove' %(LÖVE Mesh expected, got")
    end
  end)
end)
