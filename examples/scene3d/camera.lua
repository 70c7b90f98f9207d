-- A camera that circles the origin, with y up.
local obb = require "obb"

local DISTANCE, PITCH, FOCAL_LENGTH, NEAR = 22.5, 0.55, 900, 0.1
local CENTER_X, CENTER_Y = 480, 240

local camera = {}
local yaw, body, ray = 0.5, obb.OBB(0, 0, 0, 1, 1, 1), obb.Ray(0, 0, 0, 0, 0, 1)
local rightX, rightY, rightZ, upX, upY, upZ, backX, backY, backZ

function camera.orbit(angle)
  yaw = yaw + angle
  rightX, rightY, rightZ, upX, upY, upZ, backX, backY, backZ = body:setEuler(-PITCH, yaw, 0):getAxes()
end
camera.orbit(0)

---A point's place on the screen, and its depth; nothing if it is behind the camera.
function camera.project(x, y, z)
  local depth = DISTANCE - (x * backX + y * backY + z * backZ)
  if depth > NEAR then
    local zoom = FOCAL_LENGTH / depth
    return CENTER_X + (x * rightX + y * rightY + z * rightZ) * zoom, CENTER_Y - (x * upX + y * upY + z * upZ) * zoom,
      depth
  end
end

---The ray through a pixel.
function camera.ray(screenX, screenY)
  local u, v = (screenX - CENTER_X) / FOCAL_LENGTH, (CENTER_Y - screenY) / FOCAL_LENGTH
  return ray:set(backX * DISTANCE, backY * DISTANCE, backZ * DISTANCE,
    rightX * u + upX * v - backX, rightY * u + upY * v - backY, rightZ * u + upZ * v - backZ)
end

---The x and z of a direction given as the player sees it.
function camera.onGround(right, ahead)
  return rightX * right + rightZ * ahead, rightZ * right - rightX * ahead
end

return camera
