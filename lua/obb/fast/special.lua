-- The fast functions of the calls that no description covers.
local next, rawget, select, type = next, rawget, select, type

---@alias obb.fast.Maker fun(method: obb.fast.Method, library: obb.fast.Library, helpers: obb.fast.Helpers): function

---@type table<string, obb.fast.Maker>
local methods = {}

function methods.getUserData(method, library)
  local has_user_value, slow, selves = method.run, method.slow, method.selves
  local call, holders, getmetatable = library.call, library.holders, library.getmetatable
  local VALUE = library.constants.HOLDER_VALUE
  return function(shape, ...)
    if select("#", ...) == 0 and selves[getmetatable(shape)] then
      local holder = holders[shape]
      if holder then return holder[VALUE] end
      if has_user_value(shape, nil, call) == 0 then return nil end
    end
    return slow(shape, ...)
  end
end

function methods.setUserData(method, library)
  local note_change, slow, call = method.run, method.slow, library.call
  local holders, VALUE = library.holders, library.constants.HOLDER_VALUE
  return function(shape, value, ...)
    local holder = select("#", ...) == 0 and holders[shape]
    if not holder then return slow(shape, value, ...) end
    holder[VALUE] = value
    note_change(shape, nil, call)
    return shape
  end
end

function methods.__len(method, library)
  local count, slow, call, anchors = method.run, method.slow, library.call, library.anchors
  return function(world)
    if anchors[world] then return (count(world, nil, call)) end
    return slow(world)
  end
end

--- Makes the step that all iterators over collisions call.
---@param library obb.fast.Library
---@return function
local function step_function(library)
  local run = library.operations.collisions
  local slow, call, numbers, results = library.iterator.step, library.call, library.numbers, library.results
  local C = library.constants
  local ANCHOR_SHAPES, ADVANCE, REPEAT = C.ANCHOR_SHAPES, C.LOOP_ADVANCE, C.LOOP_REPEAT

  --- Returns the operation's outcome and, if it found a pair, the two shapes; or false if the clock has ticked.
  local function attempt(ticket, anchor, memory, request)
    numbers[0], numbers[1] = request, ticket
    local outcome, clock, a, b = run(nil, memory, call), call.clock, results[0], results[1]
    if outcome <= 0 then return outcome end
    a, b = anchor[ANCHOR_SHAPES][a + 1], anchor[ANCHOR_SHAPES][b + 1]
    return call.clock == clock and outcome, a, b
  end

  return function(ticket, world, anchor, memory)
    if type(ticket) ~= "number" then return slow(ticket, world, anchor, memory) end
    local outcome, a, b = attempt(ticket, anchor, memory, ADVANCE)
    if outcome == 1 then return a, b end
    while not outcome do outcome, a, b = attempt(ticket, anchor, memory, REPEAT) end
    if outcome < 0 then return slow(ticket, world, anchor, memory) end
    return a, b
  end
end

function methods.collisions(method, library)
  local run, slow, C = method.run, method.slow, library.constants
  local call, numbers, results, anchors = library.call, library.numbers, library.results, library.anchors
  local ANCHOR_LOOPS, MEMORY, ITERATOR, START = C.ANCHOR_LOOPS, C.LOOPS_MEMORY, C.LOOPS_ITERATOR, C.LOOP_START
  return function(world, ...)
    local anchor = select("#", ...) == 0 and anchors[world]
    local loops = anchor and anchor[ANCHOR_LOOPS]
    if not loops then return slow(world, ...) end
    local memory = loops[MEMORY]
    numbers[0] = START
    local outcome, ticket = run(nil, memory, call), results[0]
    if outcome > 0 then return loops[ITERATOR], ticket end
    return slow(world)
  end
end

---@param slow function
---@param library obb.fast.Library
---@return function
local function type_function(slow, library)
  local getmetatable, dimensions = library.getmetatable, {}
  for _, method in next, library.methods do
    for metatable in next, method.selves do dimensions[metatable] = method.dimensions end
  end
  return function(value, ...)
    if select("#", ...) > 0 then return slow(value, ...) end
    local metatable = getmetatable(value)
    if not metatable then return nil end
    if dimensions[metatable] then return metatable.__name, dimensions[metatable] end
    if rawget(metatable, "__name") == "Snapshot" then return slow(value) end -- which has no methods
    return nil
  end
end

return {methods = methods, type_function = type_function, step_function = step_function}
