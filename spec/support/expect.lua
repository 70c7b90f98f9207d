-- Assertions about computed numbers and errors. Each raises at its caller's line, and NaN fails them all.
local expect = {}

local TOLERANCE = 1e-9

--- A number, or a list of values, as Lua source that loses no bit.
function expect.show(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local words = {}
  for i = 1, value.n or #value do words[i] = expect.show(value[i]) end
  return "{" .. table.concat(words, ", ") .. "}"
end

local function is_near(expected, actual, tolerance)
  if type(expected) ~= type(actual) then return false end
  if type(expected) == "number" then return expected == actual or math.abs(expected - actual) <= tolerance end
  if type(expected) ~= "table" then return expected == actual end
  for i = 1, math.max(#expected, #actual) do
    if not is_near(expected[i], actual[i], tolerance) then return false end
  end
  return true
end

local function fail(what, format, ...)
  error((what and what .. ": " or "") .. format:format(...), 3)
end

--- Numbers, or lists of them, agree within the tolerance (1e-9 by default). Other values in a list must be equal.
function expect.near(expected, actual, tolerance, what)
  if not is_near(expected, actual, tolerance or TOLERANCE) then
    fail(what, "expected %s within %g, got %s", expect.show(expected), tolerance or TOLERANCE, expect.show(actual))
  end
end

--- Two lists of vectors agree, in any order.
function expect.points(expected, actual, tolerance, what)
  local taken, found = {}, 0
  for _, point in ipairs(expected) do
    for i, candidate in ipairs(actual) do
      if not taken[i] and is_near(point, candidate, tolerance or TOLERANCE) then
        taken[i], found = true, found + 1
        break
      end
    end
  end
  if found ~= #expected or found ~= #actual then
    fail(what, "expected the points %s, got %s", expect.show(expected), expect.show(actual))
  end
end

function expect.at_most(limit, actual, what)
  if actual > limit or actual ~= actual then fail(what, "expected at most %.17g, got %.17g", limit, actual) end
end

function expect.at_least(limit, actual, what)
  if actual < limit or actual ~= actual then fail(what, "expected at least %.17g, got %.17g", limit, actual) end
end

--- No number in the list is NaN or infinite.
function expect.finite(list, what)
  for _, value in pairs(list) do
    if type(value) == "number" and value - value ~= 0 then fail(what, "%s is not finite", expect.show(list)) end
  end
end

--- The call raises a message that contains the text.
function expect.raises(text, action, ...)
  local ok, message = pcall(action, ...)
  if ok or not tostring(message):find(text, 1, true) then
    fail(nil, "expected an error with %q, got %s", text, ok and "none" or tostring(message))
  end
end

--- The same, with a Lua pattern.
function expect.raises_like(pattern, action, ...)
  local ok, message = pcall(action, ...)
  if ok or not tostring(message):find(pattern) then
    fail(nil, "expected an error that matches %q, got %s", pattern, ok and "none" or tostring(message))
  end
end

return expect
