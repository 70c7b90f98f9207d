-- Turns the fuzzer's bytes into choices. Past the end every byte is 0, which makes the plainest choice.
local input = {}

local SLOP = 1e-6
local AWKWARD = {
  0, -1 / math.huge, 0.1, -0.3, 1 / 3, 16.1, math.pi / 2, math.pi, -math.pi / 4, math.pi / 6, SLOP, -SLOP, SLOP / 2,
  2 * SLOP, 1e-9, 1e-16, 1e-40, 1e-160, 1e-308, 5e-324, 1e3, 1e6, -1e8, 2 ^ 24 + 1, 2 ^ 31, 2 ^ 32 - 1, -2 ^ 31, 1e12,
  5e14, 1e15, -1e15, 1e15 + 1, 2 ^ 53, 1e39, 1e200, 1.7e308, math.huge, -math.huge, 0 / 0,
}
local NUDGES = {0, SLOP, -SLOP, SLOP / 2, -SLOP / 2, 3 * SLOP, 1e-9, -1e-12, 1e-15, 1, -1, 0.5}
local RECENT = 8

local bytes, position, recent, turn = "", 0, {0, 0, 0, 0, 0, 0, 0, 0}, 0

function input.start(text)
  bytes, position = text, 0
end

function input.is_spent()
  return position >= #bytes
end

function input.byte()
  position = position + 1
  return bytes:byte(position) or 0
end

--- Charges for slow work by using up bytes, so that no input takes long.
function input.skip(count)
  position = position + math.floor(count)
end

function input.text(length)
  position = position + length
  return bytes:sub(position - length + 1, position)
end

--- From `low` to `high`, which are at most 255 apart.
function input.integer(low, high)
  return low + input.byte() % (high - low + 1)
end

function input.one_in(count)
  return input.byte() % count == count - 1
end

function input.pick(list)
  return list[input.integer(1, math.max(#list, 1))]
end

--- A list in which each entry of `weights`, `{weight, value}`, stands that many times.
function input.weighted(weights)
  local list = {}
  for _, entry in ipairs(weights) do
    for _ = 1, entry[1] do list[#list + 1] = entry[2] end
  end
  return list
end

-- From -1 to 1.
local function fraction(byte_count)
  local value = 0
  for _ = 1, byte_count do value = (value + input.byte()) / 256 end
  return 2 * value - 1
end

local function fresh_number()
  local kind = input.byte()
  if kind < 150 then return (kind + 8) % 17 - 8 end -- on a small grid, where shapes touch and line up
  if kind < 180 then return (kind - 165) / 4 end
  if kind < 205 then return 10 * fraction(2) end
  if kind < 220 then return input.pick(recent) + input.pick(NUDGES) end
  if kind < 226 then return -input.pick(recent) * (1 + input.integer(-2, 2) * 2 ^ -52) end
  if kind < 244 then return input.pick(AWKWARD) end
  if kind < 253 then return fraction(7) * 2 ^ input.integer(-60, 50) end
  return fraction(7) * 2 ^ (8 * input.integer(-134, 121))
end

--- Mostly small and round; sometimes next to an earlier one, tiny, huge or not finite.
function input.number()
  turn = turn % RECENT + 1
  recent[turn] = fresh_number()
  return recent[turn]
end

function input.size()
  return math.abs(input.number())
end

--- A list of what `make` gives, by default numbers.
function input.list(count, make)
  local list = {}
  for i = 1, count do list[i] = (make or input.number)() end
  return list
end

return input
