-- An upright capsule walks a Mesh under gravity, from one spawn after another. Each step has four answers: where it
-- ends, and 1 if that is on the ground or else 0.
local measure = require "bench.measure"
local meshes = require "bench.meshes"
local obb = require "obb"

---@param job bench.Job
---@return bench.Workload
return function(job)
  local mesh, world = meshes.of(job), obb.World(3)
  local level = world:add(obb.Mesh(mesh.points, mesh.indices):setStatic(true))
  local capsule, legs = world:add(meshes.capsule(mesh)), meshes.legs(job, mesh)
  local _, bottom = level:getBounds()
  local options, hits, answers = {step = job.step, slope = job.slope}, {}, {}

  ---@return number fall_speed at the end of the leg
  local function walk(leg, fall_speed)
    local dx, dz, seconds = legs.dx[leg] * legs.length[leg], legs.dz[leg] * legs.length[leg], 1 / job.rate
    for at = 4 * job.frames * (leg - 1) + 1, 4 * job.frames * leg, 4 do
      fall_speed = fall_speed + job.gravity * seconds
      local x, y, z, _, ground = world:walk(capsule, dx, -fall_speed * seconds, dz, options, hits)
      if y < bottom then
        x, y, z, fall_speed = legs.x[leg], legs.y[leg], legs.z[leg], 0
        capsule:setPosition(x, y, z)
      elseif ground then
        fall_speed = 0
      end
      answers[at], answers[at + 1], answers[at + 2], answers[at + 3] = x, y, z, ground and 1 or 0
    end
    return fall_speed
  end

  local run = measure.laps(job.walkers)
  local function walk_from_spawn(walker)
    local first, fall_speed = (walker - 1) * job.legs + 1, 0
    capsule:setPosition(legs.x[first], legs.y[first], legs.z[first])
    for leg = first, walker * job.legs do
      fall_speed = walk(leg, fall_speed)
    end
  end

  return {
    round = function()
      return {time = run(walk_from_spawn) / (legs.count * job.frames)}
    end,
    answers = function()
      return answers
    end,
  }
end
