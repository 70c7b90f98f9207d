-- Writes a method's fast function from its description. Each gets code of its own, with a fixed number of arguments
-- and results, because that is what LuaJIT compiles well.

-- Only a vararg function can see extra arguments, but no trace can start in one. So the work is done in
-- `attempt`, which is compiled even when its caller is not. It returns a negative number when it declines.
local TEMPLATE = [[
local method, library, helpers, select, type = ...
local run, slow, selves, others = method.run, method.slow, method.selves, method.others
local usual_self, usual_other = method.usual_self, method.usual_other
local call, numbers, results = library.call, library.numbers, library.results
local LIST_ROOM, ANCHOR_SHAPES = library.constants.LIST_ROOM, library.constants.ANCHOR_SHAPES
local getmetatable, anchors = library.getmetatable, library.anchors
local read_filter, fill_numbers, fill_shapes = helpers.read_filter, helpers.fill_numbers, helpers.fill_shapes

local function attempt($parameters)
  if not ($checks) then return -1 end
  $stores
  local outcome = run(self, $other, call)
  $collect
end

return function($parameters, ...)
  if select("#", ...) == 0 then
    local outcome, $results = attempt($parameters)
    $give
  end
  return slow($parameters, ...)
end
]]

local GIVE_OR_NIL = "if outcome == 1 then return $usual elseif outcome == 0 then return nil end $part"
local GIVE_PART = "if outcome > 1 then return %s end"
local GIVE_LIST = "if outcome >= 0 then return r1 end"

local function collect_list(fill)
  return [[
  local clock = call.clock
  if outcome < 0 or outcome > LIST_ROOM then return -1 end
  out = out or {}
  ]] .. fill .. [[

  return call.clock == clock and outcome or -1, out]]
end

--- For each kind of result: how `attempt` ends, and what is done with what it returns.
---@type table<string, {collect: string, give: string}>
local ENDINGS = {
  self = {collect = "return outcome", give = "if outcome >= 0 then return self end"},
  boolean = {collect = "return outcome", give = "if outcome >= 0 then return outcome > 0 end"},
  numbers = {collect = "return outcome, $reads", give = GIVE_OR_NIL},
  hit = {
    collect = [[
  local clock, $results = call.clock, $reads
  if outcome <= 0 then return outcome end
  r1 = anchors[self][ANCHOR_SHAPES][r1 + 1]
  return call.clock == clock and outcome or -1, $results]],
    give = GIVE_OR_NIL,
  },
  number_list = {collect = collect_list "fill_numbers(out, outcome)", give = GIVE_LIST},
  shape_list = {collect = collect_list "fill_shapes(out, outcome, anchors[self][ANCHOR_SHAPES])", give = GIVE_LIST},
}

--- A list of pieces of code that can be added to.
---@class obb.fast.Pieces
---@field parameters string[]
---@field checks string[]
---@field stores string[]

---@param list string[]
---@param format string
---@param ... any
local function add(list, format, ...)
  list[#list + 1] = format:format(...)
end

--- Comparing with the usual metatable first saves a look in the set.
---@param name string
---@param set string
---@return string
local function is_in(name, set)
  return (("(getmetatable(@) == usual_@ or %s[getmetatable(@)])"):format(set):gsub("@", name))
end

---@param pieces obb.fast.Pieces
---@param method obb.fast.Method
local function add_numbers(pieces, method)
  local required = method.numbers - method.optional
  local given = ("%d"):format(required)
  for i = 1, method.numbers do
    add(pieces.parameters, "n%d", i)
    if method.is_flag then
      add(pieces.checks, "type(n%d) == 'boolean'", i)
      add(pieces.stores, "numbers[%d] = n%d and 1 or 0", i - 1, i)
    elseif i <= required then
      add(pieces.checks, "type(n%d) == 'number'", i)
      add(pieces.stores, "numbers[%d] = n%d", i - 1, i)
    else
      add(pieces.checks, "(n%d == nil or n%d and type(n%d) == 'number')", i, i - 1, i)
      add(pieces.stores, "numbers[%d] = n%d or 0", i - 1, i)
      given = ("n%d and %d or %s"):format(i, i, given)
    end
  end
  -- Every call must store something. LuaJIT may put off reading a result until the next store, even past
  -- the call that overwrites it: a:getRadius() < b:getRadius() would compare b's radius with itself.
  if method.optional > 0 or method.numbers == 0 then add(pieces.stores, "call.given = %s", given) end
end

---@param pieces obb.fast.Pieces
---@param method obb.fast.Method
local function add_numbers_or_false(pieces, method)
  add(pieces.checks, "(n1 == false or type(n1) == 'number')")
  for i = 1, method.numbers do
    add(pieces.parameters, "n%d", i)
    if i > 1 then add(pieces.checks, "type(n%d) == (n1 and 'number' or 'nil')", i) end
    add(pieces.stores, "numbers[%d] = n%d or 0", i - 1, i)
  end
  add(pieces.stores, "call.given = n1 and %d or 0", method.numbers)
end

---@param method obb.fast.Method
---@return obb.fast.Pieces
local function pieces_of(method)
  local pieces = {parameters = {"self"}, checks = {is_in("self", "selves")}, stores = {}}
  if method.is_of_world then add(pieces.checks, "anchors[self]") end
  if method.others then
    add(pieces.parameters, "other")
    add(pieces.checks, is_in("other", "others"))
  end
  local add_arguments = method.or_false and add_numbers_or_false or add_numbers
  add_arguments(pieces, method)
  if method.takes_filter then
    add(pieces.parameters, "filter")
    add(pieces.stores, "if filter == nil then call.filter = 0 end")
  end
  if method.takes_out then
    add(pieces.parameters, "out")
    add(pieces.checks, "(out == nil or type(out) == 'table')")
  end
  -- The last check, because it stores the filter.
  if method.takes_filter then add(pieces.checks, "(filter == nil or read_filter(filter))") end
  return pieces
end

---@param method obb.fast.Method
---@param library obb.fast.Library
---@param helpers obb.fast.Helpers
---@return function
return function(method, library, helpers)
  local pieces, results, reads = pieces_of(method), {}, {}
  local count = method.results > 0 and method.results or 1
  for i = 1, method.gives_part and count + 1 or count do
    results[i], reads[i] = "r" .. i, ("results[%d]"):format(i - 1)
  end
  local source = TEMPLATE:gsub("%$(%a+)", ENDINGS[method.gives]):gsub("%$(%a+)", {
    parameters = library.concat(pieces.parameters, ", "),
    checks = library.concat(pieces.checks, " and "),
    stores = library.concat(pieces.stores, "\n"),
    other = method.others and "other" or "nil",
    results = library.concat(results, ", "),
    usual = library.concat(results, ", ", 1, count),
    part = method.gives_part and GIVE_PART:format(library.concat(results, ", ")) or "",
    reads = library.concat(reads, ", "),
  })
  return library.compile(source, "=obb." .. method.name)(method, library, helpers, select, type)
end
