-- Crowds, played for many frames.
local obb = require "obb"
local Random = require "spec.support.random"
local Stage = require "spec.support.stage"
local examples = require "spec.support.examples"
local expect = require "spec.support.expect"
local rooms = require "spec.support.rooms"
local vector = require "spec.support.vector"

local function expect_nobody_leaves(room, play, movers, frames, what)
  for frame = 1, frames do
    play(frame)
    for i, mover in ipairs(movers) do
      if rooms.beyond(room, mover:getPosition()) >= 0 then
        error(("%s: mover %d is outside in frame %d: %s"):format(what, i, frame, tostring(mover)))
      end
    end
  end
end

for dimensions = 2, 3 do
  for index, style in ipairs(rooms.WALLS) do
    describe(("a crowd that turns, grows and chases corners in %dD #long"):format(dimensions), function()
      it("never leaves a room whose walls are " .. style.name, function()
        for seed = 1, 2 do
          local random, sides = Random.new(style.name .. seed), 3 + (index + 3 * seed + dimensions) % 6
          local room = rooms.build(random, dimensions, sides, style, seed == 1)
          local play, movers = rooms.crowd(random, room, 8)
          expect_nobody_leaves(room, play, movers, dimensions == 2 and 800 or 300, sides .. " sides")
        end
      end)
    end)
  end
end

describe("twenty enemies that chase each corner of a room in turn #long", function()
  local WIDTH, HEIGHT = 320, 240
  local CORNERS = {{0, 0}, {WIDTH, 0}, {WIDTH, HEIGHT}, {0, HEIGHT}}
  local PLANES = {
    {normal = {-1, 0, 0}, offset = 0}, {normal = {1, 0, 0}, offset = WIDTH},
    {normal = {0, -1, 0}, offset = 0}, {normal = {0, 1, 0}, offset = HEIGHT},
  }

  local function wall(from, to, thickness)
    if thickness == 0 then return obb.Capsule(vector.spread(from, to, 0)) end
    local x, y = math.min(from[1], to[1]), math.min(from[2], to[2])
    local width, height = math.abs(to[1] - from[1]), math.abs(to[2] - from[2])
    if width == 0 then return obb.Rect(x > 0 and x or -thickness, -thickness, thickness, height + 2 * thickness) end
    return obb.Rect(-thickness, y > 0 and y or -thickness, width + 2 * thickness, thickness)
  end

  for _, thickness in ipairs {0, 2, 8} do
    it(("all stay inside walls %d thick"):format(thickness), function()
      for _, model in ipairs {obb.OBB(0, 0, 24, 16), obb.Capsule(-4, 0, 4, 0, 8)} do
        local world, movers = obb.World(), {}
        for i, corner in ipairs(CORNERS) do world:add(wall(corner, CORNERS[i % 4 + 1], thickness)) end
        for i = 1, 20 do movers[i] = world:add(model:clone():setPosition(60 + i % 5 * 40, 40 + i % 4 * 40)) end
        expect_nobody_leaves({planes = PLANES}, function(frame)
          local corner = CORNERS[math.floor(frame / 300) % 4 + 1]
          for _, mover in ipairs(movers) do
            local heading = vector.unit(vector.subtract(corner, {mover:getPosition()}))
            world:moveBy(mover:rotate(0.05), 2 * heading[1], 2 * heading[2])
          end
        end, movers, 1200, obb.type(model))
      end
    end)
  end
end)

describe("the manual's soft crowd", function()
  local ENEMIES = 2
  local move_crowd

  setup(function()
    move_crowd = select(2, examples.run("docs/recipes.md")).moveCrowd
  end)

  local function new_crowd(room, count)
    local models = {obb.Circle(0, 0, 5), obb.OBB(0, 0, 12, 8), obb.Capsule(-3, 0, 3, 0, 4)}
    local walkers = {}
    for i = 1, count do
      walkers[i] = room.world:add(models[i % 3 + 1]:clone()):setLayers(ENEMIES):setUserData({dx = 0, dy = 0})
    end
    return walkers
  end

  for index, style in ipairs(rooms.WALLS) do
    it("never leaves a room whose walls are " .. style.name .. " #long", function()
      local room = rooms.build(Random.new("soft" .. style.name), 2, 2 + index, style, true)
      local walkers = new_crowd(room, 30)
      expect_nobody_leaves(room, function(frame)
        local corner = room.corners[math.floor(frame / 100) % #room.corners + 1]
        for _, walker in ipairs(walkers) do
          local step, heading = walker:getUserData(), vector.unit(vector.subtract(corner, {walker:getPosition()}))
          step.dx, step.dy = 2 * heading[1], 2 * heading[2]
          walker:rotate(0.05)
        end
        move_crowd(room.world, walkers)
      end, walkers, 400, style.name)
    end)
  end

  it("spreads out from one spot until no overlap or motion would show", function()
    local room = rooms.build(Random.new("spawn"), 2, 4, rooms.WALLS[1], true)
    local walkers, places = new_crowd(room, 50), {}
    expect_nobody_leaves(room, function() move_crowd(room.world, walkers) end, walkers, 600, "spawn")
    for a, b in room.world:collisions() do expect.at_most(0.5, (a:penetration(b))) end
    for i, walker in ipairs(walkers) do places[i] = {walker:getPosition()} end
    move_crowd(room.world, walkers)
    for i, walker in ipairs(walkers) do expect.at_most(0.02, vector.distance(places[i], {walker:getPosition()})) end
  end)
end)

describe("a mover in a crowd that respond ignores", function()
  it("asks about those that it meets, and no others", function()
    local random, world, crowd = Random.new("ignored"), obb.World(), {}
    for i = 1, 200 do crowd[i] = world:add(obb.Rect(random:between(0, 40), random:between(0, 40), 8, 8)) end
    local wall = world:add(obb.Rect(-9, -99, 11, 198):setStatic(true))
    for _, mover in ipairs(crowd) do
      local start, asked = mover:clone(), {}
      local x, y = world:testMove(mover, 0, 0, function(_, other)
        asked[#asked + 1] = other
        if other ~= wall then return "ignore" end
      end)
      local start_x, start_y = start:getPosition()
      expect.near({math.max(start_x, 2), start_y}, {x, y})
      for _, other in ipairs(asked) do assert.is_not_nil(start:sweep(other, x - start_x, 0)) end
    end
  end)
end)

describe("a few movers that start on one spot", function()
  it("each find a place of their own", function()
    local world, movers = obb.World(), {}
    for i = 1, 4 do movers[i] = world:add(obb.Circle(0, 0, 8)) end
    for _, mover in ipairs(movers) do world:moveBy(mover, 0, 0) end
    for _, mover in ipairs(movers) do assert.is_false(world:overlaps(mover)) end
  end)
end)

Stage.each(function(place, new_stage, dimensions)
  describe("a mover on the very spot of another, in a dead end " .. place, function()
    it("leaves by whichever side is open", function()
      for _, kind in ipairs {"box", "round"} do
        for open = 1, 2 * dimensions do
          local stage, way = new_stage(), nil
          for side = 1, 2 * dimensions do
            local axis = math.ceil(side / 2)
            local out = vector.axis(3, axis, (-1) ^ side)
            if side == open then way = out else stage:box(out, vector.add({20, 20, 20}, vector.axis(3, axis, -19))) end
          end
          stage:mover(kind, {0, 0, 0})
          stage:expect_move(stage:mover(kind, {0, 0, 0}), {0, 0, 0}, way, nil, kind .. open)
        end
      end
    end)
  end)
end)

for dimensions = 2, 3 do
  describe(("a long diagonal mover among thousands of shapes in %dD"):format(dimensions), function()
    it("meets all that a sweep of each would, and no others", function()
      local random, world, sensors = Random.new("diagonal" .. dimensions), obb.World(dimensions), {}
      local origin, zero, met = vector.filled(dimensions, 1e6), vector.filled(dimensions, 0), 0
      for i = 1, 2000 do
        local center = vector.add(origin, random:vector(dimensions, 40))
        sensors[i] = world:add(obb.OBB(vector.spread(center, vector.filled(dimensions, dimensions))):setSensor(true))
      end
      local tip = vector.axis(dimensions, 1, 50)
      local movers = {
        obb.OBB(vector.spread(zero, vector.add(tip, vector.filled(dimensions, 0.1)))),
        obb.Capsule(vector.spread(tip, zero, 0.2)):setOffset(vector.spread(tip)),
        dimensions == 2 and obb.Polygon {-50, 0, 50, 0, 20, 1} or obb.OBB(0, 0, 0, 70, 0, 70),
      }
      for turn = 1, 30 do
        local mover, step = movers[turn % 3 + 1], random:vector(dimensions, random:pick {0, 1, 30})
        mover:setPose(vector.spread(origin, random:rotation(dimensions)))
        local hits, expected, found = select(-1, world:testMove(mover, vector.spread(step))), {}, {}
        for i, sensor in ipairs(sensors) do expected[sensor] = mover:sweep(sensor, vector.spread(step)) and i end
        for _, hit in ipairs(hits) do found[hit.other], met = expected[hit.other] or false, met + 1 end
        assert.same(expected, found, turn)
      end
      expect.at_least(500, met)
    end)
  end)
end
