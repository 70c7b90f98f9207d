local obb = require "obb"
local collector = require "spec.support.collector"
local expect = require "spec.support.expect"
local Random = require "spec.support.random"
local vector = require "spec.support.vector"

local spread = vector.spread

local function bounds_of(grid, part)
  return {grid:getPart(part):getBounds()}
end

describe("obb.Grid", function()
  it("starts empty, at the origin", function()
    local flat, solid = obb.Grid(3, 2, 16, 8), obb.Grid(3, 2, 4, 1, 2, 0.5)
    assert.same({"Grid", 2, 6}, {obb.type(flat), select(2, obb.type(flat)), flat:getPartCount()})
    assert.same({"Grid", 3, 24}, {obb.type(solid), select(2, obb.type(solid)), solid:getPartCount()})
    assert.same({0, 0}, {flat:getCell(3, 2), solid:getCell(3, 2, 4)})
    assert.is_false(flat:collides(obb.Circle(0, 0, 99)))
    assert.equal("Grid 2D: position (0, 0), cells (3, 2), cell size (16, 8), angle 0", tostring(flat))
    assert.equal("Grid 3D: position (0, 0, 0), cells (3, 2, 4), cell size (1, 2, 0.5), quaternion (0, 0, 0, 1)",
      tostring(solid))
  end)

  it("gives back its counts and the size of a cell", function()
    local flat, solid = obb.Grid(3, 2, 16, 8):setScale(2), obb.Grid(3, 2, 4, 1, 2, 0.5)
    assert.same({"3 2", {16, 8}}, {table.concat({flat:getCellCounts()}, " "), {flat:getCellSize()}})
    assert.same({"3 2 4", {1, 2, 0.5}}, {table.concat({solid:getCellCounts()}, " "), {solid:getCellSize()}})
  end)

  it("has its lowest corner at its position, and the bounds of its filled cells", function()
    local grid = obb.Grid(3, 2, 16, 8):setPosition(100, 200):setCell(1, 1, 1)
    assert.same({100, 200, 116, 208}, {grid:getBounds()})
    assert.same({116, 208, 148, 216}, {grid:setCells {0, 0, 0, 0, 65535, 9}:getBounds()})
    assert.same({0, 65535, 9}, {grid:getCell(1, 1), grid:getCell(2, 2), grid:getCell(3, 2)})
  end)

  it("numbers its cells along x, then y, then z", function()
    local grid = obb.Grid(3, 2, 4, 1, 2, 5):setCells(vector.build(24, function(i) return i end))
    for k = 1, 4 do
      for j = 1, 2 do
        for i = 1, 3 do
          local part = i + (j - 1) * 3 + (k - 1) * 6
          assert.equal(part, grid:getCell(i, j, k))
          assert.same({i - 1, 2 * j - 2, 5 * k - 5, i, 2 * j, 5 * k}, bounds_of(grid, part))
        end
      end
    end
  end)

  for dimensions, counts in pairs {[2] = {70, 9}, [3] = {5, 18, 3}} do
    it(("is found by its %dD world just where its cells are filled, as they change"):format(dimensions), function()
      local random, world, model = Random.new("cells"), obb.World(dimensions), {}
      local grid = world:add(obb.Grid(spread(counts, vector.filled(dimensions, 1))):setStatic(true))
      local cells = vector.build(30, function()
        return vector.build(dimensions, function(axis) return random:integer(1, counts[axis]) end)
      end)
      for _ = 1, 200 do
        local changed, tile = random:pick(cells), random:pick {0, 0, 1, 300}
        grid:setCell(spread(changed, tile))
        model[table.concat(changed, " ")] = tile
        for _, cell in ipairs(cells) do
          local expected = model[table.concat(cell, " ")] or 0
          local found = world:queryPoint(spread(vector.add(cell, vector.filled(dimensions, -0.5))))
          assert(grid:getCell(spread(cell)) == expected and #found == math.min(expected, 1))
        end
      end
    end)
  end

  it("says which count or size is wrong, and takes no memory for too many cells", function()
    for message, arguments in pairs {
      ["#2 to 'Grid' (whole number of cells, at least 1, expected"] = {1, 0, 1, 1},
      ["#4 to 'Grid' (a cell's size must be positive"] = {1, 1, 1, 0},
      ["#3 to 'Grid' (takes the grid's size beyond"] = {1000, 1, 1e13, 1},
      ["#2 to 'Grid' (more than 256000000 cells"] = {16000, 16001, 1, 1},
      ["#3 to 'Grid' (more than 256000000 cells"] = {2048, 2048, 1024, 1, 1, 1}, -- 2^32
    } do
      expect.at_most(1e5, collector.bytes_made(function() expect.raises(message, obb.Grid, spread(arguments)) end))
    end
  end)

  it("takes little more than two bytes a cell", function()
    expect.at_most(2.2e6, collector.bytes_made(function() obb.Grid(1000, 1000, 1, 1) end))
  end)

  it("says which cell is wrong, and then changes none", function()
    local grid = obb.Grid(3, 1, 1, 1):setCells {1, 2, 3}
    expect.raises("#2 to 'getCell' (cell from 1 to 1 expected, got 2", grid.getCell, grid, 1, 2)
    expect.raises("#1 to 'setCell' (cell from 1 to 3 expected, got 0", grid.setCell, grid, 0, 1, 1)
    expect.raises("#3 to 'setCell' (tile from 0 to 65535 expected", grid.setCell, grid, 1, 1, 65536)
    for message, cells in pairs {
      ["3 cells expected, got 2"] = {0, 0}, ["the list is longer than the grid has cells"] = {0, 0, 0, 0},
      ["the list has holes"] = {0, nil, 0}, ["cell 3: tile from 0 to 65535 expected, got -1"] = {0, 0, -1},
      ["cell 2: tile from 0 to 65535 expected, got true"] = {0, true, 0},
    } do
      expect.raises("#1 to 'setCells' (" .. message, grid.setCells, grid, cells)
    end
    assert.same({1, 2, 3}, {grid:getCell(1, 1), grid:getCell(2, 1), grid:getCell(3, 1)})
  end)
end)

describe("a grid's tile", function()
  local function row()
    return obb.Grid(4, 1, 10, 10):setCells {1, 2, 2, 65535}
  end

  it("is a copy of a shape, placed from the lowest corner of each cell of its number", function()
    local slope = obb.Polygon {0, 0, 10, 0, 10, 4}:setLayers(0):setUserData("slope")
    local grid = row():setTile(2, slope):setTile(65535, obb.Circle(5, 5, 1))
    slope:translate(0, 50)
    assert.same({{0, 0, 10, 10}, {10, 0, 20, 4}, {20, 0, 30, 4}, {34, 4, 36, 6}},
      vector.build(4, function(part) return bounds_of(grid, part) end))
    assert.same({"Polygon", 1}, {obb.type(grid:getPart(2)), (grid:getPart(2):getLayers())})
    assert.is_nil(grid:getPart(2):getUserData())
    expect.near({18, 25, 2, -4 / 116 ^ 0.5, 10 / 116 ^ 0.5, 3}, {grid:raycast(obb.Ray(25, 20, 0, -1))})
  end)

  it("may be nothing, while its cells keep their number", function()
    local grid = row():setTile(2, false)
    assert.same({2, false}, {grid:getCell(2, 1), grid:contains(15, 5), grid:getPart(2)})
    assert.is_true(grid:setTile(2, obb.Rect(0, 0, 10, 10)):contains(15, 5))
  end)

  it("may be a Compound, all of which is the cell's one part", function()
    local grid = row():setTile(2, obb.Compound {obb.Rect(0, 0, 2, 2), obb.Rect(6, 0, 2, 4)}:setPosition(1, 0))
    assert.same({"Compound", 2}, {obb.type(grid:getPart(3)), grid:getPart(3):getPartCount()})
    assert.same({27, 0, 29, 4}, bounds_of(grid:getPart(3), 2))
    assert.same({16, 28, 4, 0, 1, 3}, {grid:raycast(obb.Ray(28, 20, 0, -1))})
    assert.is_nil(grid:raycast(obb.Ray(25, 20, 0, -1)))
  end)

  it("may overhang its cell and the grid, and its world follows", function()
    local world = obb.World()
    local grid = world:add(row())
    assert.same({}, world:queryPoint(-25, 45))
    grid:setTile(2, obb.Rect(-40, 40, 10, 10))
    assert.same({{grid}, {-30, 0, 40, 50}}, {world:queryPoint(-25, 45), {grid:getBounds()}})
    grid:setTile(2, false)
    assert.same({{}, {0, 0, 40, 10}}, {world:queryPoint(-25, 45), {grid:getBounds()}})
  end)

  it("is set, replaced and cloned without a search of a turned Compound's parts", function()
    local circle = obb.Circle(3, 0, 2)
    local heap = obb.Compound(vector.build(20000, function() return circle end)):setAngle(math.pi / 4)
    local grid = obb.Grid(1, 1, 1, 1):setCell(1, 1, 1)
    for tile = 1, 20000 do grid:setTile(tile, heap) end -- searches would take minutes
    expect.near({heap:getBounds()}, {grid:setTile(2, false):clone():getBounds()})
    assert.is_true(grid:contains(4, 2))
  end)

  it("is refused if it is a Grid or Mesh, or would take the grid past the limits", function()
    local grid, solid = row(), obb.Grid(1, 1, 1, 1, 1, 1)
    expect.raises("#1 to 'setTile' (tile from 1 to 65535 expected, got 0", grid.setTile, grid, 0, false)
    expect.raises("#2 to 'setTile' (2D convex shape, Compound or false expected, got 2D Grid",
      grid.setTile, grid, 1, grid)
    expect.raises("got 3D Mesh", solid.setTile, solid, 1, obb.Mesh {0, 0, 0, 1, 0, 0, 0, 1, 0})
    expect.raises("#2 to 'setTile' (takes the grid's size beyond", grid.setTile, grid:setScale(1e6), 1,
      obb.Circle(0, 0, 1e10))
    assert.same(row():setScale(1e6):toTable(), grid:toTable())
  end)

  it("outlives the shape that it was made from, and the grid that it was first set in", function()
    local grid = obb.Grid(2, 1, 1, 9, 9, 9):setCells {1, 2}:setTile(1, obb.Hull {0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 4})
      :setTile(2, obb.Compound {obb.Hull {0, 0, 0, 5, 0, 0}}):clone()
    collector.collect()
    for i = 1, 50 do obb.Compound {obb.Hull {i, 9, 9, 9, i, 9, 9, 9, i, -i, -i, -i}} end
    assert.same({0, 0, 0, 14, 3, 4}, {grid:getBounds()})
  end)

  it("is freed once it is replaced", function()
    local grid, disc = row(), obb.Polygon(vector.build(1000, function(i) return {i, i * i} end))
    local before = collector.bytes_in_use()
    for _ = 1, 100 do grid:setTile(2, disc) end
    expect.at_most(500e3, collector.bytes_in_use() - before) -- each copy takes 32e3
  end)
end)

describe("a grid's clone", function()
  it("has cells and tiles of its own", function()
    local grid = obb.Grid(3, 1, 10, 10):setCells {1, 2, 3}:setTile(1, obb.Circle(0, 0, 5)):setTile(2, false)
    local clone = grid:clone()
    assert.same(grid:toTable(), clone:toTable())
    grid:setTile(1, false):setCell(3, 1, 0)
    clone:setTile(2, obb.Rect(0, 0, 1, 20))
    assert.is_false(grid:collides(obb.Circle(0, 0, 99)))
    assert.same({-5, -5, 30, 20}, {clone:getBounds()})
  end)
end)
