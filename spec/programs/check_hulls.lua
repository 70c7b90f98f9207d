-- Usage: check_hulls.lua [FILE.obj...]
-- Checks that hulls hold their points and have the volume that Qhull finds: those of the models' vertices or, with no
-- file, those of random, gridded and flat clouds.
local model = require "obb.model"
local obb = require "obb"
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local hulls = require "spec.support.hulls"
local vector = require "spec.support.vector"

-- In 2D, the area.
local function qhull_volume(points, dimensions)
  local path = os.tmpname()
  local file = assert(io.open(path, "w"))
  file:write(dimensions, "\n", #points, "\n")
  for _, p in ipairs(points) do file:write(("%.17g "):rep(dimensions):format(p[1], p[2], p[3]), "\n") end
  file:close()
  local pipe = assert(io.popen("qconvex FS <" .. path))
  local answer = pipe:read("*a")
  pipe:close()
  os.remove(path)
  return assert(tonumber(answer:match("(%S+)%s*$")), "Qhull gave no volume")
end

local function expect_points_held(name, hull, points)
  assert(hulls.is_closed(hull) and hulls.has_corners_among(hull, points), name .. ": the surface is broken")
  for i, p in ipairs(points) do
    if not hull:contains(p[1], p[2], p[3]) then error(("%s: point %d is outside"):format(name, i)) end
  end
end

local function check_solid(name, points)
  local hull, volume = obb.Hull(points), qhull_volume(points, 3)
  expect.near(volume, (hulls.measure(hull)), 1e-9 * volume, name)
  expect_points_held(name, hull, points)
  return hull, volume
end

-- The points lie in z = 0, and are checked there and turned.
local function check_flat(name, points, random)
  local area = qhull_volume(points, 2)
  for _, placed in ipairs {points, hulls.placed(points, random:rotation(3), random:vector(3, 10))} do
    local hull = obb.Hull(placed)
    expect.near({0, 2 * area}, {hulls.measure(hull)}, 1e-9 * area, name)
    expect_points_held(name, hull, placed)
  end
end

local function check_clouds()
  local random, count = Random.new("Qhull"), 0
  local function check(name, points)
    check_solid(name, points)
    check_solid("turned " .. name, hulls.placed(points, random:rotation(3), random:vector(3, 10)))
    check_flat("flattened " .. name, vector.map(points, function(p) return {p[1], p[2], 0} end), random)
    count = count + 4
  end
  for _, size in ipairs {4, 5, 8, 13, 30, 100, 300, 1000, 20000} do
    for _, solid in ipairs {"ball", "cube", size <= 1000 and "sphere" or nil} do
      check(("%s of %d"):format(solid, size), hulls.cloud(random, solid, size))
    end
    check("rounded ball of " .. size + 20, vector.map(hulls.cloud(random, "ball", size + 20), function(p)
      return vector.build(3, function(i) return math.floor(p[i] * 8) end)
    end))
  end
  for _, side in ipairs {2, 3, 7, 25} do
    check("grid of " .. side, hulls.grid(side, side + 1, side))
    check("prism of " .. side, hulls.prism(4 * side, side))
  end
  print(("The hulls of %d clouds hold their points and agree with Qhull."):format(count))
end

local function check_model(path)
  local file = assert(io.open(path, "rb"))
  local points = vector.split(model.fromOBJ(file:read("*a")), 3)
  file:close()
  local hull, volume = check_solid(path, points)
  local kept = hulls.measure(obb.Hull(points, 32)) / volume
  expect.at_least(0.85, kept, path)
  print(("%s: %d points, %d corners; 32 keep %.3f of the volume"):format(path, #points, #hulls.corners(hull), kept))
end

if #arg == 0 then check_clouds() end
for _, path in ipairs(arg) do check_model(path) end
