-- Run by .ci/checks/51-love-windows on LuaJIT for Windows: the loader's Windows path, as from a .love file.
-- Debian has no LÖVE for Windows, so the few calls that the loader makes of it are stood in for here.
local game, saves, saves_in_utf8 = ...

local function read(path)
  local file = io.open(path, "rb")
  return file and file:read("*a"), file and file:close()
end

package.path = game .. "/?.lua;" .. game .. "/?/init.lua"
package.cpath = ""
package.loaded.love = {_os = "Windows", _version_major = 11}
package.loaded["love.data"] = {
  hash = function() return "0123456789abcdef" end,
  encode = function(_, _, digest) return digest end,
}
package.loaded["love.thread"] = {
  getChannel = function() return {performAtomic = function(_, action) return action() end} end,
}
package.loaded["love.filesystem"] = {
  getInfo = function() return nil end,
  getRequirePath = function() return "?.lua;?/init.lua" end,
  getRealDirectory = function() return game .. ".love" end,
  getSaveDirectory = function() return read(saves_in_utf8) end,
  read = function(path) return read(saves .. "/" .. path) or read(game .. "/" .. path) end,
  remove = function(path) return os.remove(saves .. "/" .. path) end,
  write = function(path, bytes)
    local file = assert(io.open(saves .. "/" .. path, "wb"))
    return file:write(bytes) and file:close()
  end,
}

io.write(dofile("spec/love/probe/use.lua"))
