-- The nearest hit of each of many rays in a static scene. An answer is a distance, or -1 for a miss.
local measure = require "bench.measure"
local scenes = require "bench.scenes"

---@param job bench.Job
---@return bench.Workload
return function(job, library)
  local scene = scenes.of(job)
  local rays = scenes.rays(scene, job.rays)
  local state, distances = library.start_casts(scene, rays), {}
  local cast = job.aim and library.aim_and_cast or job.each and library.cast_each or library.cast
  return {
    round = function()
      return {time = measure.time(cast, state, distances) / rays.count}
    end,
    answers = function()
      for i = 1, rays.count do
        distances[i] = distances[i] or -1
      end
      if library.confirm_inside then
        library.confirm_inside(state, distances)
      end
      return distances
    end,
  }
end
