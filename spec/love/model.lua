-- Run by: .ci/love spec/love/model.lua
-- luacheck: read globals love
local model = require "obb.model"
local Random = require "spec.support.random"
local outlines = require "spec.support.outlines"
local vector = require "spec.support.vector"

local STRIP = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {2, 0}}

local function indices_of(mesh)
  return (select(2, model.fromLove(mesh)))
end

describe("model.fromLove", function()
  it("reads the default format, at z = 0, as a fan", function()
    local points, indices = model.fromLove(love.graphics.newMesh {{0, 0, 0.5, 0.5}, {4, 0}, {4, 3}, {0, 3}})
    assert.same({0, 0, 0, 4, 0, 0, 4, 3, 0, 0, 3, 0}, points)
    assert.same({1, 2, 3, 1, 3, 4}, indices)
  end)

  it("finds the position anywhere in the format, with any number of components", function()
    for size, expected in ipairs {{7, 0, 0}, {7, 8, 0}, {7, 8, 9}, {7, 8, 9}} do
      local format = {{"VertexColor", "byte", 4}, {"VertexNormal", "float", 3}, {"VertexPosition", "float", size},
        {"VertexTexCoord", "float", 2}}
      local vertex = vector.join(1, 1, 1, 1, 2, 3, 4, vector.slice({7, 8, 9, 1}, 1, size), 5, 6)
      assert.same({expected, {}}, {model.fromLove(love.graphics.newMesh(format, {vertex}))})
    end
  end)

  it("winds a strip all one way, and drops what makes no whole triangle", function()
    assert.same({1, 2, 3, 3, 2, 4, 3, 4, 5}, indices_of(love.graphics.newMesh(STRIP, "strip")))
    assert.same({1, 2, 3}, indices_of(love.graphics.newMesh(STRIP, "triangles")))
  end)

  it("follows the vertex map, and then the draw range", function()
    local mesh = love.graphics.newMesh(STRIP, "triangles")
    mesh:setVertexMap(5, 4, 3, 1, 2, 5)
    assert.same({5, 4, 3, 1, 2, 5}, indices_of(mesh))
    mesh:setDrawRange(3, 100)
    assert.same({3, 1, 2}, indices_of(mesh))
    mesh:setDrawMode("fan")
    assert.same({3, 1, 2, 3, 2, 5}, indices_of(mesh))
  end)

  it("gives the triangles that LÖVE draws, facing as it draws them", function()
    local random, canvas, lit = Random.new("meshes"), love.graphics.newCanvas(32, 32), 0
    finally(function() love.graphics.setMeshCullMode("none") end)
    local function pixels(mesh)
      canvas:renderTo(function()
        love.graphics.clear(0, 0, 0, 0)
        love.graphics.draw(mesh)
      end)
      return canvas:newImageData():getString()
    end
    love.graphics.setMeshCullMode("back")
    for _ = 1, 100 do
      local vertices = vector.split(outlines.placed(random:vector(18, 16), 0, 16, 16), 2)
      local mesh = love.graphics.newMesh(vertices, random:pick {"triangles", "strip", "fan"})
      if random:chance(0.5) then mesh:setVertexMap(vector.build(11, function() return random:integer(1, 9) end)) end
      if random:chance(0.5) then mesh:setDrawRange(random:integer(1, 4), random:integer(3, 12)) end
      local points, indices = model.fromLove(mesh)
      local corners = vector.build(#indices, function(i) return vector.slice(points, 3 * indices[i] - 2, 2) end)
      local drawn = pixels(mesh)
      assert.is_true(drawn == pixels(love.graphics.newMesh(corners, "triangles")))
      lit = lit + (drawn:find("\255") and 1 or 0)
    end
    assert.is_true(lit > 50)
  end)

  it("refuses points, a format with no position, and LÖVE's other objects", function()
    local colours = love.graphics.newMesh({{"VertexColor", "byte", 4}}, 3)
    assert.error_matches(function() model.fromLove(love.graphics.newMesh(STRIP, "points")) end, "mode is 'points'")
    assert.error_matches(function() model.fromLove(colours) end, "no VertexPosition")
    assert.error_matches(function() model.fromLove(love.graphics.newCanvas(1, 1)) end, "Mesh expected")
  end)
end)
