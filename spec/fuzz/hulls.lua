-- obb.Hull on clouds that are coplanar, repeated, nearly equal, tiny or huge.
local check = require "spec.fuzz.support.check"
local hulls = require "spec.support.hulls"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local obb = require "obb"
local vector = require "spec.support.vector"

local function small(most) return input.integer(1, most) end

local SOURCES = {
  function() return input.list(small(40), function() return input.list(3) end) end,
  function() return input.list(small(60), function() return {small(4), small(4), small(3)} end) end,
  function() return hulls.grid(small(5), small(5), small(5)) end,
  function() return hulls.prism(input.one_in(64) and 520 or small(40), small(3)) end,
}

local function draw_points()
  local points = input.pick(SOURCES)()
  for _ = 1, input.integer(0, 6) do
    local near, blur = input.pick(points), 2 ^ -input.integer(40, 54)
    points[#points + 1] = vector.add(near, input.list(3), blur)
  end
  if input.one_in(2) then
    local scale = input.list(3)
    points = vector.map(points, function(p) return {p[1] * scale[1], p[2] * scale[2], p[3] * scale[3]} end)
  end
  return input.one_in(2) and hulls.placed(points, make.rotation(3), input.list(3)) or points
end

-- Coordinates far smaller than the others are taken as zero, and so may move.
local function is_plain(points)
  for _, point in ipairs(points) do
    for _, number in ipairs(point) do
      if number ~= 0 and math.abs(number) < 1e-40 then return false end
    end
  end
  return true
end

return function(bytes)
  input.start(bytes)
  local points, most = draw_points(), input.one_in(4) and input.integer(3, 20) or nil
  local is_made, hull = pcall(obb.Hull, points, most)
  if not is_made then return check.refusal(hull) end
  check.storable(hull)
  check.that(hulls.is_closed(hull), "a hull's surface is closed", points)
  check.that(#hull:getPoints() <= 3 * (most or 1024), "a hull keeps to its limit", points, most)
  check.that(check.equal(hull:getTriangles(), obb.fromTable(hull:toTable()):getTriangles()),
    "a stored hull has the same triangles", points)
  if not is_plain(points) then return end
  check.that(hulls.has_corners_among(hull, points), "a hull's corners are among its points", points)
  for _, point in ipairs(most and {} or points) do
    check.that(hull:contains(vector.spread(point)), "a hull holds its points", points, point)
  end
end
