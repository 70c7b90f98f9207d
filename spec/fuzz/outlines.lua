-- obb.decompose, obb.Polygon and obb.fit on lists of points.
local check = require "spec.fuzz.support.check"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local obb = require "obb"
local outlines = require "spec.support.outlines"
local vector = require "spec.support.vector"
local windings = require "spec.support.windings"

local unpack = table.unpack or unpack

local function on_grid() return input.integer(0, 9) end

local function skyline()
  local columns = input.integer(1, 40)
  local points = {columns, 0, 0, 0}
  for column = 1, columns do
    local top = input.size()
    make.join(points, {column - 1, top, column, top})
  end
  return points
end

-- Sorted by x, and returning along the bottom: most of these are simple, with many corners in line.
local function ridge()
  local points, x = {0, -1}, 0
  for _ = 1, input.integer(1, 30) do
    x = x + input.integer(0, 2)
    make.join(points, {x, on_grid()})
  end
  return make.join(points, {x, -1})
end

local SOURCES = {
  function() return input.list(2 * input.integer(1, 9), on_grid) end,
  function() return input.list(input.integer(0, 16)) end,
  function() return make.ring(input.integer(3, 100), input.size) end,
  function() return make.ring(input.one_in(16) and 1500 or input.integer(3, 250)) end,
  skyline,
  ridge,
}

local function draw_points()
  local points = input.pick(SOURCES)()
  if #points % 2 == 1 or #points == 0 then return points end
  for _ = 1, input.integer(0, 2) do points[input.integer(1, math.min(#points, 256))] = input.number() end
  if input.one_in(2) then return points end
  return outlines.placed(points, input.number(), input.number(), input.number())
end

local function tile()
  local points = outlines.rectangle(input.integer(0, 7), input.integer(0, 7), input.integer(1, 2), input.integer(1, 2))
  if input.one_in(2) then points[7], points[8] = nil, nil end
  return input.one_in(2) and outlines.reversed(points) or points
end

-- An outline and then its holes, which often touch. Placing them makes that inexact.
local function draw_paths()
  local paths = input.list(input.integer(1, 5), function() return input.one_in(8) and draw_points() or tile() end)
  table.insert(paths, 1, input.one_in(4) and draw_points() or outlines.rectangle(0, 0, 9, 9))
  if input.one_in(4) then -- a keyhole
    local hole = table.remove(paths)
    paths[1] = vector.join(paths[1], vector.slice(paths[1], 1, 2), hole, vector.slice(hole, 1, 2))
  end
  if input.one_in(2) then return paths end
  local angle, x, y = input.number(), input.number(), input.number()
  for i, points in ipairs(paths) do paths[i] = #points % 2 == 0 and outlines.placed(points, angle, x, y) or points end
  return paths
end

local function is_small_and_whole(points)
  for _, number in ipairs(points) do
    if number % 1 ~= 0 or math.abs(number) > 20 then return false end
  end
  return #points > 0 and #points <= 40 and #points % 2 == 0
end

-- Whether the paths must be cut, or must be refused; nil if brute force cannot tell, or edges of no width may cross.
local function is_sound(paths)
  for _, points in ipairs(paths) do
    if not is_small_and_whole(points) then return nil end
  end
  local area, has_crossing = windings.area(paths)
  if area and has_crossing then return nil end
  return area ~= nil
end

-- The width of the points' bounds, and their largest coordinate.
local function measure(points)
  local size, reach = 0, 0
  for i, number in ipairs(points) do
    size, reach = math.max(size, 2 * math.abs(number - points[2 - i % 2])), math.max(reach, math.abs(number))
  end
  return size, reach
end

local function check_pieces(paths, pieces)
  local size, reach = measure(vector.join(unpack(paths))) -- a spike of a hole may reach far outside
  local area, total, count = 0, 0, 0
  for i, points in ipairs(paths) do
    area, count = area + (i == 1 and 1 or -1) * math.abs(outlines.area(points)), count + #points
  end
  for _, piece in ipairs(pieces) do
    local made, polygon = pcall(obb.Polygon, piece)
    check.that(made and #polygon:getPoints() == #piece, "each piece is a tidy Polygon", paths, piece, polygon)
    total = total + math.abs(outlines.area(piece))
  end
  local rounding = count * size * (1e-12 * size + 1e-14 * reach + 1e-120)
  check.that(math.abs(total - area) <= rounding, "the pieces have the area inside the paths", paths, pieces)
end

-- Returns the pieces, or false.
local function try_paths(paths)
  local is_cut, pieces = pcall(obb.decompose, paths[1], vector.slice(paths, 2, #paths - 1))
  check.that(is_sound(paths) ~= not is_cut, "just the paths that do not cross are cut", paths, pieces)
  if is_cut then check_pieces(paths, pieces) else check.refusal(pieces) end
  return is_cut and pieces
end

local function try_outline(points)
  local pieces = try_paths {points}
  local is_convex, polygon = pcall(obb.Polygon, points)
  check.that(not is_convex or pieces and #pieces == 1, "a convex outline is one piece", points)
  if is_convex then check.storable(polygon) else check.refusal(polygon) end
end

local function try_fit(numbers, dimensions)
  local fits, box = pcall(obb.fit, numbers, dimensions)
  if not fits then return check.refusal(box) end
  check.storable(box)
  local points, upright, volume = vector.split(numbers, dimensions), 1, 1
  local rounding = 1e-13 * select(2, measure(numbers)) + 1e-300
  for axis, side in ipairs {box:getSize()} do
    local low, high = math.huge, -math.huge
    for _, point in ipairs(points) do low, high = math.min(low, point[axis]), math.max(high, point[axis]) end
    upright, volume = upright * (high - low + rounding), volume * math.max(side - rounding, 0)
  end
  check.that(volume <= upright, "a fitted box is no larger than the upright one", numbers, box)
  for _, point in ipairs(points) do
    check.that(box:contains(vector.spread(point)), "a fitted box holds its points", numbers, point)
  end
end

return function(bytes)
  input.start(bytes)
  local points = draw_points()
  try_outline(points)
  try_paths(draw_paths())
  try_fit(points, 2)
  try_fit(input.list(3 * input.integer(1, 40)), 3)
end
