-- An untrusted mod that tries obb_hitboxes in a running server, prints a verdict and shuts the server down.
-- luacheck: read globals minetest vector obb_hitboxes

local ORIGIN, BEAM = vector.new(8, 8, 8), vector.new(6, 0.5, 0.5)

minetest.register_entity("hitbox_test:thing", {initial_properties = {static_save = false}})

local function near(expected, actual)
  assert(vector.distance(expected, actual) < 1e-4, minetest.pos_to_string(actual))
end

local clock = 0

local function next_step()
  coroutine.yield()
end

local function spawn(position, size, offset)
  local object = assert(minetest.add_entity(position, "hitbox_test:thing"))
  obb_hitboxes.attach(object, size, offset)
  return object
end

local function shoot_down(x, z, ignored)
  local above, below = vector.add(ORIGIN, vector.new(x, 5, z)), vector.add(ORIGIN, vector.new(x, -5, z))
  return obb_hitboxes.raycast(above, below, ignored)
end

local function turns_with_its_object()
  local beam = spawn(ORIGIN, BEAM)
  assert(shoot_down(2.5, 0) == beam and shoot_down(0, 2.5) == nil)
  beam:set_yaw(math.pi / 2)
  next_step()
  local object, point, normal = shoot_down(0, 2.5)
  assert(object == beam and shoot_down(2.5, 0) == nil and shoot_down(0, 2.5, beam) == nil)
  near(vector.new(8, 8.25, 10.5), point)
  near(vector.new(0, 1, 0), normal)
  beam:remove()
  assert(shoot_down(0, 0) == nil)
end

-- The engine's own vector.rotate says where each side must be.
local function turns_as_the_engine_does()
  local size, offset = vector.new(1, 2, 3), vector.new(0.5, -1, 2)
  local thing = spawn(ORIGIN, size, offset)
  for i = 1, 5 do
    local rotation = vector.new(0.7 * i, 1.1 * i, 0.4 * i)
    thing:set_rotation(rotation)
    next_step()
    local center = vector.add(ORIGIN, vector.rotate(offset, rotation))
    for name, axis in pairs {x = vector.new(1, 0, 0), y = vector.new(0, 1, 0), z = vector.new(0, 0, 1)} do
      local outward = vector.rotate(axis, rotation)
      local _, point, normal = obb_hitboxes.raycast(vector.add(center, vector.multiply(outward, 4)), center)
      near(vector.add(center, vector.multiply(outward, size[name] / 2)), point)
      near(outward, normal)
    end
  end
  obb_hitboxes.detach(thing)
  assert(obb_hitboxes.raycast(ORIGIN, vector.add(ORIGIN, vector.rotate(offset, thing:get_rotation()))) == nil)
end

local function at(x, y, z)
  return vector.add(ORIGIN, vector.new(x, y, z))
end

-- The box reaches from `low` to `high`, and its sides face the axes.
local function fills(object, low, high)
  local center = vector.divide(vector.add(low, high), 2)
  for _, corner in ipairs {low, high} do
    for _, axis in ipairs {"x", "y", "z"} do
      local side = vector.new(center.x, center.y, center.z)
      side[axis] = corner[axis]
      local outward = vector.direction(center, side)
      local found, point, normal = obb_hitboxes.raycast(vector.add(side, outward), center)
      assert(found == object, "no box at " .. minetest.pos_to_string(side))
      near(side, point)
      near(outward, normal)
    end
  end
end

local function spawn_parent(properties)
  local object = assert(minetest.add_entity(ORIGIN, "hitbox_test:thing"))
  object:set_properties(properties)
  return object
end

-- An attachment's place is in tenths of a node, and its turns are about x, then y, then z, the opposite way to a yaw.
local function follows_its_parents()
  local cart, arm = spawn_parent {visual = "cube"}, spawn_parent {visual = "cube"}
  local sword = spawn(ORIGIN, vector.new(1, 2, 4), vector.new(0, 0, 1))
  sword:set_yaw(1) -- which counts for nothing while it is attached
  sword:set_attach(cart, "", vector.new(30, 0, 0), vector.new(0, 0, 0))
  next_step()
  fills(sword, at(2.5, -1, -1), at(3.5, 1, 3))
  cart:set_yaw(math.pi / 2) -- x goes to z, and z to -x
  cart:set_pos(at(0, 1, 0))
  next_step()
  fills(sword, at(-3, 0, 2.5), at(1, 2, 3.5))
  cart:set_properties {visual = "sprite"}
  next_step()
  fills(sword, at(2.5, 0, -1), at(3.5, 2, 3))

  cart:set_properties {visual = "cube", visual_size = vector.new(2, 1, 1)}
  cart:set_yaw(0)
  arm:set_attach(cart, "", vector.new(10, 0, 0), vector.new(0, 90, 0)) -- z goes to x, and x to -z
  sword:set_attach(arm, "", vector.new(0, 0, 10), vector.new(90, 0, 90)) -- x goes to y, y to z, and z to x
  next_step()
  fills(sword, at(3, 0.5, -3), at(5, 1.5, 1))

  cart:remove()
  arm:remove()
  next_step()
  sword:set_pos(ORIGIN)
  sword:set_yaw(0)
  next_step()
  fills(sword, at(-0.5, -1, -1), at(0.5, 1, 3))
  sword:remove()
end

local function spins_with_automatic_rotate()
  local RATE, rotation = 1.5, vector.new(0.4, 0.3, 0.2)
  local mill = spawn(ORIGIN, vector.new(2, 1, 1))
  local sails = {spawn(ORIGIN, vector.new(1, 1, 1)), spawn(ORIGIN, vector.new(1, 1, 1))}
  mill:set_rotation(rotation)
  for i, sail in ipairs(sails) do sail:set_attach(mill, "", vector.new(30 * i, 0, 0), vector.new(0, 0, 0)) end
  next_step()
  local start = clock
  mill:set_properties {visual = "cube", automatic_rotate = RATE}
  for _ = 1, 3 do
    next_step()
    local spun = vector.rotate(vector.new(1, 0, 0), vector.new(0, RATE * (clock - start), 0))
    local outward = vector.rotate(spun, rotation)
    local function out(distance) return vector.add(ORIGIN, vector.multiply(outward, distance)) end
    for object, reach in pairs {[mill] = 1, [sails[1]] = 3.5, [sails[2]] = 6.5} do
      local found, point, normal = obb_hitboxes.raycast(out(reach + 1), ORIGIN)
      assert(found == object, "a box stayed behind")
      near(out(reach), point)
      near(outward, normal)
    end
  end
  for _, object in ipairs {mill, sails[1], sails[2]} do object:remove() end
end

local function drops_a_box_that_cannot_follow()
  local parent, child = spawn_parent {visual = "cube"}, spawn(ORIGIN, BEAM)
  child:set_attach(parent, "", vector.new(1e30, 0, 0), vector.new(0, 0, 0))
  next_step()
  child:set_detach()
  next_step()
  assert(shoot_down(0, 0) == nil)
  parent:remove()
  child:remove()
end

local function finds_what_touches()
  local sword, target = spawn(ORIGIN, BEAM), spawn(vector.add(ORIGIN, vector.new(2, 0, 2)), vector.new(1, 1, 1))
  assert(#obb_hitboxes.touching(sword) == 0)
  sword:set_yaw(math.pi / 4)
  next_step()
  assert(obb_hitboxes.touching(sword)[1] == target and obb_hitboxes.touching(target)[1] == sword)
  assert(not pcall(obb_hitboxes.attach, sword, vector.new(-1, 1, 1)))
  assert(obb_hitboxes.touching(sword)[1] == target)
  target:remove()
  assert(#obb_hitboxes.touching(sword) == 0)
end

local function hands_out_separate_modules()
  local obb = obb_hitboxes.new_obb()
  assert(obb.OBB(0, 0, 2, 2):collides(obb.Circle(2, 0, 1)))
  obb.OBB = nil
  assert(obb_hitboxes.new_obb().OBB and rawget(_G, "obb") == nil)
end

local is_untrusted = minetest.request_insecure_environment() == nil

local test = coroutine.create(function()
  assert(is_untrusted, "mod security is off")
  minetest.forceload_block(ORIGIN, true)
  minetest.emerge_area(ORIGIN, ORIGIN)
  repeat next_step() until minetest.get_node_or_nil(ORIGIN)
  turns_with_its_object()
  turns_as_the_engine_does()
  follows_its_parents()
  spins_with_automatic_rotate()
  drops_a_box_that_cannot_follow()
  finds_what_touches()
  hands_out_separate_modules()
end)

-- This runs after obb_hitboxes' own step, since this mod depends on it.
minetest.register_globalstep(function(dtime)
  clock = clock + dtime
  if coroutine.status(test) == "dead" then return end
  local ok, message = coroutine.resume(test)
  if coroutine.status(test) ~= "dead" then return end
  minetest.log("action", ok and "hitboxes passed" or debug.traceback(test, message))
  minetest.request_shutdown()
end)
minetest.after(60, minetest.request_shutdown)
