local obb = require "obb"
local Mirror = require "spec.support.mirror"

describe("a loop over collisions", function()
  local world, a, b, c, d

  local function add(name, x)
    return world:add(obb.OBB(x or 0, 0, 2, 2)):setUserData(name)
  end

  -- The names of the pairs visited, as "ab ac". `body` runs on each, and breaks the loop by returning true.
  local function visited(body)
    local names = {}
    for first, second in world:collisions() do
      names[#names + 1] = first:getUserData() .. second:getUserData()
      if body and body(names[#names]) == true then break end
    end
    return table.concat(names, " ")
  end

  local function at(pair, action)
    return function(name)
      if name == pair then action() end
    end
  end

  before_each(function()
    world = obb.World()
    a, b, c, d = add("a", 1), add("b", 0.5), add("c", 0), add("d", -0.5)
  end)

  it("visits each pair once, sorted by the order added", function()
    assert.equal("ab ac ad bc bd cd", visited())
  end)

  it("counts a touch, but not a gap within the slop", function()
    a:setPosition(2.5, 0)
    d:setPosition(-2 - 5e-7, 0)
    assert.equal("ab bc", visited())
  end)

  it("leaves out pairs of two static shapes", function()
    a:setStatic(true)
    c:setStatic(true)
    assert.equal("ab ad bc bd cd", visited())
    a:setStatic(false)
    d:setStatic(true)
    assert.equal("ab ac ad bc bd", visited())
  end)

  it("leaves out pairs that do not match both ways", function()
    a:setLayers(2, 1)
    b:setLayers(1, 1)
    c:setLayers(4)
    assert.equal("ad bd cd", visited())
  end)

  it("includes sensors", function()
    a:setSensor(true)
    b:setSensor(true)
    assert.equal("ab ac ad bc bd cd", visited())
  end)

  it("skips the pairs of a shape that it removed", function()
    assert.equal("ab ad bd", visited(at("ab", function() world:remove(c) end)))
    assert.equal("ab bd", visited(at("ab", function() world:remove(a) end)))
  end)

  it("does not mistake a new shape for one that it removed", function()
    assert.equal("ab ad bd", visited(at("ab", function()
      world:remove(c)
      add("e", 50)
    end)))
  end)

  it("does not repeat the pairs of a shape that it added again", function()
    assert.equal("ab ac bc bd cd", visited(at("ac", function()
      world:remove(a)
      world:add(a)
    end)))
  end)

  it("ends when it clears the world", function()
    assert.equal("ab", visited(function()
      world:clear()
      for _ = 1, 4 do add("e") end
      collectgarbage()
    end))
  end)

  it("ends though it adds a colliding shape at every turn", function()
    assert.equal("ab ac ad bc bd cd", visited(function() add("e") end))
  end)

  it("may move shapes, query and update", function()
    assert.equal("ab ac ad bc bd cd", visited(function()
      world:moveBy(a, 0, 0.01, function() return "cross" end)
      assert.equal(3, #world:query(a))
      world:update()
    end))
  end)

  it("may break or raise, and the next starts afresh", function()
    for _ = 1, 100 do
      assert.equal("ab ac", visited(function(name) return name == "ac" end))
      assert.has_error(function() visited(error) end)
    end
    assert.equal("ab ac ad bc bd cd", visited())
  end)

  it("may nest", function()
    assert.equal("ab ac ad bc bd cd", visited(function()
      assert.equal("ab ac ad bc bd cd", visited(function() assert.equal("ab", visited(function() return true end)) end))
    end))
  end)

  it("may nest after a change, and goes on from where it was", function()
    assert.equal("ab ac ad bc cd", visited(at("bc", function()
      world:remove(a)
      b:setPosition(2, 0)
      assert.equal("bc cd", visited())
    end)))
  end)

  it("ends though it adds a shape and nests a loop at every turn", function()
    local turns = 0
    visited(function()
      turns = turns + 1
      add("e")
      visited(function() return true end)
      return turns == 100
    end)
    assert.equal(6, turns)
  end)

  it("may yield, and two may take turns", function()
    local function start()
      return coroutine.wrap(function() return visited(function() coroutine.yield() end) end)
    end
    local first, second = start(), start()
    first()
    for _ = 1, 5 do assert.same({}, {first(), second()}) end
    second()
    assert.same({"ab ac ad bc bd cd", "ab ac ad bc bd cd"}, {first(), second()})
  end)

  it("is not stepped by the iterator of a loop that has ended", function()
    for _ = 1, 3 do -- the first loop of a world may go another way
      local iterate, state = world:collisions()
      repeat until not iterate(state)
      assert.equal("ab ac ad bc bd cd", visited(function() assert.is_nil(iterate(state, a)) end))
    end
  end)

  local function break_many(count)
    for _ = 1, count or 300 do visited(function() return true end) end
  end

  it("outlasts any number of later loops that break", function()
    break_many()
    assert.equal("ab ac ad bc bd cd", visited(function() break_many() end))
    assert.equal("ab ac ad bc bd cd", visited(function() coroutine.wrap(break_many)() end))
  end)

  it("outlasts them deep in a recursion", function()
    local function deeply(depth)
      if depth == 0 then return break_many(40) end
      deeply(depth - 1)
    end
    assert.equal("ab ac ad bc bd cd", visited(function() deeply(300) end))
  end)

  it("outlasts them in any number of suspended coroutines", function()
    local loops = {}
    for i = 1, 50 do
      loops[i] = coroutine.wrap(function() return visited(function() coroutine.yield() end) end)
    end
    for turn = 1, 7 do
      for _, loop in ipairs(loops) do assert.equal(turn == 7 and "ab ac ad bc bd cd" or nil, (loop())) end
      break_many(40)
    end
  end)

  it("may nest 40 deep", function()
    local function nest(depth)
      return visited(at("ac", function() assert(depth == 0 or nest(depth - 1) == "ab ac ad bc bd cd") end))
    end
    assert.equal("ab ac ad bc bd cd", nest(40))
  end)

  it("may be stepped by hand, and raises rather than skips once it has been reclaimed", function()
    local function start() return {world:collisions()} end
    break_many()
    local kept = start()
    local function step() return kept[1](kept[2]) end
    local function scrub(...) return ... end -- no dead register may hold the state
    assert.same({a, b}, {step()})
    scrub(0, 0, 0, 0, 0, 0, 0, 0)
    break_many(8)
    assert.same({a, c}, {step()})
    scrub(0, 0, 0, 0, 0, 0, 0, 0)
    break_many()
    assert.error_matches(step, "set aside for too long")
    assert.error_matches(function() kept[1]("state") end, "takes the state that came with it")
    assert.same({a, b}, {world:collisions()(world)})
  end)

  it("keeps its world alive", function()
    local count = 0
    for _ in world:collisions() do
      world, a, b, c, d = nil, nil, nil, nil, nil
      collectgarbage()
      collectgarbage()
      count = count + 1
    end
    assert.equal(6, count)
  end)

  it("visits all the pairs of a crowd", function()
    for _ = 5, 200 do add("e") end
    assert.equal(200 * 199, #Mirror.collisions(world))
  end)
end)
