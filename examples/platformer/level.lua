-- The platformer's level. Each shape's user data says what it is.
local obb = require "obb"

local layers = {SOLID = 1, HERO = 2, SWORD = 4, SLIME = 8, COIN = 16}

local world = obb.World()
local function add(kind, shape, layer)
  return world:add(shape:setLayers(layer or layers.SOLID):setUserData(kind))
end

for _, outline in ipairs {
  {0, 460, 110, 460, 110, 450, 130, 450, 130, 440, 150, 440, 150, 430, 170, 430, 170, 420, 190, 420, 190, 410, -- stairs
    350, 410, 420, 440, 460, 440, 460, 544, 0, 544},
  {700, 440, 960, 440, 960, 544, 700, 544},
  {90, 170, 170, 170, 230, 200, 320, 200, 305, 240, 200, 260, 120, 230},
} do
  add("ground", obb.Compound(obb.decompose(outline)):setStatic(true))
end
add("edge", obb.Compound {obb.Rect(-20, -200, 20, 900), obb.Rect(960, -200, 20, 900)}:setStatic(true))
for _, p in ipairs {{820, 355, 0}, {700, 280, 0}, {550, 225, 0.15}, {400, 200, 0}, {835, 130, 0}} do
  add("plank", obb.OBB(p[1], p[2], 120, 10, p[3]):setOneWay(0, -1):setStatic(true))
end
for _, p in ipairs {{160, 400}, {580, 410}, {700, 245}, {550, 190}, {130, 140}, {810, 95}} do
  add("coin", obb.Circle(p[1], p[2], 9):setSensor(true):setStatic(true), layers.COIN)
end

local slimes = {
  add("slime", obb.Circle(820, 426, 14):setSensor(true), layers.SLIME),
  add("slime", obb.Circle(400, 181, 14):setSensor(true), layers.SLIME),
}

-- Each goes by (dx, dy) and back in a period.
local machines = {
  {shape = add("ferry", obb.Rect(462, 440, 90, 16)), dx = 146, dy = 0, period = 6},
  {shape = add("lift", obb.Rect(897, 440, 60, 10):setOneWay(0, -1)), dx = 0, dy = -315, period = 8},
  {shape = add("crusher", obb.Rect(240, 280, 60, 44)), dx = 0, dy = 86, period = 3},
}

return {world = world, layers = layers, slimes = slimes, machines = machines}
