-- Replaces methods with Lua functions that run the same C operations through LuaJIT's FFI, so that calls compile.
-- src/lua/module/fast_path.c gives the protocol, and supplies every constant.
--
-- These files read no global but those that init.lua has checked, since a game may have reused any other name.
local name = ...
local generate = require(name .. ".generate")
local helpers = require(name .. ".helpers")
local moves = require(name .. ".moves")
local special = require(name .. ".special")
special.methods.setMatrix = require(name .. ".matrix")
special.methods.raycastEach = require(name .. ".rays")

--- A method in one number of dimensions, as src/lua/runtime/call.h describes it.
---@class obb.fast.Method
---@field name string
---@field gives "own"|"self"|"boolean"|"numbers"|"hit"|"number_list"|"shape_list"
---@field address lightuserdata of the pointer to its operation
---@field dimensions integer
---@field selves table<table, true> a set of metatables
---@field others table<table, true>?
---@field usual_self table the likeliest of those
---@field usual_other table?
---@field numbers integer
---@field optional integer
---@field results integer
---@field is_flag boolean
---@field or_false boolean
---@field is_of_world boolean
---@field takes_filter boolean
---@field takes_out boolean
---@field gives_part boolean
---@field run fun(self: userdata?, other: any, call: ffi.cdata*): integer its operation
---@field slow function its C function

--- What the library shares with the fast path.
---@class obb.fast.Library
---@field methods obb.fast.Method[]
---@field operations table<string, function> the `run` of each, by name
---@field call any the one Call
---@field numbers any its arrays, from index 0
---@field results any
---@field list any
---@field addresses any the list again, as pointers
---@field constants table<string, integer> by their names in C
---@field responses string[] the names of C's Responses
---@field compile fun(source: string, name: string): function
---@field concat fun(list: string[], separator: string, first: integer?, last: integer?): string
---@field shapes table<table, true> their metatables
---@field anchors table<userdata, table> of each world that has not been finalized
---@field holders table<userdata, table> of shapes' user data
---@field records table<table, table> the hit records that were trimmed from an `out`
---@field iterator {step: function} what the iterators over collisions call
---@field getmetatable fun(value: any): table?

---@param metatable table
---@param method obb.fast.Method
---@return table
local function home_of(metatable, method)
  return method.name:find("^__") and metatable or metatable.__index
end

--- Methods belong to the Lua state, so only the first call does anything.
---@param core table the C module
---@param ffi any
---@param loaded table as package.loaded
return function(core, ffi, loaded)
  local debug = loaded.debug
  local library = select(2, debug.getupvalue(core.World, 1)).describe()
  if not library then return end
  library.getmetatable, library.concat = debug.getmetatable, loaded.table.concat
  library.call = ffi.cast(ffi.typeof(library.call_type), library.call)
  for _, array in next, {"numbers", "results", "list"} do
    library[array] = ffi.cast("double *", library.call[array]) -- once, since each look at an array makes garbage
  end

  library.addresses = ffi.cast("void **", library.list)

  local operation_pointer = ffi.typeof("int (**)(void *, void *, void *)")
  library.operations = {}
  for _, method in next, library.methods do
    method.run = ffi.cast(operation_pointer, method.address)[0]
    library.operations[method.name] = method.run
    method.slow = home_of(method.usual_self, method)[method.name]
  end

  local shared = helpers(library)
  for _, method in next, library.methods do
    local make = method.gives == "own" and (moves[method.name] or special.methods[method.name]) or generate
    local fast = make(method, library, shared)
    for metatable in next, method.selves do home_of(metatable, method)[method.name] = fast end
  end
  library.iterator.step = special.step_function(library)
  core.type = special.type_function(core.type, library)
end
