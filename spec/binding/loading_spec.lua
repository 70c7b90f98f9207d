-- The first and last moments of the module in a Lua state, each in a process of its own.
local process = require "spec.support.process"

local is_luajit = rawget(_G, "jit") ~= nil

-- Prints a world's answers, and whether its methods are the fast path's, which are written in Lua.
local PLAY = [[
local obb = require "obb"
local world, pairs_met = obb.World(), 0
local box = world:add(obb.OBB(10, 0, 2, 2))
world:add(box:clone():setUserData("twin"))
for _ = 1, 2 do
  for _, b in world:collisions() do pairs_met = pairs_met + #b:getUserData() / 4 end
end
local _, distance = world:raycast(obb.Ray(0, 0, 1, 0), {ignore = box})
local x, _, hits = world:moveBy(obb.Circle(0, 0, 1), 20, 0)
io.write(("%g %g %g %s\n"):format(pairs_met, distance, x, hits[1].response))
io.write(pcall(("").dump, box.collides) and "fast" or "plain", "\n")
]]

local function played(path)
  return {"2 9 8 slide", is_luajit and path or "plain", "status 0"}
end

describe("requiring obb", function()
  it("brings in the fast path on LuaJIT alone", function()
    assert.same(played "fast", process.run(PLAY))
  end)

  for _, global in ipairs {
    "debug = true", "debug = nil", "function debug() end", "function load() error('mine') end", "jit = true",
    "package = {}", "table = 1", "math = 1", "assert, ipairs, pairs, tostring = 1, 2, 3, 4",
    "setmetatable(_G, {__index = function(_, name) error('no global ' .. name) end})",
  } do
    it("is not disturbed by: " .. global, function()
      assert.same(played "fast", process.run(global .. "\n" .. PLAY))
    end)
  end

  for _, global in ipairs {
    "function next() end", "select = 1", "type = nil", "rawget = false", "rawset = {}",
    "debug.getinfo = nil", "function debug.getinfo() end", "function debug.getinfo() error('denied') end",
  } do
    it("keeps to the C functions after: " .. global, function()
      assert.same(played "plain", process.run(global .. "\n" .. PLAY))
    end)
  end

  it("refuses a C module of another version", function()
    local lines = process.run('require("obb.core")._VERSION = "0.0.1" print(select(2, pcall(require, "obb")))')
    assert.matches("^obb: the Lua files are of version [%d.]+, but the C module is of 0%.0%.1%.", lines[1])
  end)

  if is_luajit then
    it("keeps to the C functions on LuaJIT 2.0", function()
      assert.same(played "plain", process.run("jit.version_num = 20005\n" .. PLAY))
    end)
  end
end)

describe("worlds whose loops over collisions have run hot", function()
  for _, module in ipairs {"obb", "obb.core"} do
    it("are collected, with " .. module, function()
      assert.same({"nil", "status 0"}, process.run(([[
        local obb, worlds = require "%s", setmetatable({}, {__mode = "k"})
        local function count(world)
          local pairs_met = 0
          for _ in world:collisions() do pairs_met = pairs_met + 1 end
          return pairs_met
        end
        coroutine.wrap(function()
          for _ = 1, 20 do
            local world = obb.World()
            worlds[world] = true
            for _ = 1, 40 do world:add(obb.Circle(0, 0, 1)) end
            for _ = 1, 100 do assert(count(world) == 40 * 39 / 2) end
          end
        end)()
        require("spec.support.collector").collect()
        print((next(worlds)))
      ]]):format(module)))
    end)
  end
end)

describe("a finalizer that runs as the state closes", function()
  local GUARD = 'local with_finalizer = require("spec.support.collector").with_finalizer\n'

  it("may make worlds", function()
    assert.same({"1", "status 0"}, process.run(GUARD .. [[
      local obb = require "obb"
      guard = with_finalizer(function()
        world = obb.World()
        world:add(obb.Circle(0, 0, 1))
        print(#world)
      end)
    ]]))
  end)

  it("may call methods though it is older than the module", function()
    assert.same({"true\ttrue", "status 0"}, process.run(GUARD .. [[
      guard = with_finalizer(function() print(circle:collides(circle:clone()), #circle:contacts(circle) > 0) end)
      circle = require("obb").Circle(0, 0, 1)
    ]]))
  end)
end)
