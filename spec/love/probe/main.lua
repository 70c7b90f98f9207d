-- Prints what use.lua says: here, or with OBB_THREADS in that many threads at once, which are the first to load obb.
-- luacheck: globals love
local THREAD = 'love.thread.getChannel("answers"):push((require "use"))\n'

function love.load()
  local threads = {}
  for i = 1, tonumber(os.getenv("OBB_THREADS")) or 0 do
    threads[i] = love.thread.newThread(THREAD)
    threads[i]:start()
  end
  for _, thread in ipairs(threads) do
    thread:wait()
    print(thread:getError() or love.thread.getChannel("answers"):pop())
  end
  if #threads == 0 then print((require "use")) end
  love.event.quit()
end
