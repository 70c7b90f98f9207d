-- What one script, without the debug library, cannot do to the host or to another script.
local obb = require "obb"
local collector = require "spec.support.collector"
local process = require "spec.support.process"

local unpack = table.unpack or unpack
local newproxy, getfenv, setfenv = rawget(_G, "newproxy"), rawget(_G, "getfenv"), rawget(_G, "setfenv")

local function one_of_each()
  return {
    obb.OBB(0, 0, 2, 2), obb.Polygon {0, 0, 1, 0, 0, 1}, obb.Circle(0, 0, 1), obb.Capsule(0, 0, 1, 0, 1),
    obb.OBB(0, 0, 0, 2, 2, 2), obb.Sphere(0, 0, 0, 1), obb.Capsule(0, 0, 0, 1, 0, 0, 1), obb.Hull {0, 0, 0, 1, 0, 0},
    obb.Compound {obb.Circle(0, 0, 1)}, obb.Compound {obb.Sphere(0, 0, 0, 1)}, obb.Grid(2, 2, 1, 1),
    obb.Grid(2, 2, 2, 1, 1, 1), obb.Mesh {0, 0, 0, 1, 0, 0, 0, 1, 0},
    obb.Ray(0, 0, 1, 0), obb.Ray(0, 0, 0, 1, 0, 0), obb.World(2), obb.World(3),
  }
end

-- The spec may look where a script cannot.
local function methods_of(object)
  local methods = debug.getmetatable(object).__index
  assert(next(methods))
  return methods
end

describe("a script", function()
  it("can neither read nor replace a metatable", function()
    for _, object in ipairs(one_of_each()) do
      assert.are_not.equal("table", type(getmetatable(object)))
      assert.has_error(function() setmetatable(object, {}) end)
      for name in pairs(debug.getmetatable(object)) do
        if name:sub(1, 2) == "__" then assert.is_nil(object[name], name) end
      end
    end
  end)

  it("finds only functions among an object's fields, and can set none", function()
    for _, object in ipairs(one_of_each()) do
      for name, method in pairs(methods_of(object)) do
        assert.equal("function", type(method), name)
        assert.has_error(function() object[name] = print end)
        assert.equal(method, object[name])
      end
      assert.has_error(function() object.extra = 1 end)
      assert.has_error(function() rawset(object, "extra", 1) end)
    end
  end)

  it("finds no table in the module, and changes only its own copy of it", function()
    local shared = package.loaded["obb.core"]
    package.loaded["obb.core"] = nil
    local own = require "obb.core"
    package.loaded["obb.core"] = shared
    local box = own.OBB(0, 0, 2, 2)
    for name, value in pairs(own) do
      assert.are_not.equal("table", type(value), name)
      own[name] = nil
    end
    assert.is_true(obb.Circle(2, 0, 1):collides(box))
    assert.equal(box, obb.World():add(box):clone():setUserData(box):getUserData())
  end)

  it("cannot change a hook through its handle", function()
    local world, calls = obb.World(), 0
    local handle = world:on("enter", function() calls = calls + 1 end, {owner = "secret"})
    if type(handle) == "table" then assert.is_nil(next(handle)) end
    assert.are_not.equal("table", type(getmetatable(handle)))
    world:add(obb.Circle(0, 0, 1))
    world:add(obb.Circle(1, 0, 1))
    world:update()
    assert.equal(1, calls)
  end)

  it("cannot disturb a later loop with an iterator that it kept", function()
    local function crowd()
      local world = obb.World()
      for x = 1, 4 do world:add(obb.Circle(x, 0, 9)) end
      world:collisions() -- the first may go another way, to find memory
      return world
    end
    local own, other, count = crowd(), crowd(), 0
    local kept = own:collisions()
    repeat until not kept(own)
    for _ in other:collisions() do
      count = count + 1
      for _, argument in ipairs {own, obb.World(), false} do pcall(kept, argument) end
      for _ in own:collisions() do end
    end
    assert.equal(6, count)
  end)

  if setfenv then
    it("cannot reach into a method through its environment", function()
      local trap = setmetatable({}, {__index = function(_, name) error("a method read the global " .. name) end})
      local originals = {}
      for _, object in ipairs(one_of_each()) do
        for _, method in pairs(methods_of(object)) do
          local environment = originals[method] or getfenv(method)
          if pcall(setfenv, method, trap) then originals[method] = environment end
        end
      end
      local messages = {}
      for _, object in ipairs(one_of_each()) do
        for _, method in pairs(methods_of(object)) do
          for _, arguments in ipairs {{}, {1}, {1, 2}, {1, 2, 3}, {object}, {object, 1, 2}, {"?"}} do
            messages[#messages + 1] = tostring(select(2, pcall(method, object, unpack(arguments))))
          end
        end
      end
      for method, environment in pairs(originals) do setfenv(method, environment) end
      assert.is_nil(table.concat(messages, "\n"):match("a method read the global %w+"))
    end)
  end
end)

describe("a forged object", function()
  local function forgeries(genuine)
    local lookalike = {}
    for name, method in pairs(debug.getmetatable(genuine).__index) do lookalike[name] = method end
    local list = {
      lookalike, setmetatable({}, {__index = genuine, __metatable = getmetatable(genuine)}), tostring(genuine),
      io.stdout, 1, true, print, obb.World():on("enter", print), (obb.World():collisions()),
    }
    if newproxy then list[#list + 1] = newproxy(true) end
    local has_ffi, ffi = pcall(require, "ffi")
    if has_ffi then list[#list + 1] = ffi.cast("void *", genuine) end
    return list
  end

  it("has no type, and is no method's self", function()
    for _, genuine in ipairs(one_of_each()) do
      for _, forgery in ipairs(forgeries(genuine)) do
        assert.is_nil(obb.type(forgery))
        for name, method in pairs(methods_of(genuine)) do
          for _, arguments in ipairs {{}, {1}, {1, 2}, {1, 2, 3}, {genuine}, {genuine, 1, 2}} do
            assert(not pcall(method, forgery, unpack(arguments)), name)
          end
        end
      end
    end
  end)

  it("is taken by no query and no world", function()
    local box, world = obb.OBB(0, 0, 2, 2), obb.World()
    world:add(box)
    for _, forgery in ipairs(forgeries(box)) do
      for _, name in ipairs {"collides", "raycast", "penetration", "contacts", "distance"} do
        assert(not pcall(box[name], box, forgery), name)
      end
      for _, name in ipairs {"add", "remove", "has", "query", "collides", "overlaps", "raycast", "raycastAll"} do
        assert(not pcall(world[name], world, forgery), name)
      end
      for _, name in ipairs {"sweep", "moveBy", "testMove", "walk", "shove"} do
        assert(not pcall(world[name], world, forgery, 1, 0), name)
      end
      assert(not pcall(box.sweepTo, box, forgery, 1, 0, 1) and not pcall(world.sweepTo, world, forgery, 1, 0, 1))
      assert(not pcall(world.nearest, world, forgery, 1))
    end
    for _, forgery in ipairs(forgeries(obb.Ray(0, 0, 1, 0))) do
      assert(not pcall(world.raycastEach, world, {forgery}))
    end
    for _, forgery in ipairs(forgeries(world:save())) do
      assert(not pcall(world.restore, world, forgery) and not pcall(world.save, world, forgery))
    end
    assert.same({box}, world:getShapes())
  end)

  it("is no part and no tile", function()
    local box, grid = obb.OBB(0, 0, 2, 2), obb.Grid(1, 1, 1, 1)
    for _, forgery in ipairs(forgeries(box)) do
      assert.is_false((pcall(obb.Compound, {box, forgery})))
      assert.is_false((pcall(grid.setTile, grid, 1, forgery)))
    end
  end)

  it("cannot be made by lending one type's methods to another", function()
    local function family(object)
      local name = obb.type(object)
      return (name == "Ray" or name == "World") and name or "shape"
    end
    for _, lender in ipairs(one_of_each()) do
      for name, method in pairs(methods_of(lender)) do
        for _, borrower in ipairs(one_of_each()) do
          if family(borrower) ~= family(lender) and not borrower[name] then
            for _, arguments in ipairs {{}, {1}, {1, 2}, {1, 2, 3}, {lender}} do
              assert(not pcall(method, borrower, unpack(arguments)), name)
            end
          end
        end
      end
    end
  end)
end)

describe("a world that a finalizer brings back", function()
  -- Finalizers run newest first, so this one runs after any that the world has.
  local function resurrect()
    local kept = {}
    collector.apart(function()
      local held = {}
      local guard = collector.with_finalizer(function() kept.world, kept.shapes, kept.loop = unpack(held) end)
      local world = obb.World()
      held[1], held[2] = world, {world:add(obb.Circle(0, 0, 1)), world:add(obb.Circle(1, 0, 1))}
      held[3] = {world:collisions()}
      world:on("exit", function() return guard end)
      world:update()
    end)
    collector.collect()
    return assert(kept.world), kept.shapes, kept.loop
  end

  local function works_or_refuses(expected, call)
    local ok, result = pcall(call)
    if ok then return assert.same(expected, result) end
    assert.matches("finalized", result)
  end

  it("either works or says that it is finalized", function()
    local world, shapes, loop = resurrect()
    local probe = obb.Circle(-1, 0, 0.5)
    works_or_refuses(2, function() return #world end)
    works_or_refuses(shapes, function() return world:getShapes() end)
    works_or_refuses({shapes[1]}, function() return world:query(probe) end)
    works_or_refuses(shapes[1], function() return (world:raycast(obb.Ray(-5, 0, 1, 0))) end)
    works_or_refuses(-1.5, function() return (world:testMove(obb.Circle(-5, 0, 0.5), 9, 0)) end)
    works_or_refuses(probe, function() return world:add(probe) end)
    pcall(unpack(loop))
    assert.equal("string", type(tostring(world)))
    for _, method in pairs(methods_of(world)) do
      for _, arguments in ipairs {{}, {probe}, {1, 2}, {probe, 1, 2}, {"exit", type}} do
        pcall(method, world, unpack(arguments))
      end
    end
  end)

  it("leaves its shapes usable", function()
    local world, shapes = resurrect()
    local other = obb.World()
    for _, shape in ipairs(shapes) do
      shape:translate(10, 0):setRadius(2):setLayers(3):setStatic(true)
      pcall(world.remove, world, shape)
      other:add(shape)
    end
    world = nil -- luacheck: no unused
    collector.collect()
    assert.same(shapes, other:queryPoint(10.5, 0))
  end)
end)

describe("a finalizer that runs in the middle of a call", function()
  it("may be the world's own", function()
    local function cross() return {} and "cross" end
    local calls = {
      function(world) return world:query(obb.Circle(0, 0, 99), tostring) end,
      function(world) return world:moveBy(obb.Circle(-9, 0, 1), 99, 0, cross) end,
      function(world) return world:walk(obb.Circle(-9, 0, 1), 99, 0, {respond = cross}) end,
      function(world) return world:shove(obb.Circle(30, -2, 1), 0, 0.5, {up = {0, -1}}) end,
      function(world) return world:update() end,
      function(world) for i = 1, 99 do world:add(obb.Circle(i, 9, 1)) end end,
      function(world) for a in world:collisions() do tostring(a) end end,
    }
    for round = 1, 10 do
      local rescued, shapes = nil, {}
      collector.apart(function()
        local world = obb.World()
        for i = 1, 60 do shapes[i] = world:add(obb.Circle(i, 0, 1)) end
        world:on("enter", tostring)
        -- The collector runs a few finalizers a step, so these hold the world's back until it is in use.
        local delays = {}
        for i = 1, 25 * round do delays[i] = collector.with_finalizer(type) end
        collector.with_finalizer(function() rescued = delays and world end)
      end)
      repeat tostring({}) until rescued
      local ok, message
      repeat ok, message = pcall(calls[round % #calls + 1], rescued, tostring({})) until not ok
      assert.matches("finalized", message)
      local heir = obb.World()
      for _, shape in ipairs(shapes) do heir:add(shape:translate(0, 1)) end
      assert.equal(60, #heir:query(obb.Circle(0, 0, 99)))
    end
  end)

  it("may change the grid, or the list of parts, that is being read", function()
    local lines = process.lines("spec/programs/meddling.lua")
    assert(#lines == 2 and lines[2] == "status 0", table.concat(lines, "\n"))
    assert(tonumber(lines[1]) >= 40, "too few calls were meddled in: " .. lines[1])
  end)

  it("may change the world that is being asked", function()
    local world, runs, is_over = obb.World(), 0, false
    local function meddle()
      if is_over then return end
      runs = runs + 1
      collector.with_finalizer(meddle)
      if runs % 3 == 0 then world:clear() end
      for i = 1, runs % 40 do world:add(obb.Circle(i % 7, i % 5, 1)) end
      world:query(obb.Circle(0, 0, 9))
      pcall(world.update, world)
    end
    local balance = 0
    world:on("enter", function() balance = balance + 1 end)
    world:on("exit", function() balance = balance - 1 end)
    local relax = collector.hurry()
    finally(function()
      is_over = true
      relax()
    end)
    collector.with_finalizer(meddle)

    local probe, ray = obb.OBB(3, 2, 9, 9), obb.Ray(-9, 1, 1, 0)
    while runs < 30 do
      for _, shape in ipairs(world:query(probe, tostring)) do assert(obb.type(shape) == "Circle") end
      for _, shape in ipairs(world:raycastAll(ray)) do assert(obb.type(shape) == "Circle") end
      for _, shape in ipairs(world:getShapes()) do assert(obb.type(shape) == "Circle") end
      for a, b in world:collisions() do assert(obb.type(a) == obb.type(b)) end
      local _, _, hits = world:testMove(obb.Circle(-9, 2, 1), 20, 0, function() return "cross" end)
      for _, hit in ipairs(hits) do assert(obb.type(hit.other) == "Circle") end
      world:update()
    end

    is_over = true
    assert.equal(#world, #world:query(probe))
    world:clear()
    world:update()
    assert.equal(0, balance)
  end)
end)

describe("a table that lies about its length", function()
  -- A few keys, but # may find a border as far out as the last of them.
  local function sparse()
    local keys = {}
    for power = 40, 3, -1 do keys[#keys + 1] = ("[%.0f] = 1"):format(2 ^ power) end
    return (rawget(_G, "loadstring") or load)("return {1, 1, 1, 1, [5] = 1, " .. table.concat(keys, ", ") .. "}")()
  end

  local function endless()
    return setmetatable({}, {__len = function() return 2 ^ 40 end, __index = function() return 1 end})
  end

  it("hangs no call", function()
    local world = obb.World()
    local box = world:add(obb.OBB(0, 0, 2, 2))
    for _, make in ipairs {sparse, endless} do
      assert.equal(box, world:getShapes(make())[1])
      assert.equal(box, world:queryPoint(0, 0, nil, make())[1])
      assert.equal(1, math.abs(box:getPoints(make())[8]))
      assert.equal(0, (world:moveBy(box, 0, 0, nil, make())))
      assert.equal(0, (world:walk(box, 0, 0, nil, make())))
      assert.is_nil(rawget(world:shove(box, 0, 0, nil, make()), 1))
      assert.has_error(function() world:walk(box, 0, 0, {up = make()}) end)
      assert.has_error(function() obb.Polygon(make()) end)
      assert.has_error(function() obb.decompose(make()) end)
      pcall(obb.fit, make())
      pcall(obb.Hull, make())
      pcall(obb.Hull, {make()})
      for _, arguments in ipairs {{make()}, {{make()}}, {{0, 0, 0}, make()}, {{0, 0, 0}, {make()}}} do
        assert.has_error(function() obb.Mesh(unpack(arguments)) end)
        assert.has_error(function() obb.Compound(arguments[1]) end)
      end
      assert.has_error(function() obb.Grid(2, 2, 1, 1):setCells(make()) end)
    end
  end)
end)
