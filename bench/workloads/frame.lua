-- Every box moves, then the pairs that collide are listed or, with `hooks`, reported as they enter and exit.
-- With `moving`, only that many boxes move and the rest are static.
local measure = require("bench.measure")
local scenes = require("bench.scenes")

---@param job bench.Job
---@return bench.Workload
return function(job, library)
  local scene, counts = scenes.of(job), {}
  local start, step = library.startFrames, library.frame
  if job.hooks then
    start, step = library.startHooks, library.hookFrame
  end

  local function play(state)
    local total, worst = 0, 0
    for frame = 1, job.frames do
      local seconds, count = measure.time(step, state, frame)
      total, worst, counts[frame] = total + seconds, math.max(worst, seconds), count
    end
    return total / job.frames, worst
  end

  local state
  return {
    -- Each round has a new world, so that a costly frame comes in every round and cannot drop out of the best.
    round = function()
      state = nil
      measure.heap()
      local build
      build, state = measure.time(start, scene, job.moving)
      local time, worst = play(state)
      return { build = build, time = time, worst = worst }
    end,
    answers = function()
      if job.recount then
        assert(library.recount(state) == counts[job.frames], "`query` and `collisions` find different pairs")
      end
      return counts
    end,
  }
end
