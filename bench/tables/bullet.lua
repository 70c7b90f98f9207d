-- The queries on two 3D shapes against Bullet's routines, which native/bullet_queries.cpp calls.
local contest = require "bench.contest"
local rivalry = require "bench.rivalry"

local SAT, GJK, EPA = "btBoxBoxDetector", "btGjkEpaSolver2", "btGjkPairDetector"
local ALGORITHM, CAST = "btConvexConvexAlgorithm", "btSubsimplexConvexCast"

---@type bench.Rival
local BULLET = {
  name = "Bullet",
  host = contest.BULLET_QUERIES,
  slops = {
    [SAT] = {length = 0.01, depth = 0.05}, -- it takes a face's axis unless an edge pair's is 5% shallower
    [EPA] = {length = 1e-3},
    [ALGORITHM] = {length = 1e-3},
    -- In single precision these two stop short now and then.
    [GJK] = {length = 1e-3, strays = 0.01},
    [CAST] = {length = 0.02, strays = 0.005},
  },
}

local function add_row(sheet, label, job, routines)
  job.dimensions, routines.sweep = 3, {CAST}
  rivalry.add_row(sheet, BULLET, label, job, routines)
end

local function primitives(sheet)
  add_row(sheet, "OBB, OBB", {first = "OBB"},
    {collides = {SAT}, penetration = {SAT}, contacts = {SAT}, distance = {GJK}})
  add_row(sheet, "OBB, Capsule", {first = "OBB", second = "Capsule"},
    {collides = {GJK, EPA}, penetration = {EPA}, contacts = {EPA}, distance = {GJK}})
  add_row(sheet, "Capsule, Capsule", {first = "Capsule"},
    {collides = {ALGORITHM}, penetration = {ALGORITHM}, contacts = {ALGORITHM}, distance = {ALGORITHM}})
end

local function hulls(sheet)
  for _, job in ipairs {{corners = 8}, {corners = 32}, {corners = 256, cases = 256}} do
    job.first = "Hull"
    add_row(sheet, ("two Hulls of %d corners"):format(job.corners), job,
      {collides = {GJK, EPA}, penetration = {EPA}, contacts = {ALGORITHM}, distance = {GJK}})
  end
end

---@type bench.Table
return {
  title = "Against Bullet from C++: obb's ns from LuaJIT (Bullet's time ÷ obb's)",
  columns = rivalry.columns,
  sections = {{name = "bullet-primitives", run = primitives}, {name = "bullet-hulls", run = hulls}},
}
