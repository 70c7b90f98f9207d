-- luacheck: globals love
function love.conf(t)
  t.identity = "probe"
  t.modules.audio, t.modules.window, t.modules.graphics, t.modules.joystick = false, false, false, false
end

function love.errorhandler(message)
  print(message)
  os.exit(1)
end
