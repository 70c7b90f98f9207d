-- Sequences of calls with awkward numbers, wrong types, callbacks that edit the world, finalizers and collections.
-- Worlds are checked against brute force. FUZZ_LOG=1 prints each call.
local callbacks = require "spec.fuzz.calls.callbacks"
local events = require "spec.fuzz.calls.events"
local input = require "spec.fuzz.support.input"
local misuse = require "spec.fuzz.calls.misuse"
local moves = require "spec.fuzz.calls.moves"
local parts = require "spec.fuzz.calls.parts"
local rollback = require "spec.fuzz.calls.rollback"
local scene = require "spec.fuzz.calls.scene"
local shapes = require "spec.fuzz.calls.shapes"
local shoves = require "spec.fuzz.calls.shoves"
local walks = require "spec.fuzz.calls.walks"
local worlds = require "spec.fuzz.calls.worlds"

local ACTIONS = input.weighted {
  {10, worlds.add}, {4, worlds.crowd}, {3, worlds.remove}, {1, worlds.clear}, {3, worlds.stir},
  {12, worlds.ask}, {4, worlds.ask_unruly}, {2, worlds.list}, {2, worlds.loop_unruly},
  {7, moves.plain}, {3, moves.at_one_way}, {5, moves.unruly},
  {7, walks.plain}, {4, walks.unruly}, {6, shoves.plain}, {2, shoves.unruly},
  {3, events.on}, {1, events.off}, {4, events.update},
  {3, shapes.create}, {10, shapes.change}, {1, shapes.store}, {5, shapes.compare}, {3, shapes.sweep},
  {3, shapes.swing}, {3, shapes.cast}, {1, shapes.probe}, {2, shapes.read}, {1, worlds.recurse},
  {4, parts.add}, {5, parts.edit}, {2, parts.extract}, {3, parts.compare}, {2, parts.cast}, {2, parts.sweep},
  {5, rollback.save}, {6, rollback.restore}, {1, rollback.drop}, {1, rollback.store},
  {7, misuse.call}, {1, misuse.abandon}, {1, misuse.collect}, {4, callbacks.ambush},
}
local UPSETS = {worlds.crowd, worlds.stir, worlds.clear, worlds.list, events.update, moves.plain, parts.edit,
  shoves.plain, rollback.save, rollback.restore}

-- Debian 12's LuaJIT can spin for ever in a compiled loop over `next` itself, so the checks' loops get a wrapper.
local function next_pair(owner, key) return next(owner, key) end
if jit then rawset(_G, "pairs", function(owner) return next_pair, owner end) end

function callbacks.act()
  input.pick(ACTIONS)()
end

function callbacks.upset()
  input.pick(UPSETS)()
end

return function(bytes)
  input.start(bytes)
  scene.dimensions = input.integer(2, 3)
  if input.one_in(4) and jit then jit.opt.start("hotloop=2", "hotexit=2") end -- so that short runs are compiled too
  while not input.is_spent() do callbacks.act() end
  for _, world in scene.worlds() do worlds.audit(world) end
end
