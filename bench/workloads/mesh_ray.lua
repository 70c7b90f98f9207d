-- The nearest hit of each of many rays on a Mesh. An answer is a distance, or -1 for a miss.
local measure = require "bench.measure"
local meshes = require "bench.meshes"
local obb = require "obb"

---@param job bench.Job
---@return bench.Workload
return function(job, library)
  local mesh, distances = meshes.of(job), {}
  local shape, rays = obb.Mesh(mesh.points, mesh.indices), library.rays(meshes.casts(job, mesh), 3)
  return {
    round = function()
      return {time = measure.time(library.cast_at, shape, rays, distances) / #rays}
    end,
    answers = function()
      return distances
    end,
  }
end
