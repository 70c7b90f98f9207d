-- Families of random scenes for laws.lua, each hard in its own way. A family is `function(random, types, dimensions)`.
local shapes = require "spec.support.shapes"
local Model = require "spec.support.model"
local vector = require "spec.support.vector"

local add, subtract, times = vector.add, vector.subtract, vector.times

local scenes = {}

local function draw(random, types, dimensions, options)
  local plans = vector.build(2, function(i)
    return shapes.plan(random, dimensions, {type = types[i], grid = options.grid, stretched = options.stretched})
  end)
  for _, plan in ipairs(plans) do
    if plan.size and dimensions == 2 and random:chance(0.3) then plan.type = "Rect" end
  end
  local function point()
    if not options.grid then return random:vector(dimensions, 5) end
    return vector.build(dimensions, function() return random:integer(-4, 4) / 2 end)
  end
  local step = add(times(subtract(plans[2].position, plans[1].position), random:integer(0, 2)), point())
  return {plans = plans, step = step, ray = {from = point(), to = point()}, tolerance = 1e-11}
end

-- Multiplies every length, and then moves everything.
local function transform(scene, factor, shift)
  for _, plan in ipairs(scene.plans) do
    plan.position = add(shift, plan.position, factor)
    plan.scale = times(plan.scale or vector.filled(plan.dimensions, 1), factor)
  end
  scene.step = times(scene.step, factor)
  scene.ray = {from = add(shift, scene.ray.from, factor), to = add(shift, scene.ray.to, factor)}
  scene.tolerance = scene.tolerance * factor + 1e-14 * vector.length(shift)
  return scene
end

--- Turns a whole scene about the origin.
function scenes.turn(scene, rotation)
  for _, plan in ipairs(scene.plans) do
    plan.position, plan.rotation = vector.turn(plan.position, rotation), vector.compose(plan.rotation, rotation)
  end
  scene.step = vector.turn(scene.step, rotation)
  scene.ray = {from = vector.turn(scene.ray.from, rotation), to = vector.turn(scene.ray.to, rotation)}
  return scene
end

function scenes.move(scene, shift)
  return transform(scene, 1, shift)
end

local families = {}
scenes.families = families

--- Offset, scaled and mirrored.
function families.stretched(random, types, dimensions)
  return draw(random, types, dimensions, {stretched = true})
end

--- Exact touches, parallel sides and zero sizes.
function families.grid(random, types, dimensions)
  return draw(random, types, dimensions, {grid = true})
end

--- The same, but for rounding.
function families.turned(random, types, dimensions)
  return scenes.turn(families.grid(random, types, dimensions), random:rotation(dimensions))
end

--- The same, but for a slight twist and shift of one shape.
function families.twisted(random, types, dimensions)
  local scene = families.grid(random, types, dimensions)
  local plan, angle = scene.plans[1], 10 ^ random:between(-16, -2)
  local twist = dimensions == 2 and {angle} or vector.unit(vector.join(times(random:direction(3), angle), 1))
  plan.rotation = vector.compose(plan.rotation, twist)
  plan.position = add(plan.position, random:direction(dimensions), random:pick {0, 10 ^ random:between(-16, -4)})
  return random:chance(0.5) and scene or scenes.turn(scene, random:rotation(dimensions))
end

--- One corner near another, about the slop away.
function families.cornered(random, types, dimensions)
  local scene = draw(random, types, dimensions, {grid = random:chance(0.5)})
  local a, b = Model.new(scene.plans[1]), Model.new(scene.plans[2])
  local corner = random:pick(b.corners)
  local reach = a.radius + b.radius + random:pick {0, 1e-6 * random:between(-3, 3)}
  local goal = add(corner, random:direction(dimensions), reach)
  scene.plans[1].position = add(scene.plans[1].position, subtract(goal, random:pick(a.corners)))
  scene.ray[random:pick {"from", "to"}] = corner
  return scene
end

--- Beams and sheets, up to a million times as long as they are thick.
function families.thin(random, types, dimensions)
  local scene = random:pick {families.stretched, families.twisted}(random, types, dimensions)
  for _, plan in ipairs(scene.plans) do
    if plan.half then plan.half = times(plan.half, random:pick {1, 1e3}) end
    if plan.radius then
      plan.radius = plan.radius * random:pick {1, 1e-3}
    else
      plan.scale = vector.build(dimensions, function() return random:pick {-1, 1e-3, 1e3} end)
    end
  end
  scene.tolerance = 1e-8
  return scene
end

--- Thinner or smaller than rounding can tell.
function families.slivers(random, types, dimensions)
  local scene = random:pick {families.stretched, families.grid, families.turned}(random, types, dimensions)
  local function factor() return random:pick {1, -1, 10 ^ random:between(-20, -5)} end
  for _, plan in ipairs(scene.plans) do
    if plan.half then plan.half = times(plan.half, factor()) end
    if plan.radius then
      plan.radius = plan.radius * math.abs(factor())
    else
      plan.scale = vector.build(dimensions, factor)
    end
  end
  return scene
end

--- One shape rests on the other, within the slop, and steps along it or barely into it.
function families.resting(random, types, dimensions)
  local scene = random:pick {families.stretched, families.grid, families.twisted}(random, types, dimensions)
  local plan = scene.plans[1]
  local way_out = {shapes.build(plan):penetration(shapes.build(scene.plans[2]))}
  if not way_out[1] then return scene end
  local normal, sink = vector.slice(way_out, 2, dimensions), random:pick {0, 10 ^ random:between(-8, -1)}
  scene.step = add(scene.step, normal, -vector.dot(normal, scene.step) - sink)
  plan.position = add(plan.position, normal, way_out[1] + random:pick {0, random:between(-1e-6, 1e-6)})
  plan.position = add(plan.position, scene.step, random:pick {0, -0.5})
  return scene
end

--- The step and the ray come from afar.
function families.distant(random, types, dimensions)
  local scene = random:pick {families.stretched, families.grid, families.cornered}(random, types, dimensions)
  local factor, ray = 10 ^ random:between(1, 7), scene.ray
  ray.from = add(ray.to, subtract(ray.from, ray.to), factor)
  scene.plans[1].position = add(scene.plans[1].position, scene.step, -factor)
  scene.step, scene.tolerance = times(scene.step, factor + 1), scene.tolerance + 1e-13 * factor
  scene.search_steps = 90
  return scene
end

--- Tiny, huge or far from the origin.
function families.rescaled(random, types, dimensions)
  local scene = random:pick {families.stretched, families.grid, families.twisted}(random, types, dimensions)
  local factor, reach = random:pick {1e-9, 1e-5, 1, 1, 1e4, 1e12}, random:pick {0, 1e7}
  return transform(scene, factor, random:vector(dimensions, reach * math.min(factor, 1)))
end

return scenes
