-- Shell commands, and whole files by their real paths.
local shell = {}

--- Runs a command that must succeed, and returns all that it printed.
function shell.run(command)
  local pipe = assert(io.popen(("(%s) 2>&1; echo \"status $?\""):format(command)))
  local output, status = pipe:read("*a"):match("^(.*)status (%d+)\n$")
  pipe:close()
  if status ~= "0" then error(("`%s` failed:\n%s"):format(command, output), 2) end
  return output
end

function shell.read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

function shell.write(path, bytes)
  local file = assert(io.open(path, "wb"))
  file:write(bytes)
  file:close()
end

return shell
