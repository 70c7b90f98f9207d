-- The seeded scenes that every library is given. A scene is a set of columns: box i is at scene.x[i], scene.y[i].
local scenes = {}

local RAY_LENGTH = 500
local CELL, LONGEST_WALL, THICKEST_WALL = 16, 12, 3 -- the last two in cells
local SPIN = 0.05 -- the most that a box turns in a frame
local LEVEL_DRIFT, LEVEL_SPIN = 0.02, 0.001 -- the most that a box of a level moves along an axis, and turns

---@alias bench.Draw fun(low: number, high: number): number

---@class bench.Columns
---@field count integer
---@field [string] any

---@class bench.Scene: bench.Columns
---@field dimensions integer
---@field low number[] the least corner of the space that the centres lie in
---@field high number[]
---@field has_polygons? boolean obb is to make each box as a Polygon
---@field has_user_data? boolean obb is to give each box its number as user data
---@field cells? integer[] for a level of tiles, whose boxes are its filled cells: row by row, 1 if filled and else 0
---@field side? integer the cells in a row, and in a column
---@field has_grid? boolean obb is to make the cells as one Grid
---@field draw bench.Draw goes on from where the boxes left off

--- A Lehmer generator, whose products are exact in a double, so that every Lua draws the same numbers.
---@param seed? integer
---@return bench.Draw
function scenes.generator(seed)
  local state = seed or 12345
  return function(low, high)
    state = state * 16807 % 2147483647
    return low + (high - low) * (state / 2147483647)
  end
end

---@param count integer
---@param names string the columns' names, with spaces between
---@param row fun(index: integer): ... the values of one row, in that order
---@return any
function scenes.columns(count, names, row)
  local result, ordered = {count = count}, {}
  for name in names:gmatch("%S+") do
    result[name] = {}
    table.insert(ordered, result[name])
  end
  for i = 1, count do
    for k, value in ipairs {row(i)} do
      ordered[k][i] = value
    end
  end
  return result
end

---@param draw bench.Draw
---@param dimensions integer
---@return number x, number y, number z a uniformly random unit vector, flat in 2D
function scenes.direction(draw, dimensions)
  local angle = draw(0, 2 * math.pi)
  local z = dimensions == 3 and draw(-1, 1) or 0
  local flat = math.sqrt(1 - z * z)
  return flat * math.cos(angle), flat * math.sin(angle), z
end

local function boxes2(draw, count, side)
  return scenes.columns(count, "x y w h angle vx vy spin", function()
    local x, y, w, h = draw(0, side), draw(0, side), draw(8, 32), draw(8, 32)
    return x, y, w, h, draw(0, 2 * math.pi), draw(-2, 2), draw(-2, 2), draw(-SPIN, SPIN)
  end)
end

-- Spins have a generator of their own, so that the boxes and rays do not depend on them.
local function add_spins(scene, most)
  local draw = scenes.generator(54321)
  scene.spin = {}
  for i = 1, scene.count do
    scene.spin[i] = draw(-most, most)
  end
  return scene
end

local function boxes3(draw, count, side)
  local scene = scenes.columns(count, "x y z w h d qx qy qz qw vx vy vz", function()
    local x, y, z, w, h, d = draw(0, side), draw(0, side), draw(0, side), draw(8, 32), draw(8, 32), draw(8, 32)
    local qx, qy, qz, qw = draw(-1, 1), draw(-1, 1), draw(-1, 1), draw(-1, 1)
    local norm = math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw)
    return x, y, z, w, h, d, qx / norm, qy / norm, qz / norm, qw / norm, draw(-2, 2), draw(-2, 2), draw(-2, 2)
  end)
  return add_spins(scene, SPIN)
end

--- Random boxes in a square or cube.
---@param dimensions integer
---@param count integer
---@param side? number by default it grows with the count, which keeps the crowding constant
---@param seed? integer
---@return bench.Scene
function scenes.boxes(dimensions, count, side, seed)
  side = side or (dimensions == 2 and 40 or 50) * count ^ (1 / dimensions)
  local draw = scenes.generator(seed)
  local scene = (dimensions == 2 and boxes2 or boxes3)(draw, count, side)
  scene.dimensions, scene.draw, scene.low, scene.high = dimensions, draw, {0, 0, 0}, {side, side, side}
  return scene
end

---@return integer[] cells, integer[] filled the indices of those that are 1
local function draw_walls(draw, side, fill)
  local cells, filled = {}, {}
  for index = 1, side * side do
    cells[index] = 0
  end
  while #filled < fill * #cells do
    local w, h = math.ceil(draw(1, LONGEST_WALL)), math.ceil(draw(0, THICKEST_WALL))
    if draw(0, 1) < 0.5 then
      w, h = h, w
    end
    local left, top = math.floor(draw(0, side - w + 1)), math.floor(draw(0, side - h + 1))
    for row = top, top + h - 1 do
      for index = row * side + left + 1, row * side + left + w do
        if cells[index] == 0 then
          cells[index], filled[#filled + 1] = 1, index
        end
      end
    end
  end
  return cells, filled
end

--- A square 2D level of tiles, with walls that run both ways.
---@param count integer of cells, a square number
---@param fill number the share of them that is filled
---@return bench.Scene
function scenes.tiles(count, fill)
  local draw, side = scenes.generator(), math.floor(math.sqrt(count))
  local cells, filled = draw_walls(draw, side, fill)
  local scene = scenes.columns(#filled, "x y w h angle spin", function(i)
    local column, row = (filled[i] - 1) % side, math.floor((filled[i] - 1) / side)
    return CELL * (column + 0.5), CELL * (row + 0.5), CELL, CELL, 0, 0
  end)
  scene.dimensions, scene.draw, scene.low, scene.high = 2, draw, {0, 0}, {CELL * side, CELL * side}
  scene.cells, scene.side = cells, side
  return scene
end

local function read_box(line)
  local numbers = {}
  for field in line:gmatch(",([^,]*)") do
    numbers[#numbers + 1] = tonumber(field)
  end
  assert(#numbers == 15, "a row of a level is a name, a centre, half sizes and three axes: " .. line)
  local function vector(first)
    return {numbers[first], numbers[first + 1], numbers[first + 2]}
  end
  return require("obb").OBB({center = vector(1), half = vector(4), axes = {vector(7), vector(10), vector(13)}})
end

--- The 3D boxes of a CSV file, whose first line is a header, each with a slow drift and spin.
---@param path string
---@return bench.Scene
function scenes.level(path)
  local lines, boxes = io.lines(path), {}
  lines()
  for line in lines do
    boxes[#boxes + 1] = read_box(line)
  end
  local low, high = {math.huge, math.huge, math.huge}, {-math.huge, -math.huge, -math.huge}
  local draw = scenes.generator()
  local function drift()
    return draw(-LEVEL_DRIFT, LEVEL_DRIFT)
  end
  local scene = scenes.columns(#boxes, "x y z w h d vx vy vz qx qy qz qw", function(i)
    local center, w, h, d = {boxes[i]:getPosition()}, boxes[i]:getSize()
    for axis, value in ipairs(center) do
      low[axis], high[axis] = math.min(low[axis], value), math.max(high[axis], value)
    end
    local vx, vy, vz = drift(), drift(), drift()
    return center[1], center[2], center[3], w, h, d, vx, vy, vz, boxes[i]:getQuaternion()
  end)
  scene.dimensions, scene.draw, scene.low, scene.high = 3, draw, low, high
  return add_spins(scene, LEVEL_SPIN)
end

---@param job bench.Job
---@return bench.Scene
function scenes.of(job)
  local scene = job.level and scenes.level(job.level)
    or job.fill and scenes.tiles(job.count, job.fill)
    or scenes.boxes(job.dimensions, job.count, job.side)
  for i = 1, job.apart and scene.count or 0 do -- cut in two, with that much space between the halves
    scene.x[i] = scene.x[i] + (scene.x[i] > scene.high[1] / 2 and job.apart or 0)
  end
  scene.has_polygons, scene.has_grid = job.kind == "Polygon", job.kind == "Grid"
  scene.has_user_data = job.userData ~= nil
  return scene
end

--- Rays from anywhere in the scene, in any direction.
---@param scene bench.Scene
---@param count integer
---@return bench.Columns
function scenes.rays(scene, count)
  local draw, low, high = scene.draw, scene.low, scene.high
  return scenes.columns(count, "x y z length dx dy dz", function()
    local x, y = draw(low[1], high[1]), draw(low[2], high[2])
    local z = scene.dimensions == 3 and draw(low[3], high[3]) or 0
    return x, y, z, RAY_LENGTH, scenes.direction(draw, scene.dimensions)
  end)
end

---@param scene bench.Scene in 2D
---@param i integer
---@param frame integer
---@return number, number the half sizes of the axis-aligned bounds of box i
function scenes.reach(scene, i, frame)
  local angle = scene.angle[i] + scene.spin[i] * frame
  local cos, sin = math.abs(math.cos(angle)), math.abs(math.sin(angle))
  return (cos * scene.w[i] + sin * scene.h[i]) / 2, (sin * scene.w[i] + cos * scene.h[i]) / 2
end

return scenes
