-- Closed rooms around the origin, and crowds that press into their corners.
local obb = require "obb"
local vector = require "spec.support.vector"

local rooms = {}

local spread = vector.spread

local RADIUS, HEIGHT = 70, 40

--- How walls are built: their thickness, and whether they run on past the corners. A wall of no thickness is a segment
--- in 2D and a sheet in 3D.
rooms.WALLS = {
  {name = "flat, butted", thickness = 0}, {name = "flat, crossing", thickness = 0, overhang = 9},
  {name = "thin, butted", thickness = 0.01}, {name = "thin, overlapping", thickness = 2, overhang = 2},
  {name = "thick, butted", thickness = 8}, {name = "thick, overlapping", thickness = 8, overhang = 8},
}

-- A turn about the axis that is upright in 3D, which is z here.
local function turn(dimensions, angle)
  return dimensions == 2 and {angle} or {0, 0, math.sin(angle / 2), math.cos(angle / 2)}
end

local function wall(dimensions, from, to, style)
  local along = vector.unit(vector.subtract(to, from))
  local outward, overhang = {along[2], -along[1]}, style.overhang or 0
  local plane = {normal = {outward[1], outward[2], 0}, offset = vector.dot(outward, from)}
  from, to = vector.add(from, along, -overhang), vector.add(to, along, overhang)
  if dimensions == 2 and style.thickness == 0 then return obb.Capsule(spread(from, to, 0)), plane end
  local center = vector.add(vector.times(vector.add(from, to), 0.5), outward, style.thickness / 2)
  local size = {vector.distance(from, to), style.thickness, HEIGHT + 2 * overhang}
  local box = obb.OBB(spread(vector.slice({center[1], center[2], 0}, 1, dimensions), vector.slice(size, 1, dimensions)))
  local angle = (along[2] < 0 and -1 or 1) * math.acos(along[1])
  return box:setPose(spread({box:getPosition()}, turn(dimensions, angle))), plane
end

--- A convex room: its `world`, its `corners`, and the `planes` of its inner faces, whose normals point out. With
--- `of_hulls`, each wall is the hull of a box's corners in world coordinates.
function rooms.build(random, dimensions, sides, style, is_static, of_hulls)
  local room, outline = {world = obb.World(dimensions), corners = {}, planes = {}}, {}
  local function add(shape, plane)
    room.world:add((of_hulls and obb.Hull(shape:getPoints()) or shape):setStatic(is_static))
    room.planes[#room.planes + 1] = plane
  end
  local skew = random:pick {0, 0.05}
  for i = 1, sides do
    local angle = (i + 0.5 + random:between(-skew, skew)) / sides * 2 * math.pi
    outline[i] = {RADIUS * math.cos(angle), RADIUS * math.sin(angle)}
    room.corners[i] = vector.slice({outline[i][1], outline[i][2], random:pick {-1, 1} * HEIGHT / 2}, 1, dimensions)
  end
  for i = 1, sides do add(wall(dimensions, outline[i], outline[i % sides + 1], style)) end
  for side = -1, dimensions == 3 and 1 or -2, 2 do
    local lid = obb.OBB(0, 0, side * (HEIGHT + style.thickness) / 2, 3 * RADIUS, 3 * RADIUS, style.thickness)
    add(lid, {normal = {0, 0, side}, offset = HEIGHT / 2})
  end
  return room
end

--- How far a point is beyond the inner faces. It is negative inside the room.
function rooms.beyond(room, x, y, z)
  local most = -math.huge
  for _, plane in ipairs(room.planes) do
    local normal = plane.normal
    most = math.max(most, normal[1] * x + normal[2] * y + normal[3] * (z or 0) - plane.offset)
  end
  return most
end

-- About 24 by 16. The triangle, the pyramid and the lopsided box have their position near one side.
local function new_mover(random, dimensions)
  local zero, size = vector.filled(dimensions, 0), vector.slice({24, 16, 16}, 1, dimensions)
  local kind = random:pick {"box", "lopsided", "round", "capsule", dimensions == 2 and "triangle" or "pyramid"}
  if kind == "round" then return (dimensions == 2 and obb.Circle or obb.Sphere)(spread(zero, 8)) end
  if kind == "triangle" then return obb.Polygon {-21, -8, 3, 0, -21, 8} end
  if kind == "pyramid" then return obb.Hull {3, 0, 0, -21, -8, -8, -21, -8, 8, -21, 8, -8, -21, 8, 8} end
  local reach = vector.axis(dimensions, 1, 7)
  if kind == "capsule" then return obb.Capsule(spread(vector.times(reach, -1), reach, 5)) end
  return obb.OBB(spread(zero, size)):setOffset(spread(vector.times(reach, kind == "lopsided" and 1.5 or 0)))
end

--- Adds movers near the middle, some of them on one spot. Returns a function that plays one frame, in which each turns,
--- grows or shrinks, and chases a corner; and the movers. `make(i)` may give a mover in place of a random one.
function rooms.crowd(random, room, count, make)
  local world, movers, spins = room.world, {}, {}
  local dimensions = #room.corners[1]
  local is_upright = random:chance(0.5)
  for i = 1, count do
    local mover = make and make(i) or new_mover(random, dimensions)
    movers[i] = world:add(mover:setPosition(spread(random:vector(dimensions, i % 3 * 8))))
    spins[i] = vector.join(random:pick {0.05, -0.05, 0.3, 0},
      dimensions == 2 and {} or is_upright and {0, 0, 1} or random:direction(3))
  end
  local speed, hits = random:pick {2, 2, 9}, {}
  return function(frame)
    local corner = room.corners[math.floor(frame / 70) % #room.corners + 1]
    for i, mover in ipairs(movers) do
      local step = vector.times(vector.unit(vector.subtract(corner, {mover:getPosition()})), speed)
      mover:rotate(spread(spins[i])):setScale(i % 2 == 0 and 1 + (frame + 9 * i) % 90 / 90 or 1)
      if dimensions == 2 then
        world:moveBy(mover, step[1], step[2], nil, hits)
      else
        world:moveBy(mover, step[1], step[2], step[3], nil, hits)
      end
    end
  end, movers
end

return rooms
