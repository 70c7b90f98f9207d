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

-- Luanti rolls about z, then pitches about x, then yaws about y, each the opposite way to obb.
local function follow(box, object, position)
  local rotation = object:get_rotation() or {x = 0, y = object:get_look_horizontal(), z = 0} -- players have none
  box:setPosition(position.x, position.y, position.z)
  box:setEuler(0, 0, -rotation.z):rotate(-rotation.x, 1, 0, 0):rotate(-rotation.y, 0, 1, 0)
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
  local position = assert(object:get_pos(), "the object has been removed")
  local box = obb.OBB(0, 0, 0, size.x, size.y, size.z):setUserData(object)
  if offset then box:setOffset(offset.x, offset.y, offset.z) end
  follow(box, object, position)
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

minetest.register_globalstep(function()
  for object, box in pairs(boxes) do
    local position = object:get_pos()
    if position then follow(box, object, position) else obb_hitboxes.detach(object) end
  end
end)
