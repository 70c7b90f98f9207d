-- Changes what is solid: a player who has drunk the potion walks through glass.
-- luacheck: read globals obb world layers
---@diagnostic disable: undefined-global
local potion = world:add(obb.OBB(60, 0, 6, 6, math.pi / 4):setLayers(layers.item):setSensor(true))

world:on("enter", function(_, item)
  if item ~= potion then return end
  world:remove(potion)
  print("the player can now walk through glass")
  world:on("respond", function() return "cross" end, {between = {layers.player, layers.glass}})
end, {between = {layers.player, layers.item}})
