-- obb.decompose, obb.Polygon and obb.fit on lists of points.
local check = require "spec.fuzz.support.check"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local obb = require "obb"
local outlines = require "spec.support.outlines"
local vector = require "spec.support.vector"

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

local function turn(p, a, b, c)
  return (p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[b + 1] - p[a + 1]) * (p[c] - p[a])
end

-- For small whole numbers, where plain arithmetic is exact: true if no two edges but neighbours meet or line up, and
-- false if two cross and no corner is flat. Otherwise nil.
local function is_simple(points)
  for _, number in ipairs(points) do
    if number % 1 ~= 0 or math.abs(number) > 1e3 then return nil end
  end
  local verdict = #points >= 6 or nil
  for a = 1, #points, 2 do
    local b = (a + 1) % #points + 1
    if turn(points, a, b, (b + 1) % #points + 1) == 0 then return nil end
    for c = a + 4, #points - (a == 1 and 2 or 0), 2 do
      local d = (c + 1) % #points + 1
      local sides = math.max(turn(points, a, b, c) * turn(points, a, b, d),
        turn(points, c, d, a) * turn(points, c, d, b))
      if sides < 0 then verdict = false elseif sides == 0 and verdict then verdict = nil end
    end
  end
  return verdict
end

-- The width of the points' bounds, and their largest coordinate.
local function measure(points)
  local size, reach = 0, 0
  for i, number in ipairs(points) do
    size, reach = math.max(size, 2 * math.abs(number - points[2 - i % 2])), math.max(reach, math.abs(number))
  end
  return size, reach
end

local function check_pieces(points, pieces)
  local size, reach = measure(points)
  local area, total = outlines.area(points), 0
  check.that(#pieces > 0, "an outline has a piece", points)
  for _, piece in ipairs(pieces) do
    local made, polygon = pcall(obb.Polygon, piece)
    check.that(made and #polygon:getPoints() == #piece, "each piece is a tidy Polygon", points, piece, polygon)
    total = total + math.abs(outlines.area(piece))
  end
  local rounding = #points * size * (1e-12 * size + 1e-14 * reach + 1e-120)
  check.that(math.abs(total - math.abs(area)) <= rounding, "the pieces have the outline's area", points, pieces)
end

local function try_outline(points)
  local is_cut, pieces = pcall(obb.decompose, points)
  local is_convex, polygon = pcall(obb.Polygon, points)
  check.that(#points % 2 == 1 or is_simple(points) ~= not is_cut, "just the simple outlines are cut", points, pieces)
  check.that(not is_convex or is_cut and #pieces == 1, "a convex outline is one piece", points)
  if is_cut then check_pieces(points, pieces) else check.refusal(pieces) end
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
  try_fit(points, 2)
  try_fit(input.list(3 * input.integer(1, 40)), 3)
end
