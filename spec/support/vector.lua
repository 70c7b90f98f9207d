-- Vectors as lists of 2 or 3 numbers, so that one spec can serve both dimensions.
local vector = {}

local unpack = table.unpack or unpack

--- A vector whose parts are `part(1)`, `part(2)`...
function vector.build(dimensions, part)
  local v = {}
  for i = 1, dimensions do v[i] = part(i) end
  return v
end

function vector.filled(dimensions, value)
  return vector.build(dimensions, function() return value end)
end

--- The vector of the given length, 1 by default, along one world axis.
function vector.axis(dimensions, index, length)
  return vector.build(dimensions, function(i) return i == index and (length or 1) or 0 end)
end

function vector.slice(list, first, count)
  return {unpack(list, first, first + count - 1)}
end

--- Cuts a flat list of numbers into vectors.
function vector.split(list, dimensions)
  local vectors = {}
  for first = 1, #list, dimensions do vectors[#vectors + 1] = vector.slice(list, first, dimensions) end
  return vectors
end

function vector.map(list, change)
  return vector.build(#list, function(i) return change(list[i]) end)
end

--- Joins numbers and lists of numbers into one flat list.
function vector.join(...)
  local list = {}
  for _, item in ipairs {...} do
    for _, number in ipairs(type(item) == "table" and item or {item}) do list[#list + 1] = number end
  end
  return list
end

--- Like `join`, but as arguments: `obb.OBB(spread(center, size))`.
function vector.spread(...)
  return unpack(vector.join(...))
end

--- `u + k * v`, where `k` is 1 by default.
function vector.add(u, v, k)
  k = k or 1
  return {u[1] + k * v[1], u[2] + k * v[2], u[3] and u[3] + k * v[3]}
end

function vector.subtract(u, v)
  return vector.add(u, v, -1)
end

function vector.times(v, k)
  return {k * v[1], k * v[2], v[3] and k * v[3]}
end

function vector.dot(u, v)
  return u[1] * v[1] + u[2] * v[2] + (u[3] and u[3] * v[3] or 0)
end

function vector.cross(u, v)
  return {u[2] * v[3] - u[3] * v[2], u[3] * v[1] - u[1] * v[3], u[1] * v[2] - u[2] * v[1]}
end

function vector.length(v)
  return math.sqrt(vector.dot(v, v))
end

function vector.distance(u, v)
  return vector.length(vector.subtract(u, v))
end

--- Scales a list of any length, a quaternion too, to length 1.
function vector.unit(v)
  local square = 0
  for _, part in ipairs(v) do square = square + part * part end
  return vector.build(#v, function(i) return v[i] / math.sqrt(square) end)
end

--- Turns `v` by a rotation: `{angle}` in 2D, a unit quaternion in 3D.
function vector.turn(v, rotation)
  if #v == 2 then
    local cosine, sine = math.cos(rotation[1]), math.sin(rotation[1])
    return {cosine * v[1] - sine * v[2], sine * v[1] + cosine * v[2]}
  end
  local twice = vector.times(vector.cross(rotation, v), 2)
  return vector.add(vector.add(v, twice, rotation[4]), vector.cross(rotation, twice))
end

--- The rotation `first` followed by `second`.
function vector.compose(first, second)
  if #first == 1 then return {first[1] + second[1]} end
  local v = vector.add(vector.add(vector.cross(second, first), first, second[4]), second, first[4])
  return vector.join(v, first[4] * second[4] - vector.dot(first, second))
end

return vector
