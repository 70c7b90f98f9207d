-- Usage: lua scripts/amalgamate.lua FILE.c... > one.c
-- Joins C files and their headers into one translation unit.
--
-- Each file keeps the meaning that it has alone. A private name that an earlier file took gets a number, as in
-- `cast_ray_2`. A header is written once, and again wherever the names that it uses mean something else: so each
-- instruction set gets its own copy of the kernels. Conditionals are copied unread, so a file that includes a header
-- within one must come after those that need that header always.
--
-- This reads obb's C, not all C. What it misreads fails to compile.

---@alias Scope table<string, string> what each name in sight is called in the output

local TOKENS = {"^%s+", "^[%a_][%w_]*", "^%.?%d[%w.]*", "^//[^\n]*", "^/%*.-%*/", "^%->", "^%.%.%.", "^'\\?.[^']*'"}

--- The index at which the token that starts at `at` ends.
---@param text string
---@param at integer
---@return integer
local function token_end(text, at)
  if text:sub(at, at) == '"' then
    repeat
      at = assert(text:find('["\\]', at + 1))
      local is_escape = text:sub(at, at) == "\\"
      if is_escape then at = at + 1 end
    until not is_escape
    return at
  end
  for _, pattern in ipairs(TOKENS) do
    local _, last = text:find(pattern, at)
    if last then return last end
  end
  return at
end

local splits = {} ---@type table<string, string[]> a header is read once for each file that includes it

--- Splits C into tokens, spaces and comments, which join up to the same text.
---@param text string
---@return string[]
local function split(text)
  if splits[text] then return splits[text] end
  local tokens, at = {}, 1
  while at <= #text do
    local last = token_end(text, at)
    tokens[#tokens + 1], at = text:sub(at, last), last + 1
  end
  splits[text] = tokens
  return tokens
end

--- The macros, enumerators, types, functions and variables that C declares outside its functions, in order.
---@param text string
---@return string[]
local function declared_names(text)
  local names, code = {}, {}
  local plain = ("\n" .. text):gsub("\\\n", ""):gsub("\n(#[^\n]*)", function(directive)
    names[#names + 1] = directive:match("^#define ([%w_]+)")
    return ""
  end)
  for _, token in ipairs(split(plain)) do
    if not (token:find("^%s") or token:find("^/[/*]")) then code[#code + 1] = token end
  end

  local depth, in_enum, in_initializer = 0, false, false
  for i, token in ipairs(code) do
    local before, after = code[i - 1] or "", code[i + 1] or ""
    if token:find("^[({[]$") then
      if depth == 0 then in_enum = before == "enum" or code[i - 2] == "enum" end
      depth = depth + 1
    elseif token:find("^[)}%]]$") then
      depth = depth - 1
    elseif depth == 0 and token:find("^[=,;]$") then
      in_initializer = token == "="
    elseif token:find("^%a") and token ~= "enum" and token ~= "struct" and not in_initializer then
      local is_declarator = depth == 0 and after:find("^[({[=,;]$") and code[i + 2] ~= "*"
      local is_function_pointer = depth == 1 and before == "*" and code[i - 2] == "("
      local is_enumerator = depth == 1 and in_enum and before:find("^[{,]$")
      if is_declarator or is_function_pointer or is_enumerator then names[#names + 1] = token end
    end
  end
  return names
end

--- The text with its names as the scope has them. The fields of a struct keep theirs.
---@param text string
---@param scope Scope
---@return string
local function rename(text, scope)
  local tokens, renamed, in_struct = split(text), {}, false
  for i, token in ipairs(tokens) do
    if token == "{" then in_struct = tokens[i - 2] == "struct" or tokens[i - 4] == "struct" end
    if token == "}" then in_struct = false end
    local is_field = tokens[i - 1] == "." or tokens[i - 1] == "->" or in_struct and tokens[i + 1]:find("^[;,[)]")
    renamed[i] = not is_field and scope[token] or token
  end
  return table.concat(renamed)
end

local taken = {} ---@type table<string, integer> how many things have each name so far
local copies = {} ---@type table<string, Scope> the names of each header's copy, by its text as renamed for the file
local last_title ---@type string?

--- Writes a piece of a file, unless the same has been written, and brings its names into the scope.
---@param title string
---@param text string
---@param scope Scope
local function write_once(title, text, scope)
  local key = title .. rename(text, scope)
  local own = copies[key] or {}
  for _, name in ipairs(copies[key] and {} or declared_names(text)) do
    if not (scope[name] or own[name] or name:find("^obb_") or name:find("^luaopen_")) then
      taken[name] = (taken[name] or 0) + 1
      own[name] = taken[name] == 1 and name or name .. "_" .. taken[name]
    end
  end
  for name, new_name in pairs(own) do scope[name] = new_name end
  if not copies[key] and text:find("%S") then
    io.write(title == last_title and "" or title, rename(text, scope))
    last_title = title
  end
  copies[key] = own
end

--- Writes a file as the compiler would see it, with each of obb's headers in place of its first `#include`.
---@param path string
---@param scope Scope
---@param seen table<string, boolean> the headers that this C file has included so far
local function include(path, scope, seen)
  local file = assert(io.open(path))
  local text = file:read("*a"):gsub("#ifndef OBB_[%u%d_]+_H\n#define [^\n]+\n(.*)#endif\n$", "%1")
  file:close()
  local title, at = "\n// ---- " .. path .. "\n", 1
  for first, header, after in text:gmatch('()#include "([^"]+)"\n()') do
    write_once(title, text:sub(at, first - 1), scope)
    at = after
    if not seen[header] then
      seen[header] = true
      include((header == "obb.h" and "include/" or "src/") .. header, scope, seen)
    end
  end
  write_once(title, text:sub(at), scope)
end

io.write "// obb in one file, made from its sources by `make amalgamation`. Compile it as C11.\n\n"
for line in io.lines "LICENSE" do io.write(line == "" and "//" or "// ", line, "\n") end
io.write [[

#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wshadow"          // one source's local name may be another's private one
#pragma GCC diagnostic ignored "-Wunused-function" // as a header's inline functions may be
#endif
]]
for _, path in ipairs(arg) do include(path, {}, {}) end
