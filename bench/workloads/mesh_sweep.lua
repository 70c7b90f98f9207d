-- Sweeps of an upright capsule against a Mesh. Each has three answers, which are times of impact or -1 for a miss:
-- of a capsule that is `slop` fatter, of the one that is timed, and of one that is `slop` thinner.
local measure = require "bench.measure"
local meshes = require "bench.meshes"
local obb = require "obb"

local function sweep_all(capsule, shape, casts, times)
  local x, y, z, dx, dy, dz, length = casts.x, casts.y, casts.z, casts.dx, casts.dy, casts.dz, casts.length
  for i = 1, casts.count do
    capsule:setPosition(x[i], y[i], z[i])
    times[i] = capsule:sweep(shape, dx[i] * length[i], dy[i] * length[i], dz[i] * length[i]) or -1
  end
end

---@param job bench.Job
---@return bench.Workload
return function(job)
  local mesh = meshes.of(job)
  local shape, casts = obb.Mesh(mesh.points, mesh.indices), meshes.casts(job, mesh)
  local capsule, times = meshes.capsule(mesh), {}
  return {
    round = function()
      return {time = measure.time(sweep_all, capsule, shape, casts, times) / casts.count}
    end,
    answers = function()
      local fatter, thinner, answers = {}, {}, {}
      sweep_all(meshes.capsule(mesh, job.slop), shape, casts, fatter)
      sweep_all(meshes.capsule(mesh, -job.slop), shape, casts, thinner)
      for i = 1, casts.count do
        answers[3 * i - 2], answers[3 * i - 1], answers[3 * i] = fatter[i], times[i], thinner[i]
      end
      return answers
    end,
  }
end
