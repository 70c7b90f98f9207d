-- Spoils sound tables in a few places, which reaches deeper than making tables from nothing.
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"

-- Every `{table, key}` within a table, in an order that does not depend on addresses.
local function list_places(owner, places, seen)
  local keys = {}
  seen[owner] = true
  for key in pairs(owner) do keys[#keys + 1] = key end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  for _, key in ipairs(keys) do
    local value = owner[key]
    places[#places + 1] = {owner, key}
    if type(value) == "table" and not seen[value] then list_places(value, places, seen) end
  end
  return places
end

--- Replaces, removes, copies or adds values. `words` are strings that mean something, as keys or as values.
return function(root, words)
  local places = list_places(root, {}, {})
  local function place()
    local found = places[(input.byte() + 256 * input.byte()) % #places + 1]
    return found[1], found[2]
  end
  local function replacement(old)
    local kind = input.integer(1, 8)
    if kind <= 4 and type(old) == "number" then return input.number() end
    if kind <= 2 and type(old) == "string" then
      local cut = input.integer(0, #old % 256)
      return old:sub(1, cut) .. input.text(input.integer(0, 4)) .. old:sub(cut + input.integer(1, 5))
    end
    if kind <= 5 then return input.pick(words) end
    if kind == 6 then return rawget(place()) end -- may close a cycle
    local value = make.anything()
    if not getmetatable(value) or type(value) == "string" then return value end
  end
  for _ = 1, input.integer(0, 5) do
    local owner, key = place()
    if input.one_in(6) then key = input.pick(words) end
    owner[key] = replacement(owner[key])
  end
  return root
end
