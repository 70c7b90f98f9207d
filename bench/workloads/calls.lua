-- Each call of one list of bench/calls.lua, on shapes of the kinds `first` and `second`. The figures are time1 and
-- garbage1 for the list's first call, and so on; an answer is a sum over one call's results.
local calls = require "bench.calls"
local measure = require "bench.measure"
local obb = require "obb"
local scenes = require "bench.scenes"

local COUNT, CROWDED_SIDE, REACH, POLYGON_CORNERS = 2048, 50, 20, 8
local OTHER_SEED = 54321 -- so that the boxes that ask are not those of the world

local LOOP = [[
  local firsts, seconds, rays, aims, world = ...
  local x, y, z, dx, dy, dz, angle = aims.x, aims.y, aims.z, aims.dx, aims.dy, aims.dz, aims.angle
  local qx, qy, qz, qw, sizes = aims.qx, aims.qy, aims.qz, aims.qw, aims.size
  local out, hits, filter = {}, {}, {mask = 1, ignore = firsts[1]}
  local function keep() return true end
  return function()
    for i = 1, #firsts do
      local a, b, ray, s = firsts[i], seconds[i], rays[i], sizes[i]
      local _ = CALL
    end
  end, function(i)
    local a, b, ray, s = firsts[i], seconds[i], rays[i], sizes[i]
    return CALL
  end
]]

local ARGUMENTS = {
  [2] = {p = "x[i], y[i]", d = "dx[i], dy[i]", r = "angle[i]"},
  [3] = {p = "x[i], y[i], z[i]", d = "dx[i], dy[i], dz[i]", r = "qx[i], qy[i], qz[i], qw[i]"},
}

local function ellipse(w, h)
  local points = {}
  for i = 1, POLYGON_CORNERS do
    local angle = 2 * math.pi * i / POLYGON_CORNERS
    points[2 * i - 1], points[2 * i] = w / 2 * math.cos(angle), h / 2 * math.sin(angle)
  end
  return points
end

-- Shapes of about the size of a box, at the origin.
local MAKERS = {
  OBB2 = function(w, h) return obb.OBB(0, 0, w, h) end,
  Polygon2 = function(w, h) return obb.Polygon(ellipse(w, h)) end,
  Circle2 = function(w) return obb.Circle(0, 0, w / 2) end,
  Capsule2 = function(w, h) return obb.Capsule(-w / 2, 0, w / 2, 0, h / 4) end,
  OBB3 = function(w, h, d) return obb.OBB(0, 0, 0, w, h, d) end,
  Sphere3 = function(w) return obb.Sphere(0, 0, 0, w / 2) end,
  Capsule3 = function(w, h) return obb.Capsule(-w / 2, 0, 0, w / 2, 0, 0, h / 4) end,
}

local function new_shapes(kind, scene, offset)
  local make, shapes = MAKERS[kind .. scene.dimensions], {}
  for i = offset + 1, offset + COUNT do
    local shape = make(scene.w[i], scene.h[i], scene.d and scene.d[i])
    if scene.dimensions == 2 then
      shape:setPose(scene.x[i], scene.y[i], scene.angle[i])
    else
      shape:setPose(scene.x[i], scene.y[i], scene.z[i], scene.qx[i], scene.qy[i], scene.qz[i], scene.qw[i])
    end
    shapes[#shapes + 1] = shape
  end
  return shapes
end

-- The rays' origins serve as points and their directions as displacements.
local function new_aims(scene)
  local aims = scenes.rays(scene, COUNT)
  aims.angle, aims.qx, aims.qy, aims.qz, aims.qw, aims.size = scene.angle, scene.qx, scene.qy, scene.qz, scene.qw, {}
  for i = 1, COUNT do
    aims.dx[i], aims.dy[i], aims.dz[i] = REACH * aims.dx[i], REACH * aims.dy[i], REACH * aims.dz[i]
    aims.size[i] = scene.draw(0.5, 2)
  end
  return aims
end

-- Replaces each shape that collides with the world by one that does not.
local function keep_free(shapes, world)
  local free = {}
  for _, shape in ipairs(shapes) do
    free[#free + 1] = not world:collides(shape) and shape or nil
  end
  for i = 1, #shapes do
    shapes[i] = free[i % #free + 1]
  end
end

local function digest(...)
  local sum = 0
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if type(value) == "userdata" then
      value = digest(value:getBounds())
    elseif type(value) == "table" then
      value = #value
    end
    sum = sum + (tonumber(value) or value and 1 or 0)
  end
  return sum
end

-- Each call has shapes of its own, so that a setter changes no other call's.
local function new_cases(job, library)
  local level = job.count and scenes.of(job)
  local scene = scenes.boxes(job.dimensions, 2 * COUNT, level and level.high[1] or CROWDED_SIDE, OTHER_SEED)
  local aims, world, cases = new_aims(scene), level and library.static_world(level), {}
  local rays, seconds = library.rays(aims, job.dimensions), new_shapes(job.second or job.first, scene, COUNT)
  if world then
    keep_free(seconds, world)
  end
  for index, call in ipairs(calls[job.list]) do
    if calls.applies(call, job.first, job.dimensions) and not (call.is_corrected and job.versus == "release") then
      local source = LOOP:gsub("CALL", (call[1]:gsub("{(%a)}", ARGUMENTS[job.dimensions])))
      local loop, once = assert(load(source))(new_shapes(job.first, scene, 0), seconds, rays, aims, world)
      cases[#cases + 1] = {index = index, loop = loop, once = once}
    end
  end
  return cases
end

---@param job bench.Job
---@return bench.Workload
return function(job, library)
  local cases = new_cases(job, library)
  return {
    round = function()
      local figures = {}
      for _, case in ipairs(cases) do
        figures["garbage" .. case.index] = measure.garbage(case.loop) / COUNT
        figures["time" .. case.index] = measure.time(case.loop) / COUNT
      end
      return figures
    end,
    answers = function()
      local sums = {}
      for k, case in ipairs(cases) do
        sums[k] = 0
        for i = 1, COUNT do
          sums[k] = sums[k] + digest(case.once(i))
        end
      end
      return sums
    end,
  }
end
