-- The scenario's swings, nearest shapes and lists of rays, in a world that is saved, changed, restored and stored.
local obb = require "obb"
local any_shape = require("spec.same_bits.parts").any_shape
local random = require "spec.same_bits.random"
local record = require("spec.same_bits.digest").record
local worlds = require "spec.same_bits.worlds"
local unpack = table.unpack or unpack

local COUNT = 200

-- A pose near the shape's own.
local function goal(shape, dimensions)
  local pose = {shape:getPosition()}
  for i = 1, dimensions do pose[i] = pose[i] + random.number(-6, 6) end
  if dimensions == 2 then
    pose[3] = shape:setAngle(random.number(-7, 7)):getAngle() + random.number(-7, 7)
  else
    pose[4], pose[5], pose[6], pose[7] = random.quaternion()
  end
  return pose
end

local function queries(section, world, dimensions, side)
  for _ = 1, COUNT do
    local shape = (random.chance(4) and any_shape or random.shape)(dimensions, 0, side)
    local pose = goal(shape, dimensions)
    local met = world:sweepTo(shape, unpack(pose))
    for _, other in ipairs(met) do record(shape:sweepTo(other, unpack(pose))) end
    record(met)
    record(world:nearest(shape, random.pick {2, math.huge}))
  end
  record(world:raycastEach(random.list(2 * COUNT, random.ray, dimensions, 0, side)))
  section "swings, nearest and lists of rays"
end

return function(section, dimensions)
  local side = dimensions == 2 and 70 or 28
  local world = worlds.populate(any_shape, dimensions, 60, side)
  local shapes, snapshots = world:getShapes(), {}
  queries(section, world, dimensions, side)
  for _, event in ipairs {"enter", "stay", "exit"} do world:on(event, function(a, b) record(event, a, b) end) end
  for frame = 1, 40 do
    snapshots[frame] = world:save()
    if random.chance(3) then world:restore(random.pick(snapshots)) end
    for _, shape in ipairs(random.list(12, random.pick, shapes)) do shape:setPose(unpack(goal(shape, dimensions))) end
    world:update()
    for _, shape in ipairs(random.list(3, random.pick, shapes)) do
      if not world:remove(shape) then world:add(shape) end
    end
    record(world:checksum())
  end
  local stored = world:toTable()
  record(stored.touching, obb.fromTable(stored):checksum())
  section "rollback"
end
