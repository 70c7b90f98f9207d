-- obb.Mesh from flat lists, and the bytes that a Mesh keeps. The answers are those of mesh_ray, on the last one made.
local measure = require "bench.measure"
local meshes = require "bench.meshes"
local obb = require "obb"

local function copy(list)
  local result = {}
  for i = 1, #list do
    result[i] = list[i]
  end
  return result
end

-- The Mesh is given lists of its own, which count if it holds on to them. As the first of its process, it also pays
-- for any working memory that obb keeps afterwards.
local function weigh(mesh)
  copy(mesh.indices) -- so that LuaJIT's trace of the loop is not weighed
  local before = measure.heap()
  local shape = obb.Mesh(copy(mesh.points), copy(mesh.indices))
  return measure.heap() - before, shape
end

---@param job bench.Job
---@return bench.Workload
return function(job, library)
  local mesh = meshes.of(job)
  local bytes, shape = weigh(mesh)
  return {
    round = function()
      measure.heap()
      local time
      time, shape = measure.time(obb.Mesh, mesh.points, mesh.indices)
      return {time = time, bytes = bytes, triangles = shape:getPartCount()}
    end,
    answers = function()
      local distances = {}
      library.cast_at(shape, library.rays(meshes.casts(job, mesh), 3), distances)
      return distances
    end,
  }
end
