-- What a game asks of a world in every frame must make no garbage, and must compile on LuaJIT.
local obb = require "obb"
local Random = require "spec.support.random"
local collector = require "spec.support.collector"
local expect = require "spec.support.expect"
local vector = require "spec.support.vector"

local spread = vector.spread

local function keep() return true end
local function slide() return "slide" end

-- Each call as a function of a counter.
local function frame_calls(dimensions)
  local world, random, boxes = obb.World(dimensions), Random.new(dimensions), {}
  for i = 1, 60 do
    local center = random:vector(dimensions, dimensions == 2 and 20 or 8)
    boxes[i] = world:add(obb.OBB(spread(center, vector.filled(dimensions, 4), random:rotation(dimensions))))
  end
  local flat = dimensions == 2
  local box, ray = boxes[1], obb.Ray(spread(vector.filled(dimensions, -20), vector.filled(dimensions, 1)))
  local mover, out, hits = box:clone(), {}, {}
  local function move(method, respond)
    if flat then return method(world, mover:setPosition(-30, 0), 24, 0, respond, hits) end
    return method(world, mover:setPosition(-30, 0, 0), 24, 0, 0, respond, hits)
  end
  local plain = {
    ["setters of members"] = function(i)
      local member, dx = boxes[i % 60 + 1], i % 120 < 60 and 0.5 or -0.5
      if flat then member:translate(dx, 0) else member:translate(dx, 0, 0) end
      return world:collides(ray)
    end,
    has = function() return world:has(box) end,
    getShapes = function() return world:getShapes(out) end,
    moveBy = function() return move(world.moveBy) end,
    testMove = function() return move(world.testMove) end,
  }
  local rays, distances = {ray, ray, ray}, {}
  local with_callbacks = {["moveBy with respond"] = function() return move(world.moveBy, slide) end}
  for name, case in pairs {
    [""] = {plain}, [" with a mask"] = {plain, 1}, [" with a function"] = {with_callbacks, keep},
    [" with a table"] = {plain, {mask = 1, ignore = box, sensors = true}},
  } do
    local calls, filter = case[1], case[2]
    calls["query" .. name] = function() return world:query(box, filter, out) end
    calls["collides" .. name] = function() return world:collides(box, filter), world:collides(ray, filter) end
    calls["overlaps" .. name] = function() return world:overlaps(box, filter) end
    calls["raycast" .. name] = function() return world:raycast(ray, filter) end
    calls["raycastAll" .. name] = function() return world:raycastAll(ray, filter, out) end
    calls["queryPoint" .. name] = function()
      if flat then return world:queryPoint(0, 0, filter, out) end
      return world:queryPoint(0, 0, 0, filter, out)
    end
    calls["nearest" .. name] = function() return world:nearest(box, math.huge, filter) end
    calls["raycastEach" .. name] = function() return world:raycastEach(rays, filter, out, distances) end
    calls["sweepTo" .. name] = function()
      if flat then return world:sweepTo(box, 9, 1, 2, filter, out) end
      return world:sweepTo(box, 9, 1, 0, 0, 0.6, 0, 0.8, filter, out)
    end
    calls["sweep" .. name] = function()
      if flat then return world:sweep(box, 9, 1, filter) end
      return world:sweep(box, 9, 1, 0, filter)
    end
  end
  return plain, with_callbacks, world
end

-- The least of several runs, since compiling a trace allocates.
local function bytes_a_call(call, count)
  local least = math.huge
  local function run()
    for i = 1, count do call(i) end
  end
  for _ = 1, 300 do
    least = math.min(least, collector.bytes_made(run) / count)
    if least == 0 then break end
  end
  return least
end

-- A trace is stitched where it has to leave for an ordinary C function.
local function faults_of_compiling(call)
  local traceinfo, faults, traces = require("jit.util").traceinfo, {}, 0
  local function watch(what, trace)
    if what ~= "stop" then return end
    traces = traces + 1
    if traceinfo(trace).linktype == "stitch" then faults.stitched = true end
  end
  call(0) -- a world grows its buffers in C
  jit.flush()
  jit.attach(watch, "trace")
  for _ = 1, 250 do -- LuaJIT's counters are shared, so now and then a loop takes 32,768 turns to get hot
    for i = 1, 400 do call(i) end
    if traces > 0 then break end
  end
  jit.attach(watch)
  faults.never_compiled = traces == 0 or nil
  return faults
end

for dimensions = 2, 3 do
  describe(("a warm %dD world"):format(dimensions), function()
    it("makes no garbage in a query or a move", function()
      local plain, with_callbacks = frame_calls(dimensions)
      for _, calls in ipairs {plain, with_callbacks} do
        for name, call in pairs(calls) do expect.at_most(0, bytes_a_call(call, 120), name) end
      end
    end)

    it("makes no garbage in an update with hooks, as pairs come and go", function()
      local calls, _, world = frame_calls(dimensions)
      local events = 0
      for _, event in ipairs {"enter", "exit"} do world:on(event, function() events = events + 1 end) end
      world:on("stay", keep, {between = {1, 1}})
      world:on("respond", slide)
      expect.at_most(0, bytes_a_call(function(i)
        calls["setters of members"](i)
        world:update()
      end, 120))
      expect.at_least(60, events)
      expect.at_most(0, bytes_a_call(calls.moveBy, 120))
    end)

    it("makes no garbage in a loop over collisions, however many pairs it has", function()
      local calls, _, world = frame_calls(dimensions)
      local visits = 0
      expect.at_most(0, bytes_a_call(function(i)
        calls["setters of members"](i)
        for _ in world:collisions() do visits = visits + 1 end
      end, 120))
      expect.at_least(120 * 20, visits)
    end)

    it("makes no garbage in loops over collisions that break, wherever they do", function()
      local calls, _, world = frame_calls(dimensions)
      local function break_after(count)
        for _ in world:collisions() do
          count = count - 1
          if count <= 0 then return true end
        end
      end
      expect.at_most(0, bytes_a_call(function(i)
        calls["setters of members"](i)
        assert(break_after(i % 17))
        for _ in world:collisions() do break_after(i % 5) end
      end, 120))
    end)

    if jit and jit.status() then
      it("is asked from compiled code, unless the call runs a function", function()
        local calls, _, world = frame_calls(dimensions)
        function calls.collisions()
          for a, b in world:collisions() do keep(a, b) end
        end
        for name, call in pairs(calls) do assert.same({}, faults_of_compiling(call), name) end
      end)
    end
  end)
end
