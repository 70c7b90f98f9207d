-- Random shoves: among upright crates against a model along one axis, and among any shapes against what always holds.
local Playground = require "spec.support.playground"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local each, show = Playground.each, expect.show

local NEAR = Playground.TOLERANCE

-- How far box `a` can go along an axis before it meets `b`, or nil if it never does. A box is `{feet, size}`.
local function gap_between(a, b, axis, sign)
  local gap
  for i = 1, 3 do
    local low_a, low_b = a.feet[i] - (i == 2 and 0 or a.size / 2), b.feet[i] - (i == 2 and 0 or b.size / 2)
    local ahead, behind = low_b - (low_a + a.size), low_a - (low_b + b.size)
    if i == axis then
      gap = sign > 0 and ahead or behind
    elseif ahead >= 0 or behind >= 0 then
      return nil
    end
  end
  return gap >= 0 and gap or nil
end

-- How far each box goes when the first is shoved, and whether the shover catches up with it.
local function model(boxes, axis, sign, length)
  local room, travel, caught = {}, {[boxes[1]] = length}, {}
  local function room_of(box)
    if room[box] then return room[box] end
    room[box] = box.is_wall and 0 or math.huge
    for i = 2, box.is_wall and 0 or #boxes do
      local gap = gap_between(box, boxes[i], axis, sign)
      if gap then room[box] = math.min(room[box], gap + room_of(boxes[i])) end
    end
    return room[box]
  end
  local function travel_of(box)
    if travel[box] then return travel[box] end
    local need = 0
    for _, behind in ipairs(boxes) do
      local gap = gap_between(behind, box, axis, sign)
      if gap then need = math.max(need, travel_of(behind) - gap) end
    end
    travel[box], caught[box] = math.min(need, room_of(box)), need > room_of(box) and not box.is_wall
    return travel[box]
  end
  for _, box in ipairs(boxes) do travel_of(box) end
  return travel, caught
end

-- Adds shapes that `make` gives until there are that many, leaving out any that would overlap another.
local function scatter(scene, count, make)
  local items = {}
  while #items < count do
    local item = make(#items + 1)
    if scene.world:overlaps(item.shape) then scene.world:remove(item.shape) else items[#items + 1] = item end
  end
  return items
end

describe("a random shove", function()
  it("moves upright crates just as a model along one axis does #long", each(Playground.BOX, function(scene, random)
    for _ = 1, 6 do
      scene.world:clear()
      local boxes = scatter(scene, 16, function(number)
        local z = scene.dimensions == 3 and random:integer(-2, 2) / 2 or 0
        local box = {feet = {random:integer(-8, 8) / 2, random:integer(-6, 6) / 2, z}, is_wall = number > 13}
        box.size = number == 1 and 3 or random:pick {1, 1, 1.5}
        box.shape = scene:crate(box.feet, box.size):setStatic(box.is_wall)
        return box
      end)
      local axis, sign, length = random:integer(1, scene.dimensions), random:pick {1, -1}, random:pick {0.5, 1.25, 3, 9}
      local travel, caught = model(boxes, axis, sign, length)
      local crushed, is_any_caught = {}, false
      for _, shape in ipairs(scene:shove(boxes[1].shape, vector.axis(3, axis, sign * length))) do
        crushed[shape] = true
      end
      for _, box in ipairs(boxes) do
        local what = ("the crate from %s, shoved %g along %d"):format(show(box.feet), sign * length, axis)
        scene:expect(vector.add(box.feet, vector.axis(3, axis, sign * travel[box])), box.shape, what)
        assert(crushed[box.shape] or not caught[box], what .. " is not crushed")
        is_any_caught = is_any_caught or caught[box]
      end
      assert(is_any_caught or not next(crushed), "something is crushed for no reason")
    end
  end))

  it("leaves nothing inside anything, unless it is crushed by the shover #long", each(function(scene, random)
    local items = scatter(scene, 12, function(number)
      local feet = vector.add(random:vector(3, 1), {random:between(-3, 3), random:between(-3, 3), 0})
      local width, kind = number == 1 and 2 or random:between(0.5, 1.2), random:pick {scene.kind, "box"}
      local shape, turn = scene:body(feet, width, nil, kind), random:rotation(scene.dimensions)
      if random:chance(0.5) then shape:setPose(vector.spread({shape:getPosition()}, turn)) end
      return {shape = shape:setStatic(number > 9)}
    end)
    local shover, options = items[1].shape, random:pick {{}, {up = true}}
    for _ = 1, 12 do
      local from, before = scene:feet(shover), {}
      local step = vector.add(random:vector(3, random:pick {0.1, 1, 3}), from, -0.3)
      for i, item in ipairs(items) do before[i] = item.shape:clone() end
      local crushed = scene:shove(shover, step, options)
      scene:expect(vector.add(from, step), shover)
      for _, shape in ipairs(crushed) do crushed[shape] = true end
      for i = 2, #items do
        local shape, what = items[i].shape, ("shape %d, after a step of %s,"):format(i, show(step))
        if scene.world:has(shape) and not shape:isStatic() then
          assert(not scene.world:overlaps(shape, {ignore = shover}), what .. " is inside another")
          assert(crushed[shape] or (shape:penetration(shover) or 0) < NEAR, what .. " is inside the shover")
          local is_met = before[1]:sweep(shape, vector.spread(scene:to_world(vector.times(step, 0.999))))
          local is_moved = vector.distance({shape:getPosition()}, {before[i]:getPosition()}) > 0
          assert(crushed[shape] or is_moved or not is_met, what .. " was passed through")
        elseif shape:isStatic() then
          expect.near({before[i]:getPosition()}, {shape:getPosition()}, 0, what)
        end
      end
      for _, shape in ipairs(crushed) do scene.world:remove(shape) end
    end
  end))
end)
