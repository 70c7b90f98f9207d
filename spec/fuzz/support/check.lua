-- What every target demands of a call's outcome.
local host = require "spec.fuzz.host"
local obb = require "obb"

local check = {}

--- A value as text, with every digit, and shapes as their stored tables.
function check.show(value, depth)
  depth = depth or 0
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) == "string" then return ("%q"):format(value) end
  if obb.type(value) and value.clone then return "obb.fromTable" .. check.show(value:toTable()) end
  if type(value) ~= "table" or depth > 8 then return type(value) == "boolean" and tostring(value) or type(value) end
  local parts = {}
  for i, item in ipairs(value) do parts[i] = check.show(item, depth + 1) end
  local listed = #parts
  for key, item in pairs(value) do
    if type(key) ~= "number" or key % 1 ~= 0 or key < 1 or key > listed then
      parts[#parts + 1] = ("[%s] = %s"):format(check.show(key, depth + 1), check.show(item, depth + 1))
    end
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

--- Stops the run unless `holds`, showing the values that follow.
function check.that(holds, claim, ...)
  if holds then return end
  for i = 1, select("#", ...) do claim = claim .. "\n  " .. check.show((select(i, ...))) end
  host.fail("expected that " .. claim)
end

function check.equal(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    if not check.equal(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

--- Whether all numbers in a value, and in the tables within it, are finite.
function check.is_finite(value)
  if type(value) == "number" then return value - value == 0 end
  if type(value) ~= "table" then return true end
  for _, item in pairs(value) do
    if not check.is_finite(item) then return false end
  end
  return true
end

local REFUSALS = {"bad argument #%d+ to '[%w_]+' %(.+%)$", "calling '[%w_]+' on bad self %(.+%)$",
  "bad call to '%w+' %(.+%)$", "a 'respond' hook must answer"}

--- An error must be one that obb raised on purpose, and not wrap one of Lua's own.
function check.refusal(message)
  local is_known = false
  for _, pattern in ipairs(REFUSALS) do is_known = is_known or type(message) == "string" and message:find(pattern) end
  check.that(is_known and not message:find("%.lua:%d+: attempt to"), "an error names the call and the cause", message)
end

--- A shape, ray or world must have finite numbers, and come back from its table as it was.
function check.storable(object)
  local stored = object:toTable()
  check.that(check.is_finite(stored), "a stored table is finite", stored)
  local loads, copy = pcall(obb.fromTable, stored)
  check.that(loads and check.equal(stored, copy:toTable()), "a stored table comes back the same", stored, copy)
  if obb.type(object) == "Ray" then return end
  if obb.type(object) == "World" then
    return check.that(object:checksum() == copy:checksum(), "a copy has the same checksum", stored)
  end
  local bounds = {object:getBounds()}
  check.that(check.is_finite(bounds) and check.equal(bounds, {copy:getBounds()}), "a copy has the same bounds", object)
end

return check
