-- What the boxes of the frame workload and their world weigh, and the garbage of a frame once it is warm.
local measure = require "bench.measure"
local scenes = require "bench.scenes"

local function play(step, game, frames, counts)
  for frame = 1, frames do
    counts[frame] = step(game, frame)
  end
end

local function list_weight(count)
  local before, list = measure.heap(), {}
  for i = 1, count do
    list[i] = true
  end
  return measure.heap() - before, list
end

---@param job bench.Job
---@return bench.Workload
return function(job, library)
  local scene, counts = scenes.of(job), {}
  local start, step = library.start_frames, library.frame
  if job.hooks then
    start, step = library.start_hooks, library.hook_frame
  end
  return {
    round = function()
      local own_list = list_weight(scene.count) -- the game's list of its boxes is no part of obb
      local before, game = measure.heap(), start(scene)
      play(step, game, job.frames, counts)
      local bytes = measure.heap() - before - own_list
      local garbage = measure.garbage(play, step, game, job.frames, counts)
      return {bytes = bytes / scene.count, garbage = garbage / job.frames}
    end,
    answers = function()
      return counts
    end,
  }
end
