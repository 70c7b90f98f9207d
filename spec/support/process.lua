-- Runs Lua in a process of its own, on the interpreter and the paths that run the specs.
local process = {}

local function interpreter()
  local index = -1
  while arg[index - 1] do index = index - 1 end
  return arg[index]
end

--- The lines that it prints, errors included, and then "status N".
function process.lines(arguments)
  local pipe, lines = assert(io.popen(("%s %s 2>&1; echo status $?"):format(interpreter(), arguments))), {}
  for line in pipe:lines() do lines[#lines + 1] = line end
  pipe:close()
  return lines
end

--- The same for a script given as text.
function process.run(source)
  local path = os.tmpname()
  local file = assert(io.open(path, "w"))
  file:write(source)
  file:close()
  local lines = process.lines(path)
  os.remove(path)
  return lines
end

return process
