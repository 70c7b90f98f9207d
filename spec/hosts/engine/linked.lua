-- Run by .ci/checks/60-embedding: games in engines that have obb linked in, as docs/engines.md says.
local shell = require "spec.support.shell"

local BUILT = "build/hosts/engine"

for runtime, path in pairs {luajit = "fast path", ["lua5.1"] = "C"} do
  describe("obb linked in on " .. runtime, function()
    local WORKS = ("hit at 130, %s, draw function\n"):format(path)
    local game

    -- The folder of `make love`, without its libraries.
    local function put_folder(place)
      local folder = game .. "/" .. place
      shell.run(("mkdir -p %s && cp -R lua/obb/. %s && cp scripts/make/love_loader.lua %s/core.lua")
        :format(folder, folder, folder))
    end

    local function play(program, code)
      return shell.run(("LUA_PATH='%s/?.lua;%s/?/init.lua' LUA_CPATH='%s/?.so' %s '%s'")
        :format(game, game, game, program, code))
    end

    local function engine(kind) return ("%s/%s %s"):format(BUILT, runtime, kind) end
    local function use(name) return ('print(loadfile "spec/love/probe/use.lua" "%s")'):format(name) end

    before_each(function() game = shell.run("mktemp -d"):match("[^\n]*") end)
    after_each(function() shell.run("rm -r " .. game) end)

    for _, case in ipairs {{"love", "obb"}, {"love", "lib.obb"}, {"whole", "lib.obb"}} do
      local kind, name = case[1], case[2]
      local place = name:gsub("%.", "/")

      it(("serves a folder at %s in the engine %q"):format(place, kind), function()
        put_folder(place)
        assert.equal(WORKS, play(engine(kind), use(name)))
        assert.equal(WORKS, play(engine(kind), ('require "%s.tiled" '):format(name) .. use(name)))
      end)

      it(("is refused by a folder of another version at %s in the engine %q"):format(place, kind), function()
        put_folder(place)
        shell.run(("sed -i 's/VERSION = \"/&9/' %s/%s/init.lua"):format(game, place))
        for _, module in ipairs {name, name .. ".tiled", name .. ".draw", name .. ".model"} do
          assert.matches("^obb: the Lua files are of version 9[%d.]+, but the C module is of [%d.]+",
            play(engine(kind), ("require %q"):format(module)))
        end
      end)
    end

    it("brings its add-ons, under any name", function()
      assert.equal(WORKS, play(engine "whole", use "obb"))
      assert.equal(WORKS, play(engine "whole", use "vendor.boxes"))
    end)

    it("takes its own add-ons before files, but not before the host's", function()
      shell.run(("mkdir %s/obb && echo 'error \"a file\"' >%s/obb/tiled.lua"):format(game, game))
      local draw = 'package.preload["obb.draw"] = function() return {world = 1} end '
      assert.equal((WORKS:gsub("function", "number")), play(engine "whole", draw .. use "obb"))
    end)

    it("preloads nothing when a host calls it with other arguments", function()
      assert.equal("nil\n", play(engine "whole", 'package.preload.obb("mod") print(package.preload["mod.tiled"])'))
    end)

    it("is a global in Defold", function()
      local code = 'require = function(name) return obb[name:match("%.(.*)")] or obb end '
      assert.equal(WORKS, play(engine "defold", code .. use "obb"))
    end)

    it("is a plugin of LÖVR", function()
      shell.run(("cp %s/lovr/plugin/obb.so %s"):format(BUILT, game))
      assert.equal(WORKS, play(runtime .. " -e", use "obb"))
    end)
  end)
end
