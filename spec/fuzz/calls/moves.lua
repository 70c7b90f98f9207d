-- Actions that move shapes through worlds.
local anchor = require "spec.support.anchor"
local brute = require "spec.fuzz.calls.brute"
local callbacks = require "spec.fuzz.calls.callbacks"
local check = require "spec.fuzz.support.check"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local obb = require "obb"
local scene = require "spec.fuzz.calls.scene"
local vector = require "spec.support.vector"

local unpack = table.unpack or unpack

local moves = {}

local SLOP_RANGE = 1e8 -- the slop is promised no further out
local shared_out = {}

local function bounce() return "bounce" end
local function stop() return "stop" end
local RESPONSES = {{}, {}, {bounce}, {stop}}

local function can_move(shape) return obb.type(shape) ~= "Mesh" and obb.type(shape) ~= "Grid" end

-- The convex pieces of those shapes, or of the parts that `blocks(shape, part or 0)`. nil if one is beyond the limits.
local function pieces_of(shapes, blocks)
  local list = {}
  for _, shape in ipairs(shapes) do
    local pieces, numbers = brute.pieces(shape)
    if not pieces then return end
    for i, piece in ipairs(pieces) do
      list[#list + 1] = (not blocks or blocks(shape, numbers[i] or 0)) and piece or nil
    end
  end
  return list
end

-- Returns the end and the hits, or nothing if the move raised.
local function move(world, name, mover, step, respond, out)
  local arguments, dimensions = make.join({mover}, step), scene.dimensions
  arguments[dimensions + 2], arguments[dimensions + 3] = respond, out
  local results = {scene.send(world, name, unpack(arguments, 1, dimensions + 3))}
  check.that(not results[1] or can_move(mover), "a Mesh or a Grid is no mover", mover)
  if not results[1] then return end
  return {unpack(results, 2, dimensions + 1)}, results[dimensions + 2]
end

local function check_hits(hits, members, mover, step)
  local seen = {}
  for _, hit in ipairs(hits) do
    local square = hit.nx ^ 2 + hit.ny ^ 2 + (hit.nz or 0) ^ 2
    local key = ("%s %d"):format(scene.position(members, hit.other), hit.part or 0)
    check.that(scene.position(members, hit.other) and not seen[key], "a move lists each part once", mover, step, hits)
    check.that(brute.has_parts(hit.other) == (hit.part ~= nil), "only shapes with parts give one", mover, step, hits)
    check.that(check.is_finite(hit) and hit.depth >= 0 and math.abs(square - 1) < 1e-9, "a hit is sound", mover, hit)
    seen[key] = true
  end
end

local function check_no_deeper(solids, start, mover, step)
  local reach = math.max(brute.reach(start), brute.reach(mover))
  for _, other in ipairs(solids) do
    local depth, far = mover:penetration(other) or 0, math.max(reach, brute.reach(other))
    if far < SLOP_RANGE and depth > 2 * obb.slop then
      check.that(depth <= (start:penetration(other) or 0) + 2 * obb.slop, "a move ends no deeper in a solid",
        start, step, other, solids)
    end
  end
end

-- Without an overlap to escape, a move goes no further than its step, and meets what a sweep would.
local function check_path(solids, start, mover, step, hits)
  local length, is_blocked = vector.length(step), false
  if math.max(brute.reach(start), length) > SLOP_RANGE then return end
  for _, other in ipairs(solids) do
    if start:collides(other) or brute.reach(other) > SLOP_RANGE then return end
    local t = start:sweep(other, unpack(step))
    local beyond = t and start:clone():translate(unpack(vector.times(step, (t + 1) / 2)))
    is_blocked = is_blocked or t and (beyond:penetration(other) or 0) > 4 * obb.slop
  end
  local travel = vector.length(vector.subtract({mover:getPosition()}, {start:getPosition()}))
  check.that(travel <= length + 1e-3, "a move is no longer than its step", start, step, solids)
  check.that(hits[1] or not is_blocked, "a move meets what is in its way", start, step, solids)
end

-- Only a path that still goes into the solid when it is shifted a little, every way, is surely a fault.
local function check_anchor_path(solids, from, to, start, step)
  local solid = anchor.trespass(solids, from, to)
  for i = 1, solid and 2 * #from or 0 do
    local shift = vector.axis(#from, math.ceil(i / 2), (-1) ^ i * 20 * obb.slop)
    if anchor.trespass(solids, vector.add(from, shift), vector.add(to, shift)) ~= solid then return end
  end
  check.that(not solid, "the anchor goes into no solid that it starts outside of", start, step, from, to, solid, solids)
end

-- A Compound that does not hold its position has an anchor in the middle of each part. Where that is a near thing, none
-- is checked.
local function anchors_of(mover)
  if not brute.has_parts(mover) then return {anchor.of(mover)} end
  local position, anchors = {mover:getPosition()}, {}
  if anchor.depth(position, mover) > 8 * obb.slop then return {position} end
  if vector.distance(position, {mover:closestPoint(unpack(position))}) < 8 * obb.slop then return anchors end
  for i, piece in ipairs(brute.pieces(mover) or {}) do anchors[i] = anchor.middle(piece) end
  return anchors
end

-- The push is straight, and so is a slide that has kept its direction. Any other must at least end outside. `pushed` is
-- the position after the push, if that is known.
local function check_anchor(solids, start, pushed, reached, step)
  local mover = start:clone():setPosition(unpack(reached))
  for _, shape in ipairs(make.join({start, mover}, solids)) do
    if brute.reach(shape) > SLOP_RANGE then return end
  end
  local ends = anchors_of(mover)
  for i, from in ipairs(anchors_of(start)) do
    local to = ends[i] or from
    if pushed and ends[i] then
      local freed = vector.add(from, vector.subtract(pushed, {start:getPosition()}))
      local is_straight = vector.distance(vector.subtract(to, freed), step) < obb.slop
      check_anchor_path(solids, from, freed, start, step)
      if is_straight then check_anchor_path(solids, freed, to, start, step) end
    end
    for _, solid in ipairs(solids) do
      check.that(anchor.depth(to, solid) <= 2 * obb.slop or anchor.depth(from, solid) > 0,
        "the anchor ends in no solid that it starts outside of", start, step, solid)
    end
  end
end

local function blocks_by_default(mover, other, respond)
  return respond == bounce or respond == stop or not (mover:isSensor() or other:isSensor())
end

-- A move that checks the anchor's rule whatever its callbacks answer, provided that they change nothing.
local function checked_move(world, name, mover, step, respond, out)
  local start, meddled, blocks = mover:clone(), scene.meddled, setmetatable({}, {__mode = "k"})
  callbacks.blocks = blocks
  local reached, hits = move(world, name, mover, step, respond, out)
  if reached and scene.meddled == meddled and scene.members(world) then
    local solids = pieces_of(brute.candidates(scene.members(world), mover, nil, true), function(other, part)
      local is_solid = (blocks[other] or {})[part]
      if is_solid == nil then return blocks_by_default(mover, other, respond) end
      return is_solid
    end)
    if solids then check_anchor(solids, start, vector.length(step) == 0 and reached, reached, step) end
  end
  return reached, hits
end

function moves.plain()
  local world, mover, step = scene.world(), scene.shape_that(can_move), input.list(scene.dimensions)
  if not scene.members(world) then return end
  local respond, start, meddled = input.pick(RESPONSES)[1], mover:clone(), scene.meddled
  local pushed = checked_move(world, "testMove", mover, vector.filled(scene.dimensions, 0), respond)
  local planned, planned_hits = checked_move(world, "testMove", mover, step, respond)
  local stayed = check.equal(start:toTable(), mover:toTable())
  local reached, hits = checked_move(world, "moveBy", mover, step, respond, scene.out(shared_out))
  if not (pushed and planned and reached) or scene.meddled ~= meddled or scene.has_respond_hooks then return end
  check_hits(hits, scene.members(world), start, step)
  check.that(stayed, "testMove leaves the shape where it was", start, step)
  check.that(check.equal({planned, planned_hits}, {reached, hits}), "moveBy does as testMove said", start, step)
  check.that(check.equal(reached, {mover:getPosition()}), "moveBy returns the new position", start, step)
  local solids = mover:isSensor() and not respond and {}
    or pieces_of(brute.candidates(scene.members(world), mover, nil, respond ~= nil))
  if not solids then return end
  check_no_deeper(solids, start, mover, step)
  check_path(solids, start, mover, step, hits)
  check_anchor(solids, start, pushed, reached, step)
end

function moves.unruly()
  local world, name, mover = scene.world(), input.pick {"moveBy", "testMove"}, scene.shape_that(can_move)
  local step = input.list(scene.dimensions)
  local reached, hits = checked_move(world, name, mover, step, callbacks.unruly(world))
  if not reached then return end
  for _, hit in ipairs(hits) do check.that(obb.type(hit.other) and check.is_finite(hit), "a hit is sound", hit) end
end

return moves
