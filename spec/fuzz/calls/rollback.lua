-- Actions that save, restore and store worlds. Whoever calls `save` or `restore`, the models follow.
local check = require "spec.fuzz.support.check"
local events = require "spec.fuzz.calls.events"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local scene = require "spec.fuzz.calls.scene"

local rollback = {}

local SLOTS = 4

local snapshots = {}
local records = setmetatable({}, {__mode = "k"}) -- a snapshot → what its world showed when it was saved

local function describe(members)
  local list = {}
  for i, shape in ipairs(members) do list[i] = {shape:toTable(), {shape:getBounds()}} end
  input.skip(#members / 4)
  return list
end

local function user_data_of(members)
  local list = {}
  for i, shape in ipairs(members) do list[i] = tostring(shape:getUserData()) end
  return list
end

function scene.watchers.save(world, _, snapshot)
  local members = make.join({}, scene.members(world) or {})
  records[snapshot] = {members = members, shapes = describe(members), user_data = user_data_of(members),
    touching = events.copy_touching(world), checksum = scene.members(world) and world:checksum()}
end

function scene.watchers.restore(world, snapshot)
  local record, members = records[snapshot], scene.members(world)
  events.set_touching(world, record.touching)
  if not members then return end
  for i = 1, math.max(#members, #record.members) do members[i] = record.members[i] end
  check.that(check.equal(members, world:getShapes()), "a restore brings back the shapes, in order")
  check.that(check.equal(record.shapes, describe(members)), "a restore brings back each shape", record.shapes, members)
  check.that(check.equal(record.user_data, user_data_of(members)), "a restore brings back the user data")
  check.that(record.checksum == world:checksum(), "a restore brings back the checksum")
end

function rollback.snapshot()
  return snapshots[input.integer(1, SLOTS)]
end

function rollback.save()
  local slot = input.integer(1, SLOTS)
  local is_saved, snapshot = scene.send(scene.world(), "save", input.one_in(2) and snapshots[slot] or nil)
  snapshots[slot] = is_saved and snapshot or snapshots[slot]
end

function rollback.restore()
  local world, snapshot, meddled = scene.world(), rollback.snapshot(), scene.meddled
  if not snapshot then return rollback.save() end
  local before = world:checksum()
  if scene.send(world, "restore", snapshot) or scene.meddled ~= meddled then return end
  check.that(before == world:checksum(), "a refused restore changes nothing")
end

function rollback.drop()
  for slot = input.integer(1, SLOTS), SLOTS do snapshots[slot] = nil end
end

function rollback.store()
  local world = scene.world()
  scene.send(world, "checksum")
  scene.send(world, "toTable")
  if not scene.members(world) then return end
  input.skip(#world / 2)
  check.storable(world)
end

return rollback
