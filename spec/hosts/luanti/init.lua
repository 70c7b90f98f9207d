-- An untrusted mod that tries obb_hitboxes in a running server, prints a verdict and shuts the server down.
-- luacheck: read globals minetest vector obb_hitboxes

local ORIGIN, BEAM = vector.new(8, 8, 8), vector.new(6, 0.5, 0.5)

minetest.register_entity("hitbox_test:thing", {initial_properties = {static_save = false}})

local function near(expected, actual)
  assert(vector.distance(expected, actual) < 1e-4, minetest.pos_to_string(actual))
end

local function next_step()
  coroutine.yield()
  coroutine.yield() -- the first may end before obb_hitboxes has had its turn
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
  finds_what_touches()
  hands_out_separate_modules()
end)

minetest.register_globalstep(function()
  if coroutine.status(test) == "dead" then return end
  local ok, message = coroutine.resume(test)
  if coroutine.status(test) ~= "dead" then return end
  minetest.log("action", ok and "hitboxes passed" or debug.traceback(test, message))
  minetest.request_shutdown()
end)
minetest.after(60, minetest.request_shutdown)
