-- Actions that walk shapes through worlds.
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

local walks = {}

local SLOPES = {0, 0.1, math.pi / 4, 1.2, 1.57, math.pi / 2}
local shared_out = {}

local function slope() return input.one_in(8) and input.number() or input.pick(SLOPES) end

local function new_options()
  return {up = input.one_in(3) and make.up(scene.dimensions) or nil, slope = input.one_in(3) and slope() or nil,
    step = not input.one_in(4) and input.size() or nil, snap = input.one_in(4) and input.size() or nil}
end

local function unit_up(options)
  return rules.unit(options.up or make.usual_up(scene.dimensions))
end

-- Often the walker starts on something, and its step has gravity.
local function prepare()
  local world, walker, options = scene.world(), scene.shape_that(rules.can_move), new_options()
  local step, up = input.list(scene.dimensions), unit_up(options)
  if input.one_in(4) then return world, walker, step, options end
  rules.drop(world, walker, input.one_in(2) and scene.shape() or scene.new_shape(), up)
  return world, walker, vector.add(vector.times(step, input.pick {0.1, 1}), up, -input.pick {1, 8, 0}), options
end

-- Returns its results by name, or nothing if it raised.
local function walk(world, walker, step, options, out)
  local arguments, dimensions = make.join({walker}, step, {options, out}), scene.dimensions
  local results = {scene.send(world, "walk", unpack(arguments))}
  check.that(not results[1] or rules.can_move(walker), "a Mesh or a Grid is no walker", walker)
  if not results[1] then return end
  local walked = {reached = vector.slice(results, 2, dimensions), hits = results[dimensions + 2],
    ground = results[dimensions + 3], normal = vector.slice(results, dimensions + 4, dimensions),
    part = results[2 * dimensions + 4]}
  check.that(check.is_finite(walked), "a walk is finite", walker, step, options, walked)
  if walked.ground then
    check.that(math.abs(vector.length(walked.normal) - 1) < 1e-9, "ground has a normal", walker, step, options, walked)
    check.that(brute.has_parts(walked.ground) == (walked.part ~= nil), "only shapes with parts give one", walked)
  end
  return walked
end

local function check_ground(members, start, walker, step, options, walked)
  local ground, cosine = walked.ground, math.cos(options.slope or math.rad(50))
  check.that(ground ~= walker and scene.position(members, ground), "ground is in the world", start, step, options)
  check.that(vector.dot(walked.normal, unit_up(options)) >= cosine - 1e-6, "ground is within the slope",
    start, step, options, walked, members)
  if math.max(brute.reach(walker), brute.reach(ground)) > rules.SLOP_RANGE then return end
  check.that(walker:distance(ground:getPart(walked.part or 1)) <= 5 * obb.slop, "a walker touches its ground",
    start, step, options, walked, members)
end

local function by_default() end

function walks.plain()
  local world, walker, step, options = prepare()
  local meddled, respond = scene.meddled, input.pick(rules.RESPONSES)[1]
  local release = input.one_in(4) and rules.cage(world, walker) or by_default
  local start = walker:clone()
  options.respond = respond or by_default -- which keeps it off the fast path
  local first = walk(world, walker, step, options)
  scene.send(walker, "setPosition", start:getPosition())
  options.respond = respond
  local walked = walk(world, walker, step, options, scene.out(shared_out))
  local members = scene.members(world)
  local is_fair = first and walked and members and scene.meddled == meddled and not scene.has_respond_hooks
  if is_fair then
    check.that(check.equal(first, walked), "a walk repeats itself", start, step, options, first, walked, members)
    check.that(check.equal(walked.reached, {walker:getPosition()}), "walk returns the new position", start, step)
    rules.check_hits(walked.hits, members, start, step)
    if walked.ground then check_ground(members, start, walker, step, options, walked) end
    local solids, call = rules.solids(members, walker, respond) or {}, {step, options}
    rules.check_no_deeper(solids, start, walker, call)
    rules.check_anchor(solids, start, nil, walked.reached, call)
  end
  release(is_fair, respond, step, options)
end

function walks.unruly()
  local world, walker, step, options = prepare()
  local start, meddled, blocks = walker:clone(), scene.meddled, setmetatable({}, {__mode = "k"})
  callbacks.blocks, options.respond = blocks, callbacks.unruly(world)
  local walked, members = walk(world, walker, step, options), scene.members(world)
  if not (walked and members) then return end
  for _, hit in ipairs(walked.hits) do check.that(obb.type(hit.other), "a hit is sound", hit) end
  if scene.meddled ~= meddled then return end
  rules.check_anchor(rules.solids(members, walker, nil, blocks) or {}, start, nil, walked.reached, {step, options})
end

return walks
