-- The functions of docs/recipes.md, played as a game would play them.
local obb = require "obb"
local Random = require "spec.support.random"
local examples = require "spec.support.examples"
local expect = require "spec.support.expect"

local CELL, PEOPLE = 32, 2

-- A world with a ring of tiles, whose inside starts at (CELL, CELL).
local function new_room(columns, rows)
  local world, grid = obb.World(), obb.Grid(columns + 2, rows + 2, CELL, CELL)
  for j = 1, rows + 2 do
    for i = 1, columns + 2 do
      grid:setCell(i, j, (i == 1 or j == 1 or i > columns + 1 or j > rows + 1) and 1 or 0)
    end
  end
  world:add(grid):setStatic(true)
  return world
end

local function add_people(world, count)
  local people = {}
  for i = 1, count do
    people[i] = world:add(obb.Circle(50 + 22 * (i % 6), 120 + 22 * math.floor((i - 1) / 6), 10)):setLayers(PEOPLE)
  end
  return people
end

local function chase(world, people, x, y)
  for _, person in ipairs(people) do
    local dx, dy = obb.RayTo(x, y, person:getPosition()):getDirection()
    world:moveBy(person, -2 * dx, -2 * dy)
  end
end

describe("the recipe for", function()
  local recipes

  setup(function() recipes = select(2, examples.run("docs/recipes.md")) end)

  it("turning never jams a box in a corridor that it cannot turn in", function()
    local world, refused = new_room(40, 1), 0
    local tank = world:add(obb.OBB(60, 48, 30, 18))
    for frame = 1, 500 do
      if not recipes.turn(world, tank, frame % 100 < 50 and 0.05 or -0.05, 18) then refused = refused + 1 end
      local x = tank:getPosition()
      assert.near(x + 2, (world:moveBy(tank, 2, 0)), 1e-9)
    end
    assert.is_true(refused > 100 and refused < 400)
  end)

  it("turning neither sinks nor throws a box that a crowd presses to a wall", function()
    local world, turns = new_room(6, 5), 0
    local tank, people = world:add(obb.OBB(120, 60, 30, 18)), add_people(world, 12)
    for frame = 1, 2000 do
      local x, y = tank:getPosition()
      if recipes.turn(world, tank, frame % 200 < 100 and 0.07 or -0.07, 18) then turns = turns + 1 end
      expect.at_most(3, obb.RayTo(x, y, tank:getPosition()):getLength())
      world:moveBy(tank, 0, -1)
      chase(world, people, frame % 400 < 300 and x or 120, frame % 400 < 300 and y or 190)
      assert.is_false(world:overlaps(tank))
    end
    assert.is_true(turns > 200)
  end)

  it("a swinging door never closes on anyone, and swings when the way is clear", function()
    local world, swings, waits = new_room(6, 5), 0, 0
    local door, people = world:add(obb.OBB(32, 90, 50, 4):setOffset(25, 0)):setStatic(true), add_people(world, 12)
    for frame = 1, 2000 do
      local angle = door:getAngle()
      local goal = angle + math.max(-0.05, math.min(0.05, math.sin(frame / 40) - angle))
      if recipes.swingDoor(world, door, goal, PEOPLE) then swings = swings + 1 else waits = waits + 1 end
      assert.is_false(world:overlaps(door, PEOPLE))
      chase(world, people, frame % 400 < 200 and 40 or 220, 90)
    end
    assert.is_true(swings > 200 and waits > 200)
  end)

  it("a bouncing bullet follows the path of a billiard ball, over seams and into corners", function()
    local random, world = Random.new("bullets"), new_room(4, 4)
    local low, span = CELL + 3, 4 * CELL - 6
    local function folded(at) return low + span - math.abs((at - low) % (2 * span) - span) end
    for _ = 1, 20 do
      local x, y, vx, vy = 96, 96, random:between(-900, 900), random:between(-900, 900)
      local bullet, dx, dy = obb.OBB(x, y, 6, 6), vx, vy
      for _ = 1, 300 do dx, dy = recipes.fly(world, bullet, dx, dy, 1 / 60) end
      expect.at_most(1e-3, obb.RayTo(folded(x + 5 * vx), folded(y + 5 * vy), bullet:getPosition()):getLength())
    end
  end)

  it("blasting a hole empties just the cells within reach", function()
    local random = Random.new("blasts")
    for _ = 1, 100 do
      local grid = obb.Grid(7, 5, 16, 12):setPosition(-20, 9)
      for part = 1, 35 do
        local i, j = recipes.cellOf(grid, part)
        grid:setCell(i, j, 1)
      end
      local x, y, radius = random:between(-40, 110), random:between(-10, 90), random:between(1, 30)
      recipes.blast(grid, obb.Circle(x, y, radius))
      for j = 1, 5 do
        for i = 1, 7 do
          local dx = math.max(math.abs(x + 20 - 16 * (i - 0.5)) - 8, 0)
          local dy = math.max(math.abs(y - 9 - 12 * (j - 0.5)) - 6, 0)
          assert.equal(dx * dx + dy * dy <= radius * radius and 0 or 1, grid:getCell(i, j))
        end
      end
    end
  end)
end)
