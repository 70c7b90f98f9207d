-- Usage: netgame_peer.lua FILE FIRST LAST. Opens the stored world in a JSON file, and prints those frames of the game.
local obb = require "obb"
local json = require "spec.support.json"
local netgame = require "spec.support.netgame"

local file = assert(io.open(arg[1]))
local world = obb.fromTable(json.decode(file:read("*a")))
file:close()
print(world:checksum())
local play = netgame.attach(world)
for frame = tonumber(arg[2]), tonumber(arg[3]) do print(play(frame, netgame.input(frame))) end
