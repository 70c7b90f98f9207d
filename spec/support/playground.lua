-- A Stage for characters. A scene is written once, with y up and shapes placed by their feet, and is played by each
-- kind of walker at three frame rates, in 2D and 3D, facing either way, turned or far off, however it is built.
local obb = require "obb"
local Random = require "spec.support.random"
local Stage = require "spec.support.stage"
local expect = require "spec.support.expect"
local terrain = require "spec.support.terrain"
local vector = require "spec.support.vector"

local Playground = {}
Playground.__index = Playground

local spread = vector.spread

local ROUNDS, SEED = Random.search(1)
local RATES = {30, 60, 144}
local KINDS = {[2] = {"box", "polygon", "ball", "capsule"}, [3] = {"box", "hull", "ball", "capsule"}}
local DEFAULT_UP = {[2] = {0, -1}, [3] = {0, 1, 0}}
local QUARTER_TURN = {[2] = {math.pi / 2}, [3] = vector.unit {1, 0, 0, 1}}

-- A polygon or a hull is widest at half its height. Its sole and its crown have this share of that width.
local TAPER = 0.8

--- How far a result may be from the ideal one, after many frames that may each be off by the slop.
Playground.TOLERANCE = 1e-4

--- Filters for `Playground.each`.
Playground.BOX, Playground.FLAT_FEET = {kinds = "box"}, {kinds = "box polygon hull"}
Playground.ROUND_FEET, Playground.SPACE = {kinds = "ball capsule"}, {dimensions = 3}

local PLACES = {[2] = {}, [3] = {}}
Stage.each(function(name, new_stage, dimensions) table.insert(PLACES[dimensions], {name, new_stage}) end)
for dimensions = 2, 3 do
  local function new_stage() return Stage.new(dimensions, QUARTER_TURN[dimensions]) end
  table.insert(PLACES[dimensions], {("in %dD, on its side"):format(dimensions), new_stage})
end

--- `variant` has `kind`, `rate`, `build` and `facing`, which is 1 or -1.
function Playground.new(stage, variant)
  local scene = setmetatable({stage = stage, world = stage.world, dimensions = stage.dimensions}, Playground)
  scene.kind, scene.rate, scene.method = variant.kind, variant.rate, variant.build
  scene.signs = {variant.facing, scene.dimensions == 2 and -1 or 1, 1}
  scene.axes, scene.sizes, scene.gravity, scene.climb = {{}, {}, {0, 0, 0}}, {}, 30, 0
  for i = 1, scene.dimensions do
    scene.axes[i] = vector.turn(vector.axis(scene.dimensions, i, scene.signs[i]), stage.rotation)
  end
  scene.up = vector.times(scene.axes[2], 3)
  scene.is_upright = vector.distance(scene.axes[2], DEFAULT_UP[scene.dimensions]) == 0
  return scene
end

--- An empty scene like this one, in a world of its own.
function Playground:twin()
  local variant = {kind = self.kind, rate = self.rate, build = self.method, facing = self.signs[1]}
  return Playground.new(Stage.new(self.dimensions, self.stage.rotation, self.stage.origin), variant)
end

local function only(list, words)
  local kept = {}
  for _, item in ipairs(list) do kept[#kept + 1] = (not words or words:find(item)) and item or nil end
  return kept
end

-- A function that deals the items in a random order, again and again, so that none is left out for long.
local function dealer(random, items)
  local hand = {}
  return function()
    if #hand == 0 then hand = random:shuffle({(table.unpack or unpack)(items)}) end
    return table.remove(hand)
  end
end

local function play_variant(play, random, place, variant)
  local ok, message = xpcall(function() play(Playground.new(place[2](), variant), random) end, debug.traceback)
  if ok then return end
  local text = ("%s\nwith a %s facing %d at %d a second, on %s, %s"):format(
    tostring(message):match("[^\n]*"), variant.kind, variant.facing, variant.rate, variant.build, place[1])
  for line in tostring(message):gmatch("[%w_]+_spec.lua:%d+") do text = text .. "\n  at " .. line end
  error(text, 0)
end

--- A spec's body, which calls `play(scene, random)` twice for each dimension and kind, or with `filter.every_rate` once
--- at each rate. The rates, builds, places and facings are dealt among those, so more rounds try more combinations.
--- `filter` may also name `dimensions`, `kinds` and `builds`. The line of `play` is part of the seed, so that each spec
--- gets other combinations.
function Playground.each(filter, play)
  if not play then filter, play = {}, filter end
  local seed, repeats = debug.getinfo(play, "S").linedefined .. SEED, filter.every_rate and #RATES or 2
  return function()
    for dimensions = filter.dimensions or 2, filter.dimensions or 3 do
      local random, kinds = Random.new(dimensions .. seed), only(KINDS[dimensions], filter.kinds)
      local place, facing = dealer(random, PLACES[dimensions]), dealer(random, {1, -1})
      local build, rate = dealer(random, only(terrain.BUILDS[dimensions], filter.builds)), dealer(random, RATES)
      for i = 0, ROUNDS * math.max(#kinds, 2) * repeats - 1 do
        local kind = kinds[math.floor(i / repeats) % #kinds + 1]
        play_variant(play, random, place(), {kind = kind, rate = rate(), build = build(), facing = facing()})
      end
    end
  end
end

--- As `each`, with every kind at every rate.
function Playground.at_all_rates(filter, play)
  if not play then filter, play = {}, filter end
  return Playground.each({kinds = filter.kinds, builds = filter.builds, every_rate = true}, play)
end

--- A direction of the scene, in the world.
function Playground:to_world(v)
  local x, y, z, a, b, c = v[1], v[2], v[3] or 0, self.axes[1], self.axes[2], self.axes[3]
  return {x * a[1] + y * b[1] + z * c[1], x * a[2] + y * b[2] + z * c[2], a[3] and x * a[3] + y * b[3] + z * c[3]}
end

--- A direction of the world, in the scene. It has three parts in 2D too.
function Playground:from_world(v)
  return {vector.dot(v, self.axes[1]), vector.dot(v, self.axes[2]), vector.dot(v, self.axes[3])}
end

--- Adds a level as static shapes, in the scene's build or the one named, and returns their list.
function Playground:build(level, method)
  local shapes = terrain.build(level, method or self.method, self.dimensions, self.signs)
  for _, shape in ipairs(shapes) do
    self.world:add(self.stage:place(shape, {shape:getPosition()}):setStatic(true))
  end
  return shapes
end

--- Adds a level that can be stood on only from above.
function Playground:build_one_way(level, method)
  local shapes = self:build(level, method)
  for _, shape in ipairs(shapes) do shape:setOneWay(spread(vector.axis(self.dimensions, 2, self.signs[2]))) end
  self.has_one_way = true
  return shapes
end

--- Adds one static shape, with the arguments of `terrain.block`.
function Playground:block(...)
  return self:build({terrain.block(...)}, "shapes")[1]
end

--- Adds several pieces as one shape with parts, or one piece as a convex shape.
function Playground:solid(level)
  return self:build(level, #level > 1 and self.method == "shapes" and "compound" or nil)[1]
end

local function new_body(kind, dimensions, width, height)
  local zero, r, h = vector.filled(dimensions, 0), width / 2, height / 2
  if kind == "box" then return obb.OBB(spread(zero, vector.slice({width, height, width}, 1, dimensions))) end
  if kind == "ball" then return (dimensions == 2 and obb.Circle or obb.Sphere)(spread(zero, r)) end
  if kind == "capsule" then
    return obb.Capsule(spread(vector.axis(dimensions, 2, r - h), vector.axis(dimensions, 2, h - r), r))
  end
  local t, corners = TAPER * r, {}
  if kind == "polygon" then return obb.Polygon {-t, -h, t, -h, r, 0, t, h, -t, h, -r, 0} end
  for _, ring in ipairs {{t, -h}, {r, 0}, {t, h}} do
    local w, y = ring[1], ring[2]
    corners = vector.join(corners, -w, y, -w, w, y, -w, w, y, w, -w, y, w)
  end
  return obb.Hull(corners)
end

--- Adds a loose shape, by default of the scene's kind, 1 wide and 2 high. A ball is as high as it is wide.
function Playground:body(feet, width, height, kind)
  kind, width = kind or self.kind, width or 1
  height = kind == "ball" and width or height or 2 * width
  local shape = new_body(kind, self.dimensions, width, height)
  self.sizes[shape] = {width = width, height = height}
  return self.world:add(self:put(feet, shape))
end

--- Adds a loose box, 1 by 1 by default.
function Playground:crate(feet, width, height)
  return self:body(feet, width or 1, height or width or 1, "box")
end

--- Adds the body that the other methods mean when they are given none.
function Playground:walker(feet, width, height)
  self.hero = self:body(feet, width, height)
  self.height = self.sizes[self.hero].height
  return self.hero
end

local function half_height(scene, shape)
  return scene.sizes[shape] and scene.sizes[shape].height / 2 or 0
end

function Playground:put(feet, shape)
  shape = shape or self.hero
  local center = {self.signs[1] * feet[1], self.signs[2] * (feet[2] + half_height(self, shape)), feet[3] or 0}
  return self.stage:place(shape, center)
end

--- Where a body's feet are, or the position of any other shape.
function Playground:feet(shape)
  shape = shape or self.hero
  local feet = self:from_world(vector.subtract({shape:getPosition()}, self.stage.origin))
  feet[2] = feet[2] - half_height(self, shape)
  return feet
end

--- How far the walker reaches forward of its middle, up to that height above its feet.
function Playground:reach(height)
  local r = self.sizes[self.hero].width / 2
  if self.kind == "box" then return r end
  if self.kind == "ball" or self.kind == "capsule" then return math.sqrt(r * r - math.max(r - height, 0) ^ 2) end
  return r * (TAPER + (1 - TAPER) * math.min(2 * height / self.height, 1))
end

--- Where the walker's feet would come to rest if lowered from there, by a sweep.
function Playground:rest(from)
  local probe = self.probe or self.hero:clone()
  self.probe, self.sizes[probe] = probe, self.sizes[self.hero]
  local d, filter = self:to_world {0, -100}, {ignore = self.hero}
  local _, t = self.world:sweep(self:put(from, probe), d[1], d[2], d[3] or filter, d[3] and filter)
  return {from[1], from[2] - 100 * assert(t, "there is nothing below"), from[3] or 0}
end

--- Adds the walker on the highest ground at that place, and returns its feet.
function Playground:stand(x, z, width, height)
  self:walker({x, 50, z}, width, height)
  return self:feet(self:put(self:rest {x, 50, z}))
end

--- Calls `walk`, and checks what always holds. Returns the feet, with the fields `hits`, `ground`, `normal` and `part`.
function Playground:walk(step, options)
  local world, hero, d, given = self.world, self.hero, self:to_world(step), options
  if not self.is_upright then
    given = {up = self.up}
    for key, value in pairs(options or {}) do given[key] = value end
  end
  local x, y, z, hits, ground, nx, ny, nz, part
  if self.dimensions == 2 then
    x, y, hits, ground, nx, ny, part = world:walk(hero, d[1], d[2], given)
  else
    x, y, z, hits, ground, nx, ny, nz, part = world:walk(hero, d[1], d[2], d[3], given)
  end
  local at_x, at_y, at_z = hero:getPosition()
  if x ~= at_x or y ~= at_y or z ~= at_z then error("the walker is not where the walk says") end
  local feet = self:feet()
  if not (self.has_one_way or self.may_overlap) and world:overlaps(hero) then
    error("the walker is inside something at " .. expect.show(feet))
  end
  feet.hits, feet.ground, feet.normal, feet.part = hits, ground, ground and self:from_world {nx, ny, nz}, part
  return feet
end

--- One frame of a game: the walker has that level velocity, gravity slows its `climb`, and ground stops its fall.
function Playground:frame(speed, side_speed, options)
  local dt = 1 / self.rate
  self.climb = self.climb - self.gravity * dt
  local feet = self:walk({speed * dt, self.climb * dt, side_speed * dt}, options)
  if feet.ground and self.climb < 0 then self.climb = 0 end
  return feet
end

--- Plays for that long, at a speed along x or a velocity `{x, z}`, and returns the last walk's result.
--- `watch(feet, before)` sees each frame.
function Playground:play(velocity, seconds, options, watch)
  if type(velocity) == "number" then velocity = {velocity, 0} end
  local feet = self:feet()
  for _ = 1, math.floor(seconds * self.rate + 0.5) do
    local before = feet
    feet = self:frame(velocity[1], velocity[2], options)
    if watch then watch(feet, before) end
  end
  return feet
end

--- As `play`, and demands that each frame ends on the ground after its whole level step.
function Playground:stride(velocity, seconds, options, watch)
  if type(velocity) == "number" then velocity = {velocity, 0} end
  local dx, dz = velocity[1] / self.rate, velocity[2] / self.rate
  return self:play(velocity, seconds, options, function(feet, before)
    if not feet.ground then
      error(("it left the ground from %s to %s"):format(expect.show(before), expect.show(feet)))
    elseif math.abs(feet[1] - before[1] - dx) + math.abs(feet[3] - before[3] - dz) > Stage.TOLERANCE then
      error(("a step of %g, %g went from %s to %s"):format(dx, dz, expect.show(before), expect.show(feet)))
    end
    if watch then watch(feet, before) end
  end)
end

--- Calls `shove`. `options.up` may be true, for the scene's.
function Playground:shove(shape, step, options, out)
  local d = self:to_world(step)
  options = options and {mask = options.mask, up = options.up and self.up}
  if self.dimensions == 2 then return self.world:shove(shape, d[1], d[2], options, out) end
  return self.world:shove(shape, d[1], d[2], d[3], options, out)
end

--- Makes a step by shoves, one a frame for a sixth of a second, and demands that none crushes anything.
function Playground:drive(shape, step, options)
  local frames = self.rate / 6
  for frame = 1, frames do
    local crushed = self:shove(shape, vector.times(step, 1 / frames), options)
    if crushed[1] then error(("frame %d crushed what is at %s"):format(frame, expect.show(self:feet(crushed[1])))) end
  end
end

--- Checks a point or a normal, or else where the feet of a shape are.
function Playground:expect(expected, actual, what)
  if type(actual) ~= "table" then actual = self:feet(actual) end
  expected = {expected[1], expected[2], self.dimensions == 3 and expected[3] or 0}
  expect.near(expected, actual, Playground.TOLERANCE, what)
end

--- Checks that a walk ended there, and whether on the ground.
function Playground:expect_ground(expected, feet)
  self:expect(expected, feet)
  assert(feet.ground, "it is not on the ground")
end

function Playground:expect_air(expected, feet)
  self:expect(expected, feet)
  assert(not feet.ground, "it is on the ground")
end

return Playground
