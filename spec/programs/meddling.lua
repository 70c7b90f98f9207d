-- Run in a process of its own, where collections are quick. Each call on a shape with parts is made again and again,
-- while a finalizer changes what it is reading: at its first allocation, then at its second, and so on.
-- Prints each fault, and then how many calls were meddled in.
local obb = require "obb"
local collector = require "spec.support.collector"
local composites = require "spec.support.composites"
local vector = require "spec.support.vector"

local spread, unpack = vector.spread, table.unpack or unpack

if jit then jit.off() end -- traces would make each collection slower

local function new_scene(dimensions)
  local ones = vector.filled(dimensions, 1)
  local piece = dimensions == 2 and obb.Polygon {0, 0, 1, 0, 0, 1} or obb.Hull {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}
  local scene = {
    dimensions = dimensions, ones = ones, world = obb.World(dimensions), box = obb.OBB(spread(ones, ones)),
    parts = {piece, piece:clone(), dimensions == 2 and {0, 0, 2, 0, 0, 2} or piece},
    points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, indices = {{1, 2, 3}, {1, 2, 4}},
    triangles = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}},
    floor = obb.Grid(spread(60, vector.filled(dimensions - 1, 1), ones)):setCells(vector.filled(60, 1)),
  }
  scene.grid = scene.world:add(composites.small("Grid", dimensions):setTile(1, obb.Compound(scene.parts)))
  scene.stored = scene.grid:toTable()
  return scene
end

local function empty(list)
  for key in pairs(list) do list[key] = nil end
end

local MEDDLERS = {
  function(scene) -- drops what the call may be reading
    scene.grid:setTile(1, false):setTile(2, false):setCell(spread(scene.ones, 0))
    scene.floor:setCells(vector.filled(60, 0))
    for _, name in ipairs {"parts", "points", "indices", "triangles", "stored"} do empty(scene[name]) end
  end,
  function(scene) -- moves the list of tiles, and puts other things in the place of old ones
    scene.copy = scene.grid:setTile(1, scene.box):setTile(500, scene.box):setCell(spread(scene.ones, 500)):clone()
    scene.floor:setTile(1, obb.Compound {scene.box, scene.box})
    scene.parts[1]:setScale(3)
    scene.parts[2], scene.indices[2], scene.triangles[2] = scene.grid, {1, 2, 5}, {}
    scene.stored.cells[1], scene.stored.tiles[2] = -1, scene.stored
  end,
}

local CALLS = {
  {"clone", function(scene) return scene.grid:clone() end},
  {"getPart", function(scene) return scene.grid:getPart(1) end},
  {"setTile", function(scene) return scene.grid:setTile(40, scene.box) end},
  {"toTable", function(scene) return scene.grid:toTable() end},
  {"fromTable", function(scene) return obb.fromTable(scene.stored) end, may_raise = true},
  {"Compound", function(scene) return obb.Compound(scene.parts) end, may_raise = true},
  {"Mesh", function(scene) return obb.Mesh(scene.points, scene.indices) end, may_raise = true},
  {"Mesh", function(scene) return obb.Mesh(scene.triangles) end, may_raise = true},
  {"contacts", function(scene) return scene.floor:contacts(scene.floor) and scene.floor end},
  {"moveBy", function(scene)
    local function cross() return {} and "cross" end
    return scene.world:moveBy(scene.box, spread(vector.times(scene.ones, -3), cross)) and scene.grid
  end},
  {"walk", function(scene)
    local step, legs = vector.times(scene.ones, -3), {step = 1, respond = function() return {} and "slide" end}
    step[scene.dimensions + 1] = legs
    return scene.world:walk(scene.box, unpack(step)) and scene.grid
  end},
  {"shove", function(scene)
    scene.world:add(scene.box:clone())
    scene.world:on("respond", function() return {} and "slide" end)
    return scene.world:shove(scene.grid, spread(scene.ones)) and scene.grid
  end},
}

-- It must answer as a copy of it does, which shares nothing with it.
local function check(shape)
  local copy = obb.fromTable(shape:toTable())
  local function answers(of) return table.concat({#of:contacts(copy), of:getBounds()}, " ") end
  assert(answers(shape) == answers(copy), "a shape differs from its copy")
end

-- Returns false once the call ends before that many allocations.
local function try(call, meddle, dimensions, wait)
  local scene, is_running, has_meddled = new_scene(dimensions), true, false
  local function finalize()
    if not is_running then return end
    wait = wait - 1
    if wait >= 0 then return collector.with_finalizer(finalize) end
    has_meddled = true
    meddle(scene)
  end
  local relax = collector.hurry(true)
  collector.with_finalizer(finalize)
  local ok, result = pcall(call[2], scene)
  is_running = false
  relax()
  collector.collect()
  assert(ok or has_meddled and call.may_raise and result:find("to '" .. call[1] .. "'"), result)
  if ok and result then check(obb.type(result) and result or obb.fromTable(result)) end
  check(scene.grid)
  check(scene.copy or scene.box)
  return has_meddled
end

local count = 0
for dimensions = 2, 3 do
  for _, call in ipairs(CALLS) do
    for _, meddle in ipairs(MEDDLERS) do
      for wait = 0, math.huge do
        local ok, result = pcall(try, call, meddle, dimensions, wait)
        if not ok then print(("%dD %s, at allocation %d: %s"):format(dimensions, call[1], wait, result)) end
        if not (ok and result) then break end
        count = count + 1
      end
    end
  end
end
print(count)
