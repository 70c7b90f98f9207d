-- Usage: check_level.lua FOLDER
-- Checks a world against other libraries' answers for a real level. The folder has three tables, each with a heading:
--   boxes.csv  name, centre, half sizes and axes of each box
--   pairs.csv  two row numbers and "overlap" (must collide) or "borderline" (may); no other pair may
--   rays.csv   origin, direction, and the nearest distance within 2e-3 or "miss"
local obb = require "obb"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local folder = assert(arg[1], "usage: check_level.lua FOLDER")

local function read_rows(name)
  local rows = {}
  for line in io.lines(folder .. "/" .. name) do
    local row = {}
    for field in line:gmatch("[^,\r]+") do row[#row + 1] = tonumber(field) or field end
    rows[#rows + 1] = row
  end
  table.remove(rows, 1)
  assert(#rows > 0, name .. " is empty")
  return rows
end

local world = obb.World(3)
for number, row in ipairs(read_rows("boxes.csv")) do
  local axes = vector.split(vector.slice(row, 8, 9), 3)
  world:add(obb.OBB {center = vector.slice(row, 2, 3), half = vector.slice(row, 5, 3), axes = axes}):setUserData(number)
end

local verdicts, count = {}, 0
for _, row in ipairs(read_rows("pairs.csv")) do verdicts[row[1] .. " and " .. row[2]] = row[3] end
for a, b in world:collisions() do
  local pair = a:getUserData() .. " and " .. b:getUserData()
  assert(verdicts[pair], pair .. " collide, but are apart")
  verdicts[pair], count = nil, count + 1
end
for pair, verdict in pairs(verdicts) do assert(verdict == "borderline", pair .. " overlap, but do not collide") end

local rays = read_rows("rays.csv")
for number, row in ipairs(rays) do
  local _, distance = world:raycast(obb.Ray(vector.spread(vector.slice(row, 1, 6))))
  expect.near(row[7], distance or "miss", 2e-3, "ray " .. number)
end

print(("%d boxes, %d pairs and %d rays agree"):format(#world, count, #rays))
