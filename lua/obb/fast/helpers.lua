-- The parts of calls that several methods share. Each does what the C path does, for the plainest cases.
local next, rawget, rawset, type = next, rawget, rawset, type

---@class obb.fast.Helpers
---@field trim fun(out: table, count: integer)
---@field has_only fun(record: table, a: any, b: any, c: any, d: any): boolean
---@field read_filter fun(filter: any): boolean
---@field fill_numbers fun(out: table, count: integer)
---@field fill_shapes fun(out: table, count: integer, shapes: table)
---@field fill_hits fun(out: table, count: integer, shapes: table, dimensions: integer)

---@param out table
---@param count integer
local function trim(out, count)
  while rawget(out, count + 1) ~= nil do
    count = count + 1
    rawset(out, count, nil)
  end
end

--- Whether a table has no more keys than these values that are not nil. There is no loop, so that it compiles in line.
---@param record table
---@param a any
---@param b any
---@param c any
---@param d any
---@return boolean
local function has_only(record, a, b, c, d)
  local key = next(record)
  if a ~= nil then key = next(record, key) end
  if b ~= nil then key = next(record, key) end
  if c ~= nil then key = next(record, key) end
  if d ~= nil then key = next(record, key) end
  return key == nil
end

---@param library obb.fast.Library
---@return obb.fast.Helpers
return function(library)
  local call, list, records = library.call, library.list, library.records
  local getmetatable, is_shape = library.getmetatable, library.shapes
  local C, responses = library.constants, library.responses
  local MASK, IGNORE, SENSORS, NO_SENSORS = C.FILTER_MASK, C.FILTER_IGNORE, C.FILTER_SENSORS, C.FILTER_NO_SENSORS
  local SLOT, RESPONSE, DEPTH, POINT, NORMAL = C.HIT_SLOT, C.HIT_RESPONSE, C.HIT_DEPTH, C.HIT_POINT, C.HIT_NORMAL
  local PART, HIT_NUMBERS = C.HIT_PART, C.HIT_NUMBERS
  local helpers = {has_only = has_only, trim = trim}

  --- Says whether the filter is one for the fast path.
  function helpers.read_filter(filter)
    if type(filter) == "number" then
      call.filter, call.mask = MASK, filter
      return true
    end
    if type(filter) ~= "table" then return false end
    local mask, ignore, sensors = rawget(filter, "mask"), rawget(filter, "ignore"), rawget(filter, "sensors")
    if mask ~= nil and type(mask) ~= "number" then return false end
    if ignore ~= nil and not is_shape[getmetatable(ignore)] then return false end
    if sensors ~= nil and type(sensors) ~= "boolean" then return false end
    local parts = (mask and MASK or 0) + (ignore and IGNORE or 0)
    if sensors ~= nil then parts = parts + (sensors and SENSORS or NO_SENSORS) end
    local clock = call.clock
    call.filter, call.mask, call.ignored = parts, mask or 0, ignore
    -- Last, where the operation's call leaves registers free. Short of them, some LuaJITs miscompile `next`.
    return has_only(filter, mask, ignore, sensors) and call.clock == clock
  end

  function helpers.fill_numbers(out, count)
    for i = 1, count do rawset(out, i, list[i - 1]) end
    trim(out, count)
  end

  function helpers.fill_shapes(out, count, shapes)
    for i = 1, count do rawset(out, i, shapes[list[i - 1] + 1]) end
    trim(out, count)
  end

  ---@param out table
  ---@param position integer
  ---@return table
  local function record_at(out, position)
    local record = rawget(out, position)
    if type(record) == "table" then return record end
    local spares = records[out]
    record = spares and spares[position] or {}
    rawset(out, position, record)
    return record
  end

  ---@param out table
  ---@param count integer
  local function spare_records(out, count)
    local record = rawget(out, count + 1)
    while record ~= nil do
      count = count + 1
      if type(record) == "table" then
        if not records[out] then records[out] = {} end
        records[out][count] = rawset(record, "other", false)
      end
      rawset(out, count, nil)
      record = rawget(out, count + 1)
    end
  end

  function helpers.fill_hits(out, count, shapes, dimensions)
    for position = 1, count do
      local record, at = record_at(out, position), (position - 1) * HIT_NUMBERS
      rawset(record, "other", shapes[list[at + SLOT] + 1])
      rawset(record, "response", responses[list[at + RESPONSE]])
      rawset(record, "depth", list[at + DEPTH])
      rawset(record, "x", list[at + POINT])
      rawset(record, "y", list[at + POINT + 1])
      rawset(record, "nx", list[at + NORMAL])
      rawset(record, "ny", list[at + NORMAL + 1])
      local part = list[at + PART]
      if part > 0 or rawget(record, "part") ~= nil then rawset(record, "part", part > 0 and part or nil) end
      if dimensions == 3 or rawget(record, "z") ~= nil or rawget(record, "nz") ~= nil then
        rawset(record, "z", dimensions == 3 and list[at + POINT + 2] or nil)
        rawset(record, "nz", dimensions == 3 and list[at + NORMAL + 2] or nil)
      end
    end
    spare_records(out, count)
  end

  return helpers
end
