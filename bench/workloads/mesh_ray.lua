-- The nearest hit of each of many rays on a Mesh, one by one and through a world all at once. An answer is a
-- distance, or -1 for a miss.
local measure = require "bench.measure"
local meshes = require "bench.meshes"
local obb = require "obb"

---@param job bench.Job
---@return bench.Workload
return function(job, library)
  local mesh, distances = meshes.of(job), {}
  local shape, rays = obb.Mesh(mesh.points, mesh.indices), library.rays(meshes.casts(job, mesh), 3)
  local range, together = {world = obb.World(3), rays = rays}, {}
  range.world:add(shape)
  return {
    round = function()
      return {
        time = measure.time(library.cast_at, shape, rays, distances) / #rays,
        each = measure.time(library.cast_each, range, together) / #rays,
      }
    end,
    answers = function()
      for i = 1, #rays do
        assert(distances[i] == (together[i] or -1), "`raycastEach` and `raycast` disagree")
      end
      return distances
    end,
  }
end
