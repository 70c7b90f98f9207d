-- Usage: check_meshes.lua FILE.obj...
-- Checks real meshes: the distances in FILE-rays.csv, leaks, and movers that roam from the places in FILE-spawns.csv.
local obb = require "obb"
local model = require "obb.model"
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local surfaces = require "spec.support.surfaces"
local vector = require "spec.support.vector"

local slice, spread = vector.slice, vector.spread

local FRAMES, SEED = Random.search(300)

local PLACINGS = {
  {scale = {1, 1, 1}, position = {0, 0, 0}, rotation = {0, 0, 0, 1}},
  {scale = {-1, 1, 1}, position = {0, 0, 0}, rotation = {0, 0, 0, 1}},
  {scale = {2, -0.5, 3}, position = {100, -7, 3000}, rotation = vector.unit {1, 2, 3, 4}},
}

local function check_rays(mesh, rows, placing)
  local function carry(v)
    return vector.turn(vector.build(3, function(i) return v[i] * placing.scale[i] end), placing.rotation)
  end
  for i, row in ipairs(rows) do
    local direction = carry(vector.unit(slice(row, 4, 3)))
    local distance = mesh:raycast(obb.Ray(spread(vector.add(placing.position, carry(row)), direction)))
    expect.near(row[7], distance and distance / vector.length(direction) or -1, 1e-6, "ray " .. i)
  end
end

for _, path in ipairs(arg) do
  local file, stem = assert(io.open(path, "rb")), path:gsub("%.obj$", "")
  local mesh, random, slides = obb.Mesh(model.fromOBJ(file:read("*a"))), Random.new(stem:match("[^/]*$") .. SEED), 0
  file:close()
  for _, placing in ipairs(PLACINGS) do
    local placed = mesh:clone():setScale(spread(placing.scale)):setPose(spread(placing.position, placing.rotation))
    check_rays(placed, surfaces.read_rows(stem .. "-rays.csv"), placing)
    surfaces.expect_no_leaks(random, placed, 10000)
  end
  for _, spawn in ipairs(surfaces.read_rows(stem .. "-spawns.csv")) do
    for _, mover in ipairs(surfaces.movers(spawn)) do slides = slides + surfaces.roam(random, mesh, mover, FRAMES) end
  end
  expect.at_least(FRAMES, slides, "the slides on flat surfaces")
  print(("%s: %d triangles; rays agree, none leaks, and movers slid %d times without catching"):format(
    stem:match("[^/]*$"), mesh:getPartCount(), slides))
end
