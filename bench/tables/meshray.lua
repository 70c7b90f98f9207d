-- The nearest hits of rays on a Mesh, against Embree's robust mode.
local Sheet = require "bench.sheet"
local mesh_rows = require "bench.mesh_rows"

local TARGET = 1.5

local function add_row(sheet, name, job)
  local what = "a ray on " .. name
  job.workload, job.casts, job.rounds = "mesh_ray", 20000, 4
  local ours, embree = mesh_rows.against_embree(what, job)
  local ratio, verdict = sheet:limit(what .. ": %s Embree's time", ours.time / embree.time, TARGET)
  sheet:add(name, mesh_rows.hit_share(embree), Sheet.time(ours.time), Sheet.time(embree.time), ratio, verdict,
    Sheet.time(ours.each))
end

---@type bench.Table
return {
  title = "Meshes: the nearest hit of one ray, from LuaJIT",
  columns = {":mesh", "rays that hit", "obb", "Embree", "obb ÷ Embree", ":target", "`raycastEach`"},
  sections = mesh_rows.sections("ray", add_row),
}
