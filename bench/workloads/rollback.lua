-- Walkers slide through a static scene. Each frame is saved in a ring of snapshots, and the oldest is restored. The
-- answers are 1 for each restore that gave the checksum of its save, and else 0.
local measure = require "bench.measure"
local new_walkers = require "bench.walkers"
local scenes = require "bench.scenes"

local RING = 8

---@param job bench.Job
---@return bench.Workload
return function(job, library)
  local scene = scenes.of(job)
  local walkers = new_walkers(scene, job.walkers, job.steps)
  local game = library.start_moves(scene, walkers)
  local world, ring, out = game.world, {}, {}
  local first, start = measure.time(world.save, world)

  local function move(frame)
    local step = walkers.steps[frame]
    for i = 1, walkers.count do
      library.move(game, i, step.dx[i], step.dy[i])
    end
  end

  local function save(frame)
    ring[frame % RING] = world:save(ring[frame % RING])
  end

  -- The query makes it pay for the changes to the tree.
  local function restore(frame)
    world:restore(ring[frame % RING]):queryPoint(0, 0, nil, out)
  end

  ---@param run fun(name: string, work: fun(frame: integer), frame: integer)
  local function play(run)
    world:restore(start)
    for frame = 1, job.steps do
      run("moves", move, frame)
      run("save", save, frame)
      run("restore", restore, math.max(frame - RING + 1, 1))
      restore(frame)
    end
  end

  local function untimed(_, work, frame)
    work(frame)
  end

  play(untimed)
  return {
    round = function()
      local figures = {first = first, moves = 0, save = 0, restore = 0, garbage = measure.garbage(play, untimed)}
      play(function(name, work, frame)
        figures[name] = figures[name] + measure.time(work, frame) / job.steps
      end)
      world:checksum()
      move(1)
      figures.checksum = measure.time(world.checksum, world)
      return figures
    end,
    answers = function()
      local sums, answers = {}, {}
      play(function(name, work, frame)
        work(frame)
        if name == "save" then
          sums[frame] = world:checksum()
          assert(sums[frame] ~= sums[frame - 1], "a frame's moves leave the checksum as it was")
        elseif name == "restore" then
          answers[#answers + 1] = world:checksum() == sums[frame] and 1 or 0
        end
      end)
      return answers
    end,
  }
end
