-- Gives other mods hitboxes that turn with their objects, and raycasts against them.
-- luacheck: read globals minetest vector, globals obb_hitboxes
---@diagnostic disable: undefined-global, lowercase-global

-- The insecure environment loads the library and is then dropped: no function below can reach it.
local open_obb
do
  local insecure = minetest.request_insecure_environment()
  assert(insecure, "add obb_hitboxes to secure.trusted_mods: it loads a C library")
  local path = minetest.get_modpath(minetest.get_current_modname()) .. "/core.so"
  open_obb = assert(insecure.package.loadlib(path, "luaopen_obb_core"))
end

local obb = open_obb()
local world = obb.World(3)
local ray = obb.Ray(0, 0, 0, 1, 0, 0)
local boxes = {} -- by object; a box's user data is its object

obb_hitboxes = {}

-- How much of an object's visual_size scales what is attached to it.
local SCALING = {cube = 1, mesh = 1, item = 0.5, wielditem = 0.5}

local looks, last_looks = {}, {} -- by object, in this server step and the last

-- What its properties add to an object's pose. No call gives the angle of automatic_rotate, so it is added up here.
local function look_of(object, dtime)
  if not looks[object] then
    local properties, last = object:get_properties(), last_looks[object]
    local scaling = SCALING[properties.visual]
    looks[object] = {
      spin = last and (last.spin + properties.automatic_rotate * dtime) % (2 * math.pi) or 0,
      scale = scaling and vector.multiply(properties.visual_size, scaling) or vector.new(1, 1, 1),
      is_sprite = properties.visual == "sprite",
    }
  end
  return looks[object]
end

local pivot = obb.OBB(0, 0, 0, 1, 1, 1)

-- Turns a box about an axis through the origin.
local function turn(box, angle, x, y, z)
  if angle == 0 then return end
  pivot:setEuler(0, 0, 0):rotate(angle, x, y, z)
  box:rotate(angle, x, y, z):setPosition(pivot:toWorld(box:getPosition()))
end

-- Carries the box from its object's frame out through those of the parents, as a client draws them. The server itself
-- keeps an attached object at its parent's position.
local function follow(box, object, dtime)
  box:setPosition(0, 0, 0):setEuler(0, 0, 0)
  local look = look_of(object, dtime)
  turn(box, -look.spin, 0, 1, 0)
  local parent, _, place, degrees = object:get_attach()
  while parent and parent:get_pos() do
    turn(box, math.rad(degrees.x), 1, 0, 0)
    turn(box, math.rad(degrees.y), 0, 1, 0)
    turn(box, math.rad(degrees.z), 0, 0, 1)
    object, look = parent, look_of(parent, dtime)
    local x, y, z = box:translate(place.x / 10, place.y / 10, place.z / 10):getPosition()
    box:setPosition(x * look.scale.x, y * look.scale.y, z * look.scale.z)
    turn(box, -look.spin, 0, 1, 0)
    parent, _, place, degrees = object:get_attach()
  end
  -- Luanti rolls about z, then pitches about x, then yaws about y, each the opposite way to obb. A sprite does not turn
  -- what is attached to it.
  if object == box:getUserData() or not look.is_sprite then
    local rotation = object:get_rotation() or {x = 0, y = object:get_look_horizontal(), z = 0} -- players have none
    turn(box, -rotation.z, 0, 0, 1)
    turn(box, -rotation.x, 1, 0, 0)
    turn(box, -rotation.y, 0, 1, 0)
  end
  local position = object:get_pos()
  box:translate(position.x, position.y, position.z)
end

--- Takes an object's hitbox away.
---@param object userdata
function obb_hitboxes.detach(object)
  if boxes[object] then world:remove(boxes[object]) end
  boxes[object] = nil
end

--- Gives an entity or a player a hitbox, in place of any that it had. It follows the object once a server step.
---@param object userdata
---@param size table the full widths, as a vector
---@param offset table? from the object's position to the box's centre, before turning
function obb_hitboxes.attach(object, size, offset)
  assert(object:get_pos(), "the object has been removed")
  local box = obb.OBB(0, 0, 0, size.x, size.y, size.z):setUserData(object)
  if offset then box:setOffset(offset.x, offset.y, offset.z) end
  follow(box, object, 0)
  obb_hitboxes.detach(object)
  boxes[object] = world:add(box)
end

local function is_present(box)
  return box:getUserData():get_pos() ~= nil
end

--- Finds the first hitbox between two positions.
---@param from table
---@param to table
---@param ignored userdata? an object to see through, such as the one that shoots
---@return userdata? object
---@return table? point
---@return table? normal
function obb_hitboxes.raycast(from, to, ignored)
  ray:setTo(from.x, from.y, from.z, to.x, to.y, to.z)
  local box, _, x, y, z, nx, ny, nz = world:raycast(ray, function(candidate)
    return candidate ~= boxes[ignored] and is_present(candidate)
  end)
  if not box then return nil end
  return box:getUserData(), vector.new(x, y, z), vector.new(nx, ny, nz)
end

--- Lists the objects whose hitboxes touch this object's.
---@param object userdata
---@return userdata[]
function obb_hitboxes.touching(object)
  local found = boxes[object] and world:query(boxes[object], is_present) or {}
  for i, box in ipairs(found) do found[i] = box:getUserData() end
  return found
end

--- A new table of obb's functions, for a mod that wants shapes and worlds of its own.
---@return table
function obb_hitboxes.new_obb()
  return open_obb()
end

minetest.register_globalstep(function(dtime)
  looks, last_looks = {}, looks
  for object, box in pairs(boxes) do
    -- An error here would stop the server, and any mod can give an object a pose that is not finite.
    local is_followed, reason = false, nil
    if object:get_pos() then is_followed, reason = pcall(follow, box, object, dtime) end
    if reason then minetest.log("warning", "obb_hitboxes: an object loses its hitbox: " .. reason) end
    if not is_followed then obb_hitboxes.detach(object) end
  end
end)
