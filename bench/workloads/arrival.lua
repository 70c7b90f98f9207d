-- Unit boxes are added along the x axis, with two queries after each, whose answers follow from the gaps.
local measure = require "bench.measure"
local obb = require "obb"

local FARTHEST = 1e12

local ORDERS = {
  spot = function()
    return 0
  end,
  line = function(i)
    return 0.75 * i
  end,
  spread = function(i, count)
    return FARTHEST ^ (i / count)
  end,
}

local function fill2(places)
  local world, out, touching, beside = obb.World(2), {}, 0, 0
  for _, x in ipairs(places) do
    touching = touching + (world:collides(world:add(obb.OBB(x, 0, 1, 1))) and 1 or 0)
    beside = beside + #world:queryPoint(x + 0.75, 0, nil, out)
  end
  return {touching, beside}
end

local function fill3(places)
  local world, out, touching, beside = obb.World(3), {}, 0, 0
  for _, x in ipairs(places) do
    touching = touching + (world:collides(world:add(obb.OBB(x, 0, 0, 1, 1, 1))) and 1 or 0)
    beside = beside + #world:queryPoint(x + 0.75, 0, 0, nil, out)
  end
  return {touching, beside}
end

---@param job bench.Job
---@return bench.Workload
return function(job)
  local places, touching, answers = {}, 0, nil
  for i = 1, job.count do
    places[i] = ORDERS[job.order](i, job.count)
    touching = touching + (i > 1 and places[i] - places[i - 1] <= 1 and 1 or 0)
  end
  return {
    round = function()
      measure.heap()
      local time
      time, answers = measure.time(job.dimensions == 2 and fill2 or fill3, places)
      return {time = time}
    end,
    answers = function()
      assert(answers[1] == touching, "`collides` disagrees with the gaps between the boxes")
      assert(answers[2] == 0, "`queryPoint` finds a box beyond the last")
      return answers
    end,
  }
end
