-- Hashes results, bit for bit, with arithmetic that is exact on every Lua.
local obb = require "obb"

local digest = {}
local first, second = 1, 1
local pending, count = {}, 0

local function mix(word) -- from 0 to 65535
  first = (first * 48271 + word + 1) % 2147483647
  second = (second * 40692 + word + 1) % 2147483399
end

local function mix_string(text)
  for i = 1, #text do mix(text:byte(i)) end
  mix(256)
end

-- As a sign, digits in base 65536 and an exponent. Scaling by a power of two loses nothing.
local function mix_number(number)
  assert(number == number, "a result is NaN")
  mix((number < 0 or 1 / number < 0) and 1 or 0)
  number = math.abs(number) + 0.0
  if number == 0 or number == math.huge then return mix(number == 0 and 2 or 3) end
  local exponent = 100
  while number >= 65536 do number, exponent = number / 65536, exponent + 1 end
  while number < 1 do number, exponent = number * 65536, exponent - 1 end
  while number > 0 do
    local digit = math.floor(number)
    mix(digit)
    number = (number - digit) * 65536
  end
  mix(exponent)
end

local mix_value

local function mix_table(value)
  local keys = {}
  for key in pairs(value) do
    if type(key) == "string" then keys[#keys + 1] = key end
  end
  table.sort(keys)
  for _, key in ipairs(keys) do
    mix_string(key)
    mix_value(value[key])
  end
  for _, item in ipairs(value) do mix_value(item) end
  mix(257)
end

function mix_value(value)
  if value == nil then return mix(258) end
  if type(value) == "number" then return mix_number(value) end
  if type(value) == "table" then return mix_table(value) end
  if obb.type(value) then return mix_value(value:getUserData()) end -- a shape in a world holds its number
  mix_string(tostring(value))
end

--- Keeps a call's results, to be hashed later. Having no loop, it leaves the caller's loop for LuaJIT to compile.
--- A table must not change before the next `flush`.
function digest.record(a, b, c, d, e, f, g, h, i)
  pending[count + 1], pending[count + 2], pending[count + 3] = a, b, c
  pending[count + 4], pending[count + 5], pending[count + 6] = d, e, f
  pending[count + 7], pending[count + 8], pending[count + 9] = g, h, i
  count = count + 9
end

--- Hashes what was recorded, and returns the hash of everything so far.
function digest.flush()
  for i = 1, count do mix_value(pending[i]) end
  pending, count = {}, 0
  return ("%08x%08x"):format(first, second)
end

return digest
