-- Loads mods, gives each its own view of obb and of the game's world, and unloads any that fails.
local obb, world, layers, budget, new_globals = ...

-- The game pays for finding pairs, so what a mod puts in the world is capped.
local MAX_HOOKS, MAX_SHAPES, MAX_CORNERS = 32, 32, 16
local INSTRUCTIONS_A_PRINT = 2000

-- One query on these can try every pair of their parts, and no budget can interrupt it.
local WITH_PARTS = {Compound = true, Grid = true, Mesh = true}

-- Moves and update are withheld: they would run one mod's hooks on another's budget.
local QUERIES = {"has", "getShapes", "query", "queryPoint", "collides", "overlaps", "raycast", "raycastAll", "sweep",
  "sweepTo", "nearest"}

---@class Mod
---@field name string
---@field account lightuserdata
---@field hooks table<any, true>
---@field shapes table<any, true>
---@field is_unloaded boolean?

local function copy(from)
  local result = {}
  for key, value in pairs(from) do result[key] = value end
  return result
end

local function count(set)
  local total = 0
  for _ in pairs(set) do total = total + 1 end
  return total
end

local function log(name, text)
  print(("[%s] %s"):format(name, text:sub(1, 200)))
end

---@param mod Mod
---@param reason string
local function unload(mod, reason)
  if mod.is_unloaded then return end
  mod.is_unloaded = true
  local hooks, shapes = world:off(mod), 0
  for shape in pairs(mod.shapes) do
    if world:remove(shape) then shapes = shapes + 1 end
  end
  mod.hooks, mod.shapes = {}, {}
  log("game", ("unloaded %s (hooks: %d, shapes: %d): %s"):format(mod.name, hooks, shapes, reason))
end

-- A budget may run out at any line of a view, so each step leaves something that `unload` can clear.
---@param mod Mod
local function new_world_view(mod)
  local view = {}
  for _, name in ipairs(QUERIES) do
    view[name] = function(_, ...) return world[name](world, ...) end
  end

  function view.on(_, event, hook, options)
    if event == "error" then error("a mod cannot hook errors", 2) end
    if type(hook) ~= "function" then error("a hook must be a function", 2) end
    options = copy(options or {})
    options.owner = mod
    if mod.is_unloaded or count(mod.hooks) >= MAX_HOOKS then error("no room for another hook", 2) end
    local handle = world:on(event, function(...)
      if not mod.is_unloaded then return budget.run(mod.account, hook, ...) end
    end, options)
    mod.hooks[handle] = true
    return handle
  end

  function view.off(_, handle)
    if not mod.hooks[handle] then return 0 end
    local removed = world:off(handle)
    mod.hooks[handle] = nil
    return removed
  end

  function view.add(_, shape)
    local kind, dimensions = obb.type(shape)
    if dimensions ~= 2 or kind == "Ray" then error("a 2D shape is expected", 2) end
    if kind == "Polygon" and #shape:getPoints() > 2 * MAX_CORNERS then error("too many corners", 2) end
    if world:has(shape) then error("the shape is in the world already", 2) end
    if mod.is_unloaded or count(mod.shapes) >= MAX_SHAPES then error("no room for another shape", 2) end
    mod.shapes[shape] = true
    return world:add(shape)
  end

  function view.remove(_, shape)
    if not mod.shapes[shape] then return false end
    local was_there = world:remove(shape)
    mod.shapes[shape] = nil
    return was_there
  end

  return view
end

---@param mod Mod
local function new_environment(mod)
  local globals = new_globals()
  globals.obb, globals.world, globals.layers = copy(obb), new_world_view(mod), copy(layers)
  globals.obb.World = nil -- the game's is the only one
  for name in pairs(WITH_PARTS) do globals.obb[name] = nil end
  function globals.obb.fromTable(stored)
    local object = obb.fromTable(stored)
    if WITH_PARTS[obb.type(object)] then error("a mod cannot have shapes with parts", 2) end
    return object
  end
  function globals.print(value)
    budget.charge(INSTRUCTIONS_A_PRINT)
    log(mod.name, tostring(value))
  end
  return globals
end

world:on("error", function(message, owner) unload(owner, message) end)

--- Loads one mod. Only source text is taken: bytecode can break out of any sandbox.
---@param name string
---@param path string
return function(name, path)
  local mod = {name = name, account = budget.open_account(), hooks = {}, shapes = {}}
  local environment = new_environment(mod)
  local ok, message = pcall(budget.run, mod.account, function() assert(loadfile(path, "t", environment))() end)
  if not ok then unload(mod, message) end
end
