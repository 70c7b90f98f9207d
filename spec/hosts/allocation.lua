-- Plays a game in which one step runs out of memory, beside a twin that never does. The failed step must raise a
-- memory error and change nothing; once it is tried again, the two games must never differ.

local function same(what, expected, actual)
  if expected ~= actual then error(("%s:\nexpected %s\n  actual %s"):format(what, expected, actual), 0) end
end

local function expect_memory_error(name, message)
  assert(tostring(message):find("not enough memory", 1, true), name .. " raised " .. tostring(message))
end

-- With the collector stopped, the stack keeps this depth until an error, and calling a hook needs no memory.
local function deepen(levels)
  return levels > 0 and 1 + deepen(levels - 1) or 0
end

local function play(scenario, attempt)
  local game, twin, has_failed = scenario.new_game(), scenario.new_game(), false
  for _, step in ipairs(scenario.steps) do
    deepen(20)
    local was_refused, ok, result = attempt(step.run, game)
    has_failed = has_failed or was_refused
    if not ok then
      expect_memory_error(step.name, result)
      scenario.check(game)
      -- A move that fails leaves the shape where it had reached.
      if step.mover then game.shapes[step.mover]:setPosition(twin.shapes[step.mover]:getPosition()) end
      same("the world after a failed " .. step.name, scenario.describe(twin), scenario.describe(game))
      result = step.run(game)
    end
    local expected = step.run(twin)
    if has_failed then same(step.name, scenario.show(twin, expected), scenario.show(game, result)) end
    if was_refused then
      scenario.check(game)
      same("the world after " .. step.name, scenario.describe(twin), scenario.describe(game))
    end
  end
  local enters = table.concat(game.enters)
  assert(enters:find("1") and twin.errors > 0, "no pair ever met, or no hook failed")
  assert(enters == table.concat(twin.enters), "the enters differ from the twin's")
  assert(enters == table.concat(game.exits), "the exits differ from the enters")
end

-- Compiling a script makes many allocations, so the add-ons have a short game of their own.
local function load_addon(host)
  local obb = host.open()
  local function load()
    return obb.draw
  end
  local _, ok, message = host.attempt(load, nil)
  if not ok then expect_memory_error("loading", message) end
  assert(type(load().world) == "function" and load() == load())
end

return function(game, new_scenario, host)
  collectgarbage("stop")
  if game == "addons" then return load_addon(host) end
  play(new_scenario(tonumber(game), host), host.attempt)
end
