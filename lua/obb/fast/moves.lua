-- The fast functions of moveBy, testMove, walk and shove.
local rawget, select, type = rawget, select, type

---@type table<string, obb.fast.Maker>
local methods = {}

--- Whether the step and `out`, which all of these methods take, are of the right types.
---@param dx any
---@param dy any
---@param dz any
---@param out any
---@return boolean
local function are_plain(dx, dy, dz, out)
  return type(dx) == "number" and type(dy) == "number" and type(dz) == "number" and (out == nil or type(out) == "table")
end

--- The mover is placed last, so that a move can be left to the C function until then.
function methods.moveBy(method, library, helpers)
  local plan, slow, selves, others = method.run, method.slow, method.selves, method.others
  local dimensions, ANCHOR_SHAPES = method.dimensions, library.constants.ANCHOR_SHAPES
  local call, numbers, results, anchors = library.call, library.numbers, library.results, library.anchors
  local getmetatable, fill_hits = library.getmetatable, helpers.fill_hits
  local set_position = method.name == "moveBy" and library.operations.setPosition
  ---@cast others -nil

  local function attempt(world, mover, dx, dy, dz, respond, out)
    local anchor = selves[getmetatable(world)] and others[getmetatable(mover)] and anchors[world]
    if not (anchor and are_plain(dx, dy, dz, out) and respond == nil) then return end
    numbers[0], numbers[1], numbers[2] = dx, dy, dz
    local count, clock, x, y, z = plan(world, mover, call), call.clock, results[0], results[1], results[2]
    if count < 0 then return end
    out = out or {}
    fill_hits(out, count, anchor[ANCHOR_SHAPES], dimensions)
    if call.clock ~= clock then return end
    if set_position then
      numbers[0], numbers[1], numbers[2] = x, y, z
      set_position(mover, nil, call)
    end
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

--- Makes a function that gives the three numbers of the option `up`: zeros for nil, and nothing if it is not plain.
---@param dimensions integer
---@param has_only function
---@return fun(up: any): number?, number?, number?
local function up_reader(dimensions, has_only)
  return function(up)
    if up == nil then return 0, 0, 0 end
    if type(up) ~= "table" then return end
    local is_list = rawget(up, 1) ~= nil
    local x, y, z = rawget(up, is_list and 1 or "x"), rawget(up, is_list and 2 or "y"), nil
    if dimensions == 3 then z = rawget(up, is_list and 3 or "z") or false end
    if type(x) ~= "number" or type(y) ~= "number" or z ~= nil and type(z) ~= "number" then return end
    if has_only(up, x, y, z) then return x, y, z or 0 end
  end
end

---@param value any
---@return boolean
local function is_optional_number(value)
  return value == nil or type(value) == "number"
end

function methods.walk(method, library, helpers)
  local plan, slow, selves, others = method.run, method.slow, method.selves, method.others
  local dimensions, C, ANCHOR_SHAPES = method.dimensions, library.constants, library.constants.ANCHOR_SHAPES
  local call, numbers, results, anchors = library.call, library.numbers, library.results, library.anchors
  local getmetatable, fill_hits, has_only = library.getmetatable, helpers.fill_hits, helpers.has_only
  local set_position, read_up = library.operations.setPosition, up_reader(dimensions, has_only)
  local UP, SLOPE, STEP, SNAP = C.OPTION_UP, C.OPTION_SLOPE, C.OPTION_STEP, C.OPTION_SNAP
  local HAS_UP, HAS_SLOPE, HAS_STEP, HAS_SNAP = 2 ^ UP, 2 ^ SLOPE, 2 ^ STEP, 2 ^ SNAP
  ---@cast others -nil

  --- Gives the Call's `options` and the numbers of the options, or nothing.
  local function read_options(options)
    if options == nil then return 0, 0, 0, 0, 0, 0, 0 end
    if type(options) ~= "table" then return end
    local up, slope = rawget(options, "up"), rawget(options, "slope")
    local step, snap = rawget(options, "step"), rawget(options, "snap")
    if not has_only(options, up, slope, step, snap) then return end
    if not (is_optional_number(slope) and is_optional_number(step) and is_optional_number(snap)) then return end
    local x, y, z = read_up(up)
    local given = (slope and HAS_SLOPE or 0) + (step and HAS_STEP or 0) + (snap and HAS_SNAP or 0)
    if x then return given + (up and HAS_UP or 0), slope or 0, step or 0, snap or 0, x, y, z end
  end

  local function attempt(world, mover, dx, dy, dz, options, out)
    local given, slope, step, snap, up_x, up_y, up_z = read_options(options)
    local anchor = given and selves[getmetatable(world)] and others[getmetatable(mover)] and anchors[world]
    if not (anchor and are_plain(dx, dy, dz, out)) then return end
    numbers[0], numbers[1], numbers[2], numbers[UP], numbers[UP + 1], numbers[UP + 2] = dx, dy, dz, up_x, up_y, up_z
    numbers[SLOPE], numbers[STEP], numbers[SNAP], call.options = slope, step, snap, given
    local count, clock, x, y, z = plan(world, mover, call), call.clock, results[0], results[1], results[2]
    local slot, nx, ny, nz, part = results[3], results[4], results[5], results[6], results[7]
    if count < 0 then return end
    out = out or {}
    fill_hits(out, count, anchor[ANCHOR_SHAPES], dimensions)
    local ground = slot >= 0 and anchor[ANCHOR_SHAPES][slot + 1]
    if call.clock ~= clock then return end
    numbers[0], numbers[1], numbers[2] = x, y, z
    set_position(mover, nil, call)
    return out, x, y, z, ground, nx, ny, nz, part
  end

  if dimensions == 2 then
    return function(world, mover, dx, dy, options, out, ...)
      if select("#", ...) == 0 then
        local hits, x, y, _, ground, nx, ny, _, part = attempt(world, mover, dx, dy, 0, options, out)
        if ground and part > 0 then return x, y, hits, ground, nx, ny, part end
        if ground then return x, y, hits, ground, nx, ny end
        if hits then return x, y, hits, nil end
      end
      return slow(world, mover, dx, dy, options, out, ...)
    end
  end
  return function(world, mover, dx, dy, dz, options, out, ...)
    if select("#", ...) == 0 then
      local hits, x, y, z, ground, nx, ny, nz, part = attempt(world, mover, dx, dy, dz, options, out)
      if ground and part > 0 then return x, y, z, hits, ground, nx, ny, nz, part end
      if ground then return x, y, z, hits, ground, nx, ny, nz end
      if hits then return x, y, z, hits, nil end
    end
    return slow(world, mover, dx, dy, dz, options, out, ...)
  end
end

--- The operation undoes and refuses a shove that crushes anything, so nothing can fail after it.
function methods.shove(method, library, helpers)
  local run, slow, selves, others = method.run, method.slow, method.selves, method.others
  local call, numbers, anchors, getmetatable = library.call, library.numbers, library.anchors, library.getmetatable
  local trim, has_only = helpers.trim, helpers.has_only
  local read_up = up_reader(method.dimensions, has_only)
  local UP, MASK = library.constants.OPTION_UP, library.constants.OPTION_MASK
  local HAS_UP, HAS_MASK = 2 ^ UP, 2 ^ MASK
  ---@cast others -nil

  local function read_options(options)
    if options == nil then return 0, 0, 0, 0, 0 end
    if type(options) ~= "table" then return end
    local up, mask = rawget(options, "up"), rawget(options, "mask")
    if not (has_only(options, up, mask) and is_optional_number(mask)) then return end
    local x, y, z = read_up(up)
    if x then return (up and HAS_UP or 0) + (mask and HAS_MASK or 0), mask or 0, x, y, z end
  end

  local function attempt(world, shover, dx, dy, dz, options, out)
    local given, mask, up_x, up_y, up_z = read_options(options)
    local anchor = given and selves[getmetatable(world)] and others[getmetatable(shover)] and anchors[world]
    if not (anchor and are_plain(dx, dy, dz, out)) then return end
    out = out or {}
    numbers[0], numbers[1], numbers[2], numbers[UP], numbers[UP + 1], numbers[UP + 2] = dx, dy, dz, up_x, up_y, up_z
    numbers[MASK], call.options = mask, given
    if run(world, shover, call) < 0 then return end
    trim(out, 0)
    return out
  end

  if method.dimensions == 2 then
    return function(world, shover, dx, dy, options, out, ...)
      local crushed = select("#", ...) == 0 and attempt(world, shover, dx, dy, 0, options, out)
      if crushed then return crushed end
      return slow(world, shover, dx, dy, options, out, ...)
    end
  end
  return function(world, shover, dx, dy, dz, options, out, ...)
    local crushed = select("#", ...) == 0 and attempt(world, shover, dx, dy, dz, options, out)
    if crushed then return crushed end
    return slow(world, shover, dx, dy, dz, options, out, ...)
  end
end

return methods
