-- Long play in levels that are one shape.
local obb = require "obb"
local Random = require "spec.support.random"
local Stage = require "spec.support.stage"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local grounds = require "spec.support.grounds"
local rooms = require "spec.support.rooms"
local surfaces = require "spec.support.surfaces"
local vector = require "spec.support.vector"

local spread = vector.spread

local ROUNDS, SEED = Random.search(4)
local DEEP = 1.01 * obb.slop

local function cave(random, dimensions)
  local side = dimensions == 2 and 18 or 10
  local grid = obb.Grid(spread(vector.filled(dimensions, side), vector.filled(dimensions, 1)))
  local share = random:pick {0.1, 0.25, 0.6}
  grid:setCells(vector.build(grid:getPartCount(), function() return random:chance(share) and 1 or 0 end))
  return grid:setPosition(spread(vector.filled(dimensions, -side / 2)))
end

-- Two or three parts, about 24 by 16. The position is inside the cross, and in the gap of the others.
local function compound_mover(random, dimensions)
  local function box(center, size)
    return obb.OBB(spread(vector.slice(center, 1, dimensions), vector.slice(size, 1, dimensions)))
  end
  local function ball(x)
    return (dimensions == 2 and obb.Circle or obb.Sphere)(spread(vector.axis(dimensions, 1, x), 5))
  end
  return obb.Compound(random:pick {
    {box({0, 0, 0}, {24, 4, 4}), box({0, 0, 0}, {4, 16, 8})}, {ball(-7), ball(7)},
    {box({0, -6, 0}, {24, 4, 8}), box({-10, 2, 0}, {4, 12, 8}), box({10, 2, 0}, {4, 12, 8})},
  })
end

local function join_walls(room, name)
  local parts = room.world:getShapes()
  for _, wall in ipairs(parts) do room.world:remove(wall) end
  if name == "Compound" then return room.world:add(obb.Compound(parts)) end
  local points = {}
  for _, wall in ipairs(parts) do points = vector.join(points, obb.Hull(wall:getPoints()):getTriangles()) end
  return room.world:add(obb.Mesh(points))
end

for dimensions = 2, 3 do
  describe(("a level in %dD"):format(dimensions), function()
    it("stops and slides a mover as a Grid just as it does as separate boxes", function()
      for round = 1, 3 * ROUNDS do
        local random, one, many = Random.new("cave" .. round .. SEED), Stage.new(dimensions), Stage.new(dimensions)
        for _, part in ipairs(composites.parts(one.world:add(cave(random, dimensions)))) do
          many.world:add(part[1]:setStatic(true))
        end
        local mover = grounds.mover(random, random:pick(Stage.MOVERS[dimensions]), dimensions)
        for frame = 1, 150 do
          local step, what = random:vector(dimensions, random:pick {0.1, 1, 4}), round .. ", " .. frame
          if vector.length {mover:getPosition()} > 6 then mover:setPosition(spread(random:vector(dimensions, 2))) end
          local is_free, twin = not one.world:overlaps(mover), mover:clone()
          local position = one:move(mover, step)
          if is_free then one:expect(many:move(twin, step), position, what) end
          assert(not is_free or not one.world:overlaps(mover), what)
        end
      end
    end)

    for _, name in ipairs {"Compound", "Grid"} do
      it(("frees a mover from a %s that is not static, as from static boxes"):format(name), function()
        local freed = 0
        for round = 1, 6 * ROUNDS do
          local random, stage = Random.new("buried" .. round .. SEED), Stage.new(dimensions)
          local level, parts = cave(random, dimensions), {}
          for i, part in ipairs(composites.parts(level)) do parts[i] = part[1] end
          stage.world:add(name == "Grid" and level or obb.Compound(parts))
          local boxes = Stage.new(dimensions).world
          for _, part in ipairs(parts) do boxes:add(part):setStatic(true) end
          local mover = grounds.mover(random, random:pick(Stage.MOVERS[dimensions]), dimensions)
          local start, limit = {mover:getPosition()}, grounds.longest_push(boxes, mover)
          local shortest = boxes:overlaps(mover) and grounds.shortest_push(random, boxes, mover, limit)
          if shortest then
            -- The search is bounded, and misses a narrow way out among separate boxes too.
            local still = vector.filled(dimensions, 0)
            local among_boxes = vector.slice({boxes:testMove(mover, spread(still))}, 1, dimensions)
            local most = math.max(1.25 * shortest, vector.distance(start, among_boxes))
            expect.at_most(most + DEEP, vector.distance(start, (stage:move(mover, {0, 0, 0}))), round)
            assert(not boxes:overlaps(mover), "it is still stuck in round " .. round)
            freed = freed + 1
          end
        end
        expect.at_least(ROUNDS, freed)
      end)
    end

    it("never takes a Compound deeper into any shape with parts", function()
      for round = 1, 5 * ROUNDS do
        local random, stage = Random.new("clutter" .. round .. SEED), Stage.new(dimensions)
        local level = composites.random(random, random:pick(composites.TYPES[dimensions]), dimensions, {placed = true})
        local mover = compound_mover(random, dimensions):setScale(0.08):setPose(spread(random:vector(dimensions, 3),
          random:rotation(dimensions)))
        stage.world:add(level)
        for frame = 1, 60 do
          local depth = mover:penetration(level) or 0
          stage:move(mover, vector.add(random:vector(dimensions, 2), {mover:getPosition()}, -0.3))
          expect.at_most(math.max(depth + obb.slop / 10, DEEP), mover:penetration(level) or 0, round .. ", " .. frame)
          if frame % 9 == 0 then mover:setPose(spread({mover:getPosition()}, random:rotation(dimensions))) end
        end
      end
    end)

    for _, name in ipairs(dimensions == 2 and {"Compound"} or {"Compound", "Mesh"}) do
      it(("keeps a turning, growing crowd inside a room that is one %s #long"):format(name), function()
        for round = 1, ROUNDS do
          local random = Random.new("room" .. round .. SEED)
          local room = rooms.build(random, dimensions, random:pick {3, 4, 6}, random:pick(rooms.WALLS), true)
          join_walls(room, name):setStatic(round % 2 == 0)
          local play, movers = rooms.crowd(random, room, 8, function(i)
            return i % 3 == 0 and obb.Compound {
              obb.OBB(spread(vector.filled(dimensions, 0), vector.filled(dimensions, 9))),
              compound_mover(random, dimensions):getPart(1)}
          end)
          for frame = 1, dimensions == 2 and 400 or 160 do
            play(frame)
            for i, mover in ipairs(movers) do
              expect.at_most(0, rooms.beyond(room, mover:getPosition()),
                ("round %d, frame %d, mover %d"):format(round, frame, i))
            end
          end
        end
      end)
    end
  end)
end

describe("a Mesh of terraces with flat tops", function()
  it("holds the capsules, spheres and boxes that roam it #long", function()
    local random, triangles, slides = Random.new("terraces" .. SEED), {}, 0
    local function corner(x, z) return {x, math.floor((math.abs(x) + math.abs(z)) / 4), z} end
    for x = -12, 11 do
      for z = -12, 11 do
        triangles[#triangles + 1] = {corner(x, z), corner(x + 1, z), corner(x + 1, z + 1)}
        triangles[#triangles + 1] = {corner(x, z), corner(x, z + 1), corner(x + 1, z + 1)}
      end
    end
    for _, mover in ipairs(surfaces.movers {0, 2, 0, 0.4, 1}) do
      slides = slides + surfaces.roam(random, obb.Mesh(triangles), mover, 250 * ROUNDS)
    end
    expect.at_least(100 * ROUNDS, slides)
  end)
end)
