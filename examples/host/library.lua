-- The part of Lua's standard library that a mod may have. Budgets are checked between instructions and at calls,
-- so whatever can run for long without either is left out or written again here:
--   patterns, table.move, and table.insert and remove on a table with a huge border, loop inside C;
--   finalizers and the handlers of xpcall run with the checks off, and weak tables slow the collector;
--   the collector moves the stacks of coroutines, and so takes them off a mod's bill.

---@param from table
---@param names string separated by spaces
---@return table
local function pick(from, names)
  local picked = {}
  for name in string.gmatch(names, "%S+") do picked[name] = from[name] end
  return picked
end

local METAMETHODS = {
  "__index", "__newindex", "__call", "__close", "__tostring", "__pairs", "__len", "__concat", "__eq", "__lt", "__le",
  "__add", "__sub", "__mul", "__div", "__idiv", "__mod", "__pow", "__unm",
}

-- Sets a copy, to which the mod can add nothing later.
local function set_metatable(object, metatable)
  if metatable == nil then return setmetatable(object, nil) end
  if rawget(metatable, "__gc") or rawget(metatable, "__mode") then error("a mod cannot use __gc or __mode", 2) end
  local copy = {}
  for _, name in ipairs(METAMETHODS) do copy[name] = rawget(metatable, name) end
  return setmetatable(object, copy)
end

local function insert(list, ...)
  local position, value = ...
  if select("#", ...) < 2 then position, value = #list + 1, position end
  for i = #list, position, -1 do list[i + 1] = list[i] end
  list[position] = value
end

local function remove(list, position)
  local length = #list
  position = position or length
  local value = list[position]
  for i = position, length do list[i] = list[i + 1] end
  return value
end

local function is_less(a, b)
  return a < b
end

local function sort(list, comes_first)
  table.sort(list, comes_first or is_less)
end

local function rep(text, count, separator)
  if text == "" and (separator or "") == "" then return "" end
  return string.rep(text, count, separator)
end

local function new_string_library()
  local library = pick(string, "byte char format len lower reverse sub upper")
  library.rep = rep
  return library
end

-- Every string leads to its methods, as in ("").find.
getmetatable("").__index = new_string_library()

--- Makes the globals of one mod. No table in them is shared with another.
---@return table
return function()
  local globals = pick(_G, "_VERSION assert error ipairs next pairs pcall rawequal select tonumber tostring type")
  globals._G, globals.setmetatable, globals.string = globals, set_metatable, new_string_library()
  globals.table = {insert = insert, remove = remove, sort = sort, concat = table.concat, unpack = table.unpack}
  globals.math = {}
  for name, value in pairs(math) do globals.math[name] = value end
  globals.math.randomseed = nil
  return globals
end
