-- JSON that loses no bit.
local dkjson = require "dkjson"
local vector = require "spec.support.vector"

-- JSON libraries write 14 digits, so this one is by hand. It refuses all that is not plain data.
local function encode(value)
  if type(value) == "number" then return assert(value - value == 0, "not finite") and ("%.17g"):format(value) end
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) == "boolean" then return tostring(value) end
  assert(getmetatable(value) == nil, "has a metatable")
  local items = vector.build(#value, function(i) return encode(value[i]) end)
  if #items > 0 or not next(value) then return "[" .. table.concat(items, ",") .. "]" end
  for key, item in pairs(value) do items[#items + 1] = ("%q:%s"):format(key, encode(item)) end
  return "{" .. table.concat(items, ",") .. "}"
end

local function decode(text)
  return (assert(dkjson.decode(text, 1, nil, nil, nil)))
end

return {encode = encode, decode = decode}
