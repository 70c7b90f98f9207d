-- A short game that uses all of obb, as a list of steps. Each step is one call that may fail, given the game's state.
-- scenario(dimensions, host) returns the steps, and functions that make, show and check the state. It reads no file.
local unpack = table.unpack or unpack

local SHAPES = 40 -- enough for every list in a world to grow more than once
local GRID, COMPOUND, MESH = 9, 13, 17 -- their numbers; in 2D the last is a second grid

local function new_game(dimensions)
  local game = {dimensions = dimensions, shapes = {}, numbers = {}, enters = {}, exits = {}, errors = 0, out = {}}
  for i = 1, SHAPES * SHAPES do game.enters[i], game.exits[i] = 0, 0 end
  return game
end

-- Makes a hook that allocates nothing, so that it never misses an event.
local function counter(game, counts)
  return function(a, b)
    local pair = (game.numbers[a] - 1) * SHAPES + game.numbers[b]
    counts[pair] = counts[pair] + 1
  end
end

local function make_level(obb, dimensions, is_mesh)
  if dimensions == 2 then return obb.Grid(2, 2, 4, 4):setCells {1, 0, 2, 300} end
  if is_mesh then return obb.Mesh({-5, -5, -1, 5, -5, 1, 5, 5, 1, -5, 5, -1}, {{1, 2, 3}, {1, 3, 4}}) end
  return obb.Grid(2, 2, 1, 4, 4, 4):setCells {1, 0, 2, 300}
end

local function make_shape(obb, i, dimensions)
  local x, y = i % 8 * 9, math.floor(i / 8) * 9
  if i == GRID or i == MESH then
    return make_level(obb, dimensions, i == MESH):setPosition(x, y, dimensions == 3 and 0 or nil)
  elseif i == COMPOUND then
    return obb.Compound {make_shape(obb, 12, dimensions), make_shape(obb, 14, dimensions)}
  end
  if dimensions == 3 then
    if i % 6 == 0 then return obb.Hull {x - 5, y - 4, 0, x + 5, y - 4, 1, x, y + 6, 0, x, y, 5, x, y, -5} end
    if i % 3 == 0 then return obb.Sphere(x, y, 1, 5) end
    if i % 3 == 1 then return obb.Capsule(x, y, -2, x + 3, y, 2, 4) end
    return obb.OBB {center = {x, y, 0}, size = {9, 7, 5}, quaternion = {0, 0.6, 0, 0.8}}
  end
  if i % 4 == 0 then return obb.Circle(x, y, 5) end
  if i % 4 == 1 then return obb.Capsule(x, y, x + 3, y + 1, 4) end
  if i % 4 == 2 then return obb.Polygon({{-5, -4}, {5, -4}, {6, 2}, {0, 6}, {-5, 3}}, x, y, i) end
  return obb.OBB(x, y, 9, 7, i)
end

local function list_pairs(world)
  local list = {}
  for a, b in world:collisions() do list[#list + 1] = {a, b} end
  return list
end

-- These callbacks allocate, so that memory can run out inside them too.
local function keep(shape)
  return {shape}
end

local function cross(_, other)
  return keep(other) and "cross"
end

local function faulty(game)
  return function() return game.errors < 3 and error({}) end
end

local function add_setup(step, dimensions, open_obb)
  step("open", function(game) game.obb = open_obb() end)
  step("World", function(game) game.world = game.obb.World(dimensions) end)
  step("on enter", function(game) game.world:on("enter", counter(game, game.enters)) end)
  step("on exit", function(game) game.world:on("exit", counter(game, game.exits), {priority = 1}) end)
  for i = 1, SHAPES do
    step("make " .. i, function(game)
      local shape = make_shape(game.obb, i, dimensions)
      game.numbers[shape] = i
      game.shapes[i] = shape
    end)
    step("add " .. i, function(game) game.world:add(game.shapes[i]) end)
    if i % 10 == 0 then
      step("setUserData", function(game) game.shapes[i]:setUserData(i) end)
      step("update", function(game) game.world:update() end)
    end
  end
end

local function add_queries(step, dimensions, host)
  local function vector(x, y, ...)
    if dimensions == 2 then return x, y, ... end
    return x, y, 0, ...
  end
  local function ray(game)
    return game.obb.RayTo(vector(-20, 1, vector(90, 20)))
  end
  step("collisions", function(game) return list_pairs(game.world) end)
  step("getShapes", function(game) return game.world:getShapes() end)
  step("query", function(game) return game.world:query(game.shapes[20]:clone():setScale(9)) end)
  step("queryPoint", function(game) return game.world:queryPoint(vector(13, 9, keep)) end)
  step("raycast", function(game) return {game.world:raycast(ray(game), keep)} end)
  step("raycastAll", function(game) return game.world:raycastAll(ray(game), {mask = 1}) end)
  step("overlaps", function(game) return game.world:overlaps(game.shapes[11], keep) end)
  step("sweep", function(game) return {game.world:sweep(game.shapes[1], vector(40, 9, keep))} end)
  local pose = dimensions == 2 and {20, 9, 2, keep} or {20, 9, 0, 0, 0, 0.6, 0.8, keep}
  step("sweepTo", function(game) return game.world:sweepTo(game.shapes[1], unpack(pose)) end)
  step("nearest", function(game) return {game.world:nearest(game.shapes[1], 99, keep)} end)
  step("raycastEach", function(game) return {game.world:raycastEach {ray(game)}} end)
  step("raycastEach with a function", function(game) return {game.world:raycastEach({ray(game)}, keep)} end)
  step("contacts", function(game) return game.shapes[10]:contacts(game.shapes[11]) end)
  step("setOneWay", function(game) game.shapes[2]:setOneWay(vector(3, -4)) end)
  step("fromTable", function(game) return game.obb.fromTable(game.shapes[2]:toTable()):toTable() end)
  step("setEnds", function(game) game.shapes[1]:setEnds(vector(9, 0, vector(12, 1))) end)
  step("toLocal and toWorld", function(game) return (game.shapes[2]:toWorld(game.shapes[1]:toLocal(vector(1, 2)))) end)
  step("getPoints", function(game) return game.shapes[dimensions == 2 and 3 or 2]:getPoints() end)
  step("fit", function(game) return game.obb.fit({0, 0, 9, 1, 7, 5, 2, 8, 3, 3, -4, 2}, dimensions):toTable() end)
  if dimensions == 3 then
    step("Hull", function(game) return game.obb.Hull(game.shapes[2]:getPoints(), 6):getTriangles() end)
    local matrix = {0, -1, 0, 18, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}
    step("setMatrix", function(game) game.shapes[2]:setMatrix(matrix, "rows") end)
    step("clone a Hull", function(game) return game.shapes[6]:clone():setUserData(6):getPoints() end)
    step("store a Hull", function(game) return host.copy(game.obb.fromTable(game.shapes[6]:toTable())):toTable() end)
  end
  step("decompose", function(game) return game.obb.decompose {0, 0, 9, 0, 9, 9, 5, 2, 0, 9} end)
  step("tostring", function(game) return #tostring(game.shapes[2]) > 0 and #tostring(game.world) > 0 end)
  step("obb_pushshape", function(game) return host.copy(game.shapes[2]):toTable() end)
  step("obb_castray", function(game) return {host.cast(game.world, -20, 1)} end)

  step("setPosition", function(game) game.shapes[1]:setPosition(vector(-30, 10)) end)
  step("testMove", function(game) return {game.world:testMove(game.shapes[1], vector(120, 9, cross))} end)
  step("on respond", function(game) game.world:on("respond", function() end, {between = {1, 1}, owner = "mod"}) end)
  step("moveBy", function(game) return {game.world:moveBy(game.shapes[1], vector(60, 9, nil, game.out))} end, 1)
  step("moveBy out of a crowd", function(game) return {game.world:moveBy(game.shapes[20], vector(1, 1))} end, 20)
  local carrying = {up = {vector(0, -1)}}
  local legs = {up = carrying.up, step = 3, respond = function(shape) keep(shape) end}
  step("setPosition", function(game) game.shapes[1]:setPosition(vector(27, -20)) end)
  step("walk", function(game) return {game.world:walk(game.shapes[1], vector(0, 40, legs))} end, 1)
  step("walk on", function(game) return {game.world:walk(game.shapes[1], vector(9, 1, legs, game.out))} end, 1)
  step("setStatic", function(game) game.shapes[31]:setStatic(true) end)
  step("shove", function(game) return game.world:shove(game.shapes[27], vector(20, 0, carrying)) end)
  for i = 2, SHAPES, 4 do
    step("setPosition", function(game) game.shapes[i]:setPosition(vector(i / 4, 50)) end)
  end
end

local function add_parts(step, dimensions, host)
  local function tile(game, number) -- near the origin
    return game.shapes[number]:clone():setOffset(unpack({-45, -9, 0}, 1, dimensions))
  end
  step("setTile", function(game) game.shapes[GRID]:setTile(2, tile(game, 12)) end)
  step("setTile past the others", function(game) game.shapes[GRID]:setTile(300, tile(game, COMPOUND)) end)
  step("setTile false", function(game) game.shapes[GRID]:setTile(1000, false) end)
  for _, i in ipairs {GRID, COMPOUND, MESH} do
    step("clone " .. i, function(game) return host.copy(game.shapes[i]:clone():setUserData(i):getPart(1)):toTable() end)
    step("store " .. i, function(game) return game.obb.fromTable(game.shapes[i]:toTable()):toTable() end)
  end
  step("getPart of a tile", function(game) return game.shapes[GRID]:getPart(4):getPart(1):toTable() end)
  step("obb_pushshape of a level", function(game) return host.copy(game.shapes[MESH]):toTable() end)
  step("contacts of many parts", function(game)
    local floor, cells = game.obb.Grid(unpack(dimensions == 2 and {120, 1, 1, 1} or {120, 1, 1, 1, 1, 1})), {}
    for i = 1, 120 do cells[i] = 1 end
    return #floor:setCells(cells):contacts(floor)
  end)
  step("parts from lists", function(game)
    if dimensions == 2 then return game.obb.Compound {{0, 0, 4, 0, 0, 3}, {4, 0, 4, 3, 0, 3}}:toTable() end
    return game.obb.Mesh {{{0, 0, 0}, {4, 0, 0}, {0, 3, 0}}}:getTriangles()
  end)
end

-- No update comes between a save and its restore, so that each enter still has one exit.
local function add_rollback(step)
  step("checksum", function(game) return game.world:checksum() end)
  step("save", function(game) game.first = game.world:save() end)
  step("setTile", function(game) game.shapes[GRID]:setTile(2, false) end)
  step("setUserData", function(game) game.shapes[3]:setUserData("later") end)
  step("remove", function(game) return game.world:remove(game.shapes[11]) end)
  step("save another", function(game) game.second = game.world:save() end)
  step("restore", function(game) game.world:restore(game.first) end)
  step("restore another", function(game) game.world:restore(game.second) end)
  step("restore", function(game) game.world:restore(game.first) end)
  step("overwrite", function(game) game.world:save(game.second) end)
  step("restore what was overwritten", function(game) game.world:restore(game.second) end)
  step("checksum", function(game) return game.world:checksum() end)
  step("store a World", function(game)
    local world = game.obb.World(game.dimensions)
    for _ = 1, 2 do world:add(game.shapes[4]:clone()) end
    world:update():remove(world:getShapes()[1])
    return game.obb.fromTable(world:toTable()):checksum()
  end)
end

local function add_changes(step)
  local function update(game)
    game.world:update()
  end
  step("update", update)
  step("on stay", function(game)
    game.world:on("stay", function(a, b) return b == game.shapes[20] and game.world:query(a, keep) end, {owner = "mod"})
  end)
  step("update", update)
  step("on error", function(game) game.world:on("error", function() game.errors = game.errors + 1 end) end)
  -- Lua shrinks its stack after an error, and the next call may need memory. So this one comes after the counters.
  step("on faulty", function(game) game.world:on("stay", faulty(game), {owner = "mod"}) end)
  for i = 3, SHAPES, 3 do
    step("remove " .. i, function(game) return game.world:remove(game.shapes[i]) end)
  end
  step("add again", function(game) game.world:add(game.shapes[18]) end)
  step("setLayers", function(game) game.shapes[10]:setLayers(2, 2) end)
  step("setStatic", function(game) game.shapes[11]:setStatic(true) end)
  step("update", update)
  step("collisions", function(game) return list_pairs(game.world) end)
  step("off", function(game) return game.world:off("mod") end)
  step("clear", function(game) game.world:clear() end)
  step("update", update)
end

-- Numbers to the bit, and shapes by their number in the game.
local function show(game, value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) == "userdata" then return "#" .. game.numbers[value] end
  if type(value) ~= "table" then return tostring(value) end
  local fields = {}
  for key, field in pairs(value) do fields[#fields + 1] = key .. "=" .. show(game, field) end
  table.sort(fields)
  return "{" .. table.concat(fields, " ") .. "}"
end

local function describe(game)
  if not game.world then return "no world" end
  local shapes = game.world:getShapes()
  for i, shape in ipairs(shapes) do
    shapes[i] = show(game, {shape, shape:getUserData(), shape:isStatic(), shape:getLayers(), shape:getPosition()})
    if shape.setTile then shapes[i] = shapes[i] .. show(game, shape:toTable()) end
  end
  return #game.world .. " " .. table.concat(shapes)
end

-- The world's answers must be those of its shapes, asked one by one.
local function check(game)
  local world = game.world
  if not world then return end
  local shapes, expected = world:getShapes(), {}
  for i, a in ipairs(shapes) do
    assert(world:has(a) and world:query(a:clone(), function(shape) return shape == a end)[1] == a)
    for _, b in ipairs {unpack(shapes, i + 1)} do
      if a:getLayers() == b:getLayers() and a:collides(b) then expected[#expected + 1] = {a, b} end
    end
  end
  local actual = list_pairs(world)
  assert(#actual == #expected, "the world lists the wrong number of pairs")
  for i, pair in ipairs(expected) do assert(actual[i][1] == pair[1] and actual[i][2] == pair[2], "a wrong pair") end
end

return function(dimensions, host)
  local steps = {}
  local function step(name, run, mover)
    steps[#steps + 1] = {name = name, run = run, mover = mover}
  end
  add_setup(step, dimensions, host.open)
  add_parts(step, dimensions, host)
  add_queries(step, dimensions, host)
  add_rollback(step)
  add_changes(step)
  return {steps = steps, new_game = function() return new_game(dimensions) end, show = show, describe = describe,
    check = check}
end
