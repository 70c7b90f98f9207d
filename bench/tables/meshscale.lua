-- How the time to make a Mesh, and its memory, grow with the number of triangles.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"
local growth = require "bench.growth"

local MEMORY_TARGET = 11

local function megabytes(bytes)
  return Sheet.number(bytes / 1e6) .. " MB"
end

local function run(sheet)
  local job = {workload = "mesh_build", casts = 5000}
  local small, large, embree_small, embree_large = contest.run(job, {
    {host = contest.LUAJIT, count = growth.SMALL},
    {host = contest.LUAJIT, count = growth.LARGE},
    {host = contest.EMBREE_MESH, count = growth.SMALL},
    {host = contest.EMBREE_MESH, count = growth.LARGE},
  })
  check.surface_distances("the smaller terrain", small, embree_small)
  check.surface_distances("the larger terrain", large, embree_large)

  local what = "a Mesh of ten times the triangles takes %s "
  sheet:add("`obb.Mesh`", Sheet.time(small.time), Sheet.time(large.time),
    sheet:limit(what .. "as long", large.time / small.time, growth.TARGET))
  sheet:add("its memory", megabytes(small.bytes), megabytes(large.bytes),
    sheet:limit(what .. "the memory", large.bytes / small.bytes, MEMORY_TARGET))
  sheet:add("Embree's build", Sheet.time(embree_small.time), Sheet.time(embree_large.time),
    Sheet.times(embree_large.time / embree_small.time))
end

---@type bench.Table
return {
  title = "Meshes: a million triangles, from LuaJIT",
  columns = {":triangles", table.unpack(growth.columns, 2)},
  sections = {{name = "large-mesh", run = run}},
}
