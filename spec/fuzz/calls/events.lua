-- Actions on hooks. Each world that is updated has a watcher, which hears every event first.
local brute = require "spec.fuzz.calls.brute"
local callbacks = require "spec.fuzz.calls.callbacks"
local check = require "spec.fuzz.support.check"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local obb = require "obb"
local scene = require "spec.fuzz.calls.scene"

local events = {}

local EVENTS = {"enter", "stay", "exit", "enter", "exit", "respond", "error"}
local OWNERS = {"first", "second", 3}
local FIRST = {priority = 1.79e308}

local watchers = setmetatable({}, {__mode = "k"})
local handles = {}

-- The watcher is a table of the pairs that have entered: `touching[a][b]`.
local function watch(world)
  if watchers[world] then return watchers[world] end
  local touching = {}
  local function listen(event, before, after)
    world:on(event, function(a, b)
      local was_in_call = scene.is_in_call
      scene.is_in_call = false
      touching[a] = touching[a] or {}
      check.that(touching[a][b] == before, "enter, stay and exit take turns", event)
      touching[a][b], scene.is_in_call = after, was_in_call
    end, FIRST)
  end
  listen("enter", nil, true)
  listen("stay", true, true)
  listen("exit", true, nil)
  watchers[world] = touching
  return touching
end

local function copy_pairs(from, to)
  for a in pairs(to) do to[a] = nil end
  for a, others in pairs(from) do
    to[a] = {}
    for b in pairs(others) do to[a][b] = true end
  end
  return to
end

--- What the watcher knows, for a snapshot; and a call that takes it back there.
function events.copy_touching(world)
  return copy_pairs(watchers[world] or {}, {})
end

function events.set_touching(world, touching)
  copy_pairs(touching, watchers[world] or {})
end

function events.on()
  local world, event = scene.world(), input.pick(EVENTS)
  local options = {between = input.one_in(4) and input.list(2, make.bits) or nil, priority = input.integer(-1, 1),
    owner = input.pick(OWNERS)}
  scene.has_respond_hooks = scene.has_respond_hooks or event == "respond"
  handles[#handles + 1] = select(2, scene.send(world, "on", event, callbacks.unruly(world), options))
end

function events.off()
  scene.send(scene.world(), "off", input.pick(input.one_in(2) and OWNERS or handles))
end

local function check_touching(members, touching)
  for _, pair in ipairs(brute.collisions(members)) do
    check.that(touching[pair[1]] and touching[pair[1]][pair[2]], "shapes that collide have entered", pair)
  end
  for a, others in pairs(touching) do
    for b in pairs(others) do
      local margin = 1.001 * obb.slop + 1e-14 * math.max(brute.reach(a), brute.reach(b))
      check.that(scene.position(members, a) and scene.position(members, b), "removed shapes have exited", a, b)
      check.that(brute.can_pair(a, b) and a:distance(b) <= margin, "shapes that parted have exited", a, b)
    end
  end
end

--- Any update must go through here, or the watcher would miss the start of a pair.
function events.update(world)
  world = world or scene.world()
  local touching, meddled = watch(world), scene.meddled
  input.skip((#world) ^ 2 / 40)
  local updated = scene.send(world, "update")
  if updated and scene.meddled == meddled and scene.members(world) and #world <= 40 then
    check_touching(scene.members(world), touching)
  end
end

return events
