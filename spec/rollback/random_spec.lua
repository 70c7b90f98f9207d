-- Random edits, saves and restores. The oracle is what plain getters showed when each snapshot was saved.
local obb = require "obb"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local json = require "spec.support.json"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local spread = vector.spread
local rounds, seed = Random.search(3)

local function new_shape(random, dimensions)
  if random:chance(0.75) then return (shapes.random(random, dimensions, {grid = random:chance(0.3)})) end
  local name = random:pick {"Grid", "Grid", "Compound", dimensions == 3 and "Mesh" or "Grid"}
  return composites.random(random, name, dimensions, {counts = {2}})
end

local function edit_grid(random, grid, dimensions)
  local counts = {grid:getCellCounts()}
  if random:chance(0.6) then
    grid:setCell(spread(vector.build(dimensions, function(i) return random:integer(1, counts[i]) end),
      random:integer(0, 5)))
  elseif random:chance(0.7) then
    grid:setTile(random:pick {1, 2, 5, 40}, random:chance(0.8) and (shapes.random(random, dimensions, {size = 2})))
  else
    local tile = random:integer(0, 1)
    grid:setCells(vector.build(grid:getPartCount(), function() return random:chance(0.01) and 2 or tile end))
  end
end

local function edit(random, shape, dimensions)
  local name, point, choice = obb.type(shape), random:vector(dimensions, 4), random:integer(1, 14)
  if choice == 1 then return shape:setPose(spread(point, random:rotation(dimensions))) end
  if choice == 2 then return shape:setScale(random:pick {1, -1, 0.5, 1.3}) end
  if choice == 3 then return shape:setOffset(spread(vector.times(point, random:integer(0, 1)))) end
  if choice == 4 then return shape:setLayers(random:integer(0, 3), random:integer(1, 3)) end
  if choice == 5 then return shape:setStatic(random:chance(0.5)) end
  if choice == 6 then return shape:setSensor(random:chance(0.3)) end
  if choice == 7 then return shape:setOneWay(spread(random:chance(0.5) and point or {false})) end
  if choice == 8 then return shape:setUserData(random:pick({{}, false, 7, "name"}) or nil) end
  if choice > 10 and name == "Grid" then return edit_grid(random, shape, dimensions) end
  if choice > 10 and name == "OBB" then return shape:setSize(spread(vector.filled(dimensions, random:unit()))) end
  if choice > 12 and name == "Capsule" then return shape:setEnds(spread(point, random:vector(dimensions, 4))) end
  if choice > 10 and shape.setRadius then return shape:setRadius(random:unit()) end
  return shape:setPosition(spread(point))
end

-- Keys are sorted, so that equal tables give equal text.
local function flatten(value, words)
  if type(value) ~= "table" then
    words[#words + 1] = expect.show(value)
    return words
  end
  local keys = {}
  for key in pairs(value) do keys[#keys + 1] = key end
  if not value[1] then table.sort(keys) end
  for i, key in ipairs(keys) do flatten(value[value[1] and i or key], words) end
  return words
end

local function play(random, dimensions, steps)
  local world, elsewhere, names, made, saves = obb.World(dimensions), obb.World(dimensions), {}, {}, {}
  local events, restored, refused = {}, 0, 0
  local probe = obb.OBB(spread(vector.filled(dimensions, 0.3), vector.filled(dimensions, 3)))
  local ray = obb.Ray(spread(vector.filled(dimensions, -9), vector.filled(dimensions, 1)))
  for _, event in ipairs {"enter", "stay", "exit"} do
    for layer = 1, 2 do
      world:on(event, function(a, b) events[#events + 1] = event .. layer .. names[a] .. names[b] end,
        {between = {layer, 3}})
    end
  end

  local function observe()
    local seen = {world:checksum()}
    for _, shape in ipairs(world:getShapes()) do
      flatten({names[shape], tostring(shape:getUserData()), shape:toTable(), {shape:getBounds()},
        {shape:distance(probe)}, {shape:raycast(ray)}}, seen)
    end
    for a, b in world:collisions() do seen[#seen + 1] = names[a] .. names[b] end
    for _, shape in ipairs(world:raycastAll(ray)) do seen[#seen + 1] = names[shape] end
    events = seen
    world:update()
    events = {}
    return table.concat(seen, " ")
  end

  local function save()
    local index = random:integer(1, 6)
    local old = saves[index] and random:chance(0.7) and saves[index].snapshot or nil
    saves[index] = {snapshot = world:save(old), members = world:getShapes()}
    local text = random:chance(0.2) and json.encode(world:toTable())
    if text then assert.equal(world:checksum(), obb.fromTable(json.decode(text)):checksum()) end
    saves[index].seen = observe()
  end

  local function restore(saved)
    for _, shape in ipairs(saved.members) do
      if elsewhere:has(shape) then
        local before = world:checksum()
        expect.raises("another world", world.restore, world, saved.snapshot)
        assert.equal(before, world:checksum())
        if random:chance(0.5) then elsewhere:save() end
        elsewhere:remove(shape)
        refused = refused + 1
      end
    end
    world:restore(saved.snapshot)
    if random:chance(0.8) then assert.equal(saved.seen, observe()) end
    restored = restored + 1
  end

  for _ = 1, steps do
    local choice, shape = random:unit(), made[random:integer(math.max(1, #made - 15), #made + 1)]
    if choice < 0.05 or not shape then
      shape = world:add(new_shape(random, dimensions))
      made[#made + 1], names[shape] = shape, "#" .. #made
      if made[#made - 16] then world:remove(made[#made - 16]) end
    elseif choice < 0.15 then
      if not (world:remove(shape) or elsewhere:remove(shape)) or random:chance(0.4) then
        (random:chance(0.85) and world or elsewhere):add(shape)
      end
    elseif choice < 0.17 then -- enough coming and going to grow the world and renumber its slots
      for _ = 1, 40 do world:remove(world:add(probe)) end
    elseif choice < 0.25 then
      world:update()
    elseif choice < 0.31 then
      save()
    elseif choice < 0.37 then
      local saved = saves[random:integer(1, 6)]
      if saved then restore(saved) end
    elseif choice < 0.373 then
      if random:chance(0.3) then saves = {} end
      collectgarbage()
    else
      edit(random, shape, dimensions)
    end
  end
  return restored, refused
end

for dimensions = 2, 3 do
  it(("a %dD world shows after any restore all that it showed after the save"):format(dimensions), function()
    local restored, refused = 0, 0
    for round = 1, rounds do
      local a, b = play(Random.new(("restore%s%d%d"):format(seed, dimensions, round)), dimensions, 600)
      restored, refused = restored + a, refused + b
    end
    assert(restored > 10 * rounds and refused > 0)
  end)
end
