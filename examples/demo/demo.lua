-- Prints which boxes of a level collide, and what some rays hit: demo.lua BOXES.csv [RAYS.csv]
local obb = require "obb"
local level = require "examples.demo.level"

local function show(...)
  local numbers = {...}
  for i, number in ipairs(numbers) do numbers[i] = ("%.3f"):format(number):gsub("%.?0+$", ""):gsub("^%-0$", "0") end
  return table.concat(numbers, ", ")
end

local function print_collisions(world)
  local count = 0
  for a, b in world:collisions() do
    local depth, nx, ny, nz = a:penetration(b)
    local names = a:getUserData() .. " and " .. b:getUserData()
    print(("  %s: depth %s, normal (%s)"):format(names, show(depth), show(nx, ny, nz)))
    count = count + 1
  end
  return count
end

local function print_hits(world, rays, dimensions)
  local count = 0
  for _, ray in ipairs(rays) do
    local hit = {world:raycast(ray)} -- the shape, the distance, the point, the normal
    local result = "nothing"
    if hit[1] then
      local point, normal = show(table.unpack(hit, 3, 2 + dimensions)), show(table.unpack(hit, 3 + dimensions))
      result = ("%s at (%s), distance %s, normal (%s)"):format(hit[1]:getUserData(), point, show(hit[2]), normal)
      count = count + 1
    end
    print(("  from (%s) along (%s): %s"):format(show(ray:getOrigin()), show(ray:getDirection()), result))
  end
  return count
end

-- A ray from just outside each side of the level, through the mean of its boxes' centres.
local function inward_rays(boxes, dimensions)
  local low, high, mean = {}, {}, {}
  for _, box in ipairs(boxes) do
    local bounds, centre = {box:getBounds()}, {box:getPosition()}
    for axis = 1, dimensions do
      low[axis] = math.min(low[axis] or math.huge, bounds[axis])
      high[axis] = math.max(high[axis] or -math.huge, bounds[dimensions + axis])
      mean[axis] = (mean[axis] or 0) + centre[axis] / #boxes
    end
  end
  local rays = {}
  for axis = 1, dimensions do
    for sign = 1, -1, -2 do
      local origin, direction = {table.unpack(mean)}, {table.unpack({0, 0, 0}, 1, dimensions)}
      origin[axis], direction[axis] = (sign > 0 and low or high)[axis] - sign, sign
      rays[#rays + 1] = obb.Ray {origin = origin, direction = direction}
    end
  end
  return rays
end

local function read(reader, path)
  local things, warnings = reader(path)
  for _, warning in ipairs(warnings) do io.stderr:write(warning, "\n") end
  return things, select(2, obb.type(things[1]))
end

local function main(boxes_path, rays_path)
  if not boxes_path then error("usage: demo.lua BOXES.csv [RAYS.csv]", 0) end
  local boxes, dimensions = read(level.boxes, boxes_path)
  local rays = rays_path and read(level.rays, rays_path) or inward_rays(boxes, dimensions)
  if select(2, obb.type(rays[1])) ~= dimensions then
    error(("%s: the boxes are %dD, and these rays are not"):format(rays_path, dimensions), 0)
  end

  local world = obb.World(dimensions)
  for _, box in ipairs(boxes) do world:add(box) end
  print("Collisions")
  local collisions = print_collisions(world)
  print("Rays")
  local hits = print_hits(world, rays, dimensions)
  print(("%dD boxes: %d. Colliding pairs: %d. Rays that hit: %d of %d."):format(dimensions, #world, collisions, hits,
    #rays))
end

local ok, message = pcall(main, ...)
if not ok then
  io.stderr:write(message, "\n")
  os.exit(1)
end
