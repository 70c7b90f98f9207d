-- What the tables of work on meshes share: each has a section and a row for each mesh.
local Sheet = require "bench.sheet"
local check = require "bench.check"
local contest = require "bench.contest"

local GENERATED = {name = "terrain", count = 100000}

-- The OBJ files in the folder MESHES. `scale` sizes the capsule for a model that is not in metres.
local MODELS = {
  {name = "g3d_map", scale = 0.4}, {name = "nav_test"}, {name = "dungeon"}, {name = "truck_town"}, {name = "zdm2"},
  {name = "ship"},
}

local mesh_rows = {}

---@param suffix string ends the name of each section, which starts with its mesh's
---@param add_row fun(sheet: bench.Sheet, name: string, job: bench.Job) the job says only which mesh
---@return bench.Section[]
function mesh_rows.sections(suffix, add_row)
  local sections = {}
  for i, mesh in ipairs {GENERATED, table.unpack(MODELS)} do
    local function run(sheet, options)
      local path = not mesh.count and ("%s/%s.obj"):format(options.meshes, mesh.name) or nil
      add_row(sheet, mesh.name, {mesh = path, count = mesh.count, scale = mesh.scale})
    end
    sections[i] = {name = mesh.name .. "-" .. suffix, run = run, needs = not mesh.count and "meshes" or nil}
  end
  return sections
end

--- Runs obb against Embree, and checks the rays that are the answers of both.
---@param what string
---@param job bench.Job
---@return bench.Result ours, bench.Result embree
function mesh_rows.against_embree(what, job)
  local ours, embree = contest.run(job, {{host = contest.LUAJIT}, {host = contest.EMBREE_MESH}})
  check.surface_distances(what, ours, embree)
  return ours, embree
end

---@param result bench.Result of a peer, whose answer is negative for a miss
---@return string cell
function mesh_rows.hit_share(result)
  local hits = 0
  for _, answer in ipairs(result.answers) do
    hits = hits + (answer >= 0 and 1 or 0)
  end
  return Sheet.whole(100 * hits / #result.answers) .. "%"
end

return mesh_rows
