-- A world's answers, worked out from its list of shapes by the pair queries alone.
local check = require "spec.fuzz.support.check"
local composites = require "spec.support.composites"
local input = require "spec.fuzz.support.input"
local obb = require "obb"
local layers = require "spec.support.layers"

local brute = {}

local unpack = table.unpack or unpack

--- The members that a filter lets through. `asker` is nil for a ray or a point.
function brute.candidates(members, asker, filter, takes_sensors)
  local rules, list = type(filter) == "number" and {mask = filter} or filter or {}, {}
  local function passes(shape)
    if type(rules) == "function" then return shape:getLayers() ~= 0 and rules(shape) end
    if rules.sensors ~= nil then takes_sensors = rules.sensors end
    if shape == rules.ignore or shape:isSensor() and not takes_sensors then return false end
    if rules.mask or not asker then return layers.share_a_bit(rules.mask or -1, (shape:getLayers())) end
    return layers.match(asker, shape)
  end
  for _, shape in ipairs(members) do list[#list + 1] = shape ~= asker and passes(shape) and shape or nil end
  return list
end

local function those(shapes, test)
  local list = {}
  for _, shape in ipairs(shapes) do list[#list + 1] = test(shape) and shape or nil end
  return list
end

-- Each hit as `{shape, results...}`, by the first result and then in the order added.
local function hits_in_order(shapes, measure)
  local hits, order = {}, {}
  for i, shape in ipairs(shapes) do
    local hit = {shape, measure(shape)}
    if hit[2] then hits[#hits + 1], order[hit] = hit, i end
  end
  table.sort(hits, function(a, b) return a[2] < b[2] or a[2] == b[2] and order[a] < order[b] end)
  return hits
end

local function shapes_of(hits)
  for i, hit in ipairs(hits) do hits[i] = hit[1] end
  return hits
end

local function ray_hits(shapes, ray)
  return hits_in_order(shapes, function(shape) return shape:raycast(ray) end)
end

--- For each query, the list of its results from the candidates and its arguments.
brute.queries = {
  query = function(shapes, asker)
    return {those(shapes, function(shape) return asker:collides(shape) end)}
  end,
  queryPoint = function(shapes, ...)
    local point = {...}
    return {those(shapes, function(shape) return shape:contains(unpack(point)) end)}
  end,
  collides = function(shapes, asker)
    return {#brute.queries.query(shapes, asker)[1] > 0}
  end,
  overlaps = function(shapes, asker)
    return {#those(shapes, function(shape) return (asker:penetration(shape) or 0) > obb.slop end) > 0}
  end,
  raycast = function(shapes, ray)
    return ray_hits(shapes, ray)[1] or {}
  end,
  raycastAll = function(shapes, ray)
    return {shapes_of(ray_hits(shapes, ray))}
  end,
  sweep = function(shapes, asker, ...)
    local step = {...}
    return hits_in_order(shapes, function(shape) return asker:sweep(shape, unpack(step)) end)[1] or {}
  end,
  sweepTo = function(shapes, asker, ...)
    local pose = {...}
    return {shapes_of(hits_in_order(shapes, function(shape) return asker:sweepTo(shape, unpack(pose)) end))}
  end,
  nearest = function(shapes, asker, within)
    local first = hits_in_order(shapes, function(shape) return asker:distance(shape) end)[1]
    return first and first[2] <= within and first or {}
  end,
  raycastEach = function(shapes, rays)
    local found, distances = {}, {}
    for i, ray in ipairs(rays) do found[i], distances[i] = unpack(ray_hits(shapes, ray)[1] or {false, false}) end
    return {found, distances}
  end,
}

function brute.can_pair(a, b)
  return not (a:isStatic() and b:isStatic()) and layers.match(a, b)
end

--- A list of `{a, b}`.
function brute.collisions(members)
  local list = {}
  for i, a in ipairs(members) do
    for j = i + 1, #members do
      if a:collides(members[j]) and brute.can_pair(a, members[j]) then list[#list + 1] = {a, members[j]} end
    end
  end
  return list
end

function brute.has_parts(shape)
  return composites.is_type(obb.type(shape))
end

--- The convex pieces of a shape, and a list of their part numbers. nil if one lies beyond the limits.
function brute.pieces(shape)
  if not brute.has_parts(shape) then return {shape}, {} end
  local is_within_limits, list = pcall(composites.parts, shape)
  if not is_within_limits then return check.that(list:find("the part lies beyond"), "getPart gives each part", list) end
  local pieces, numbers = {}, {}
  for i, entry in ipairs(list) do pieces[i], numbers[i] = entry[1], entry[2] end
  input.skip(#pieces / 8)
  return pieces, numbers
end

--- The largest coordinate of a shape's bounds, position and size, by which its rounding goes.
function brute.reach(shape)
  local reach = 0
  for _, numbers in ipairs {{shape:getBounds()}, {shape:getPosition()}} do
    for _, number in ipairs(numbers) do reach = math.max(reach, math.abs(number)) end
  end
  return reach
end

--- How far an answer about these may be out, generously.
function brute.tolerance(a, b, travel)
  return 1e-7 * math.max(brute.reach(a), brute.reach(b), travel or 0, 1e-3)
end

return brute
