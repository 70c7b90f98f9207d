-- Every query of a world must equal, to the bit and in order, what asking each shape in turn gives.
local obb = require "obb"
local Mirror = require "spec.support.mirror"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"
local vector = require "spec.support.vector"

local spread = vector.spread

local CROWDS = {0, -1e8 - 1, 1e12 + 0.5}
local BITS = {1, 1, 1, 2, 3, 6, 0, 2 ^ 31, 2 ^ 32 - 1}

-- A scene is a mirror with a seed, and options for `shapes.random` with `origins` added, around which the shapes crowd.
local function new_scene(seed, dimensions, options)
  return {mirror = Mirror.new(dimensions), random = Random.new(seed), dimensions = dimensions, options = options}
end

local function random_point(scene)
  local random, options = scene.random, scene.options
  local origin = options.origins and random:pick(options.origins) or 0
  return vector.build(scene.dimensions, function()
    return origin + (options.grid and random:integer(-8, 8) / 2 or random:between(-1, 1) * options.reach)
  end)
end

local function random_step(scene)
  local random, dimensions = scene.random, scene.dimensions
  local length = (scene.options.reach or 4) * random:pick {0.25, 1, -1, 4}
  if not scene.options.grid and random:chance(0.8) then return random:vector(dimensions, length) end
  return vector.axis(dimensions, random:integer(1, dimensions), length)
end

local function random_shape(scene)
  local random = scene.random
  local shape = shapes.random(random, scene.dimensions, scene.options):setPosition(spread(random_point(scene)))
  if random:chance(0.3) then shape:setLayers(random:pick(BITS), random:pick(BITS)) end
  return shape:setStatic(random:chance(0.4)):setSensor(random:chance(0.15))
end

local function random_filter(scene)
  local random = scene.random
  local form, member = random:integer(1, 5), random:pick(scene.mirror.shapes)
  if form == 1 then return random:pick(BITS) end
  if form == 2 then return function(shape) return shape ~= member and shape:isStatic() == shape:isSensor() end end
  if form == 3 then
    return {mask = BITS[random:integer(1, 2 * #BITS)], ignore = member, sensors = ({true, false})[random:integer(1, 3)]}
  end
end

local CHANGES = {
  function(scene, shape) shape:setPosition(spread(random_point(scene))) end,
  function(scene, shape) shape:translate(spread(scene.random:vector(scene.dimensions, 0.5))) end,
  function(scene, shape) shape:setPose(spread(random_point(scene), scene.random:rotation(scene.dimensions))) end,
  function(scene, shape) shape:setScale(scene.random:pick {-1, 0.5, 2}) end,
  function(scene, shape) shape:setLayers(scene.random:pick(BITS), scene.random:pick(BITS)) end,
  function(_, shape) shape:setStatic(not shape:isStatic()) end,
  function(_, shape) shape:setSensor(not shape:isSensor()) end,
}

-- Additions outnumber removals below the size wanted, and the other way round above it.
local function edit(scene, size)
  local mirror, random = scene.mirror, scene.random
  local count = #mirror.shapes
  if count > 0 and random:chance(0.5) then
    random:pick(CHANGES)(scene, random:pick(mirror.shapes))
  elseif count == 0 or random:chance(count < size and 0.8 or 0.2) then
    mirror:add(random_shape(scene))
  else
    local removed = mirror:remove(random:integer(1, count))
    if random:chance(0.2) then mirror:add(removed) end
  end
end

local function check_queries(scene, point)
  local mirror, random = scene.mirror, scene.random
  point = point or random_point(scene)
  local asker = random:chance(0.5) and random:pick(mirror.shapes) or random_shape(scene):setPosition(spread(point))
  local step = random_step(scene)
  mirror:check_shape(asker, random_filter(scene))
  mirror:check_point(point, random_filter(scene))
  mirror:check_ray(obb.Ray(spread(point, step, random:pick {math.huge, vector.length(step)})), random_filter(scene))
  mirror:check_sweep(asker, step, random_filter(scene))
end

for dimensions = 2, 3 do
  describe(("a %dD world equals brute force"):format(dimensions), function()
    for name, options in pairs {
      ["near the origin"] = {reach = 10, stretched = true},
      ["where touches are exact and ties common"] = {grid = true},
      ["where touches are exact, 1e8 away"] = {grid = true, origins = {1e8 + 1}},
      ["a million away"] = {reach = 10, origins = {-1e6}},
      ["near the limit of coordinates"] = {reach = 100, size = 60, origins = {9.9e14}},
      ["in crowds far apart"] = {grid = true, origins = CROWDS},
      ["among tiny shapes"] = {reach = 1e-4, size = 6e-5},
      ["among huge shapes"] = {reach = 1e13, size = 6e12},
    } do
      it("under random edits " .. name, function()
        local scene = new_scene(name, dimensions, options)
        for round = 1, 120 do
          for _ = 1, scene.random:pick {1, 1, 2, 25} do edit(scene, 40) end
          if round % 50 == 0 then scene.mirror:clear() end
          if round % 3 == 0 then scene.mirror:check_pairs() end
          check_queries(scene)
        end
      end)
    end

    it("as it grows to thousands of shapes and shrinks again", function()
      local scene = new_scene("large", dimensions, {reach = dimensions == 2 and 250 or 50, size = 4})
      for _, size in ipairs {300, 2000, 10} do
        while math.abs(#scene.mirror.shapes - size) > 5 do
          edit(scene, size)
          if scene.random:chance(0.2) then scene.mirror.world:queryPoint(spread(random_point(scene))) end
          if scene.random:chance(0.001) then check_queries(scene) end
        end
        scene.mirror:check_pairs()
      end
    end)

    it("as crowds far apart grow one shape at a time, and drift", function()
      local scene = new_scene("crowds", dimensions, {reach = dimensions == 2 and 30 or 12, size = 4, origins = CROWDS})
      for round = 1, 2400 do
        edit(scene, 450)
        scene.mirror.world:queryPoint(spread(random_point(scene)))
        if round % 40 == 0 then check_queries(scene) end
        if round % 600 == 0 then
          scene.mirror:check_pairs()
          for _, shape in ipairs(scene.mirror.shapes) do CHANGES[2](scene, shape) end
          scene.mirror:check_pairs()
        end
      end
    end)

    it("frame after frame, while most shapes drift or all jump", function()
      local scene = new_scene("frames", dimensions, {reach = dimensions == 2 and 60 or 20, size = 4})
      for _ = 1, 300 do scene.mirror:add(random_shape(scene)):setUserData(scene.random:vector(dimensions, 1)) end
      for frame = 1, 40 do
        for _, shape in ipairs(scene.mirror.shapes) do
          if not shape:isStatic() then shape:translate(spread(shape:getUserData())) end
          if frame % 16 == 0 then shape:setPosition(spread(random_point(scene))) end
        end
        if frame % 4 == 0 then scene.mirror:check_pairs() end
        check_queries(scene)
      end
    end)

    for name, place in pairs {
      ["on one spot"] = function() return 3 end,
      ["in a sorted line"] = function(i) return i * 2 end,
      ["in a line sorted backwards"] = function(i) return -i * 2 end,
      ["ever further apart"] = function(i) return 1.034 ^ i end,
    } do
      it("when shapes arrive " .. name .. ", with queries in between", function()
        local scene = new_scene(name, dimensions, {reach = 4})
        for i = 1, 1000 do
          local point = vector.axis(dimensions, 1, place(i))
          local shape = scene.mirror:add(random_shape(scene):setPosition(spread(point)):setLayers(1))
          assert(scene.mirror.world:collides(shape:clone(), {mask = 1, sensors = true}))
          if i % 250 == 0 then check_queries(scene, point) end
          if i == 120 or (i == 1000 and place(i) ~= place(1)) then scene.mirror:check_pairs() end
        end
      end)
    end

    it("after filters that edit it, clear it, collect or raise", function()
      local scene = new_scene("unruly", dimensions, {reach = 6})
      local mirror, random = scene.mirror, scene.random
      local function unruly(shape)
        assert.is_true(mirror.world:has(shape))
        edit(scene, 30)
        if random:chance(0.01) then mirror:clear() end
        if random:chance(0.1) then collectgarbage("step") end
        if random:chance(0.1) then check_queries(scene) end
        if random:chance(0.05) then error("unruly", 0) end
        return random:chance(0.5)
      end
      for _ = 1, 40 do
        for _ = 1, 10 do edit(scene, 30) end
        local ray = obb.Ray(spread(random_point(scene), random_step(scene)))
        local method = random:pick {"query", "collides", "overlaps", "raycast", "raycastAll"}
        local asker = method:find("ray") and ray or random_shape(scene)
        local ok, result = pcall(mirror.world[method], mirror.world, asker, unruly)
        assert.is_true(ok or result == "unruly", result)
        for _, shape in ipairs(type(result) == "table" and result or {}) do assert.is_true(mirror.world:has(shape)) end
        mirror:check_pairs()
        check_queries(scene)
      end
    end)
  end)
end
