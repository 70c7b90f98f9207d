-- What holds for every kind of move, walks and shoves too.
local anchor = require "spec.support.anchor"
local brute = require "spec.fuzz.calls.brute"
local check = require "spec.fuzz.support.check"
local input = require "spec.fuzz.support.input"
local make = require "spec.fuzz.support.make"
local obb = require "obb"
local scene = require "spec.fuzz.calls.scene"
local vector = require "spec.support.vector"

local unpack = table.unpack or unpack

local rules = {}

rules.SLOP_RANGE = 1e8 -- the slop is promised no further out

local function bounce() return "bounce" end
local function stop() return "stop" end
rules.RESPONSES = {{}, {}, {bounce}, {stop}}

function rules.can_move(shape) return obb.type(shape) ~= "Mesh" and obb.type(shape) ~= "Grid" end

--- The convex pieces of those shapes, or of the parts that `blocks(shape, part or 0)`. nil if one is beyond the limits.
function rules.pieces_of(shapes, blocks)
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

function rules.check_hits(hits, members, mover, step)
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

function rules.check_no_deeper(solids, start, mover, step)
  local reach = math.max(brute.reach(start), brute.reach(mover))
  for _, other in ipairs(solids) do
    local depth, far = mover:penetration(other) or 0, math.max(reach, brute.reach(other))
    if far < rules.SLOP_RANGE and depth > 2 * obb.slop then
      check.that(depth <= (start:penetration(other) or 0) + 2 * obb.slop, "a move ends no deeper in a solid",
        start, step, other, solids)
    end
  end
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

--- A Compound that does not hold its position has an anchor in the middle of each part. Where that is a near thing,
--- none is checked.
function rules.anchors_of(mover)
  if not brute.has_parts(mover) then return {anchor.of(mover)} end
  local position, anchors = {mover:getPosition()}, {}
  if anchor.depth(position, mover) > 8 * obb.slop then return {position} end
  if vector.distance(position, {mover:closestPoint(unpack(position))}) < 8 * obb.slop then return anchors end
  for i, piece in ipairs(brute.pieces(mover) or {}) do anchors[i] = anchor.middle(piece) end
  return anchors
end

--- The push is straight, and so is a slide that has kept its direction. Any other must at least end outside. `pushed`
--- is the position after the push, if that is known.
function rules.check_anchor(solids, start, pushed, reached, step)
  local mover = start:clone():setPosition(unpack(reached))
  for _, shape in ipairs(make.join({start, mover}, solids)) do
    if brute.reach(shape) > rules.SLOP_RANGE then return end
  end
  local ends = rules.anchors_of(mover)
  for i, from in ipairs(rules.anchors_of(start)) do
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

--- The pieces that must block the mover from every side. `blocks` is as `callbacks.blocks`, if callbacks answered.
function rules.solids(members, mover, respond, blocks)
  return rules.pieces_of(brute.candidates(members, mover, nil, true), function(other, part)
    local is_solid = (blocks and blocks[other] or {})[part]
    if is_solid ~= nil then return is_solid end
    return respond == bounce or respond == stop or not (mover:isSensor() or other:isSensor() or other:getOneWay())
  end)
end

--- A direction of any size at length 1.
function rules.unit(direction)
  local size = math.max(math.abs(direction[1]), math.abs(direction[2]), math.abs(direction[3] or 0))
  return vector.unit(vector.build(#direction, function(i) return direction[i] / size end))
end

--- The cosine between a normal and the direction of a one-way shape.
function rules.facing(shape, normal)
  local rotation = scene.dimensions == 2 and {shape:getAngle()} or {shape:getQuaternion()}
  return vector.dot(normal, vector.turn({shape:getOneWay()}, rotation))
end

--- Adds static walls, perhaps of no thickness, all round the mover's anchor. The function that it returns takes them
--- away, and if `is_fair` demands that the anchor is still among them. So it tests a path of any form.
function rules.cage(world, mover)
  local start, dimensions, walls = mover:clone(), scene.dimensions, {}
  local middle, half = rules.can_move(mover) and rules.anchors_of(mover)[1], input.pick {9, 4, 1, 0.25}
  local thickness = input.pick {1, 0.01, 0}
  for i = 1, middle and brute.reach(mover) < rules.SLOP_RANGE and 2 * dimensions or 0 do
    local axis, sizes = math.ceil(i / 2), vector.filled(dimensions, 2 * (half + thickness))
    sizes[axis] = thickness
    local center = vector.add(middle, vector.axis(dimensions, axis, (-1) ^ i * (half + thickness / 2)))
    walls[i] = obb.OBB(vector.spread(center, sizes)):setStatic(true):setLayers(-1)
    scene.send(world, "add", walls[i])
  end
  return function(is_fair, respond, ...)
    local solids = is_fair and walls[1] and rules.solids(scene.members(world), mover, respond)
    for _, solid in ipairs(solids or {}) do
      is_fair = is_fair and brute.reach(solid) < rules.SLOP_RANGE
        and vector.distance(middle, {solid:closestPoint(unpack(middle))}) > 8 * obb.slop
    end
    if solids and is_fair and scene.position(solids, walls[1]) then
      for _, travel in ipairs(vector.subtract({mover:getPosition()}, {start:getPosition()})) do
        check.that(math.abs(travel) <= half + 2 * obb.slop, "an anchor passes through no wall", start, solids, ...)
      end
    end
    for _, wall in ipairs(walls) do scene.send(world, "remove", wall) end
  end
end

--- Places a shape above a target, which usually joins the world. Returns a step down that probably meets it.
function rules.aim(world, shape, target, up)
  if not input.one_in(8) then scene.send(world, "add", target) end
  local above = vector.add({target:getPosition()}, up, 20)
  scene.send(shape, "setPosition", unpack(vector.add(above, input.list(scene.dimensions), 1 / 8)))
  return vector.times(up, -40)
end

--- Takes that step, so that the shape probably stands on something.
function rules.drop(world, shape, target, up)
  scene.send(world, "moveBy", shape, unpack(rules.aim(world, shape, target, up)))
end

return rules
