-- The queries on two 2D shapes against Box2D's routines, which native/box2d.cpp calls.
local contest = require "bench.contest"
local rivalry = require "bench.rivalry"

local FLOATS = {length = 1e-4}

---@type bench.Rival
local BOX2D = {
  name = "Box2D",
  host = contest.BOX2D,
  slops = {
    b2Distance = FLOATS,
    b2CollidePolygonAndCircle = FLOATS,
    b2CollidePolygons = {length = 1e-3}, -- it favours the first shape's faces by a tenth of b2_linearSlop
    -- It aims b2_polygonRadius off the surface, give or take half of b2_linearSlop, so a graze may hit or miss.
    b2ShapeCast = {length = 0.013, strays = 0.002},
  },
}

-- Box2D 2.4 has no capsule, and so no manifold for one; but its GJK routines take any points with a radius.
local function add_row(sheet, first, second, manifold)
  local job = {dimensions = 2, first = first, second = second}
  rivalry.add_row(sheet, BOX2D, first .. ", " .. second, job, {
    collides = {"b2Distance", manifold},
    penetration = {manifold},
    contacts = {manifold},
    distance = {"b2Distance"},
    sweep = {"b2ShapeCast"},
  })
end

local function run(sheet)
  add_row(sheet, "Polygon", "Polygon", "b2CollidePolygons")
  add_row(sheet, "Polygon", "Capsule")
  add_row(sheet, "Polygon", "Circle", "b2CollidePolygonAndCircle")
  add_row(sheet, "Capsule", "Capsule")
end

---@type bench.Table
return {
  title = "Against Box2D from C++: obb's ns from LuaJIT (Box2D's time ÷ obb's)",
  columns = rivalry.columns,
  sections = {{name = "box2d", run = run}},
}
