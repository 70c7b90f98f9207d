-- Checked reads of a map's tables. Errors are bare causes: obb.tiled adds where in the map they arose.

local fields = {}

---@param cause string a format for the other arguments
function fields.fail(cause, ...)
  error(cause:format(...), 0)
end

--- The bare cause in any error. One of obb's own also names a line and an argument, which are not the caller's.
---@param failure any
---@return string
function fields.cause(failure)
  return tostring(failure):match("bad argument #%d+ to '[^']*' %((.*)%)$") or tostring(failure)
end

---@param owner table
---@param key string|integer
---@param expected string a Lua type
---@param default any stands in for a missing field; without it the field is required
---@return any
function fields.get(owner, key, expected, default)
  local value = owner[key]
  if value == nil then
    value = default
  end
  if type(value) ~= expected then
    local name = type(key) == "number" and "entry " .. key or "field '" .. tostring(key) .. "'"
    fields.fail("%s: %s expected, got %s", name, expected, type(value))
  end
  return value
end

---@param owner table
---@param key string
---@param default? number
---@return number
function fields.number(owner, key, default)
  local value = fields.get(owner, key, "number", default)
  if value - value ~= 0 then
    fields.fail("field '%s' is not finite", key)
  end
  return value + 0.0 -- so that every Lua computes alike
end

---@param owner table
---@param key string
---@param default? number
---@return number
function fields.whole(owner, key, default)
  local value = fields.number(owner, key, default)
  if value % 1 ~= 0 then
    fields.fail("field '%s' is not a whole number", key)
  end
  return value
end

--- A list of tables, which may be left out when it is empty.
---@param owner table
---@param key string
---@return table[]
function fields.list(owner, key)
  local list = fields.get(owner, key, "table", {})
  for index = 1, #list do
    fields.get(list, index, "table")
  end
  return list
end

--- Whether a custom property is true; nil if it is not set. JSON lists properties, and Lua keeps them by name.
--- A property whose type was left as string counts too.
---@param owner table
---@param name string
---@return boolean?
function fields.flag(owner, name)
  local properties = fields.get(owner, "properties", "table", {})
  local value = properties[name]
  for index = 1, #properties do
    if fields.get(properties, index, "table").name == name then
      value = properties[index].value
    end
  end
  if value ~= nil then
    return value == true or value == "true"
  end
end

return fields
