local obb = require "obb"
local calls = require "spec.support.calls"
local composites = require "spec.support.composites"

local TIMES = 200

-- The least of many tries, because the first fills lists and LuaJIT's compiler allocates when it likes.
local function bytes_made(call)
  local run, least = calls.compile(call, call.count or #call.values), math.huge
  local function measure(times)
    local before = collectgarbage("count")
    run(call.self or obb, call.values, times)
    return (collectgarbage("count") - before) * 1024
  end
  collectgarbage("stop")
  for _ = 1, call.makes and 3 or 300 do
    least = math.min(least, math.abs(measure(TIMES + 1) - measure(1)))
    if least == 0 then break end
  end
  collectgarbage("restart")
  return least
end

describe("garbage", function()
  calls.each_owner(function(name, dimensions)
    it(("is made by no %dD call of %s but those that return something new"):format(dimensions, name), function()
      for _, call in ipairs(calls.of(name, dimensions)) do
        local bytes = bytes_made(call)
        assert(bytes == 0 and not call.makes or bytes >= TIMES and call.makes, call.name .. " made " .. bytes)
      end
    end)
  end)

  composites.each_type(function(name, dimensions)
    it(("is made by no cast or move that meets a %dD %s"):format(dimensions, name), function()
      for _, call in ipairs(calls.meeting(name, dimensions)) do assert.equal(0, bytes_made(call), call.name) end
    end)
  end)

  for dimensions = 2, 3 do
    it(("is made by no %dD walk, shove or move on a one-way shape"):format(dimensions), function()
      for i, call in ipairs(calls.of_characters(dimensions)) do assert.equal(0, bytes_made(call), call.name .. i) end
    end)
  end
end)
