-- Lets LÖVE run the worker with no window, sound or input.
-- luacheck: globals love
local NEEDED = {physics = true, data = true}

function love.conf(settings)
  for name in pairs(settings.modules) do
    settings.modules[name] = NEEDED[name] or false
  end
end
