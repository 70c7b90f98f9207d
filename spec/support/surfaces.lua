-- What must hold on any Mesh: no ray leaks, and movers that roam it stay outside and never catch.
local obb = require "obb"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local surfaces = {}

local add, dot, slice, spread, times = vector.add, vector.dot, vector.slice, vector.spread, vector.times

--- The rows of numbers of a mesh's CSV file of rays or spawns.
function surfaces.read_rows(path)
  local rows = {}
  for line in io.lines(path) do
    local row = {}
    for field in line:gmatch("[^,]+") do row[#row + 1] = tonumber(field) end
    rows[#rows + 1] = row[1] and row
  end
  return assert(rows[1] and rows, path .. " has no rows")
end

local function corners_of(triangles, number)
  return vector.split(slice(triangles, 9 * number - 8, 9), 3)
end

local function normal_of(corners)
  return vector.unit(vector.cross(vector.subtract(corners[2], corners[1]), vector.subtract(corners[3], corners[1])))
end

-- Lists each edge as `{from, to, left, right}`, where the last two are the far corners of its triangles, and gives it
-- `fan`, the edges that meet at `from`.
local function list_edges(mesh)
  local triangles, edges, by_ends, fans = mesh:getTriangles(), {}, {}, {}
  for number = 1, #triangles / 9 do
    local corners = corners_of(triangles, number)
    local names = vector.build(3, function(i) return expect.show(corners[i]) end)
    for i = 1, mesh:getPart(number) and 3 or 0 do
      local j, far = i % 3 + 1, corners[(i + 1) % 3 + 1]
      local edge = by_ends[names[i] .. names[j]] or {corners[i], corners[j]}
      edge[#edge + 1] = far
      if #edge == 3 then
        edges[#edges + 1], by_ends[names[i] .. names[j]], by_ends[names[j] .. names[i]] = edge, edge, edge
        for _, name in ipairs {names[i], names[j]} do
          fans[name] = fans[name] or {}
          table.insert(fans[name], edge)
        end
        edge.fan = fans[names[i]]
      end
    end
  end
  return edges
end

-- Whether an edge has a triangle on each side, as seen along a direction. Otherwise it is a silhouette.
local function is_covered(edge, direction)
  local across = vector.unit(vector.cross(vector.subtract(edge[2], edge[1]), direction))
  local function side(corner) return dot(vector.subtract(corner, edge[1]), across) end
  return edge[4] and side(edge[3]) * side(edge[4]) < -1e-9
end

--- Aims rays at shared corners and edges, from the sides where the surface lies all around them.
function surfaces.expect_no_leaks(random, mesh, count)
  local edges, at_edges, at_corners = list_edges(mesh), 0, 0
  for i = 1, count do
    local edge, direction, share = random:pick(edges), random:direction(3), random:pick {0, 0, 0.5, random:unit()}
    local is_surrounded = true
    for _, other in ipairs(share == 0 and edge.fan or {edge}) do
      is_surrounded = is_surrounded and is_covered(other, direction)
    end
    if is_surrounded then
      local target, range = add(edge[1], vector.subtract(edge[2], edge[1]), share), random:pick {0.1, 3, 500}
      local ray = obb.Ray(spread(add(target, direction, -range), direction))
      expect.at_most(range + 1e-6, mesh:raycast(ray) or math.huge, "ray " .. i)
      if share == 0 then at_corners = at_corners + 1 else at_edges = at_edges + 1 end
    end
  end
  expect.at_least(count / 50, math.min(at_edges, at_corners), "the rays aimed")
end

--- An upright capsule at `{x, y, z, radius, length}`, and a sphere and a box that fit inside it.
function surfaces.movers(spawn)
  local x, y, z, radius, length = spread(spawn)
  return {
    obb.Capsule(x, y - length / 2, z, x, y + length / 2, z, radius), obb.Sphere(x, y, z, radius),
    obb.OBB(x, y, z, 1.4 * radius, length, 1.4 * radius),
  }
end

-- After it lands on a face, a mover must get as far as that face's plane allows, if nothing stands above the plane.
-- Returns whether that was so.
local function expect_no_catch(mesh, before, step, after, hit)
  local normal, t = {hit.nx, hit.ny, hit.nz}, before:sweep(mesh, spread(step)) or 0
  local corners = vector.split(mesh:getPart(hit.part):getPoints(), 3)
  if math.abs(dot(normal, normal_of(corners))) < 1 - 1e-12 then return false end
  local landing, rest = add({before:getPosition()}, step, t), times(add(step, normal, -dot(step, normal)), 1 - t)
  if before:setPosition(spread(landing)):sweep(mesh, spread(rest)) then return false end
  expect.near(add(landing, rest), after, 1e-4, "where a slide on a flat surface ends")
  return true
end

local function stop() return "stop" end

--- Lets a mover walk, fall, turn and dash for that many frames; y is up. One that falls off starts again. Returns how
--- many of its moves were slides on a flat surface.
function surfaces.roam(random, mesh, mover, frames)
  local world, home = obb.World(3), {mover:getPosition()}
  local bottom, size = select(2, mesh:getBounds()), select(4, mover:getBounds()) - home[1]
  local heading, slides = nil, 0
  mesh = world:add(mesh:clone())
  for frame = 1, frames do
    if frame % 40 == 1 then
      heading = random:chance(0.3) and vector.axis(3, random:pick {1, 3}) or random:direction(3)
    end
    if select(2, mover:getPosition()) < bottom - 9 * size then mover:setPosition(spread(home)) end
    if frame % 200 > 150 then
      local turned = mover:clone():rotate(0.1, 0, 1, 0)
      if not world:overlaps(turned) then mover = turned end
    end
    local is_dash, before, from = frame % 16 == 0, mover:clone(), {mover:getPosition()}
    local step = times(is_dash and times(random:direction(3), 30) or {heading[1], -0.4, heading[3]}, size * 0.7)
    local is_straight = is_dash and frame % 32 == 0
    local x, y, z, hits = world:moveBy(mover, step[1], step[2], step[3], is_straight and stop or nil)
    local ok, message = pcall(function()
      expect.at_most(1.01 * obb.slop, mover:penetration(mesh) or 0, "the depth")
      local is_crossing = vector.distance(from, {x, y, z}) > 0 and mesh:collides(obb.RayTo(spread(from, x, y, z)))
      assert(not is_crossing or is_dash and not is_straight and #hits > 0, "it passed through")
      local is_slide = hits[1] and not is_straight
      if is_slide and expect_no_catch(mesh, before, step, {x, y, z}, hits[1]) then slides = slides + 1 end
    end)
    if not ok then
      error(("%s\nframe %d: %s from %s by %s"):format(message, frame, tostring(mover), expect.show(from),
        expect.show(step)), 0)
    end
  end
  return slides
end

return surfaces
