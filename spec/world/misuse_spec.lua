local obb = require "obb"
local vector = require "spec.support.vector"

local unpack = table.unpack or unpack
local load_string = loadstring or load
local spread = vector.spread

local NAN = 0 / 0

local function noop() end

-- Raises unless the call fails with a message that has all the given words.
local function expect_error(call, ...)
  local ok, message = pcall(call)
  assert(not ok, "no error that says " .. table.concat({...}, " and "))
  for _, words in ipairs {...} do assert(message:find(words, 1, true), message .. " does not say " .. words) end
end

describe("an error about a key or an answer", function()
  it("shows a number or a boolean itself", function()
    local world, ball = obb.World(), obb.Circle(0, 0, 1)
    world:add(obb.Circle(1, 0, 1))
    expect_error(function() world:query(ball, {ball}) end, "(unknown key: 1)")
    expect_error(function() obb.Polygon {[0] = 0, 0, 1, 0, 0, 1} end, "(unknown key in a list: 0)")
    expect_error(function() world:moveBy(ball, 0, 0, function() return true end) end, "false or nil, not true)")
  end)
end)

describe("obb.World", function()
  it("takes only 2 or 3", function()
    for _, wrong in ipairs {0, 1, 4, 2.5, -2, NAN, math.huge, "2", {}, false} do
      expect_error(function() obb.World(wrong) end, "'World'", "#1")
    end
    expect_error(function() obb.World(2, 64) end, "'World'")
  end)
end)

for dimensions = 2, 3 do
  describe(("a %dD world"):format(dimensions), function()
    local function new_box(n) return obb.OBB(spread(vector.filled(n, 0), vector.filled(n, 2))) end
    local function new_ray(n) return obb.Ray(spread(vector.filled(n, 0), vector.filled(n, 1))) end
    local box, ray = new_box(dimensions), new_ray(dimensions)
    local alien, alien_ray = new_box(5 - dimensions), new_ray(5 - dimensions)

    -- For each kind of argument: a right value, then wrong ones.
    local KINDS = {
      shape = {box, ray, alien, obb.World(dimensions), {}, 1, "box", io.stdout},
      any_shape = {box, {}, 1, "box", io.stdout, obb.World(dimensions)},
      ray = {ray, box, alien_ray, {}, 1},
      either = {ray, alien, alien_ray, {}, 1, io.stdout},
      number = {1, NAN, math.huge, -math.huge, 5e24, "1", {}, true, box},
      angle = {0.3, NAN, math.huge, 101, "1", {}},
      zero = {0, NAN, math.huge, "0", true},
      one = {1, NAN, -math.huge, "1", box},
      within = {math.huge, NAN, -1, -math.huge, "1", {}},
      rays = {{ray, ray}, ray, 1, {box}, {ray, alien_ray}, {ray, false}, {io.stdout}},
      second_out = {{}, 1, "out", true, box, noop},
      filter = {
        {}, "all", true, box, 1.5, NAN, 2 ^ 32, -2 ^ 31 - 1, {1}, {layers = 1}, {mask = "1"}, {mask = 0.5},
        {mask = 2 ^ 32}, {ignore = {}}, {ignore = ray}, {sensors = 1}, {mask = 1, sensor = true},
      },
      out = {{}, 1, "out", true, box, noop},
      respond = {noop, "slide", 1, {}, true},
      event = {"enter", "Enter", "collide", "", "enter\0", 1, noop},
      hook = {noop, {}, "print", true},
      options = {
        {}, 1, "mod", noop, {1, 2}, {mask = 1}, {priority = "high"}, {priority = NAN}, {priority = math.huge},
        {between = 1}, {between = {}}, {between = {1}}, {between = {1, 2, 3}}, {between = {1, 0.5}},
        {between = {"1", 2}}, {owner = NAN},
      },
      owner = {"mod"},
      legs = {{}, 1, true, noop, box, {1}, {mask = 1}, {up = {}}, {slope = 50}, {step = -1}, {respond = false}},
      carrying = {{}, 1, true, noop, box, {1}, {step = 1}, {up = vector.filled(dimensions, 0)}, {mask = 0.5}},
    }
    local POINT = ("number "):rep(dimensions)
    local SIGNATURES = {
      add = "shape", remove = "any_shape", has = "any_shape", getShapes = "[out", clear = "", collisions = "",
      query = "shape [filter [out", queryPoint = POINT .. "[filter [out", collides = "either [filter",
      overlaps = "shape [filter", raycast = "ray [filter", raycastAll = "ray [filter [out",
      sweep = "shape " .. POINT .. "[filter", moveBy = "shape " .. POINT .. "[respond [out",
      testMove = "shape " .. POINT .. "[respond [out", on = "event hook [options", off = "owner", update = "",
      walk = "shape " .. POINT .. "[legs [out", shove = "shape " .. POINT .. "[carrying [out",
      sweepTo = "shape " .. POINT .. (dimensions == 2 and "angle" or "zero zero zero one") .. " [filter [out",
      nearest = "shape within [filter", raycastEach = "rays [filter [out [second_out", checksum = "",
    }

    for name, signature in pairs(SIGNATURES) do
      describe(name, function()
        local kinds, right, required = {}, {}, 0
        for optional, kind in signature:gmatch("(%[?)(%S+)") do
          kinds[#kinds + 1], right[#right + 1] = KINDS[kind], KINDS[kind][1]
          if optional == "" then required = required + 1 end
        end
        local world, member
        local method = load_string("local world = ... world:" .. name .. "(select(2, ...))", "=script")

        -- A call with the first `count` right arguments, and one of them replaced.
        local function call(count, index, value)
          local arguments = {unpack(right)}
          arguments[index or 0] = value
          return function() method(world, unpack(arguments, 1, count)) end
        end

        local function expect_no_change()
          assert.same({{member}, vector.filled(dimensions, 0)}, {world:getShapes(), {box:getPosition()}})
        end

        before_each(function()
          world = obb.World(dimensions)
          member = world:add(new_box(dimensions))
        end)

        after_each(function()
          world:clear()
          box:setPosition(spread(vector.filled(dimensions, 0)))
        end)

        it("names each wrong argument, at the caller's line, and changes nothing", function()
          for index, values in ipairs(kinds) do
            for i = 2, #values do
              local words = ("script:1: bad argument #%d to '%s'"):format(index, name)
              expect_error(call(#kinds, index, values[i]), words)
            end
          end
          expect_no_change()
        end)

        it("refuses too few or too many arguments, but not trailing nils", function()
          for count = 0, required - 1 do expect_error(call(count), "'" .. name .. "'", "#" .. count + 1) end
          expect_error(call(#kinds + 1, #kinds + 1, 1), "'" .. name .. "'")
          expect_error(call(#kinds + 3, #kinds + 3, false), "'" .. name .. "'")
          expect_no_change()
          call(#kinds + 3)()
        end)

        it("refuses any self but a world", function()
          for _, wrong in ipairs {box, ray, {}, 1, io.stdout} do
            expect_error(function() world[name](wrong, unpack(right)) end, "'" .. name .. "'", "World")
          end
          expect_error(world[name], "'" .. name .. "'")
        end)
      end)
    end

    it("refuses a move that would pass the limit of coordinates", function()
      local world, edge = obb.World(dimensions), vector.axis(dimensions, 1, 9e14)
      local mover = world:add(new_box(dimensions)):setPosition(spread(edge))
      for _, name in ipairs {"moveBy", "walk", "shove"} do
        expect_error(function() world[name](world, mover, spread(edge)) end, "'" .. name .. "'")
      end
      assert.same(edge, {mover:getPosition()})
      assert.same({mover}, world:queryPoint(spread(edge)))
    end)

    it("takes no fields, and has no method called move", function()
      local world = obb.World(dimensions)
      assert.has_error(function() world.gravity = 9.8 end)
      assert.is_nil(world.move)
    end)
  end)
end
