-- Actions that shove shapes through worlds.
local brute = require "spec.fuzz.calls.brute"
local callbacks = require "spec.fuzz.calls.callbacks"
local check = require "spec.fuzz.support.check"
local input = require "spec.fuzz.support.input"
local layers = require "spec.support.layers"
local make = require "spec.fuzz.support.make"
local obb = require "obb"
local rules = require "spec.fuzz.calls.rules"
local scene = require "spec.fuzz.calls.scene"
local vector = require "spec.support.vector"

local unpack = table.unpack or unpack

local shoves = {}

local shared_out = {}

-- Often some shapes stand on the shover, or on one another.
local function prepare()
  local world, shover = scene.world(), scene.shape()
  local options = {up = input.one_in(2) and make.up(scene.dimensions) or nil,
    mask = input.one_in(4) and make.bits() or nil}
  local up = rules.unit(options.up or make.up(scene.dimensions))
  for _ = 1, input.integer(0, 3) do
    local rider = scene.new_shape(make.convex)
    rules.drop(world, rider, shover, up)
    scene.send(world, "add", rider:setStatic(input.one_in(4)))
  end
  input.skip(#(scene.members(world) or {}) / 4)
  return world, shover, input.one_in(2) and input.list(scene.dimensions) or vector.times(up, input.number()), options
end

-- Returns those crushed, or nothing if it raised.
local function shove(world, shover, step, options, out)
  local is_done, crushed = scene.send(world, "shove", unpack(make.join({shover}, step, {options, out})))
  return is_done and crushed or nil
end

local function can_be_pushed(shape, options)
  return rules.can_move(shape) and not (shape:isStatic() or shape:isSensor())
    and layers.share_a_bit(options.mask or -1, (shape:getLayers()))
end

local function has_moved(shape, start)
  return not check.equal({shape:getPosition()}, {start:getPosition()})
end

-- What was clear of the shover ends clear of it, unless it is crushed or in the middle of a move of its own.
local function check_clear(shover, shape, starts, call)
  if scene.depth > 0 then return end
  local reach = math.max(brute.reach(shover), brute.reach(starts[shover]), brute.reach(shape))
  local is_solid = layers.match(shover, shape) and not (shover:isSensor() or shover:getOneWay())
  if reach > rules.SLOP_RANGE or not is_solid or starts[shape]:collides(starts[shover]) then return end
  check.that((shape:penetration(shover) or 0) <= 4 * obb.slop, "a shape gets clear or is crushed", starts[shape], call)
end

local function check_others(members, shover, starts, crushed, call)
  local walls, listed = {}, 0
  for _, shape in ipairs(members) do
    local is_wall = shape ~= shover and not can_be_pushed(shape, call.options)
    check.that(not (is_wall and has_moved(shape, starts[shape])), "only what can be pushed moves", shape, call)
    walls[#walls + 1] = is_wall and shape or nil
  end
  for _, shape in ipairs(members) do
    if shape ~= shover and not scene.position(walls, shape) then
      if crushed[listed + 1] == shape then listed = listed + 1 else check_clear(shover, shape, starts, call) end
      local solids = has_moved(shape, starts[shape]) and rules.solids(walls, shape) or {}
      rules.check_no_deeper(solids, starts[shape], shape, call)
      if solids[1] then rules.check_anchor(solids, starts[shape], nil, {shape:getPosition()}, call) end
    end
  end
  check.that(listed == #crushed, "those crushed could be pushed, and are listed once and in order", crushed, call)
end

function shoves.plain()
  local world, shover, step, options = prepare()
  local meddled, members = scene.meddled, scene.members(world)
  if not members then return end
  local caged = input.one_in(4) and members[#members]
  local release = caged and caged ~= shover and rules.cage(world, caged)
  local starts = {[shover] = shover:clone()}
  local call = {shover = starts[shover], slot = scene.position(members, shover), step = step, options = options}
  for i, shape in ipairs(members) do
    starts[shape] = starts[shape] or shape:clone()
    call[i] = starts[shape]
  end
  local crushed = shove(world, shover, step, options, scene.out(shared_out))
  local is_fair = scene.members(world) and scene.meddled == meddled and not scene.has_respond_hooks
  if is_fair and crushed then
    check.that(check.equal({shover:getPosition()}, vector.add({starts[shover]:getPosition()}, step)),
      "a shover makes its whole step", call)
    check_others(members, shover, starts, crushed, call)
  end
  for shape, start in pairs(is_fair and not crushed and starts or {}) do
    check.that(not has_moved(shape, start), "a refused shove moves nothing", call)
  end
  if release then release(is_fair, nil, call) end
end

-- A hook is the only callback that a shove has.
function shoves.unruly()
  local world, shover, step, options = prepare()
  local had_hooks, meddled = scene.has_respond_hooks, scene.meddled
  scene.has_respond_hooks = true
  local is_hooked, handle = scene.send(world, "on", "respond", callbacks.unruly(world))
  for _, shape in ipairs(shove(world, shover, step, options) or {}) do
    check.that(obb.type(shape) and shape ~= shover, "those crushed are other shapes", shover, step, options)
  end
  if is_hooked then scene.send(world, "off", handle) end
  if scene.meddled == meddled then scene.has_respond_hooks = had_hooks end
end

return shoves
