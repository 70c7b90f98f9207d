-- Run by: .ci/love spec/love/objects.lua
-- LÖVE reads any userdata that it is given as one of its own, and obb must be more careful than that.
-- luacheck: read globals love
local obb = require "obb"

local function everything()
  local world = obb.World()
  local values = {
    obb.OBB(1, 2, 3, 4, 5), obb.OBB(1, 2, 3, 4, 5, 6), obb.Polygon {0, 0, 1, 0, 0, 1}, obb.Circle(1, 2, 3),
    obb.Sphere(1, 2, 3, 4), obb.Capsule(1, 2, 3, 4, 5), obb.Ray(1, 2, 3, 4), obb.Ray(1, 2, 3, 4, 5, 6),
    world, obb.World(3), world:add(obb.OBB(1, 2, 3, 4):setUserData {}),
  }
  local handle = world:on("enter", print)
  local iterator, state = world:collisions()
  for _, value in pairs {handle, iterator, state} do
    values[#values + 1] = type(value) == "userdata" and value or nil
  end
  return values
end

describe("LÖVE", function()
  it("raises when obb's objects are sent to another thread", function()
    local channel, thread = love.thread.newChannel(), love.thread.newThread("-- does nothing\n")
    for _, value in ipairs(everything()) do
      assert.has_error(function() channel:push(value) end)
      assert.has_error(function() channel:push {value} end)
      assert.has_error(function() channel:supply(value, 0) end)
      assert.has_error(function() thread:start(value) end)
      assert.has_error(function() love.event.push("sent", value) end)
    end
    assert.equal(0, channel:getCount())
  end)

  it("raises when they are passed for its own", function()
    for _, value in ipairs(everything()) do
      assert.has_error(function() love.graphics.draw(value) end)
      assert.has_error(function() love.physics.newBody(value) end)
    end
  end)

  it("carries a shape as a table, to the bit", function()
    local channel, box = love.thread.newChannel(), obb.OBB(0.1, 0.2, 3, 4, 5):setOffset(1 / 3, 0)
    channel:push(box:toTable())
    assert.same(box:getPoints(), obb.fromTable(channel:pop()):getPoints())
  end)
end)

describe("obb", function()
  it("refuses LÖVE's objects, also in a compiled loop", function()
    local box, world = obb.OBB(0, 0, 1, 1), obb.World()
    local objects = {love.physics.newRectangleShape(1, 1), love.physics.newWorld(), love.data.newByteData(512)}
    for _, object in ipairs(objects) do
      assert.is_nil(obb.type(object))
      assert.error_matches(function() world:add(object) end, "bad argument #1 to 'add'")
      assert.error_matches(function() box.getPosition(object) end, "bad self")
      assert.error_matches(function()
        for i = 1, 1000 do box:collides(i < 1000 and box or object) end
      end, "bad argument #1 to 'collides'")
    end
  end)
end)
