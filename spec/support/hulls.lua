-- Clouds of 3D points, and measures of a Hull that are worked out from its triangles.
local vector = require "spec.support.vector"

local hulls = {}

local cross, dot, subtract = vector.cross, vector.dot, vector.subtract

local function in_ball(random)
  while true do
    local point = random:vector(3, 1)
    if dot(point, point) <= 1 then return point end
  end
end

--- Each gives one random point.
hulls.SOLIDS = {
  cube = function(random) return random:vector(3, 1) end,
  ball = in_ball,
  sphere = function(random) return vector.unit(in_ball(random)) end,
}

function hulls.cloud(random, solid, count)
  return vector.build(count, function() return hulls.SOLIDS[solid](random) end)
end

--- The whole-numbered points from 0 up to, but without, each count.
function hulls.grid(nx, ny, nz)
  return vector.build(nx * ny * nz, function(i)
    return {(i - 1) % nx, math.floor((i - 1) / nx) % ny, math.floor((i - 1) / (nx * ny))}
  end)
end

--- Rings of points round the z axis, at z = 0, 1...
function hulls.prism(sides, rings)
  return vector.build(sides * rings, function(i)
    local angle = i % sides / sides * 2 * math.pi
    return {math.cos(angle), math.sin(angle), math.floor((i - 1) / sides)}
  end)
end

function hulls.placed(points, rotation, position)
  return vector.map(points, function(point) return vector.add(vector.turn(point, rotation), position or {0, 0, 0}) end)
end

function hulls.corners(hull)
  return vector.split(hull:getPoints(), 3)
end

--- Each is `{a, b, c, normal}`, with a normal as long as twice its area.
function hulls.triangles(hull)
  return vector.map(vector.split(hull:getTriangles(), 9), function(numbers)
    local t = vector.split(numbers, 3)
    t.normal = cross(subtract(t[2], t[1]), subtract(t[3], t[1]))
    return t
  end)
end

--- The volume, which is negative if the surface is inside out, and the area.
function hulls.measure(hull)
  local triangles, volume, area = hulls.triangles(hull), 0, 0
  for _, t in ipairs(triangles) do
    volume, area = volume + dot(t.normal, subtract(t[1], triangles[1][1])) / 6, area + vector.length(t.normal) / 2
  end
  return volume, area
end

local function name_of(point)
  return (("%.17g %.17g %.17g "):format(point[1], point[2], point[3]):gsub("%-0 ", "0 "))
end

--- Whether the triangles make a closed surface on all the corners: each edge is run once each way, or for a flat
--- hull as often one way as the other.
function hulls.is_closed(hull)
  local corners, triangles, balance = hulls.corners(hull), hulls.triangles(hull), {}
  for _, t in ipairs(triangles) do
    local names = vector.map(t, name_of)
    for i, from in ipairs(names) do
      local to = names[i % 3 + 1]
      local edge = from < to and from .. "," .. to or to .. "," .. from
      balance[edge] = (balance[edge] or 0) + (from < to and 1 or -1)
    end
  end
  for _, count in pairs(balance) do
    if count ~= 0 then return false end
  end
  return #triangles == math.max(2 * #corners - 4, 0)
end

--- Whether each corner is one of the points, to the bit.
function hulls.has_corners_among(hull, points)
  local given = {}
  for _, point in ipairs(points) do given[name_of(point)] = true end
  for _, corner in ipairs(hulls.corners(hull)) do
    if not given[name_of(corner)] then return false end
  end
  return true
end

return hulls
