local calls = require "spec.support.calls"
local composites = require "spec.support.composites"
local process = require "spec.support.process"

local jit = rawget(_G, "jit")
if not (jit and jit.status()) then return end

local function transcript(flag)
  local lines = process.lines(flag .. " spec/programs/transcript.lua")
  assert.same({"the end", "status 0"}, {lines[#lines - 1], lines[#lines]})
  return lines
end

-- Whether the call's loop becomes one trace that loops. A C function in it would end the trace, to be stitched.
-- A call that fills a list has loops of its own, so any traces will do for it if none is stitched.
local function compiles(call)
  local util, run = require "jit.util", calls.compile(call, call.count or #call.values)
  local is_loop, is_stitched = false, false
  local function watch(event, trace, owner)
    local link = event == "stop" and util.traceinfo(trace).linktype
    is_loop = is_loop or link and call.fills or link == "loop" and owner == run
    is_stitched = is_stitched or link == "stitch" and call.fills
  end
  run(call.self, call.values) -- a world grows its buffers in C
  jit.flush()
  jit.attach(watch, "trace")
  for _ = 1, 200 do -- LuaJIT's counters are shared, so now and then a loop takes 32,768 turns to get hot
    if not is_loop then run(call.self, call.values, 500) end
  end
  jit.attach(watch)
  return is_loop and not is_stitched
end

describe("with LuaJIT's compiler on", function()
  it("every call gives the results and errors that it gives through the C API", function()
    local fast, plain = transcript("-jon"), transcript("-joff")
    for i = 1, #plain do assert(fast[i] == plain[i], ("line %d\nfast:  %s\nplain: %s"):format(i, fast[i], plain[i])) end
  end)

  it("a result outlasts the next call", function()
    local obb = require "obb"
    local near, far, probe = obb.Capsule(0, 0, 2, 0, 1), obb.Capsule(5, 0, 13, 0, 2):setLayers(2), obb.Circle(-9, 0, 1)
    for _, call in ipairs {"getRadius()", "getPosition()", "getLength()", "getLayers()", "getBounds()", "getEnds()",
      "distance(probe)", "closestPoint(-9, 0)", "project(1, 0)"} do
      local source = "local near, far, probe = ... local count = 0 " ..
        "for _ = 1, 1000 do if near:CALL < far:CALL then count = count + 1 end end return count"
      assert.equal(1000, assert(load((source:gsub("CALL", call))))(near, far, probe), call)
    end
  end)

  it("a finalizer that calls obb where a trace exits changes no call's arguments", function()
    assert.same({"filter 0", "out 0", "optional 0", "flag 0", "direction 0", "matrix 0", "move 0", "walk 0",
      "shove 0", "loop 0", "status 0"}, process.lines("spec/programs/interruptions.lua"))
  end)

  -- Those that fill a list have a loop of their own, which is compiled apart. Those that read one stay in C.
  calls.each_owner(function(name, dimensions)
    if name == "obb" then return end
    it(("a loop of any query, getter or setter of a %dD %s compiles"):format(dimensions, name), function()
      for _, call in ipairs(calls.of(name, dimensions)) do
        local takes_list = call.kinds[#call.kinds] == "out" or call.kinds[#call.kinds] == "table"
        if not call.makes and not takes_list then assert(compiles(call), call.name) end
      end
    end)
  end)

  composites.each_type(function(name, dimensions)
    it(("a loop of casts or moves that meet a %dD %s compiles, and gives the part"):format(dimensions, name), function()
      for _, call in ipairs(calls.meeting(name, dimensions)) do
        assert(compiles(call), call.name)
        local results = calls.compile(call, call.count or #call.values)(call.self, call.values, 300)
        local last = results[call.fills and dimensions + 1 or #results]
        assert.equal(1, call.fills and last[1].part or last, call.name)
      end
    end)
  end)

  for dimensions = 2, 3 do
    it(("a loop of %dD walks or shoves compiles, unless it calls back or crushes"):format(dimensions), function()
      for i, call in ipairs(calls.of_characters(dimensions)) do
        assert(call.is_slow or compiles(call), call.name .. i)
      end
    end)
  end

  it("a loop that calls C functions is told from one that compiles", function()
    for _, fills in ipairs {false, true} do
      assert.is_false(compiles {name = "clone", self = calls.of("Ray", 2)[1].self, values = {}, fills = fills})
    end
  end)
end)
