-- Run by .ci/checks/50-love-loading, outside LÖVE: ships the game in probe/ in every way, and starts it.
local shell = require "spec.support.shell"

local WORKS = "hit at 130, fast path, draw function\n"

describe("the folder of `make love`", function()
  local scratch, library

  local function run(command)
    return shell.run(("cd '%s' && %s"):format(scratch, command))
  end

  -- Puts the folder at a place in the game, with this platform's library alone.
  local function assemble(place)
    local folder = ("'%s/game/%s'"):format(scratch, place)
    shell.run(("cp -R spec/love/probe/. '%s/game'"):format(scratch))
    shell.run(("mkdir -p %s && cp -R build/love/obb/. %s && rm -f %s/lib/*.dll"):format(folder, folder, folder))
    library = run(("ls game/%s/lib/linux-*.so"):format(place)):match("[^\n]*")
  end

  -- Has the game run some Lua first.
  local function begin_with(code)
    local main = scratch .. "/game/main.lua"
    shell.write(main, code .. "\n" .. shell.read(main))
  end

  local ZIP = "(cd game && zip -qr ../game.love .) && rm -r game"
  local FUSE = 'cat "$(command -v love)" game.love >fused && chmod +x fused && rm game.love'
  local WAYS = {
    ["a game folder"] = {ship = "true", start = "love game"},
    ["a .love file"] = {ship = ZIP, start = "love game.love"},
    ["a fused executable"] = {ship = ZIP .. " && " .. FUSE, start = "./fused"},
  }
  local ZIPPED = WAYS["a .love file"]

  -- Lua's own paths lead nowhere, so that no installed rock can stand in.
  local function start(way, settings)
    local defaults = 'LUA_PATH=/none/?.lua LUA_CPATH=/none/?.so XDG_DATA_HOME="$PWD/data" XDG_RUNTIME_DIR="$PWD"'
    return run(("env %s OBB_NAME=obb %s %s || echo failed"):format(defaults, settings or "", way.start))
  end

  local function copies()
    return run("mkdir -p data && find data -type f")
  end

  before_each(function() scratch = shell.run("mktemp -d --suffix=' é'"):match("[^\n]*") end)
  after_each(function() shell.run(("rm -rf '%s'"):format(scratch)) end)

  for title, way in pairs(WAYS) do
    for name, place in pairs {obb = "obb", ["lib.obb"] = "lib/obb", ["lib/obb"] = "lib/obb", ["a.obb-1"] = "a/obb-1"} do
      it(("loads from %s as %q"):format(title, name), function()
        assemble(place)
        run(way.ship)
        assert.equal(WORKS, start(way, "OBB_NAME=" .. name))
        assert.equal(WORKS, start(way, "OBB_NAME=" .. name))
      end)
    end

    it(("loads from %s in eight threads at once"):format(title), function()
      assemble("lib/obb")
      run(way.ship)
      assert.equal(WORKS:rep(8), start(way, "OBB_NAME=lib.obb OBB_THREADS=8"))
      assert.matches(way.ship == "true" and "^$" or "^[^\n]*/obb%-%x+%.so\n$", copies())
    end)

    it(("loads from %s by LÖVE's require path"):format(title), function()
      assemble("vendor/v1.2/obb")
      begin_with 'love.filesystem.setRequirePath("?.lua;vendor/v1.2/?.lua;vendor/v1.2/?/init.lua")'
      run(way.ship)
      assert.equal(WORKS, start(way))
    end)

    it(("shares shapes between two copies in %s"):format(title), function()
      assemble("obb")
      assemble("mod/obb")
      begin_with [[
        local one, other = require "obb", require "mod.obb"
        assert(one ~= other and one.World():add(other.Circle(0, 0, 1)):collides(one.Circle(1, 0, 1)))
      ]]
      run(way.ship)
      assert.equal(WORKS, start(way, "OBB_NAME=mod.obb"))
    end)
  end

  describe("loads", function()
    local function works(code, settings)
      begin_with(code)
      assert.equal(WORKS, start(WAYS["a game folder"], settings))
      run(ZIPPED.ship)
      assert.equal(WORKS, start(ZIPPED, settings))
    end

    it("from outside the game, by package.path", function()
      assemble("../outside/obb")
      works('package.path = "outside/?.lua;" .. os.getenv("PWD") .. "/outside/?/init.lua"')
      assert.equal("", copies())
    end)

    it("from a mounted archive", function()
      assemble("obb")
      run("cd game && zip -qrm mod.zip obb")
      works('assert(love.filesystem.mount(love.filesystem.newFileData("mod.zip"), "mods/a"))', "OBB_NAME=mods.a.obb")
    end)

    it("from a mounted folder, and not the file that its path suggests", function()
      assemble("../data/love/probe/extra/obb")
      run(("cd data/love/probe/extra && mkdir -p mods/obb/lib && head -c 9000 obb/lib/%s >mods/obb/lib/%s")
        :format(library:match("[^/]*$"), library:match("[^/]*$")))
      works('assert(love.filesystem.mount("extra", "mods"))', "OBB_NAME=mods.obb")
    end)

    it("through a searcher of the game's own", function()
      assemble("hidden/obb")
      works [[table.insert(package.loaders, function(name)
        local path = "hidden/" .. name:gsub("%.", "/")
        return love.filesystem.load(path .. (name == "obb" and "/init.lua" or ".lua"))
      end)]]
    end)

    it("when compiled to bytecode elsewhere", function()
      assemble("lib/obb")
      run("mv game/lib/obb/core.lua . && luajit -bg core.lua game/lib/obb/core.lua && rm core.lua")
      run("touch game/core.lua") -- where its chunk name points
      works('love.filesystem.setRequirePath("?.lua;lib/?.lua;lib/?/init.lua")')
    end)

    it("under an alias in package.preload", function()
      assemble("lib/obb")
      works('package.preload.obb = function() return require "lib/obb/init" end require "obb"', "OBB_NAME=lib/obb")
    end)

    it("though the game has its own uses for the libraries' names", function()
      assemble("obb")
      works [[
        local kept = {debug, io, jit, os, package}
        debug, io, jit, os, package = true, true, true, true, true
        require "obb"
        debug, io, jit, os, package = unpack(kept)
      ]]
    end)

    it("with the form of love.data.hash that LÖVE 12 wants", function()
      assemble("obb")
      works [[
        local hash = love.data.hash
        love._version_major = 12
        function love.data.hash(container, ...) return assert(container == "string") and hash(...) end
      ]]
    end)

    it("the module that LÖVE has linked in, and no file", function()
      assemble("lib/obb")
      run("mv " .. library .. " linked.so")
      works('love._os, package.preload["obb.core"] = "Android", package.loadlib("./linked.so", "luaopen_obb_core")',
        "OBB_NAME=lib.obb")
      assert.equal("", copies())
    end)
  end)

  it("replaces a damaged copy in the save folder", function()
    assemble("obb")
    run(ZIPPED.ship)
    start(ZIPPED)
    run(("truncate -s 1000 '%s'"):format(copies():match("[^\n]*")))
    assert.equal(WORKS, start(ZIPPED))
  end)

  describe("says what to do when", function()
    local function complains(phrases)
      local from_folder = start(WAYS["a game folder"])
      run(ZIPPED.ship)
      for _, output in ipairs {from_folder, start(ZIPPED)} do
        assert.matches("^obb: .*failed\n$", output)
        for _, phrase in ipairs(phrases) do assert.matches(phrase, output, 1, true) end
      end
    end

    before_each(function() assemble("obb") end)

    it("this platform's library is missing", function()
      run("rm " .. library)
      complains {"there is no library for linux-", "make love-all", " " .. library:sub(#"game/" + 1)}
    end)

    it("`make love-all` does not build for this platform", function()
      begin_with 'jit.os, jit.arch = "BSD", "x64"'
      complains {"there is no library for bsd-x64 at obb/lib/bsd-x64.so", "`make love` on that platform"}
    end)

    for system, phrase in pairs {Android = "on Android", iOS = "on iOS", Web = "on the web"} do
      it("it runs " .. phrase, function()
        begin_with(("love._os = %q"):format(system))
        complains {phrase, "linked in", "docs/engines.md"}
        assert.equal("", copies())
      end)
    end

    it("the library is from another version", function()
      run("sed -i 's/STAMP = \"/&1/' game/obb/core.lua")
      complains {"another version", "replace the whole folder"}
    end)

    it("the library is cut short", function()
      run(("truncate -s $(($(wc -c <%s) * 3 / 4)) %s"):format(library, library))
      complains {"damaged", "make love"}
    end)

    it("the library is for another platform", function()
      run("printf '\\2' | dd bs=1 seek=18 conv=notrunc of=" .. library) -- ELF's e_machine: SPARC
      complains {"does not load on this linux-", "make love"}
    end)

    it("the save folder cannot be written", function()
      run(ZIPPED.ship .. " && touch data")
      assert.matches("^obb: cannot copy the library to the save folder", start(ZIPPED))
    end)

    it("it is required outside LÖVE", function()
      assert.matches("is for LÖVE", run("cd game && LUA_PATH='?.lua;?/init.lua' luajit -lobb -e '' || true"))
    end)

    it("lua/obb was copied in its place", function()
      shell.run(("rm -r '%s/game/obb' && cp -R lua/obb '%s/game'"):format(scratch, scratch))
      assert.matches("make love", start(WAYS["a game folder"]))
    end)
  end)
end)
