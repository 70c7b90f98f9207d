-- luacheck: globals love
function love.conf(t)
  t.identity = "obb-platformer"
  t.window.title = "obb: platformer"
  t.window.width, t.window.height = 960, 544
  t.window.msaa = 4
  t.modules.audio = false
end
