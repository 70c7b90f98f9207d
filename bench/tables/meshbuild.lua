-- The time to make a Mesh, against Embree's, and the memory that it keeps.
local Sheet = require "bench.sheet"
local mesh_rows = require "bench.mesh_rows"

local TARGET, MOST_BYTES = 2, 120

local function add_row(sheet, name, job)
  local what = "building " .. name
  job.workload, job.casts, job.rounds = "mesh_build", 5000, 3
  local ours, embree = mesh_rows.against_embree(what, job)
  local ratio, verdict = sheet:limit(what .. ": %s Embree's time", ours.time / embree.time, TARGET)
  local bytes = ours.bytes / ours.triangles
  sheet:add(
    name,
    Sheet.whole(ours.triangles),
    Sheet.time(ours.time),
    Sheet.time(embree.time),
    ratio,
    verdict,
    Sheet.whole(bytes),
    sheet:judge(("%s: %.0f bytes a triangle"):format(name, bytes), "≤ " .. MOST_BYTES, bytes <= MOST_BYTES)
  )
end

---@type bench.Table
return {
  title = "Meshes: making one, from LuaJIT",
  columns = {":mesh", "triangles", "obb", "Embree", "obb ÷ Embree", ":target", "bytes a triangle", ":target"},
  sections = mesh_rows.sections("build", add_row),
}
