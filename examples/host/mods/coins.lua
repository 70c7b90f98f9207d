-- Lays a trail of coins and counts those that the player picks up.
-- luacheck: read globals obb world layers
---@diagnostic disable: undefined-global
local collected, total = 0, 3

for i = 1, total do
  world:add(obb.Circle(110 * i, 0, 5):setLayers(layers.item):setSensor(true):setStatic(true))
end

world:on("enter", function(_, item)
  if world:remove(item) then -- true only of this mod's own shapes
    collected = collected + 1
    print(("coin %d of %d"):format(collected, total))
  end
end, {between = {layers.player, layers.item}})
