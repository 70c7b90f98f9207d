local obb = require "obb"
local json = require "spec.support.json"
local netgame = require "spec.support.netgame"
local Random = require "spec.support.random"

local rounds, seed = Random.search(1)

for dimensions = 2, 3 do
  describe(("a %dD game"):format(dimensions), function()
    local function roll_back_every_frame(round, frames)
      local random, steady = Random.new("lag" .. seed .. round), {}
      local play_steadily = netgame.attach(netgame.new_world(dimensions, seed .. round), true)
      for frame = 1, frames do steady[frame] = play_steadily(frame, netgame.input(frame)) end

      local world, ring, known, misled = netgame.new_world(dimensions, seed .. round), {}, 0, 0
      local play = netgame.attach(world, true)
      ring[1] = world:save()
      for now = 1, frames do
        local first = known + 1
        known = math.max(known, now - random:integer(1, 7))
        world:restore(ring[first % 9])
        for frame = first, now do
          local shown = play(frame, frame <= known and netgame.input(frame) or 5 + now)
          if frame <= known then assert.equal(steady[frame], shown, "frame " .. frame) end
          misled = misled + (shown == steady[frame] and 0 or 1)
          ring[(frame + 1) % 9] = world:save(ring[(frame + 1) % 9])
        end
      end
      assert(misled >= frames, "the wrong inputs changed too little")
      return table.concat(steady)
    end

    it("that rolls back up to 8 frames in every frame shows what one that never does shows", function()
      for round = 1, rounds do
        local shown = roll_back_every_frame(round, 150)
        for _, word in ipairs {"enter", "stay", "exit", "shot", "rich"} do assert(shown:find(word), word) end
      end
    end)

    it("goes on alike from a stored copy of any frame", function()
      local world = netgame.new_world(dimensions, seed)
      local play, removed = netgame.attach(world), 0
      for frame = 1, 60 * rounds do
        local stored = world:toTable()
        local copy = obb.fromTable(stored)
        assert.equal(world:checksum(), copy:checksum())
        assert.equal(play(frame, 1), netgame.attach(copy)(frame, 1))
        removed = removed + #stored.removed
      end
      assert(removed > 0, "no exit was ever due")
    end)

    it("goes on alike in another process, on the other runtime, from JSON", function()
      local other, version = "luajit", "5.1"
      if rawget(_G, "jit") then other, version = "lua5.4", "5.4" end
      local build = io.open(("%s/%s/obb/core.so"):format(os.getenv("BUILD") or "build", version))
      if not build then return pending("obb is not built for " .. other) end
      build:close()

      local world, frame = netgame.new_world(dimensions, seed), 0
      local play = netgame.attach(world)
      repeat -- with history that the copy lacks
        frame = frame + 1
        local before = world:save()
        play(frame, 9)
        world:restore(before)
        play(frame, netgame.input(frame))
      until frame > 20 and #world:toTable().removed > 0

      local path, shown = os.tmpname(), {world:checksum()}
      finally(function() os.remove(path) end)
      local file = assert(io.open(path, "w"))
      file:write(json.encode(world:toTable()))
      file:close()
      for later = frame + 1, frame + 100 do shown[#shown + 1] = play(later, netgame.input(later)) end
      local peer = assert(io.popen(("scripts/run %s spec/programs/netgame_peer.lua %s %d %d 2>&1")
        :format(other, path, frame + 1, frame + 100)))
      local answer = peer:read("*a")
      peer:close()
      assert.equal(table.concat(shown, "\n") .. "\n", answer)
    end)
  end)
end
