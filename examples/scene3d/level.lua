-- The 3D scene's level. Each shape's user data is its name.
-- luacheck: read globals love
local obb = require "obb"
local model = require "obb.model"

local world = obb.World(3)
local function add(name, shape)
  return world:add(shape:setStatic(true):setUserData(name))
end

add("level", obb.Mesh(model.fromOBJ((love.filesystem.read("level.obj")))))
add("crate", obb.OBB(5.9, 0.6, -4.2, 1.2, 1.2, 1.2):setEuler(0, 0.3, 0))
add("ball", obb.Sphere(-3.2, 0.7, 1.2, 0.7))

-- Each goes by dy and back in a period. The lift is one-way, so that it comes down harmlessly on whoever waits for it.
local machines = {
  {shape = add("lift", obb.OBB(3.5, -0.1, -4.5, 2, 0.2, 2):setOneWay(0, 1, 0)), dy = 2, period = 6},
  {shape = add("crusher", obb.OBB(5.5, 2.9, 3, 1.8, 1, 1.8)), dy = -2.4, period = 3},
}

return {world = world, machines = machines}
