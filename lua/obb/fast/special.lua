-- The fast functions of the calls that no description covers.
local select, type = select, type

---@alias obb.fast.Maker fun(method: obb.fast.Method, library: obb.fast.Library, helpers: obb.fast.Helpers): function

---@type table<string, obb.fast.Maker>
local methods = {}

function methods.getUserData(method, library)
  local has_user_data, slow, selves = method.run, method.slow, method.selves
  local call, holders, getmetatable = library.call, library.holders, library.getmetatable
  return function(shape, ...)
    if select("#", ...) == 0 and selves[getmetatable(shape)] then
      local holder = holders[shape]
      if holder then return holder[1] end
      if has_user_data(shape, nil, call) == 0 then return nil end
    end
    return slow(shape, ...)
  end
end

function methods.setUserData(method, library)
  local slow, holders = method.slow, library.holders
  return function(shape, value, ...)
    local holder = select("#", ...) == 0 and holders[shape]
    if not holder then return slow(shape, value, ...) end
    holder[1] = value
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

local START, GO_ON, LOOK_AGAIN = 0, 1, 2 -- as in src/binding/world_loop.c

function methods.collisions(method, library)
  local run, slow = method.run, method.slow
  local call, numbers, results, anchors = library.call, library.numbers, library.results, library.anchors
  local cursor_type = library.ffi.typeof("uint64_t[$]", math.ceil(library.cursor_bytes / 8))
  local idle_loop

  --- Returns the two shapes, or nil at the end, or false if the world changed under it.
  local function step(world, cursor, how)
    local anchor = anchors[world]
    if not anchor then return nil end
    numbers[0] = how
    local outcome, clock, a, b = run(world, cursor, call), call.clock, results[0], results[1]
    if outcome == 0 then return nil end
    a, b = anchor[1][a + 1], anchor[1][b + 1]
    return call.clock == clock and a, b
  end

  local function new_loop()
    local cursor = cursor_type()
    local loop = {cursor = cursor}
    function loop.iterate(world)
      if world ~= loop.world then return nil end -- a script kept this iterator, which now serves another loop
      local a, b = step(world, cursor, GO_ON)
      if a then return a, b end
      while a == false do a, b = step(world, cursor, LOOK_AGAIN) end
      if a then return a, b end
      idle_loop, loop.world = loop, false
      return nil
    end
    return loop
  end

  return function(world, ...)
    if select("#", ...) > 0 or not anchors[world] then return slow(world, ...) end
    local loop = idle_loop or new_loop()
    idle_loop, loop.world = nil, world
    numbers[0] = START
    if run(world, loop.cursor, call) > 0 then return loop.iterate, world end
    idle_loop, loop.world = loop, false
    return slow(world)
  end
end

---@param library obb.fast.Library
---@param name string
---@return obb.fast.Method?
local function method_named(library, name)
  for _, method in ipairs(library.methods) do
    if method.name == name then return method end
  end
end

--- The mover is placed last, so that a move can be left to the C function until then.
function methods.moveBy(method, library, helpers)
  local plan, slow, selves, others = method.run, method.slow, method.selves, method.others
  local dimensions = method.dimensions
  local call, numbers, results, anchors = library.call, library.numbers, library.results, library.anchors
  local getmetatable, fill_hits = library.getmetatable, helpers.fill_hits
  local set_position = method.name == "moveBy" and assert(method_named(library, "setPosition")).run
  ---@cast others -nil

  local function attempt(world, mover, dx, dy, dz, respond, out)
    local anchor = selves[getmetatable(world)] and others[getmetatable(mover)] and anchors[world]
    if not anchor or type(dx) ~= "number" or type(dy) ~= "number" or type(dz) ~= "number" then return end
    if respond ~= nil or out ~= nil and type(out) ~= "table" then return end
    numbers[0], numbers[1], numbers[2] = dx, dy, dz
    local count, clock, x, y, z = plan(world, mover, call), call.clock, results[0], results[1], results[2]
    if count < 0 then return end
    out = out or {}
    fill_hits(out, count, anchor[1], dimensions)
    if call.clock ~= clock then return end
    numbers[0], numbers[1], numbers[2] = x, y, z
    if set_position then set_position(mover, nil, call) end
    return out, x, y, z
  end

  if dimensions == 2 then
    return function(world, mover, dx, dy, respond, out, ...)
      if select("#", ...) == 0 then
        local hits, x, y = attempt(world, mover, dx, dy, 0, respond, out)
        if hits then return x, y, hits end
      end
      return slow(world, mover, dx, dy, respond, out, ...)
    end
  end
  return function(world, mover, dx, dy, dz, respond, out, ...)
    if select("#", ...) == 0 then
      local hits, x, y, z = attempt(world, mover, dx, dy, dz, respond, out)
      if hits then return x, y, z, hits end
    end
    return slow(world, mover, dx, dy, dz, respond, out, ...)
  end
end

methods.testMove = methods.moveBy

---@param slow function
---@param library obb.fast.Library
---@return function
local function type_function(slow, library)
  local getmetatable, dimensions = library.getmetatable, {}
  for _, method in ipairs(library.methods) do
    for metatable in pairs(method.selves) do dimensions[metatable] = method.dimensions end
  end
  return function(value, ...)
    if select("#", ...) > 0 then return slow(value, ...) end
    local metatable = getmetatable(value)
    if not (metatable and dimensions[metatable]) then return nil end
    return metatable.__name, dimensions[metatable]
  end
end

return {methods = methods, type_function = type_function}
