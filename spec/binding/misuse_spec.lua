local obb = require "obb"
local calls = require "spec.support.calls"
local composites = require "spec.support.composites"
local expect = require "spec.support.expect"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local unpack = table.unpack or unpack

local function replaced(values, index, value)
  local copy = {unpack(values)}
  copy[index] = value
  return copy
end

-- The call raises at its caller's line, names itself and a cause, and changes nothing. Returns the argument's number.
local function refusal(call, values, count)
  local before = call.self and call.self:toTable()
  local ok, message = pcall(calls.compile(call, count), call.self or obb, values)
  local what = ("%s%s gave: %s"):format(call.name, expect.show {n = count, unpack(values, 1, count)}, tostring(message))
  assert(not ok and message:find("^caller:2: .*'" .. call.name .. "' %(.+%)$"), what)
  if before then assert.same(before, call.self:toTable(), what) end
  return tonumber(message:match("bad argument #(%d+)")), what
end

local function expect_blame(call, index, value)
  local blamed, what = refusal(call, replaced(call.values, index, value), #call.values)
  local is_whole_fault = call.kinds[index] == "quaternion" and value == 2 or call.kinds[index] == "scale"
  local begins_other_form = call.name == "setOneWay" and index == 1 and (value == false or value == 1)
  local is_same_group = is_whole_fault and call.kinds[blamed] == call.kinds[index]
  assert(blamed == (begins_other_form and 2 or index) or is_same_group, what)
end

-- Other counts of arguments that mean something: the other dimension, or a shorter form.
local OTHER_COUNTS = {OBB = {4, 5, 6, 10}, Ray = {4, 5, 6, 7}, RayTo = {4, 6}, Capsule = {5, 7}, setScale = {1},
  Grid = {4, 6}}

local function is_other_form(call, count)
  for _, other in ipairs(OTHER_COUNTS[call.name] or {}) do
    if other == count then return true end
  end
  return false
end

calls.each_owner(function(name, dimensions)
  describe(("every %dD call of %s"):format(dimensions, name), function()
    local function for_each_call(title, check)
      it(title, function()
        for _, call in ipairs(calls.of(name, dimensions)) do check(call) end
      end)
    end

    for_each_call("works without its optional arguments, and with trailing nils", function(call)
      for _, count in ipairs {call.least, #call.values, #call.values + 8} do
        if call.name ~= "setUserData" or count > 0 then
          local result = calls.compile(call, count)(call.self or obb, call.values)[1]
          if call.name:find("^set") or call.name == "rotate" or call.name == "translate" then
            assert.equal(call.self, result)
          end
        end
      end
    end)

    for_each_call("refuses a wrong type, or the other dimension, in any place", function(call)
      for index, kind in ipairs(call.kinds) do
        for _, value in ipairs(calls.wrong_values(kind, dimensions)) do
          local is_table_form = index == 1 and type(value) == "table" and name == "obb"
          if is_table_form then
            refusal(call, replaced(call.values, index, value), #call.values)
          else
            expect_blame(call, index, value)
          end
        end
        if index < #call.kinds then expect_blame(call, index, nil) end
      end
    end)

    for_each_call("refuses NaN, infinity and numbers out of range in any place", function(call)
      for index, kind in ipairs(call.kinds) do
        for _, value in ipairs(calls.bad_numbers(kind)) do expect_blame(call, index, value) end
      end
    end)

    for_each_call("refuses a zero direction or quaternion", function(call)
      local values, has_one = {unpack(call.values)}, false
      for index, kind in ipairs(call.kinds) do
        if kind == "direction" or kind == "quaternion" then values[index], has_one = 0, true end
      end
      if has_one then assert.is_number((refusal(call, values, #values))) end
    end)

    for_each_call("refuses too few arguments", function(call)
      for count = 0, call.least - 1 do
        if not is_other_form(call, count) then refusal(call, {unpack(call.values, 1, count)}, count) end
      end
    end)

    for_each_call("refuses too many, even after a nil", function(call)
      for count = #call.values + 1, #call.values + 8 do
        for _, extra in ipairs {1, false} do
          if not is_other_form(call, count) then refusal(call, replaced(call.values, count, extra), count) end
        end
      end
    end)

    if name == "obb" then return end

    for_each_call("refuses a self that is no shape or ray", function(call)
      local method = call.self[call.name]
      for _, value in ipairs {1, "text", {}, io.stdout, false} do
        local ok, message = pcall(method, value, unpack(call.values))
        assert(not ok and message:find(("calling '%s' on bad self"):format(call.name), 1, true), tostring(message))
      end
      assert.is_false((pcall(method)))
    end)
  end)
end)

describe("a method of another type", function()
  it("is absent, and refuses to be borrowed", function()
    local owners = {}
    calls.each_owner(function(name, dimensions)
      local owner = {calls = calls.of(name, dimensions), names = {}}
      for _, call in ipairs(owner.calls) do owner.names[call.name] = true end
      if name ~= "obb" then owners[#owners + 1] = owner end
    end)
    for _, lender in ipairs(owners) do
      for _, borrower in ipairs(owners) do
        local object = borrower.calls[1].self
        for _, call in ipairs(lender.calls) do
          if not borrower.names[call.name] then
            assert(object[call.name] == nil, call.name)
            assert(not pcall(call.self[call.name], object, unpack(call.values)), call.name)
          end
        end
      end
    end
  end)
end)

describe("a limit", function()
  local function holds_for(name, dimensions)
    it(("holds for what a call would make of a %dD %s"):format(dimensions, name), function()
      local shape, edge = calls.of(name, dimensions)[1].self, vector.axis(dimensions, dimensions, 1e15)
      shape:setPosition(unpack(edge)):setOffset(unpack(edge))
      local before = shape:toTable()
      expect.raises_like("'translate'", shape.translate, shape, unpack(edge))
      expect.raises_like("'setScale'", shape.setScale, shape, 2)
      assert.same(before, shape:toTable())
      shape:setOffset(unpack(vector.filled(dimensions, 0))):setScale(1e6)
      expect.raises_like("'setOffset'", shape.setOffset, shape, unpack(vector.filled(dimensions, 1e10)))
      if shape.setSize then
        expect.raises_like("'setSize'", shape.setSize, shape, unpack(vector.filled(dimensions, 1e10)))
      end
      if shape.setRadius then expect.raises_like("'setRadius'", shape.setRadius, shape, 1e10) end
      if shape.setLength then expect.raises_like("'setLength'", shape.setLength, shape, 1e10) end
    end)
  end
  shapes.each_type(holds_for)
  composites.each_type(holds_for)

  it("keeps an angle finite", function()
    local box = obb.OBB(0, 0, 1, 1)
    pcall(box.setAngle, box, 1.5e308)
    pcall(box.rotate, box, 1.5e308)
    expect.finite {box:getAngle(), box:getAxes()}
  end)

  it("refuses a quaternion more than 2% from length 1, such as an angle and an axis", function()
    local box = obb.OBB(0, 0, 0, 1, 1, 1)
    for _, quaternion in ipairs {{0, 0, 0, 1.021}, {0, 0.979, 0, 0}, {math.pi / 4, 0, 1, 0}} do
      expect.raises_like("'setQuaternion'.*quaternion", box.setQuaternion, box, unpack(quaternion))
    end
  end)

  it("refuses an uneven scale for a round shape", function()
    for _, shape in ipairs {obb.Circle(0, 0, 1), obb.Capsule(0, 0, 1, 1, 1)} do
      expect.raises_like("'setScale'", shape.setScale, shape, 1, 2)
    end
    for _, shape in ipairs {obb.Sphere(0, 0, 0, 1), obb.Capsule(0, 0, 0, 1, 1, 1, 1)} do
      expect.raises_like("'setScale'", shape.setScale, shape, 1, -1, 2)
      assert.same({1, 1, 1}, {shape:getScale()})
    end
  end)
end)

describe("a table of fields", function()
  local function box(changes)
    local fields = {center = {0, 0}, size = {1, 1}}
    for key, value in pairs(changes) do fields[key] = value or nil end
    return fields
  end

  it("is refused by obb.OBB, with the name of the field at fault", function()
    local solid = {0, 0, 0}
    for _, case in ipairs {
      {"center", {center = false}}, {"center", {center = 1}}, {"center", {center = {1}}},
      {"center", {center = {1, 2, 3, 4}}}, {"center", {center = {1, "2"}}}, {"center", {center = {x = 1}}},
      {"center", {center = {0, 0 / 0}}}, {"center", {center = {0, 2e15}}}, {"centre", {centre = {0, 0}}},
      {"size", {size = false}}, {"size", {size = {1, -1}}}, {"size", {size = {1, 1, 1}}}, {"size", {center = solid}},
      {"half", {half = {1, 1}}}, {"half", {size = false, half = {1, 1e15}}},
      {"angle", {angle = "1"}}, {"angle", {angle = math.huge}}, {"angle", {center = solid, size = solid, angle = 1}},
      {"quaternion", {quaternion = {0, 0, 0, 1}}},
      {"quaternion", {center = solid, size = solid, quaternion = {0, 0, 1}}},
      {"quaternion", {center = solid, size = solid, quaternion = {0, 0, 1, 1}}},
      {"axes", {angle = 1, axes = {{1, 0}, {0, 1}}}}, {"axes", {axes = {{1, 0}}}}, {"axes", {axes = {1, 0, 0, 1}}},
      {"axes", {axes = {{1, 0}, {0, 1}, {0, 1}}}}, {"axes", {axes = {{1, 0}, {0, 0}}}},
      {"axes", {axes = {{1, 0}, {0.0011, 1}}}}, {"axes", {axes = {{1, 0}, {0, 1, 0}}}},
      {"axes", {size = {1e10, 1}, axes = {{1e10, 0}, {0, 1}}}},
      {"axes", {center = solid, size = solid, axes = {{1, 0, 0}, {0, 1, 0}, {0, 0.0011, 1}}}},
    } do
      expect.raises_like("#1 to 'OBB'.*" .. case[1], obb.OBB, box(case[2]))
    end
    expect.raises_like("#1 to 'OBB'", obb.OBB, box {"stray"})
    expect.raises_like("'OBB'", obb.OBB, box {}, 1)
  end)

  it("is refused by obb.Ray likewise", function()
    for _, case in ipairs {
      {"origin", {direction = {1, 0}}}, {"direction", {origin = {0, 0}}},
      {"direction", {origin = {0, 0}, direction = {0, 0}}}, {"direction", {origin = {0, 0}, direction = {1, 0, 0}}},
      {"length", {origin = {0, 0}, direction = {1, 0}, length = -1}},
      {"range", {origin = {0, 0}, direction = {1, 0}, range = 1}},
    } do
      expect.raises_like("#1 to 'Ray'.*" .. case[1], obb.Ray, case[2])
    end
  end)
end)

describe("obb.Polygon", function()
  it("refuses a list that is empty, ragged or not of numbers", function()
    for _, points in ipairs {
      {}, {0, 0}, {0, 0, 1, 0}, {0, 0, 4, 0, 0, 3, 1}, {0, 0, 4, 0, 0, "3"}, {0, 0, 4, 0, 0, 0 / 0},
      {0, 0, 4, 0, 0, 2e15}, {{0, 0}, {4, 0}, {0}}, {{0, 0}, {4, 0}, 0, 3}, {0, 0, 4, 0, {0, 3}},
      {{0, 0}, {4, 0}, {0, 3, 1}}, {{0, 0, 0}, {4, 0, 0}, {0, 3, 0}},
    } do
      expect.raises_like("#1 to 'Polygon' %(.+%)", obb.Polygon, points)
    end
  end)

  it("says what is wrong with an outline", function()
    expect.raises_like("area", obb.Polygon, {0, 0, 1, 1, 2, 2})
    expect.raises_like("cross", obb.Polygon, {0, 0, 4, 4, 4, 0, 0, 3})
    expect.raises_like("cross", obb.Polygon, {0, 10, 6, -8, -10, 3, 10, 3, -6, -8})
    expect.raises_like("obb%.decompose", obb.Polygon, {0, 0, 4, 0, 1, 1, 0, 4})
    expect.raises_like("1,?024", obb.Polygon, vector.build(1025, function(i) return {i, i * i} end))
  end)

  it("refuses an x without a y", function()
    expect.raises_like("'Polygon'", obb.Polygon, {0, 0, 4, 0, 0, 3}, 1)
  end)
end)
