-- Run by .ci/checks/50-love-loading, outside LÖVE: ships the game in probe/ in every way, and starts it.
local shell = require "spec.love.support.shell"

local WORKS = "hit at 130, fast path, draw function\n"

describe("the folder of `make love`", function()
  local scratch, library

  local function run(command)
    return shell.run(("cd '%s' && %s"):format(scratch, command))
  end

  local function assemble(place)
    shell.run(("cp -R spec/love/probe '%s/game'"):format(scratch))
    shell.run(("mkdir -p '%s/game/%s' && cp -R build/love/obb/. '%s/game/%s'"):format(scratch, place, scratch, place))
    library = run(("ls game/%s/lib/linux-*.so"):format(place)):match("[^\n]*")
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
  end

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
      complains {"there is no library for linux-", "make love", library:sub(#"game/" + 1)}
    end)

    it("the library is from another version", function()
      run("sed -i 's/STAMP = \"/&1/' game/obb/core.lua")
      complains {"another version", "replace the whole folder"}
    end)

    it("the library is cut short", function()
      run(("truncate -s $(($(wc -c <%s) * 3 / 4)) %s"):format(library, library))
      complains {"damaged", "make love"}
    end)

    it("the library is for another platform", function()
      run("cp game/obb/lib/windows-x64.dll " .. library)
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
