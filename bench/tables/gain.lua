-- The queries that are meant to be much faster than in the last release.
local Sheet = require "bench.sheet"
local contest = require "bench.contest"
local release = require "bench.release"

local TARGET, LARGE_TARGET = 3, 200

local function add_row(sheet, options, label, job, target)
  local now, before = release.run_query(options.release, contest.LUAJIT, label, job)
  local query = "`" .. job.query .. "`"
  local bar = {label = label .. ", " .. query, peer = "the release", ours = now.time, theirs = before.time}
  sheet:add(label, query, Sheet.time(now.time), Sheet.time(before.time), sheet:compare(bar, target))
end

local function add_rows(sheet, options, dimensions, first, second, queries)
  for query in queries:gmatch("%S+") do
    local job = {dimensions = dimensions, first = first, second = second, query = query}
    add_row(sheet, options, ("%dD %s, %s"):format(dimensions, first, second), job, TARGET)
  end
end

local function flat(sheet, options)
  add_rows(sheet, options, 2, "Polygon", "Polygon", "collides distance contacts sweep")
  add_rows(sheet, options, 2, "Polygon", "Capsule", "collides distance contacts sweep")
  add_rows(sheet, options, 2, "Polygon", "Circle", "distance contacts sweep")
  add_rows(sheet, options, 2, "Capsule", "Capsule", "collides")
end

local function solid(sheet, options)
  add_rows(sheet, options, 3, "Capsule", "Capsule", "collides")
  add_rows(sheet, options, 3, "OBB", "OBB", "distance")
end

local function large(sheet, options)
  local job = {dimensions = 2, first = "Polygon", corners = 1024, query = "distance", cases = 16, rounds = 2}
  add_row(sheet, options, "two Polygons of 1,024 corners", job, LARGE_TARGET)
end

---@type bench.Table
return {
  title = "Gains on the last release, from LuaJIT",
  columns = {":shapes", ":query", "now", "released", "released ÷ now", ":target"},
  sections = {
    {name = "gain2d", run = flat, needs = "release"},
    {name = "gain3d", run = solid, needs = "release"},
    {name = "gain-large", run = large, needs = "release"},
  },
}
