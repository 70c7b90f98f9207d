-- Every box moves, then the pairs that collide are listed or, with `hooks`, reported as they enter and exit.
-- With `contacts`, each pair's contact points are found. With `moving`, only that many boxes move; the rest are static.
local measure = require "bench.measure"
local scenes = require "bench.scenes"

---@param job bench.Job
---@return bench.Workload
return function(job, library)
  local scene, counts = scenes.of(job), {}
  local start, step = library.start_frames, job.contacts and library.contact_frame or library.frame
  if job.hooks then
    start, step = library.start_hooks, library.hook_frame
  end

  local run, state = measure.laps(job.frames), nil
  local function play(frame)
    counts[frame] = step(state, frame)
  end

  return {
    -- Each round has a new world, so that a costly frame comes in every round and cannot drop out of the best.
    round = function()
      state = nil
      measure.heap()
      local build
      build, state = measure.time(start, scene, job.moving)
      local total, worst = run(play)
      return {build = build, time = total / job.frames, worst = worst}
    end,
    answers = function()
      if job.recount then
        assert(library.recount(state) == counts[job.frames], "`query` and `collisions` find different pairs")
      end
      return counts
    end,
  }
end
