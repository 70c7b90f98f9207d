-- One query on every pair of a crowd of boxes, or on every box for each of some rays.
local measure = require "bench.measure"
local scenes = require "bench.scenes"

local LAPS = 32

-- obb is called through its methods and plain Lua through a local function, as their users would. Each loop is
-- compiled from this text, so that neither pays for an indirection that only the benchmark needs.
local LOOP = [[
  local firsts, boxes, query, sums, start, stride = ...
  for i = start, #firsts, stride do
    local a, sum = firsts[i], 0
    for j = %s, #boxes do
      local b = boxes[j]
      local result = %s
      if result then sum = sum + %s end
    end
    sums[i] = sum
  end
]]

local function compile(query, is_function)
  local call = is_function and "query(a, b)" or ("a:%s(b)"):format(query)
  return assert(load(LOOP:format(query == "raycast" and "1" or "i + 1", call, query == "collides" and "1" or "result")))
end

---@param job bench.Job
---@return bench.Workload
return function(job, library)
  local scene = scenes.of(job)
  local boxes = library.boxes(scene)
  local firsts, calls = boxes, scene.count * (scene.count - 1) / 2
  if job.query == "raycast" then
    firsts, calls = library.rays(scenes.rays(scene, job.rays), scene.dimensions), job.rays * scene.count
  end
  local query = library[job.query .. scene.dimensions]
  local loop, sums, run = compile(job.query, query ~= nil), {}, measure.laps(LAPS)
  local function lap(start)
    loop(firsts, boxes, query, sums, start, LAPS)
  end

  return {
    round = function()
      return {time = run(lap) / calls}
    end,
    answers = function()
      return sums
    end,
  }
end
