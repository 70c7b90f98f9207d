-- Long walks over random hills, stairs and tile maps, judged by sweeps of a spare shape.
local obb = require "obb"
local Playground = require "spec.support.playground"
local expect = require "spec.support.expect"
local terrain = require "spec.support.terrain"
local vector = require "spec.support.vector"

local each, show = Playground.each, expect.show

local NEAR, STEP = Playground.TOLERANCE, {step = 0.3}

local function extend(line, dx, dy)
  local x, y = line[#line - 1], line[#line]
  line[#line + 1], line[#line + 2] = x + dx, y + dy
end

-- Each adds one stretch to a line. All can be walked both ways with a step of 0.3.
local STRETCHES = {}

function STRETCHES.hills(random, line)
  local width = random:pick {0.05, 0.3, 1, 2} * random:between(0.5, 1)
  extend(line, width, width * random:pick {0, 1, -1, random:between(-1.15, 1.15), random:between(-0.01, 0.01)})
end

-- Treads are wider than the walker where the stairs turn, so that it never bridges a dip and meets two risers as one.
function STRETCHES.stairs(random, line)
  local way = random:pick {1, -1}
  for _ = 1, random:integer(1, 3) do
    extend(line, 0, way * random:pick {1e-5, 0.01, 0.3, random:between(0, 0.3)})
    extend(line, random:between(0.5, 0.8), 0)
  end
  extend(line, 0.5, 0)
end

STRETCHES["hills and stairs"] = function(random, line)
  for _ = 1, 3 do STRETCHES.hills(random, line) end
  extend(line, 1, 0)
  STRETCHES.stairs(random, line)
end

-- A level from x = 0 to the length returned, with a ledge at each end that is just too high to step onto.
local function pen(random, stretch)
  local line = {-2, 0.31, 0, 0.31, 0, 0, 3, 0}
  while line[#line - 1] < 12 do stretch(random, line) end
  extend(line, 3, 0)
  local length = line[#line - 1]
  extend(line, 0, 0.31)
  extend(line, 2, 0)
  return terrain.under(line), length
end

local function walk_on_ground(scene, step, options)
  local before = scene:feet()
  local feet = scene:walk(step, options)
  local function what() return ("from %s by %s to %s"):format(show(before), show(step), show(feet)) end
  if not feet.ground then error("it left the ground " .. what()) end
  if feet.normal[2] < math.cos(math.rad(50)) then error("the ground is too steep " .. what()) end
  return feet, before, what
end

local function expect_step(goal, feet, what)
  if vector.distance(goal, feet) > NEAR then error(("it should reach %s, but went %s"):format(show(goal), what())) end
end

describe("a walker on random", function()
  for name, stretch in pairs(STRETCHES) do
    it(name .. " keeps to the ground at its whole speed, and stays in its pen #long", each(function(scene, random)
      local level, length = pen(random, stretch)
      scene:build(level)
      scene:stand(random:between(1, length - 1))
      local margin, velocity = scene:reach(0.31) + 1e-5, nil
      for frame = 0, 149 do
        if frame % 10 == 0 then
          local heading = scene.dimensions == 2 and {random:pick {1, -1}, 0} or random:direction(2)
          velocity = vector.times(heading, random:pick {0, 0.5, 4, 15, 15, 60})
        end
        local pull = random:pick {0, 30 / scene.rate ^ 2, 30 / scene.rate ^ 2, 0.5}
        local step = {velocity[1] / scene.rate, -pull, velocity[2] / scene.rate / 4}
        local feet, before, what = walk_on_ground(scene, step, STEP)
        local x = math.max(margin, math.min(length - margin, before[1] + step[1]))
        expect_step(scene:rest {x, 30, before[3] + step[3]}, feet, what)
      end
    end))
  end

  local SIZE = 6

  -- A square of rolling land, as the triangles of a height map. No face is steeper than 49 degrees.
  local function land(random)
    local heights, triangles = {}, {}
    for i = 0, SIZE do
      heights[i] = {}
      for j = 0, SIZE do heights[i][j] = random:pick {0, 0.8, random:between(0, 0.8), random:between(0, 0.8)} end
    end
    local function corner(i, j) return {i, heights[i][j], j} end
    for i = 1, SIZE do
      for j = 1, SIZE do
        local ring = {corner(i - 1, j - 1), corner(i, j - 1), corner(i, j), corner(i - 1, j)}
        if random:chance(0.5) then table.insert(ring, table.remove(ring, 1)) end
        triangles[#triangles + 1], triangles[#triangles + 2] = {ring[1], ring[2], ring[3]}, {ring[1], ring[3], ring[4]}
      end
    end
    return triangles
  end

  local function add_land(scene, triangles)
    local prisms = {}
    for i, triangle in ipairs(triangles) do
      for k, p in ipairs(triangle) do triangle[k] = {scene.signs[1] * p[1], p[2], p[3]} end
      if scene.method ~= "surface" then
        local function corner(k) return vector.add(triangle[k % 3 + 1], {0, k > 3 and -2 or 0, 0}) end
        prisms[i] = obb.Hull(vector.build(6, corner))
      end
    end
    local shapes = scene.method == "shapes" and prisms or {prisms[1] and obb.Compound(prisms) or obb.Mesh(triangles)}
    for _, shape in ipairs(shapes) do scene.world:add(scene.stage:place(shape, {0, 0, 0}):setStatic(true)) end
  end

  it("land keeps to the ground and to its heading #long", each({dimensions = 3, builds = "shapes compound surface"},
    function(scene, random)
      add_land(scene, land(random))
      local feet, options = scene:stand(3, 3), random:pick {{}, STEP}
      for _ = 1, 8 do
        local x, z = random:pick {2, 3, random:between(1, SIZE - 1)}, random:pick {3, 4, random:between(1, SIZE - 1)}
        local frames = random:pick {1, scene.rate / 6, scene.rate / 6}
        local step = {(x - feet[1]) / frames, -30 / scene.rate ^ 2, (z - feet[3]) / frames}
        for _ = 1, frames do
          local before, what
          feet, before, what = walk_on_ground(scene, step, options)
          expect_step(scene:rest {before[1] + step[1], 3, before[3] + step[3]}, feet, what)
        end
        expect.near(feet, scene:walk({0, -0.1}, options), 1e-5, "at rest")
      end
    end))
end)

describe("a walker on a random tile map", function()
  local COLUMNS, ROWS = 14, 9

  -- The outlines of the tiles: a full one, slabs, ramps both ways, a steep ramp, and a sloping roof.
  local TILES = {
    {0, 0, 1, 0, 1, 1, 0, 1}, {0, 0, 1, 0, 1, 0.25, 0, 0.25}, {0, 0, 1, 0, 1, 0.5, 0, 0.5}, {0, 0, 1, 0, 1, 1},
    {0, 0, 1, 0, 0, 1}, {0, 0, 1, 0, 1, 0.5}, {0, 0, 1, 0, 0, 0.5}, {0.5, 0, 1, 0, 1, 1}, {0, 1, 1, 0, 1, 1},
  }

  local function tile_map(random)
    local pieces, height = {}, 1
    local function put(tile, x, y)
      local points = vector.build(#TILES[tile], function(i) return TILES[tile][i] + (i % 2 == 1 and x or y) end)
      pieces[#pieces + 1] = terrain.polygon(points)
    end
    for x = 0, COLUMNS - 1 do
      local is_side = x == 0 or x == COLUMNS - 1
      height = math.max(1, math.min(3, height + random:pick {-1, 0, 0, 0, 0, 1}))
      for y = 0, is_side and ROWS - 1 or height - 1 do put(1, x, y) end
      if not is_side and random:chance(0.6) then put(random:integer(2, 8), x, height) end
      if not is_side and random:chance(0.2) then put(random:pick {1, 9}, x, height + 2) end
    end
    return pieces
  end

  it("runs and jumps alike on a Grid and on its separate tiles #long", each({builds = "grid"}, function(scene, random)
    local level, twin = tile_map(random), scene:twin()
    level.cell = 1
    scene:build(level)
    twin:build(level, "shapes")
    local width = random:pick {0.6, 0.8, 1}
    twin:walker(scene:stand(random:between(2, COLUMNS - 2), 0, width), width)
    local feet, speed = scene:walk({0, 0}, STEP), nil
    for frame = 0, 119 do
      if frame % 20 == 0 then speed = random:pick {0, 3, -3, 9, -9, 20, -20} end
      if feet.ground and random:chance(0.03) then scene.climb = random:between(2, 9) end
      scene.climb = scene.climb - 30 / scene.rate
      local before, step = feet, {speed / scene.rate, scene.climb / scene.rate, speed / scene.rate / 9}
      twin.hero:setPosition(scene.hero:getPosition())
      local other = twin:walk(step, STEP)
      feet = scene:walk(step, STEP)
      local function check(is_right, text)
        if is_right then return end
        local what = ("from %s by %s to %s"):format(show(before), show(step), show(feet))
        error(("%s, width %g, %s (%s on separate tiles)"):format(text, width, what, show(other)))
      end
      check(vector.distance(feet, other) < NEAR and not feet.ground == not other.ground, "the two differ")
      check(feet[1] > 1 and feet[1] < COLUMNS - 1, "it is in the wall")
      local rise, level_length = feet[2] - before[2], math.abs(feet[1] - before[1])
      local most = math.max(step[2], 0) + 1.2 * level_length + (before.ground and step[2] <= 0 and 0.3 or 0)
      check(rise < most + NEAR, "it rose too far")
      if before.ground and speed == 0 and step[2] <= 0 then
        check(feet.ground and vector.distance(before, feet) < 1e-5, "it did not rest")
      end
      if feet.ground then
        check(scene:rest {feet[1], feet[2] + 1e-5, feet[3]}[2] > feet[2] - NEAR, "it stands on air")
        scene.climb = math.max(scene.climb, 0)
      end
    end
  end))
end)
