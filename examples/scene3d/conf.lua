-- luacheck: globals love
function love.conf(t)
  t.identity = "obb-scene3d"
  t.window.title = "obb: 3D scene"
  t.window.width, t.window.height = 960, 544
  t.window.msaa = 4
  t.window.depth = 24
  t.modules.audio = false
end
