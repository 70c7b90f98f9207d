-- Gives the bytecode of one of the repository's modules, or false, and compiles each only once.
local known = {}

return function(name)
  if known[name] == nil then
    local path = package.searchpath(name, "lua/?.lua;lua/?/init.lua;?.lua")
    known[name] = path and string.dump(assert(loadfile(path))) or false
  end
  return known[name]
end
