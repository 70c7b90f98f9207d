-- Actions that move shapes through worlds.
local brute = require "spec.fuzz.calls.brute"
local callbacks = require "spec.fuzz.calls.callbacks"
local check = require "spec.fuzz.support.check"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local obb = require "obb"
local rules = require "spec.fuzz.calls.rules"
local scene = require "spec.fuzz.calls.scene"
local vector = require "spec.support.vector"

local unpack = table.unpack or unpack

local moves = {}

local shared_out = {}

-- Returns the end and the hits, or nothing if the move raised.
local function move(world, name, mover, step, respond, out)
  local arguments, dimensions = make.join({mover}, step), scene.dimensions
  arguments[dimensions + 2], arguments[dimensions + 3] = respond, out
  local results = {scene.send(world, name, unpack(arguments, 1, dimensions + 3))}
  check.that(not results[1] or rules.can_move(mover), "a Mesh or a Grid is no mover", mover)
  if not results[1] then return end
  return {unpack(results, 2, dimensions + 1)}, results[dimensions + 2]
end

-- Without an overlap to escape, a move goes no further than its step, and meets what a sweep would.
local function check_path(solids, start, mover, step, hits)
  local length, is_blocked = vector.length(step), false
  if math.max(brute.reach(start), length) > rules.SLOP_RANGE then return end
  for _, other in ipairs(solids) do
    if start:collides(other) or brute.reach(other) > rules.SLOP_RANGE then return end
    local t = start:sweep(other, unpack(step))
    local beyond = t and start:clone():translate(unpack(vector.times(step, (t + 1) / 2)))
    is_blocked = is_blocked or t and (beyond:penetration(other) or 0) > 4 * obb.slop
  end
  local travel = vector.length(vector.subtract({mover:getPosition()}, {start:getPosition()}))
  check.that(travel <= length + 1e-3, "a move is no longer than its step", start, step, solids)
  check.that(hits[1] or not is_blocked, "a move meets what is in its way", start, step, solids)
end

-- A one-way shape blocks on its closed side only, and there for sure if it is convex and alone on the way. The parts
-- of a mover, like the pieces of a cell, share the first answer that blocks.
local function check_one_way(members, start, mover, step, hits)
  if brute.has_parts(mover) then return end
  for _, hit in ipairs(hits) do
    if hit.other:getOneWay() and hit.response == "slide" and obb.type(hit.other) ~= "Grid" then
      local cosine = rules.facing(hit.other, {hit.nx, hit.ny, hit.nz})
      check.that(cosine > 0.499, "a one-way shape blocks on one side", start, step, hit)
    end
  end
  local met = {}
  for _, other in ipairs(brute.candidates(members, mover)) do
    met[#met + 1] = (start:collides(other) or start:sweep(other, unpack(step))) and other or nil
  end
  local other = #met == 1 and not mover:isSensor() and met[1]
  if not other or not other:getOneWay() or brute.has_parts(other) or start:collides(other) then return end
  if rules.facing(other, {select(2 + scene.dimensions, start:sweep(other, unpack(step)))}) > 0.501 then
    check_path({other}, start, mover, step, hits)
  end
end

-- A move that checks the anchor's rule whatever its callbacks answer, provided that they change nothing.
local function checked_move(world, name, mover, step, respond, out)
  local start, meddled, blocks = mover:clone(), scene.meddled, setmetatable({}, {__mode = "k"})
  callbacks.blocks = blocks
  local reached, hits = move(world, name, mover, step, respond, out)
  if reached and scene.meddled == meddled and scene.members(world) then
    local solids = rules.solids(scene.members(world), mover, respond, blocks)
    if solids then rules.check_anchor(solids, start, vector.length(step) == 0 and reached, reached, step) end
  end
  return reached, hits
end

local function plain_move(world, mover, step)
  if not scene.members(world) then return end
  local respond, start, meddled = input.pick(rules.RESPONSES)[1], mover:clone(), scene.meddled
  local pushed = checked_move(world, "testMove", mover, vector.filled(scene.dimensions, 0), respond)
  local planned, planned_hits = checked_move(world, "testMove", mover, step, respond)
  local stayed = check.equal(start:toTable(), mover:toTable())
  local reached, hits = checked_move(world, "moveBy", mover, step, respond, scene.out(shared_out))
  if not (pushed and planned and reached) or scene.meddled ~= meddled or scene.has_respond_hooks then return end
  rules.check_hits(hits, scene.members(world), start, step)
  check.that(stayed, "testMove leaves the shape where it was", start, step)
  check.that(check.equal({planned, planned_hits}, {reached, hits}), "moveBy does as testMove said", start, step)
  check.that(check.equal(reached, {mover:getPosition()}), "moveBy returns the new position", start, step)
  if not respond then check_one_way(scene.members(world), start, mover, step, hits) end
  local solids = rules.solids(scene.members(world), mover, respond)
  if not solids then return end
  rules.check_no_deeper(solids, start, mover, step)
  check_path(solids, start, mover, step, hits)
  rules.check_anchor(solids, start, pushed, reached, step)
end

function moves.plain()
  plain_move(scene.world(), scene.shape_that(rules.can_move), input.list(scene.dimensions))
end

function moves.at_one_way()
  local world, mover, target = scene.world(), scene.shape_that(rules.can_move), scene.new_shape()
  scene.send(target, "setOneWay", unpack(make.up(scene.dimensions)))
  plain_move(world, mover, rules.aim(world, mover, target, rules.unit(make.up(scene.dimensions))))
end

function moves.unruly()
  local world, name, mover = scene.world(), input.pick {"moveBy", "testMove"}, scene.shape_that(rules.can_move)
  local step = input.list(scene.dimensions)
  local reached, hits = checked_move(world, name, mover, step, callbacks.unruly(world))
  if not reached then return end
  for _, hit in ipairs(hits) do check.that(obb.type(hit.other) and check.is_finite(hit), "a hit is sound", hit) end
end

return moves
