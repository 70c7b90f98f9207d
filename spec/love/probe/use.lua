-- Uses obb and its add-ons, under the name in OBB_NAME or its argument, and returns a line that says what came of it.
local name = os.getenv("OBB_NAME") or ...
local obb, tiled, draw = require(name), require(name .. ".tiled"), require(name .. ".draw")
assert(#require(name .. ".model").fromOBJ("v 1 2 3") == 3)

local world = obb.World()
local wall = {x = 130, y = -20, width = 20, height = 200}
world:add(tiled.shapes({orientation = "orthogonal", layers = {{type = "objectgroup", objects = {wall}}}})[1])
local _, distance = world:raycast(obb.Ray(0, 80, 1, 0))
local path = debug.getinfo(obb.OBB(0, 0, 1, 1).collides).what == "Lua" and "fast path" or "C"
return ("hit at %g, %s, draw %s"):format(distance, path, type(draw.world))
