local obb = require "obb"
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local outlines = require "spec.support.outlines"
local vector = require "spec.support.vector"
local windings = require "spec.support.windings"

local ROUNDS, SEED = Random.search(1)

local rectangle = outlines.rectangle
local ROOM = rectangle(0, 0, 10, 10)
local KEYHOLE = {0, 0, 10, 0, 10, 10, 0, 10, 0, 0, 3, 3, 3, 7, 7, 7, 7, 3, 3, 3}

local function is_convex(piece, sign)
  local looped = vector.join(piece, vector.slice(piece, 1, 4))
  for i = 1, #piece, 2 do
    if outlines.area(vector.slice(looped, i, 6)) * sign <= 0 then return false end
  end
  return true
end

local function count_holders(list, x, y)
  local count = 0
  for _, points in ipairs(list) do count = count + (outlines.contains(points, x, y) and 1 or 0) end
  return count
end

-- Decomposes, and checks that the pieces are convex, of the given points, wound as the outline is, and of that area.
local function pieces_of(area, outline, holes)
  local scene, known, total = expect.show {outline, holes}, {}, 0
  local function key(points, i) return ("%.17g %.17g"):format(points[i] + 0.0, points[i + 1] + 0.0) end
  for _, points in ipairs(vector.join({outline}, holes or {})) do
    for i = 1, #points, 2 do known[key(points, i)] = true end
  end
  local is_cut, pieces = pcall(obb.decompose, outline, holes)
  if not is_cut then error(pieces .. ": " .. scene) end
  for _, piece in ipairs(pieces) do
    for i = 1, #piece, 2 do assert(known[key(piece, i)], scene) end
    assert(is_convex(piece, outlines.area(outline)) and #obb.Polygon(piece):getPoints() == #piece, scene)
    total = total + math.abs(outlines.area(piece))
  end
  expect.near(area, total, 1e-8 * (area + 1), scene)
  return pieces
end

-- The same, and each of some random points is in one piece if it is in the outline and no hole, or else in none.
local function check_cover(random, area, outline, holes)
  local pieces = pieces_of(area, outline, holes)
  for _ = 1, 30 do
    local near = random:pick(vector.join({outline}, holes or {}))
    local i = 2 * random:integer(1, #near / 2)
    local x, y = near[i - 1] + random:between(-1, 1), near[i] + random:between(-1, 1)
    if count_holders(pieces, x, y) ~= count_holders({outline}, x, y) - count_holders(holes or {}, x, y) then
      error(("%s is covered wrongly at %.17g, %.17g"):format(expect.show {outline, holes}, x, y))
    end
  end
  return pieces
end

-- The same as it is, and turned so that its touches hold only up to rounding.
local function check_turned(random, area, outline, holes)
  local angle, x, y = random:between(0, 7), random:between(-99, 99), random:between(-99, 99)
  local function place(points) return outlines.placed(points, angle, x, y) end
  check_cover(random, area, outline, holes)
  check_cover(random, area, place(outline), holes and vector.map(holes, place))
end

-- The same from each point of the outline and of the first hole, in both windings.
local function check_orders(area, outline, holes)
  local random = Random.new("orders")
  outlines.each_order(outline, function(points) check_turned(random, area, points, holes) end)
  if not holes then return end
  outlines.each_order(holes[1], function(hole)
    check_turned(random, area, outline, vector.join({hole}, vector.slice(holes, 2, #holes - 1)))
  end)
end

local function refuses(message, ...)
  local is_cut, failure = pcall(obb.decompose, ...)
  assert.is_false(is_cut)
  assert.equal(message, failure:match("bad argument.*"))
end

-- Rectangles and halves of them that lie apart on a square board, and their area.
local function random_tiles(random, side)
  local tiles, taken, area = {}, {}, 0
  for _ = 1, random:integer(1, 2 * side * side) do
    local width, height = random:integer(1, 3), random:integer(1, 3)
    local x, y, is_free = random:integer(0, side - width), random:integer(0, side - height), true
    local function each_cell(visit)
      for i = 0, width * height - 1 do visit(x + i % width + side * (y + math.floor(i / width))) end
    end
    each_cell(function(cell) is_free = is_free and not taken[cell] end)
    if is_free then
      each_cell(function(cell) taken[cell] = true end)
      local tile, corner = rectangle(x, y, width, height), 2 * random:integer(1, 7)
      if corner <= 8 then table.remove(tile, corner) table.remove(tile, corner - 1) end
      tiles[#tiles + 1], area = tile, area + outlines.area(tile)
    end
  end
  return tiles, area
end

describe("obb.decompose, of an outline that touches itself,", function()
  it("cuts two squares that meet at a corner apart", function()
    local squares = {0, 0, 2, 0, 2, 2, 4, 2, 4, 4, 2, 4, 2, 2, 0, 2}
    check_orders(8, squares)
    assert.equal(2, #obb.decompose(squares))
  end)

  it("takes a bow tie that does not cross, and a corner that rests on a side", function()
    check_orders(8, {0, 0, 2, 2, 4, 0, 4, 4, 2, 2, 0, 4})
    check_orders(8, {0, 0, 4, 0, 4, 4, 2, 0, 0, 4})
  end)

  it("leaves a keyhole's hole open", function()
    check_orders(84, KEYHOLE)
    check_orders(84, {0, 0, 10, 0, 10, 10, 0, 10, 0, 5, 1, 6, 3, 5, 3, 7, 7, 7, 7, 3, 3, 3, 3, 5, 1, 6, 0, 5})
  end)

  it("takes a ring that closes on itself along an edge, or at a point", function()
    check_orders(21, {0, 0, 5, 0, 5, 5, 0, 5, 0, 2, 1, 2, 1, 3, 3, 3, 3, 1, 1, 1, 1, 2, 0, 2})
    check_orders(31, {0, 0, 6, 0, 6, 6, 0, 6, 0, 3, 2.5, 5, 2.5, 1, 0, 3})
  end)

  it("takes islands that are joined by lines of no width", function()
    check_orders(8, {0, 0, 2, 0, 5, 0, 7, 0, 7, 2, 5, 2, 5, 0, 2, 0, 2, 2, 0, 2})
  end)

  it("covers random tiles that one path goes round", function()
    local random = Random.new("tour" .. SEED)
    for _ = 1, 60 * ROUNDS do
      local tiles, area = random_tiles(random, random:integer(3, 9))
      local path = {}
      for _, tile in ipairs(tiles) do path = vector.join(path, tile, tile[1], tile[2]) end
      for i = #tiles - 1, 2, -1 do path = vector.join(path, tiles[i][1], tiles[i][2]) end
      check_turned(random, area, random:chance(0.5) and path or outlines.reversed(path))
    end
  end)

  it("names the place where it crosses", function()
    local prefix = "bad argument #1 to 'decompose' (the outline crosses itself"
    outlines.each_order({0, 0, 6, 3, 6, 0, 0, 1.5}, function(points) refuses(prefix .. " at (2, 1))", points) end)
    refuses(prefix .. " at (2, 2))", {0, 0, 2, 2, 4, 4, 4, 0, 2, 2, 0, 4})
    refuses(prefix .. ", making a loop at (2, 2))", {0, 0, 2, 2, 4, 5, 4, 0, 2, 2, 0, 5})
  end)

  it("refuses a path that goes round an area twice", function()
    local prefix = "bad argument #1 to 'decompose' (the outline crosses itself, making a loop"
    refuses(prefix .. " at (0, 0))", vector.join(ROOM, ROOM))
    refuses(prefix .. " at (3, 3))", vector.join(ROOM, 0, 0, rectangle(3, 3, 4, 4), 3, 3))
  end)

  it("is what obb.Polygon recommends", function()
    assert.error_matches(function() obb.Polygon(KEYHOLE) end, "touches itself.*obb%.decompose")
  end)
end)

describe("obb.decompose, given holes,", function()
  it("cuts a frame into four, whichever way each is wound", function()
    local hole = rectangle(3, 3, 4, 4)
    check_orders(84, ROOM, {hole})
    outlines.each_order(ROOM, function(points) assert.equal(4, #obb.decompose(points, {hole})) end)
  end)

  it("takes none, and lists of vectors", function()
    assert.same(obb.decompose(KEYHOLE), obb.decompose(KEYHOLE, {}))
    assert.same(obb.decompose(ROOM, {{1, 1, 5, 1, 1, 5}}), obb.decompose(ROOM, {{{1, 1}, {x = 5, y = 1}, {1, 5}}}))
  end)

  it("takes a hole that touches the outline at a point, or at several", function()
    check_orders(92, ROOM, {{0, 0, 5, 3, 3, 5}})
    check_orders(92, ROOM, {{5, 0, 7, 4, 3, 4}})
    check_orders(50, ROOM, {{5, 0, 10, 5, 5, 10, 0, 5}})
  end)

  it("takes a hole that lies along the outline", function()
    check_orders(88, ROOM, {rectangle(3, 0, 4, 3)})
    check_orders(91, ROOM, {rectangle(0, 0, 3, 3)})
    check_orders(80, ROOM, {rectangle(4, 0, 2, 10)})
    assert.equal(2, #obb.decompose(ROOM, {rectangle(4, 0, 2, 10)}))
  end)

  it("takes holes that touch one another", function()
    check_orders(92, ROOM, {rectangle(2, 2, 2, 2), rectangle(4, 4, 2, 2)})
    check_orders(92, ROOM, {rectangle(2, 2, 2, 2), rectangle(4, 3, 2, 2)})
    check_orders(92, ROOM, {{2, 5, 6, 6, 6, 8}, {2, 5, 6, 2, 6, 4}})
  end)

  it("keeps an island that holes surround, and a hole in that", function()
    check_orders(52, rectangle(1, 1, 8, 8), {vector.join(rectangle(3, 3, 4, 4), 3, 3, 4, 4, 4, 6, 6, 6, 6, 4, 4, 4)})
    local moat = {rectangle(1, 1, 7, 1), rectangle(8, 1, 1, 7), rectangle(2, 8, 7, 1), rectangle(1, 2, 1, 7)}
    check_orders(68, ROOM, vector.join(moat, {rectangle(4, 4, 2, 2)}))
  end)

  it("gives no pieces when the holes leave nothing", function()
    assert.same({}, obb.decompose(ROOM, {ROOM}))
    assert.same({}, obb.decompose(ROOM, {rectangle(0, 0, 10, 4), rectangle(0, 4, 10, 6)}))
  end)

  it("forgives a touch that rounding has made an overlap, and no more", function()
    pieces_of(0.07, rectangle(0, 0, 0.3, 0.3), {rectangle(0.1, 0, 0.2, 0.1)})
    pieces_of(0.94, rectangle(0, 0, 1, 1), {rectangle(0.1, 0.1, 0.2, 0.2), rectangle(0.3, 0.1, 0.1, 0.2)})
    assert.error_matches(function() obb.decompose(ROOM, {rectangle(5, 5, 5 + 1e-9, 1)}) end, "outside")
  end)

  it("covers a board round random tiles", function()
    local random = Random.new("tiles" .. SEED)
    for _ = 1, 80 * ROUNDS do
      local side, rim = random:integer(3, 12), random:integer(0, 1)
      local tiles, area = random_tiles(random, side)
      local holes = vector.map(tiles, function(tile) return random:chance(0.5) and tile or outlines.reversed(tile) end)
      local board = rectangle(-rim, -rim, side + 2 * rim, side + 2 * rim)
      check_turned(random, outlines.area(board) - area, random:chance(0.5) and board or outlines.reversed(board), holes)
    end
  end)

  it("covers a board round random stars, with at most two cuts a dent", function()
    local random = Random.new("stars" .. SEED)
    for _ = 1, 30 * ROUNDS do
      local holes, area, corners = {}, 100, 0
      for i = 1, random:integer(1, 25) do
        local star = outlines.radial(random:integer(3, 9), function() return random:between(0.1, 0.99) end)
        holes[i] = outlines.placed(star, random:between(0, 7), 1 + 2 * (i % 5), 2 * math.ceil(i / 5) - 1)
        area, corners = area - outlines.area(star), corners + #star / 2
      end
      expect.at_most(2 * corners, #check_cover(random, area, ROOM, holes))
    end
  end)

  it("cuts just those random paths that wind soundly", function()
    local random, accepted = Random.new("paths" .. SEED), 0
    local function path(low, high)
      return vector.build(2 * random:integer(3, 7), function() return random:integer(low, high) end)
    end
    for _ = 1, 3000 * ROUNDS do
      local side = random:integer(2, 5)
      local outline = random:chance(0.6) and path(0, side) or rectangle(0, 0, side, side)
      local holes = vector.build(random:integer(0, 2), function() return vector.slice(path(0, side), 1, 6) end)
      local area, has_crossing = windings.area(vector.join({outline}, holes))
      local is_cut = pcall(obb.decompose, outline, holes)
      if is_cut and not area then error(expect.show {outline, holes} .. " was cut") end
      if is_cut or area and not has_crossing then
        check_cover(random, area, outline, holes)
        accepted = accepted + 1
      end
    end
    expect.at_least(400, accepted)
  end)

  it("takes 10,000 points in all, and no more", function()
    local holes = vector.build(2499, function(i) return rectangle(1 + i % 50 * 2, 1 + math.floor(i / 50) * 2, 1, 1) end)
    local board = rectangle(0, 0, 101, 101)
    pieces_of(101 * 101 - 2499, board, holes)
    holes[2500] = rectangle(1, 1, 1, 1)
    refuses("bad argument #2 to 'decompose' (more than 10000 points in all)", board, holes)
    local padded = vector.join(outlines.build(5000, function() return 1, 1 end), 2, 1, 1, 2)
    refuses("bad argument #2 to 'decompose' (more than 10000 points in all)", board, {padded, padded})
  end)

  it("names a hole that is misplaced, and the place", function()
    local function names(cause, hole)
      local holes = {rectangle(1, 1, 1, 1), rectangle(4, 4, 4, 4), rectangle(1, 8, 1, 1), hole, rectangle(8, 1, 1, 1)}
      refuses("bad argument #2 to 'decompose' (hole 4 " .. cause .. ")", ROOM, holes)
    end
    names("reaches outside the outline at (20, 3)", rectangle(20, 3, 1, 1))
    names("reaches outside the outline at (10, 3)", rectangle(10, 3, 1, 1))
    names("reaches outside the outline at (10, 3)", {9, 3, 11, 3, 10, 4})
    names("reaches outside the outline at (-1, -1)", rectangle(-1, -1, 12, 12))
    names("overlaps hole 2 at (5, 5)", rectangle(5, 5, 1, 1))
    names("overlaps hole 2 at (4, 4)", rectangle(3, 3, 6, 6))
    names("overlaps hole 3 at (1, 8)", rectangle(1, 8, 1, 1))
    names("crosses itself at (2, 5)", {1, 4, 3, 6, 3, 4, 1, 6})
    names("has no area", {1, 4, 2, 5, 3, 6})
  end)

  it("refuses what is no list of outlines", function()
    local prefix = "bad argument #2 to 'decompose' ("
    refuses(prefix .. "list expected, got boolean)", ROOM, false)
    refuses(prefix .. "hole 1: list expected, got number)", ROOM, {1, 1, 2, 1, 1, 2})
    refuses(prefix .. "hole 1 has no area)", ROOM, {{1, 1}, {2, 1}, {1, 2}})
    refuses(prefix .. "hole 2: the list of points is empty)", ROOM, {ROOM, {}})
    refuses(prefix .. "the list has holes)", ROOM, {[2] = ROOM})
    refuses(prefix .. "unknown key in a list: 'holes')", ROOM, {holes = {}})
    assert.error_matches(function() obb.decompose(ROOM, {{1, 1, 2, 1, 1, 0 / 0}}) end, "#2.*hole 1: point 3")
    refuses("bad argument #3 to 'decompose' (too many arguments)", ROOM, {}, 1)
  end)

  it("leaves them as they were", function()
    local holes = {{0.1, 0, 0.2, 0, 0.1 + 0.2, 0, 0.1 + 0.2, 0.1}}
    obb.decompose(rectangle(0, 0, 0.3, 0.3), holes)
    assert.same({{0.1, 0, 0.2, 0, 0.1 + 0.2, 0, 0.1 + 0.2, 0.1}}, holes)
  end)
end)
