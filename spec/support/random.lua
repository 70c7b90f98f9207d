-- Seeded random numbers that are the same on every Lua: `local random = Random.new(seed)`.
local vector = require "spec.support.vector"

local Random = {}
Random.__index = Random

local MODULUS = 2147483647

--- The seed is a whole number from 1, or any string.
function Random.new(seed)
  local random = setmetatable({state = 1.0}, Random)
  for _, byte in ipairs {tostring(seed):byte(1, -1)} do
    random.state = (random.state * 48271 + byte) % (MODULUS - 1) + 1
  end
  random:unit() -- neighbouring seeds would otherwise begin with neighbouring numbers
  return random
end

--- How many rounds a random spec plays, and what it adds to its seeds. A longer search sets them from outside.
function Random.search(usual_rounds)
  return tonumber(os.getenv("OBB_ROUNDS")) or usual_rounds, os.getenv("OBB_SEED") or ""
end

--- A number strictly between 0 and 1.
function Random:unit()
  self.state = self.state * 16807 % MODULUS
  return self.state / MODULUS
end

function Random:between(low, high)
  return low + (high - low) * self:unit()
end

--- A whole number from `low` to `high`, both included.
function Random:integer(low, high)
  return low + math.floor(self:unit() * (high - low + 1))
end

function Random:chance(probability)
  return self:unit() < probability
end

function Random:pick(list)
  return list[self:integer(1, #list)]
end

--- Shuffles the list in place, and returns it.
function Random:shuffle(list)
  for i = #list, 2, -1 do
    local j = self:integer(1, i)
    list[i], list[j] = list[j], list[i]
  end
  return list
end

--- A list of `dimensions` numbers within ±reach.
function Random:vector(dimensions, reach)
  return vector.build(dimensions, function() return self:between(-reach, reach) end)
end

function Random:direction(dimensions)
  return vector.unit(self:vector(dimensions, 1))
end

--- `{angle}` in 2D, a unit quaternion in 3D.
function Random:rotation(dimensions)
  return dimensions == 2 and {self:between(-7, 7)} or self:direction(4)
end

return Random
