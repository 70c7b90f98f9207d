-- Run in a process of its own. Makes LuaJIT leave its traces in the middle of calls while finalizers that call obb are
-- due, and prints for each call how many of its results were wrong.
local obb = require "obb"
local collector = require "spec.support.collector"

local world, probe, other, ray = obb.World(), obb.Circle(0, 0, 1), obb.Circle(0, 0, 1), obb.Ray(0, 0, 1, 0)
world:add(obb.Circle(0, 0, 1))
local second, mover, out = world:add(obb.Circle(0, 0, 1)):setLayers(2), obb.Circle(0, 50, 1), {}
local FILTERS = {
  {mask = 1}, {mask = 1, sensors = true}, {mask = 1, ignore = second}, {mask = 1, ignore = second, sensors = false},
}
local cube, MATRICES = obb.OBB(0, 0, 0, 1, 1, 1), {}
for i = 1, 4 do MATRICES[i] = {i, 0, 0, 0, 0, i, 0, 0, 0, 0, i, 0, 0, 0, 0, 1} end
local yard, hits = obb.World(), {}
local floor, kerb = yard:add(obb.Rect(-20, 0, 40, 1)), yard:add(obb.Rect(2, -0.5, 9, 0.5)):setStatic(true)
local walker = yard:add(obb.Rect(0, -1, 1, 1))
local LEGS = {{step = 0.25}, {step = 1, snap = 0}, {up = {0, -1}}, {up = {x = 0, y = -2}, slope = 1, step = 1}}
local CARRYING = {{up = {0, -1}}, {}, {up = {x = 0, y = -2}, mask = 1}, {up = {0, -1}, mask = 2}}
local elsewhere, SIDEWAYS = obb.World(), {up = {1, 0}, step = 7}

local function interrupt()
  elsewhere:walk(other, 1, 1, SIDEWAYS)
  world:query(probe, 3)
  other:setPose(-7, -7, -7)
end

-- `variant` is 0 until the trace has been compiled, and then varies from 0 to 3.
local CALLS = {
  {"filter", function(variant) return #world:query(probe, FILTERS[variant + 1], out) == 1 end},
  {"out", function(variant) return #world:query(probe, FILTERS[1], variant == 0 and out or nil) == 1 end},
  {"optional", function(variant)
    return ray:set(1, 2, 3, 0, variant > 1 and 5 or nil):getOrigin() == 1 and mover:setLayers(3):getLayers() == 3
  end},
  {"flag", function(variant) return mover:setStatic(variant > 1):isStatic() == (variant > 1) end},
  {"direction", function(variant)
    return mover:setOneWay(variant < 2 and 0, variant < 2 and 5 or nil):getOneWay() == (variant < 2 and 0 or nil)
  end},
  {"matrix", function(variant)
    return cube:setMatrix(MATRICES[variant + 1], variant % 2 == 0 and "rows" or "columns"):getScale() == variant + 1
  end},
  {"move", function(variant)
    world[variant > 1 and "testMove" or "moveBy"](world, mover:setPosition(0, 50), 1, 0, nil, out)
    return mover:getPosition() == (variant > 1 and 0 or 1)
  end},
  {"walk", function(variant)
    local x, _, _, ground = yard:walk(walker:setPosition(0, -1), 3, 1, LEGS[variant + 1], hits)
    return x == (variant % 2 == 0 and 1 or 3) and ground == (variant % 2 == 0 and floor or kerb)
  end},
  {"shove", function(variant)
    walker:setPosition(-9, -1)
    local crushed = yard:shove(floor:setPosition(-20, 0), -1, 0, CARRYING[variant + 1], out)
    return #crushed == 0 and walker:getPosition() == (variant % 2 == 0 and -10 or -9)
  end},
  {"loop", function()
    local count = 0
    for _, b in world:collisions() do count = count + (b == second and 1 or 9) end
    return count == 1
  end},
}

for _, call in ipairs(CALLS) do
  local is_right, wrong = call[2], 0
  for _ = 1, 150 do
    jit.flush()
    for _ = 1, 300 do collector.with_finalizer(interrupt) end
    for i = 1, 400 do wrong = wrong + (is_right(i < 150 and 0 or i % 4) and 0 or 1) end
  end
  print(call[1] .. " " .. wrong)
end
