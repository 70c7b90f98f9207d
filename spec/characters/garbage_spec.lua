-- A game's frame of walks and shoves makes no garbage.
local obb = require "obb"
local collector = require "spec.support.collector"
local expect = require "spec.support.expect"

describe("a frame with kept options and `out`", function()
  it("makes no garbage while a walker takes a kerb and a lift carries a crate", function()
    local world, hits, crushed = obb.World(), {}, {}
    local legs, carrying = {step = 6, up = {0, -1}}, {up = {0, -1}, mask = 1}
    world:add(obb.Rect(0, 100, 400, 20)):setStatic(true)
    world:add(obb.Rect(50, 95, 30, 5)):setStatic(true)
    local hero, lift = world:add(obb.Rect(20, 80, 10, 20)), world:add(obb.Rect(200, 40, 40, 4))
    local crate = world:add(obb.Rect(210, 30, 10, 10))
    local function play()
      for frame = 0, 199 do
        local way = frame % 2 == 0 and 1 or -1
        world:walk(hero:setPosition(20, 80), 40, 1, legs, hits)
        world:shove(lift, 5 * way, 3 * way, carrying, crushed)
      end
    end
    if jit then jit.off(play) end -- a new trace is an allocation
    play()
    expect.at_most(0, math.min(collector.bytes_made(play), collector.bytes_made(play), collector.bytes_made(play)))
    expect.near({60, 75, 210, 30}, {hero:getPosition(), select(2, hero:getPosition()), crate:getPosition()})
  end)
end)
