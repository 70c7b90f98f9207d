-- Runs Lua in a process of its own, on the interpreter and the paths that run the specs.
local shell = require "spec.support.shell"

local process = {}

local function interpreter()
  local index = -1
  while arg[index - 1] do index = index - 1 end
  return arg[index]
end

-- LuaRocks' launchers set the paths in Lua, where a child would not inherit them.
local function paths()
  local function quoted(text) return "'" .. text:gsub("'", "'\\''") .. "'" end
  return ("LUA_PATH=%s LUA_CPATH=%s"):format(quoted(package.path), quoted(package.cpath))
end

--- The lines that it prints, errors included, and then "status N".
function process.lines(arguments)
  local command = ("%s %s %s 2>&1; echo status $?"):format(paths(), interpreter(), arguments)
  local pipe, lines = assert(io.popen(command)), {}
  for line in pipe:lines() do lines[#lines + 1] = line end
  pipe:close()
  return lines
end

--- The same for a script given as text.
function process.run(source)
  local path = os.tmpname()
  shell.write(path, source)
  local lines = process.lines(path)
  os.remove(path)
  return lines
end

return process
