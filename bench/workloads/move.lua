-- Walkers slide through a static scene. The answers are where their centres end, as x, y, x, y...
local measure = require "bench.measure"
local new_walkers = require "bench.walkers"
local scenes = require "bench.scenes"

---@param job bench.Job
---@return bench.Workload
return function(job, library)
  local scene = scenes.of(job)
  local walkers = new_walkers(scene, job.walkers, job.steps)
  local state, x, y = library.start_moves(scene, walkers), {}, {}

  local run = measure.laps(job.steps)
  local function walk(index)
    local move, step = library.move, walkers.steps[index]
    for i = 1, walkers.count do
      x[i], y[i] = move(state, i, step.dx[i], step.dy[i])
    end
  end

  return {
    round = function()
      for i = 1, walkers.count do
        library.place(state, i, walkers.x[i], walkers.y[i])
      end
      return {time = run(walk) / (job.walkers * job.steps)}
    end,
    answers = function()
      local places = {}
      for i = 1, walkers.count do
        places[2 * i - 1], places[2 * i] = x[i], y[i]
      end
      return places
    end,
  }
end
