-- What a static world of tiles weighs, by the cell, once it has been queried. The answers are those of `cast`.
local measure = require "bench.measure"
local scenes = require "bench.scenes"

---@param job bench.Job
---@return bench.Workload
return function(job, library)
  local scene, distances = scenes.of(job), {}
  local range = {rays = library.rays(scenes.rays(scene, job.rays), scene.dimensions)}
  for i = 1, job.rays do
    distances[i] = 0 -- so that the list's growth is not weighed
  end
  return {
    round = function()
      range.world = nil
      local before = measure.heap()
      range.world = library.static_world(scene)
      library.cast(range, distances)
      return {bytes = (measure.heap() - before) / #scene.cells}
    end,
    answers = function()
      return distances
    end,
  }
end
