-- A camera that circles the origin, with y up.
local obb = require "obb"

local DISTANCE, PITCH, FOCAL_LENGTH, NEAR = 24, 0.55, 900, 0.1
local CENTER_X, CENTER_Y = 480, 290

local camera = {}
local yaw, body, ray = 0.5, obb.OBB(0, 0, 0, 1, 1, 1), obb.Ray(0, 0, 0, 0, 0, 1)
local right_x, right_y, right_z, up_x, up_y, up_z, back_x, back_y, back_z

function camera.orbit(angle)
  yaw = yaw + angle
  right_x, right_y, right_z, up_x, up_y, up_z, back_x, back_y, back_z = body:setEuler(-PITCH, yaw, 0):getAxes()
end
camera.orbit(0)

--- A point's place on the screen, and its depth; nothing if it is behind the camera.
function camera.project(x, y, z)
  local depth = DISTANCE - (x * back_x + y * back_y + z * back_z)
  if depth > NEAR then
    local right, up = x * right_x + y * right_y + z * right_z, x * up_x + y * up_y + z * up_z
    return CENTER_X + right * FOCAL_LENGTH / depth, CENTER_Y - up * FOCAL_LENGTH / depth, depth
  end
end

--- The ray through a pixel.
function camera.ray(screen_x, screen_y)
  local u, v = (screen_x - CENTER_X) / FOCAL_LENGTH, (CENTER_Y - screen_y) / FOCAL_LENGTH
  return ray:set(back_x * DISTANCE, back_y * DISTANCE, back_z * DISTANCE,
    right_x * u + up_x * v - back_x, right_y * u + up_y * v - back_y, right_z * u + up_z * v - back_z)
end

--- The x and z of a direction given as the player sees it.
function camera.on_ground(right, ahead)
  return right_x * right + right_z * ahead, right_z * right - right_x * ahead
end

return camera
