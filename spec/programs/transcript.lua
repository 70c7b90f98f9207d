-- A script that prints what every call gives, for good arguments and bad, before and after its loop is hot.
local obb = require "obb"
local calls = require "spec.support.calls"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local unpack = table.unpack or unpack

local function show(...)
  local results = {n = select("#", ...), ...}
  for i = 1, results.n do
    if obb.type(results[i]) then results[i] = obb.type(results[i]) end
  end
  return expect.show(results)
end

local function state(object)
  if not object then return "" end
  if object.getBounds then return show(object:getBounds()) end
  return show(object:getLength(), object:at(1))
end

local function print_call(call, dimensions)
  local run = calls.compile(call, #call.values + 1)
  local function try(index, value, times)
    local values = {unpack(call.values)}
    values[index] = value
    local ok, results = pcall(run, call.self or obb, values, times)
    print(call.name, index, ok and show(unpack(results)) or results, state(call.self))
  end
  try(#call.values + 1, nil, 200)
  try(#call.values + 1, false, 3)
  for index, kind in ipairs(call.kinds) do
    try(index, nil, 3)
    for _, value in ipairs(calls.bad_numbers(kind)) do try(index, value, 3) end
    for _, value in ipairs(calls.wrong_values(kind, dimensions)) do try(index, value, 3) end
  end
  if not call.self then return end
  for _, object in ipairs(calls.wrong_values("boolean", dimensions)) do
    print(call.name, show(pcall(function() return show(call.self[call.name](object, unpack(call.values))) end)))
  end
end

local function random_composite(random, dimensions)
  if random:chance(0.1) then return obb.Grid(vector.spread(vector.filled(2 * dimensions, 1))) end -- with no parts
  return composites.random(random, random:pick(composites.TYPES[dimensions]), dimensions, {placed = true})
end

-- Misses and hits alike, with the number of results.
local function print_queries(dimensions)
  local random = Random.new("transcript")
  for i = 1, 300 do
    local a, b = shapes.random(random, dimensions, {grid = i % 2 == 0}), shapes.random(random, dimensions)
    if i % 3 == 0 then a = random_composite(random, dimensions) end
    if i % 5 == 0 then b = random_composite(random, dimensions) end
    local point = random:vector(dimensions, 4)
    local ray = obb.Ray(vector.spread(point, random:direction(dimensions), random:pick {3, math.huge}))
    print(show(a:collides(b)), show(a:penetration(b)), show(a:distance(b)), show(a:sweep(b, unpack(point))))
    print(show(a:collides(ray)), show(ray:collides(a)), show(a:raycast(ray)), show(ray:raycast(a)))
    print(show(a:contacts(b)), show(a:contains(unpack(point))), show(a:closestPoint(unpack(point))), state(a))
  end
end

-- One list serves every move, so that a record with a part is reused for a hit without one.
local function print_world(dimensions)
  local random, world, hits = Random.new("world"), obb.World(dimensions), {}
  for i = 1, 12 do
    local shape = i % 2 == 0 and random_composite(random, dimensions) or shapes.random(random, dimensions)
    world:add(shape:translate(unpack(random:vector(dimensions, 9))):setUserData(i))
  end
  for _ = 1, 200 do
    local mover, step = shapes.random(random, dimensions, {size = 2, reach = 12}), random:vector(dimensions, 12)
    print(show(world:raycast(obb.Ray(vector.spread({mover:getPosition()}, step)))))
    print(show(world:sweep(mover, unpack(step))), show(world:nearest(mover, 3)))
    step[dimensions + 2] = hits
    world:moveBy(mover, unpack(step, 1, dimensions + 2))
    print(show(mover:getPosition()))
    for _, hit in ipairs(hits) do print(show(hit.other:getUserData(), hit.part, hit.depth, hit.x, hit.nx)) end
  end
end

-- Results, with shapes and hits by their user data.
local function describe(...)
  local words = {}
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if type(value) == "table" then
      words[i] = value.other and describe(value.other, value.part, value.x, value.ny) or describe(unpack(value))
    else
      words[i] = show(obb.type(value) and value:getUserData() or value)
    end
  end
  return "(" .. table.concat(words, " ") .. ")"
end

-- Good options and bad, for shapes that stand on one another.
local function print_characters(dimensions)
  local random, world, out = Random.new("characters"), obb.World(dimensions), {}
  local up = vector.axis(dimensions, 2)
  world:add(composites.block("Grid", vector.filled(dimensions, 2), vector.filled(dimensions, 20))):setUserData(0)
    :setPosition(unpack(vector.add(vector.filled(dimensions, -20), up, -22)))
  for i = 1, 12 do
    local shape = world:add((shapes.random(random, dimensions, {size = 3, grid = i % 3 == 0}))):setUserData(i)
    shape:setLayers(1 + i % 2):setStatic(i % 4 == 0)
    if i % 5 == 0 then shape:setOneWay(unpack(up)) end
  end
  local members, sizes = world:getShapes(), {0, 0.5, 1, 1.5}
  local good = {up = {up, {x = 0.1, y = 2, z = up[3]}}, slope = sizes, step = sizes, snap = sizes, mask = {1, 2, -1}}
  local bad = {-1, 0.5, 0 / 0, true, false, "1", {0, 1, 0, 0}, {0, 1, 0, x = 1}, {0, "1"}, vector.times(up, 0)}
  for i = 1, 400 do
    local name, options = i % 3 == 0 and "shove" or "walk", {}
    for _, key in ipairs(name == "shove" and {"up", "mask"} or {"up", "slope", "step", "snap"}) do
      options[key] = random:chance(key == "up" and 0.9 or 0.4) and random:pick(good[key]) or nil
    end
    -- Just one, since which of two is named depends on the order of keys.
    if i % 4 == 0 then options[random:pick {"up", "up", "slope", "step", "snap", "mask", 1}] = random:pick(bad) end
    local arguments = {members[random:integer(2, #members)], unpack(vector.add(random:vector(dimensions, 1), up, -0.5))}
    arguments[dimensions + 2], arguments[dimensions + 3] = options, random:chance(0.5) and out or nil
    print(pcall(function() return describe(world[name](world, unpack(arguments, 1, dimensions + 3))) end))
  end
  for _, shape in ipairs(members) do print(state(shape)) end
end

calls.each_owner(function(name, dimensions)
  for _, call in ipairs(calls.of(name, dimensions)) do print_call(call, dimensions) end
end)
for dimensions = 2, 3 do
  print_queries(dimensions)
  print_world(dimensions)
  print_characters(dimensions)
end
print("the end")
