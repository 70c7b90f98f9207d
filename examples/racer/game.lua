-- The racer's rules. track.lua is the export of track.tmx: open that in Tiled to change the circuit.
local obb = require "obb"
local tiled = require "obb.tiled"
local map = require "track"

local CAR, GATE = 2, 4 -- layers; the map's shapes start on layer 1
local THRUST, DRAG, GRIP, TURN_RATE = 330, 1.2, 7, 3.4
local SENSOR_ANGLES, SENSOR_RANGE = {-1, -0.45, 0, 0.45, 1}, 150

local world = obb.World()
for _, shape in ipairs(tiled.shapes(map, {layers = {"walls", "trees"}})) do
  world:add(shape)
end
local gates = tiled.shapes(map, {layers = {"gates"}})
for _, gate in ipairs(gates) do
  world:add(gate:setSensor(true):setLayers(GATE, CAR))
end

local cars = {}
for index, place in ipairs(tiled.shapes(map, {layers = {"grid"}})) do
  local x, y = place:getPosition()
  local car = {vx = 0, vy = 0, laps = 0, next_gate = 1, bumps = 0, sensors = {}}
  car.shape = world:add(obb.OBB(x, y, 32, 17):setLayers(CAR):setUserData(car))
  car.filter = {ignore = car.shape}
  for sensor = 1, #SENSOR_ANGLES do
    car.sensors[sensor] = {ray = obb.Ray(x, y, 1, 0, SENSOR_RANGE)}
  end
  cars[index] = car
end

local game = {map = map, world = world, cars = cars, player = cars[1], rival = cars[2], finish = gates[#gates]}

-- A lap is every gate, in the order in which they were drawn.
world:on("enter", function(shape, gate)
  local car = shape:getUserData()
  if gate == gates[car.next_gate] then
    car.next_gate = car.next_gate % #gates + 1
    car.laps = car.laps + (gate == game.finish and 1 or 0)
  end
end, {between = {CAR, GATE}})

local function sense(car)
  local x, y = car.shape:getPosition()
  for index, sensor in ipairs(car.sensors) do
    local angle = car.shape:getAngle() + SENSOR_ANGLES[index]
    sensor.ray:set(x, y, math.cos(angle), math.sin(angle), SENSOR_RANGE)
    sensor.hit, sensor.distance = world:raycast(sensor.ray, car.filter)
  end
end

local function drive(car, dt, throttle, steering)
  car.shape:rotate(steering * TURN_RATE * dt) -- if that turns it into a wall, moveBy frees it
  local ahead_x, ahead_y, right_x, right_y = car.shape:getAxes()
  local speed = (car.vx * ahead_x + car.vy * ahead_y) * (1 - DRAG * dt) + throttle * THRUST * dt
  local skid = (car.vx * right_x + car.vy * right_y) * (1 - GRIP * dt)
  car.vx, car.vy = ahead_x * speed + right_x * skid, ahead_y * speed + right_y * skid
  local _, _, hits = world:moveBy(car.shape, car.vx * dt, car.vy * dt)
  for _, hit in ipairs(hits) do
    local into = car.vx * hit.nx + car.vy * hit.ny
    if hit.response == "slide" and into < 0 then
      car.vx, car.vy, car.bumps = car.vx - 1.3 * into * hit.nx, car.vy - 1.3 * into * hit.ny, car.bumps + 1
    end
  end
end

--- Steers toward the side on which the rays see more room.
---@return number steering from -1 to 1
function game.advice(car)
  local lean = 0
  for index, sensor in ipairs(car.sensors) do
    lean = lean + SENSOR_ANGLES[index] * (sensor.distance or SENSOR_RANGE)
  end
  return math.max(-1, math.min(1, lean / 70))
end

---@param dt number
---@param throttle number from -1 to 1
---@param steering number from -1 to 1
function game.update(dt, throttle, steering)
  drive(game.player, dt, throttle, steering)
  drive(game.rival, dt, 0.8, game.advice(game.rival))
  for _, car in ipairs(cars) do
    sense(car)
  end
  world:update()
end

return game
