-- The objects of one run, and the one way in which they are called. It keeps a model of each world: the list of
-- its shapes in the order added.
local check = require "spec.fuzz.support.check"
local collector = require "spec.support.collector"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local obb = require "obb"

local unpack = table.unpack or unpack

local scene = {
  dimensions = 2,
  ERROR = {}, -- what callbacks raise
  depth = 0, -- of the calls under way
  meddled = 0, -- counts the times that a callback or finalizer has acted
  around = nil, -- if set, is called with true before each outermost call, and with false after it
  watchers = {}, -- by a method's name: called after it succeeds, with its self, its argument and its results
}

local SLOTS, WORLDS = 8, 2
local IS_LOGGED = os.getenv("FUZZ_LOG")

local shapes, worlds = {}, {}
local models = setmetatable({}, {__mode = "k"})

--- nil for a world that was abandoned, which may be finalized at any time. A finalizer can abandon it during any call,
--- even the one with which `scene.shape` makes a shape.
function scene.members(world)
  return models[world]
end

function scene.position(list, value)
  for i = 1, #list do
    if list[i] == value then return i end
  end
end

local FOLLOWERS = {
  add = function(members, shape)
    for _, list in pairs(models) do check.that(not scene.position(list, shape), "a shape is in one world", shape) end
    members[#members + 1] = shape
  end,
  remove = function(members, shape, was_there)
    local position = scene.position(members, shape)
    check.that(was_there == (position ~= nil), "remove says whether the shape was there")
    if position then table.remove(members, position) end
  end,
  clear = function(members)
    for i = #members, 1, -1 do members[i] = nil end
  end,
}

-- A finalizer meddles only while this is set, and so never between a call and the model's following it.
scene.is_in_call = false

local function finish(name, self, argument, was_in_call, succeeded, ...)
  scene.is_in_call, scene.depth = false, scene.depth - 1
  if scene.around and scene.depth == 0 then scene.around(false) end
  if IS_LOGGED then print(("  "):rep(scene.depth) .. (succeeded and "--> " or "--> error ") .. check.show {...}) end
  if not succeeded then
    if ... ~= scene.ERROR then check.refusal((...)) end
  elseif scene.watchers[name] then
    scene.watchers[name](self, argument, ...)
  elseif FOLLOWERS[name] and models[self] then
    FOLLOWERS[name](models[self], argument, ...)
  elseif name ~= "getUserData" and name ~= "getLength" then
    for i = 1, select("#", ...) do
      local result = select(i, ...)
      check.that(type(result) ~= "number" or result - result == 0, name .. " gives finite numbers", self, argument, ...)
    end
  end
  scene.is_in_call = was_in_call
  return succeeded, ...
end

--- As pcall.
function scene.call(name, method, ...)
  local self, argument = ...
  local was_in_call = scene.is_in_call
  scene.is_in_call = false
  if IS_LOGGED then print(("  "):rep(scene.depth) .. name .. check.show {...}) end
  if scene.around and scene.depth == 0 then scene.around(true) end
  scene.is_in_call, scene.depth = true, scene.depth + 1
  return finish(name, self, argument, was_in_call, pcall(method, ...))
end

function scene.send(object, name, ...)
  return scene.call(name, object[name], object, ...)
end

local function construct(name, arguments, edits)
  local made, object = scene.call(name, obb[name], unpack(arguments))
  for _, edit in ipairs(made and edits or {}) do scene.send(object, edit[1], unpack(edit[2])) end
  return made and object
end

--- `recipe` is `make.shape` by default.
function scene.new_shape(recipe)
  return construct((recipe or make.shape)(scene.dimensions)) or obb.fit({{0, 0, scene.dimensions == 3 and 0 or nil}})
end

function scene.ray()
  return construct(make.ray(scene.dimensions)) or obb.RayTo(unpack({0, 0, 0, 0, 0, 0}, 1, 2 * scene.dimensions))
end

function scene.keep(shape)
  shapes[input.integer(1, SLOTS)] = shape
end

function scene.world()
  local slot = input.one_in(8) and WORLDS or 1
  if not worlds[slot] then
    worlds[slot] = obb.World(scene.dimensions)
    models[worlds[slot]] = {}
  end
  return worlds[slot]
end

--- One that was kept, or one of the first world's.
function scene.shape()
  local slot, members = input.integer(1, 2 * SLOTS), models[worlds[1]]
  if slot > SLOTS and members and members[1] then return input.pick(members) end
  slot = slot % SLOTS + 1
  shapes[slot] = shapes[slot] or scene.new_shape()
  return shapes[slot]
end

--- Likewise, but one that passes `test` if a few tries find it.
function scene.shape_that(test)
  for _ = 1, 3 do
    local shape = scene.shape()
    if test(shape) then return shape end
  end
  return scene.shape()
end

--- That table or nil, as an `out` argument. A call further out may be in the middle of filling it.
function scene.out(shared)
  return input.one_in(2) and scene.depth == 0 and shared or nil
end

--- Lets go of a world.
function scene.abandon(world)
  for slot = 1, WORLDS do
    if worlds[slot] == world then worlds[slot], models[world] = nil, nil end
  end
end

function scene.worlds()
  return pairs(worlds)
end

--- Runs `finalize` when the collector next finds garbage.
function scene.litter(finalize)
  collector.with_finalizer(finalize)
end

return scene
