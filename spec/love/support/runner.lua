-- Appended to a game's conf.lua by .ci/love: runs busted in place of the main loop.
-- luacheck: globals love arg

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

function love.run()
  arg = love.arg.parseGameArguments(arg)
  require "busted.runner" {standalone = false}
  os.exit(0)
end
