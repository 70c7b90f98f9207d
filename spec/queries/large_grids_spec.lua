local obb = require "obb"
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local spread = vector.spread

local ROUNDS, SEED = Random.search(150)

-- A world of one Grid with some cells filled, and a world of a box for each, whose user data is its part.
local function build(random, counts, size)
  local dimensions = #counts
  local whole, apart, centres = obb.World(dimensions), obb.World(dimensions), {}
  local grid = whole:add(obb.Grid(spread(counts, size)))
  for _ = 1, 1500 do
    local cell = vector.build(dimensions, function(i) return random:integer(1, counts[i]) end)
    if grid:getCell(spread(cell)) == 0 then
      local centre = vector.build(dimensions, function(i) return (cell[i] - 0.5) * size[i] end)
      grid:setCell(spread(cell, 1))
      apart:add(obb.OBB(spread(centre, size)))
        :setUserData(cell[1] + counts[1] * (cell[2] - 1 + counts[2] * ((cell[3] or 1) - 1)))
      centres[#centres + 1] = centre
    end
  end
  return whole, apart, centres
end

local function cross() return "cross" end

local function parts_crossed(world, mover, step)
  local parts = {}
  for i, hit in ipairs((select(-1, world:testMove(mover, spread(step, cross))))) do
    parts[i] = hit.part or hit.other:getUserData()
  end
  table.sort(parts)
  return parts
end

describe("A Grid of many cells is met as its separate boxes are:", function()
  for _, counts in ipairs {{70, 70}, {700, 90}, {3, 5000}, {40000, 1}, {18, 17, 19}, {70, 20, 130}, {2, 1100, 3}} do
    it(table.concat(counts, " by "), function()
      local dimensions, random = #counts, Random.new(table.concat(counts, " ") .. SEED)
      local size = vector.build(dimensions, function() return random:between(0.5, 2) end)
      local whole, apart, centres = build(random, counts, size)
      local hits = 0
      for _ = 1, ROUNDS do
        local way = random:chance(0.2) and vector.axis(dimensions, random:integer(1, dimensions), random:pick {-1, 1})
          or random:direction(dimensions)
        local length = 2 ^ random:between(0, 12)
        local start = vector.add(vector.add(random:pick(centres), random:vector(dimensions, 1)), way, -length / 2)
        local step = vector.times(way, length)
        local ray = obb.Ray(spread(start, step, random:pick {length, math.huge}))
        local mover = obb.OBB(spread(start, vector.build(dimensions, function() return 2 ^ random:between(-3, 4) end)))
        local parts = parts_crossed(apart, mover, step)
        hits = hits + #parts
        assert.same(parts, parts_crossed(whole, mover, step))
        expect.near({(select(2, apart:raycast(ray)))}, {(select(2, whole:raycast(ray)))}, 1e-9)
        expect.near({(select(2, apart:sweep(mover, spread(step))))}, {(select(2, whole:sweep(mover, spread(step))))},
          1e-9)
      end
      expect.at_least(ROUNDS, hits)
    end)
  end

  it("also when a tile that overhangs them all is set", function()
    local world, grid = obb.World(), obb.Grid(1100, 1000, 1, 1):setTile(2, obb.Circle(0, 0, 2000))
    world:add(grid:setCells(vector.filled(grid:getPartCount(), 1)))
    expect.near({5, -1}, vector.slice({world:moveBy(obb.Circle(5, -3, 1), 0, 5)}, 1, 2))
  end)
end)
