-- Actions that fill, empty and question worlds.
local Random = require "spec.support.random"
local brute = require "spec.fuzz.calls.brute"
local callbacks = require "spec.fuzz.calls.callbacks"
local check = require "spec.fuzz.support.check"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local scene = require "spec.fuzz.calls.scene"

local unpack = table.unpack or unpack

local worlds = {}

local CROWD_LIMIT = 120 -- enough for trees of three levels

function worlds.add()
  scene.send(scene.world(), "add", input.one_in(2) and scene.shape() or scene.new_shape())
end

function worlds.remove()
  scene.send(scene.world(), "remove", scene.shape())
end

function worlds.clear()
  scene.send(scene.world(), "clear")
end

-- The number of steps along one axis for the shape `index` of a crowd.
local LAYOUTS = {
  function(_, _, random) return random:between(-6, 6) end,
  function(index, axis) return axis == 1 and index % 6 or axis == 2 and math.floor(index / 6) or 0 end,
  function(index) return index end,
  function(index, axis) return (-1.3) ^ index * axis end,
  function(_, _, random) return random:integer(-2, 2) end,
}

function worlds.crowd()
  local world, model, layout, step = scene.world(), scene.shape(), input.pick(LAYOUTS), 2 + input.number()
  if not scene.members(world) then return end
  local random, offset = Random.new(input.byte()), {}
  local is_heavy = brute.has_parts(model) or model.getPoints and #model:getPoints() > 100
  local most = is_heavy and 3 or input.one_in(8) and CROWD_LIMIT or 24
  for index = 1, math.min(input.integer(1, most), CROWD_LIMIT - #scene.members(world)) do
    local shape = model:clone()
    for axis = 1, scene.dimensions do offset[axis] = step * layout(index, axis, random) end
    if pcall(shape.translate, shape, unpack(offset)) then scene.send(world, "add", shape) end
  end
end

-- Changes or removes every so many of a world's shapes.
function worlds.stir()
  local world, removes, name, arguments = scene.world(), input.one_in(3), make.change(scene.dimensions)
  local members = make.join({}, scene.members(world))
  for i = input.integer(1, 4), #members, input.integer(1, 5) do
    if removes then
      scene.send(world, "remove", members[i])
    elseif members[i][name] then
      scene.send(members[i], name, unpack(arguments))
    end
  end
end

local function is_moving(shape) return not shape:isStatic() end

local FILTERS = {
  function() return nil end,
  make.bits,
  function()
    return {mask = input.one_in(2) and make.bits() or nil, ignore = input.one_in(2) and scene.shape() or nil,
      sensors = ({true, false})[input.integer(1, 3)]}
  end,
  function() return is_moving end,
}

local function with_shape() return {scene.shape()} end
local function with_ray() return {scene.ray()} end

local QUESTIONS = {
  {"query", with_shape, is_list = true, takes_sensors = true},
  {"queryPoint", function() return input.list(scene.dimensions) end, is_list = true, takes_sensors = true},
  {"collides", with_shape},
  {"collides", with_ray},
  {"overlaps", with_shape},
  {"raycast", with_ray},
  {"raycastAll", with_ray, is_list = true},
  {"sweep", function() return make.join({scene.shape()}, input.list(scene.dimensions)) end},
  {"sweepTo", function() return make.join({scene.shape()}, make.pose(scene.dimensions)) end, is_list = true},
  {"nearest", function() return {scene.shape(), input.one_in(2) and math.huge or input.size()} end},
  {"raycastEach", function() return {input.list(input.integer(0, 12), scene.ray)} end, is_list = true},
}

local shared_out = {}

local function ask(world, question, arguments, filter)
  local all, count = make.join({}, arguments), #arguments
  all[count + 1], all[count + 2] = filter, question.is_list and scene.out(shared_out) or nil
  return scene.send(world, question[1], unpack(all, 1, count + 2))
end

function worlds.ask()
  local world, question = scene.world(), input.pick(QUESTIONS)
  local arguments, filter, meddled = question[2](), input.pick(FILTERS)(), scene.meddled
  local results = {ask(world, question, arguments, filter)}
  if not table.remove(results, 1) or scene.meddled ~= meddled or not scene.members(world) then return end
  local asker = type(arguments[1]) ~= "number" and arguments[1].getBounds and arguments[1] or nil
  local candidates = brute.candidates(scene.members(world), asker, filter, question.takes_sensors)
  local expected = brute.queries[question[1]](candidates, unpack(arguments))
  check.that(check.equal(expected, results), question[1] .. " equals brute force", arguments, expected, results)
end

function worlds.ask_unruly()
  local world, question = scene.world(), input.pick(QUESTIONS)
  local answered, found = ask(world, question, question[2](), callbacks.unruly(world))
  if not answered or not scene.members(world) then return end
  if question[1] == "raycastEach" then found = {found[#found] or nil} end -- a later ray's filter may remove a hit
  for _, shape in ipairs(question.is_list and found or {type(found) == "userdata" and found or nil}) do
    check.that(scene.position(scene.members(world), shape), "what " .. question[1] .. " finds is in the world")
  end
end

-- A filter that asks its own question again, until obb refuses to nest any deeper.
function worlds.recurse()
  if scene.depth > 0 then return end -- it would fail every callback up to the outermost
  local world, shape = scene.world(), scene.shape()
  local function filter() return world:collides(shape, filter) end
  local answered, message = pcall(filter)
  check.that(answered or message:find("nested"), "runaway callbacks are stopped", message)
end

--- Compares all that a world says of itself with its model.
function worlds.audit(world)
  local members, found = scene.members(world), {}
  check.that(#world == #members and check.equal(members, world:getShapes()), "a world lists its shapes in order")
  for a, b in world:collisions() do found[#found + 1] = {a, b} end
  local expected = brute.collisions(members)
  input.skip((#members) ^ 2 / 100)
  for i = 1, math.max(#expected, #found) do
    local pair, other = expected[i] or {}, found[i] or {}
    check.that(pair[1] == other[1] and pair[2] == other[2], "collisions equals brute force", pair, other)
  end
end

function worlds.list()
  worlds.audit(scene.world())
end

function worlds.loop_unruly()
  local world = scene.world()
  local began, iterate, state = scene.send(world, "collisions")
  local body = callbacks.unruly(world)
  while began and not input.is_spent() do
    local stepped, a, b = scene.call("iterate", iterate, state)
    if not (stepped and a) or input.one_in(16) then return end
    check.that(world:has(a) and world:has(b) and a ~= b, "a loop skips removed shapes")
    scene.call("body", body, a, b)
    if not scene.members(world) then return end
  end
end

return worlds
