-- One good call of every constructor and of every method of shapes and rays, for the specs that must cover them all.
-- A call is `{name, values, kinds, least, makes}`: `kinds[i]` says what may stand for `values[i]`, `least` counts the
-- arguments that are required, and `makes` marks a call that returns or keeps a new object. A method's call also
-- has `self`.
local obb = require "obb"
local composites = require "spec.support.composites"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local calls = {}

local OPTIONAL = {} -- stands before the arguments that may be left out

local function call(name, ...)
  local made = {name = name, values = {}, kinds = {}}
  for _, group in ipairs {...} do
    if group == OPTIONAL then made.least = #made.values end
    for _, value in ipairs(group) do
      made.values[#made.values + 1], made.kinds[#made.kinds + 1] = value, group.kind
    end
  end
  made.least = made.least or #made.values
  return made
end

local function maker(...)
  local made = call(...)
  made.makes = true
  return made
end

local function one(kind, value)
  return {value, kind = kind}
end

-- Groups of arguments, by name.
local function groups_of(dimensions)
  local function several(kind, ...) return {kind = kind, vector.spread(vector.slice({...}, 1, dimensions))} end
  return {
    point = several("coordinate", 0.5, -0.25, 0.75), far = several("coordinate", 7, 1.5, -2),
    direction = several("direction", 3, -4, 12), sizes = several("size", 2, 3, 4), scale = several("scale", 2, -2, 2),
    size = one("size", 1.5), angle = one("angle", 0.3), length = one("length", 9), out = one("out", {}),
    counts = several("count", 3, 2, 4), cell = several("cell", 1, 1, 1), cell_size = several("cell size", 2, 3, 4),
    rotation = dimensions == 2 and one("angle", 0.3) or {0, 0.6, 0, 0.8, kind = "quaternion"},
    box = one("shape", obb.OBB(vector.spread(vector.filled(dimensions, 0.5), vector.filled(dimensions, 2)))),
    ray = one("ray", obb.RayTo(vector.spread(vector.filled(dimensions, -9), vector.filled(dimensions, 9)))),
  }
end

local function constructors(dimensions)
  local g = groups_of(dimensions)
  local list = {
    maker("OBB", g.point, g.sizes, OPTIONAL, g.rotation), maker("Capsule", g.point, g.far, g.size),
    maker(dimensions == 2 and "Circle" or "Sphere", g.point, g.size),
    maker("Ray", g.point, g.direction, OPTIONAL, g.length), maker("RayTo", g.point, g.far),
    maker("Compound", one("table", {g.box[1], g.box[1]})), maker("Grid", g.counts, g.cell_size),
  }
  if dimensions == 3 then
    list[#list + 1] = maker("Hull", one("table", {0, 0, 0, 4, 0, 0, 0, 3, 0, 0, 0, 2}), OPTIONAL, one("most", 8))
    list[#list + 1] = maker("Mesh", one("table", {0, 0, 0, 4, 0, 0, 0, 3, 0}), OPTIONAL, one("table", {3, 1, 2}))
    return list
  end
  list[#list + 1] = maker("Rect", g.point, g.sizes, OPTIONAL, g.angle)
  list[#list + 1] = maker("Polygon", one("table", {0, 0, 4, 0, 0, 3}), OPTIONAL, g.point, g.angle)
  return list
end

local function ray_methods(g)
  return {
    call("collides", g.box), call("raycast", g.box), call("getOrigin"), call("getDirection"), call("getLength"),
    call("at", one("distance", 2)), call("set", g.point, g.direction, OPTIONAL, g.length),
    call("setTo", g.point, g.far), maker("clone"), maker("toTable"),
  }
end

local function shared_methods(g)
  return {
    call("collides", one("shape or ray", g.box[1])), call("collides", one("shape or ray", g.ray[1])),
    call("raycast", g.ray), call("penetration", g.box), call("contacts", g.box, OPTIONAL, g.out),
    call("distance", g.box), call("sweep", g.box, g.far), call("sweepTo", g.box, g.far, g.rotation),
    call("contains", g.point), call("closestPoint", g.far),
    call("project", g.direction), call("getBounds"), call("getPosition"), call("setPosition", g.point),
    call("translate", g.point), call("setPose", g.point, g.rotation), call("getOffset"), call("setOffset", g.point),
    call("getScale"), call("setScale", g.scale), call("getLayers"),
    call("setLayers", one("bits", 6), OPTIONAL, one("bits", 9)), call("isStatic"),
    call("setStatic", one("boolean", true)), call("isSensor"), call("setSensor", one("boolean", true)),
    call("toLocal", g.far), call("toWorld", g.far),
    call("getOneWay"), call("setOneWay", g.direction), call("setOneWay", one("false", false)),
    call("getUserData"), call("setUserData", OPTIONAL, one("any", "data")), maker("clone"), maker("toTable"),
    call("getPartCount"), maker("getPart", one("part", 1)),
  }
end

local function new_self(name, dimensions, g)
  if name == "Ray" then return g.ray[1]:clone() end
  if composites.is_type(name) then return composites.small(name, dimensions) end
  return (shapes.random(Random.new(name), dimensions, {type = name, reach = 0.1}))
end

local function shape_methods(name, dimensions, g)
  local list = shared_methods(g)
  local function add(applies, ...)
    for _, method in ipairs(applies and {...} or {}) do list[#list + 1] = method end
  end
  add(dimensions == 2, call("getAngle"), call("setAngle", g.angle), call("rotate", g.angle))
  add(dimensions == 3, call("getQuaternion"), call("setQuaternion", g.rotation), call("rotate", g.angle, g.direction),
    call("setEuler", g.angle, g.angle, g.angle),
    call("setMatrix", one("table", {0, -2, 0, 1, 2, 0, 0, 2, 0, 0, 2, 3, 0, 0, 0, 1}), one("order", "rows")))
  add(name == "OBB", call("getSize"), call("setSize", g.sizes), call("getAxes"))
  add(name == "OBB" or name == "Polygon" or name == "Hull", call("getPoints", OPTIONAL, g.out))
  add(name == "Circle" or name == "Sphere" or name == "Capsule", call("getRadius"), call("setRadius", g.size))
  add(name == "Hull" or name == "Mesh", call("getTriangles", OPTIONAL, g.out))
  add(name == "Grid", call("getCellCounts"), call("getCellSize"))
  add(name == "Grid", call("getCell", g.cell), call("setCell", g.cell, one("tile", 7)),
    call("setCells", one("table", vector.filled(2 ^ dimensions, 1))),
    maker("setTile", one("tile to set", 1), one("shape or false", g.box[1])))
  add(name == "Capsule", call("getEnds"), call("setEnds", g.point, g.far), call("getLength"),
    call("setLength", g.size))
  return list
end

--- The calls of a type of shape or of "Ray", each with a `self` of its own, or with "obb" those of the constructors.
function calls.of(name, dimensions)
  if name == "obb" then return constructors(dimensions) end
  local g = groups_of(dimensions)
  local list = name == "Ray" and ray_methods(g) or shape_methods(name, dimensions, g)
  for _, method in ipairs(list) do method.self = new_self(name, dimensions, g) end
  return list
end

--- Calls that meet a shape with parts, of that type: its world's, and those of a ray and of a box outside it.
function calls.meeting(name, dimensions)
  local function along_x(x) return vector.join(x, vector.filled(dimensions - 1, -0.5)) end
  local world, shape, step = obb.World(dimensions), composites.small(name, dimensions), vector.axis(dimensions, 1, 9)
  local ray = obb.Ray(vector.spread(along_x(-5), step))
  local function box() return obb.OBB(vector.spread(along_x(-5), vector.filled(dimensions, 0.5))) end
  local function on(self, method, values) return {self = self, name = method, values = values} end
  local function move(method, mover)
    local values = {mover, vector.spread(step)}
    values[dimensions + 3] = {}
    return {self = world, name = method, values = values, count = dimensions + 3, fills = true}
  end
  world:add(shape)
  local compound = obb.Compound {box(), box():translate(vector.spread(vector.axis(dimensions, 1, -1)))}
  return {
    on(ray, "raycast", {shape}), on(box(), "sweep", {shape, vector.spread(step)}), on(world, "raycast", {ray}),
    on(box(), "sweepTo", {shape, vector.spread(along_x(4), dimensions == 2 and 0.1 or {0.28, 0, 0, 0.96})}),
    on(world, "sweep", {box(), vector.spread(step)}), on(world, "sweep", {compound, vector.spread(step)}),
    move("testMove", box()), move("testMove", compound), move("moveBy", box()), move("walk", box()),
  }
end

--- Walks, shoves and moves on a one-way floor, each in a world of its own, which they can go on repeating.
--- `is_slow` marks one that the fast path leaves to C.
function calls.of_characters(dimensions)
  local up, list = vector.axis(dimensions, 2), {}
  local function box(x, y, width)
    return obb.OBB(vector.spread(vector.slice({x, y, 0}, 1, dimensions), width, vector.filled(dimensions - 1, 1)))
  end
  local function add(name, options, is_slow, wall_x)
    local world = obb.World(dimensions)
    world:add(obb.Compound {box(0, -1, 1e5)}):setStatic(true):setOneWay(vector.spread(up))
    world:add(box(wall_x or -9, 0, 1)):setStatic(true)
    local values = {world:add(box(0, 0, 1)), 0.01, name == "shove" and 0 or -1, 0}
    if name == "shove" then
      world:add(box(1, 0, 1))
      world:add(box(0, 1, 1))
    end
    values[dimensions + 2], values[dimensions + 3] = options, {}
    list[#list + 1] = {self = world, name = name, values = values, count = dimensions + 3, fills = true,
      is_slow = is_slow}
  end
  add("moveBy")
  add("walk")
  add("walk", {up = up, slope = 0.5, step = 0.25, snap = 1})
  add("walk", {up = {x = 0, y = 2, z = up[3]}, step = 0.25}, false, 1)
  add("walk", {up = up, respond = function() end}, true)
  add("shove")
  add("shove", {up = up, mask = 1})
  add("shove", {up = up}, true, 2)
  return list
end

--- Calls `visit(name, dimensions)` with everything that `calls.of` takes.
function calls.each_owner(visit)
  shapes.each_type(visit)
  composites.each_type(visit)
  for dimensions = 2, 3 do
    visit("Ray", dimensions)
    visit("obb", dimensions)
  end
end

--- A new function `(object, values, times)` that writes the call out as a user would, with `count` arguments, makes it
--- that many times, and returns its last results. Its errors begin with "caller:2:".
function calls.compile(made, count)
  local arguments = vector.build(count, function(i) return ("values[%d]"):format(i) end)
  local text = ("object%s%s(%s)"):format(made.self and ":" or ".", made.name, table.concat(arguments, ", "))
  local source = [[return function(object, values, times)
    for _ = 2, times or 1 do CALL end return {CALL}
  end]]
  return assert((rawget(_G, "loadstring") or load)((source:gsub("CALL", text)), "=caller"))()
end

local NAN, HUGE = 0 / 0, math.huge

local BAD_NUMBERS = {
  coordinate = {NAN, HUGE, -HUGE, 1.01e15, -5e24}, size = {NAN, HUGE, -1, -1e-300, 1.01e15},
  direction = {NAN, HUGE, -HUGE}, angle = {NAN, HUGE, -HUGE}, distance = {NAN, HUGE, -HUGE},
  length = {NAN, -1, -HUGE}, scale = {NAN, HUGE, -HUGE, 0, 1e300}, quaternion = {NAN, HUGE, -HUGE, 2},
  bits = {NAN, HUGE, -HUGE, 0.5, 2 ^ 32, -2 ^ 31 - 1}, most = {NAN, HUGE, -HUGE, 0, 3, 4.5, 1025},
  count = {NAN, HUGE, -HUGE, 0, -1, 1.5, 256000001, 2 ^ 32 + 1}, ["cell size"] = {NAN, HUGE, 0, -1, 1e15},
  cell = {NAN, HUGE, -HUGE, 0, -1, 1.5, 3, 2 ^ 32 + 1}, part = {NAN, HUGE, -HUGE, 0, -1, 1.5, 9, 2 ^ 32 + 1},
  tile = {NAN, HUGE, -HUGE, -1, 0.5, 65536}, ["tile to set"] = {NAN, HUGE, -HUGE, 0, -1, 1.5, 65536},
}

--- Values of the right type that an argument of this kind refuses.
function calls.bad_numbers(kind)
  return BAD_NUMBERS[kind] or {}
end

--- Values of other types and, for a shape or ray, of the other dimension.
function calls.wrong_values(kind, dimensions)
  if kind == "any" then return {} end
  local own, other = groups_of(dimensions), groups_of(5 - dimensions)
  local values = {"1", print, io.stdout, coroutine.create(function() end), obb.World(), other.box[1], other.ray[1]}
  local function add(applies, value)
    if applies then values[#values + 1] = value end
  end
  add(not BAD_NUMBERS[kind], 1)
  add(kind ~= "boolean", true)
  add(kind ~= "boolean" and not kind:find("false"), false)
  add(kind ~= "out" and kind ~= "table", {})
  add(not kind:find("shape"), own.box[1])
  add(not kind:find("ray"), own.ray[1])
  local newproxy = rawget(_G, "newproxy")
  add(newproxy, newproxy and newproxy(true))
  return values
end

return calls
