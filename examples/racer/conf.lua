-- luacheck: globals love
function love.conf(t)
  t.identity = "obb-racer"
  t.window.title = "obb: racer"
  t.window.width, t.window.height = 960, 544
  t.window.msaa = 4
  t.modules.audio = false
end
