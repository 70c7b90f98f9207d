-- A faulty mod. It bars the corridor, and when the player touches the bar it waits for ever, catching every error.
-- luacheck: read globals obb world layers
---@diagnostic disable: undefined-global
local bar = world:add(obb.OBB(180, 0, 4, 100):setLayers(layers.wall):setStatic(true))

local function wait_until_open()
  repeat until not world:has(bar)
end

world:on("enter", function(_, wall)
  if wall ~= bar then return end
  print("waiting for the bar to open")
  repeat until pcall(wait_until_open)
end, {between = {layers.player, layers.wall}})
