-- Bad input to `walk`, `shove` and `setOneWay` raises, names its cause, and changes nothing.
local obb = require "obb"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local unpack = table.unpack or unpack

for dimensions = 2, 3 do
  describe(("misuse in %dD"):format(dimensions), function()
    local ones, zero, other = vector.filled(dimensions, 1), vector.filled(dimensions, 0), 5 - dimensions
    local world, box

    before_each(function()
      world = obb.World(dimensions)
      box = world:add(obb.OBB(vector.spread(zero, ones)))
    end)

    local function call(method, shape, step, options, out)
      local arguments = {shape, unpack(step)}
      arguments[#step + 2], arguments[#step + 3] = options, out
      return world[method](world, unpack(arguments, 1, #step + 3))
    end

    local function refuses(method, cause, ...)
      expect.raises(("'%s'"):format(method), call, method, ...)
      expect.raises(cause, call, method, ...)
      assert.same(zero, {box:getPosition()})
    end

    for _, method in ipairs {"walk", "shove"} do
      it(("of %s is refused: a bad shape, step, table of options or `out`"):format(method), function()
        refuses(method, "expected", {}, ones)
        refuses(method, "D", obb.OBB(vector.spread(vector.filled(2 * other, 1))), ones)
        refuses(method, "expected", obb.Ray(vector.spread(zero, ones)), ones)
        refuses(method, "number expected", box, vector.filled(dimensions - 1, 1))
        for _, bad in ipairs {0 / 0, math.huge, 1e16, "1"} do
          refuses(method, "#2", box, vector.filled(dimensions, bad))
        end
        refuses(method, "expected", box, ones, "up")
        refuses(method, "expected", box, ones, nil, 7)
        refuses(method, "slop", box, ones, {slop = 1})
      end)

      it(("of %s is refused: an `up` that is no direction"):format(method), function()
        for _, up in ipairs {zero, vector.filled(other, 1), vector.filled(dimensions, 0 / 0), {}, 1, "up"} do
          refuses(method, "up", box, ones, {up = up})
        end
      end)
    end

    it("of walk is refused: an option out of its range", function()
      for name, values in pairs {
        slope = {-0.01, math.pi / 2 + 0.01, 45, 0 / 0, "1"}, step = {-0.01, 0 / 0, math.huge, "1", true},
        snap = {-0.01, 0 / 0, "1", {}}, respond = {"slide", 1}, mask = {1},
      } do
        for _, value in ipairs(values) do refuses("walk", name, box, ones, {[name] = value}) end
      end
    end)

    it("of shove is refused: an option of walk, or a bad mask", function()
      refuses("shove", "step", box, ones, {step = 1})
      for _, mask in ipairs {0.5, 2 ^ 40, "1"} do refuses("shove", "mask", box, ones, {mask = mask}) end
    end)

    it("of walk is refused: a Grid as the walker", function()
      refuses("walk", "Grid", obb.Grid(vector.spread(ones, ones)), ones)
    end)

    it("of walk is refused: an answer that is none", function()
      world:add(box:clone():setPosition(vector.spread(vector.times(ones, 1.5))))
      expect.raises("climb", call, "walk", box, ones, {respond = function() return "climb" end})
    end)

    it("does not include the ends of each range", function()
      local ends = {{}, {slope = 0}, {slope = math.pi / 2}, {step = 0, snap = 0}, {step = 1e15, snap = 1e15}}
      for i, options in ipairs(ends) do
        call("walk", box, ones, options)
        expect.near(vector.filled(dimensions, i), {box:getPosition()})
      end
    end)

    it("of setOneWay is refused, and leaves the direction", function()
      box:setOneWay(vector.spread(vector.axis(dimensions, 2)))
      for _, bad in ipairs {zero, vector.filled(other, 1), vector.filled(dimensions, 0 / 0), {true}, {"up"}, {}} do
        expect.raises("'setOneWay'", box.setOneWay, box, unpack(bad))
      end
      expect.near(vector.axis(dimensions, 2), {box:getOneWay()})
    end)
  end)
end
