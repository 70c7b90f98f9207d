-- Moves and shoves at the largest coordinates, where the places that they try may lie beyond them.
local obb = require "obb"
local Random = require "spec.support.random"
local expect = require "spec.support.expect"

local LIMIT = 1e15

describe("at the edge of the range", function()
  for _, side in ipairs {1, -1} do
    it("a shove shows no hook a shape beyond " .. side * LIMIT, function()
      local random, asked = Random.new("edge" .. side), 0
      for _ = 1, 200 do
        local world, furthest = obb.World(), 0
        local piston = world:add(obb.OBB(side * (LIMIT - 100), 0, 16, 64))
        for _ = 1, 3 do world:add(obb.OBB(side * (LIMIT - random:between(0, 80)), random:between(-30, 30), 16, 16)) end
        world:on("respond", function(mover, other)
          asked, furthest = asked + 1, math.max(furthest, side * mover:getPosition(), side * other:getPosition())
        end)
        world:shove(piston, side * random:between(1, 99), random:between(-9, 9))
        expect.at_most(LIMIT, furthest)
      end
      assert.is_true(asked > 200)
    end)

    it("a one-way shape blocks a mover that comes from its closed side, at " .. side * LIMIT, function()
      local world = obb.World()
      world:add(obb.OBB(side * LIMIT, 0, 512, 16)):setOneWay(0, -1)
      local _, y = world:moveBy(obb.OBB(side * (LIMIT - 32), -64, 16, 16), -side * 64, 128)
      assert.near(-16, y, 1)
    end)
  end
end)
