-- Run by: .ci/love spec/love/manual.lua
-- The examples of the manual that need LÖVE or a map file.
-- luacheck: read globals love
local examples = require "spec.support.examples"
local expect = require "spec.support.expect"
local maps = require "spec.support.maps"

local function first_example(path, ending)
  return assert(loadstring(examples.blocks(path)[1].code .. "\n" .. ending, path))()
end

describe("the manual's first example", function()
  it("for LÖVE slides a ball down a slope", function()
    local ball = first_example("docs/love.md", "return ball")
    for _ = 1, 90 do
      love.update(1 / 60)
      love.draw()
    end
    local x, y = ball:getPosition()
    expect.at_least(440, x)
    expect.near(40, (x - 400) * math.sin(0.4) - (y - 300) * math.cos(0.4), 1e-5)
  end)

  it("for Tiled fills a world", function()
    package.loaded.level = maps.map({maps.cells(3, 1, {1, 0, 1})}, {maps.tileset()})
    assert.equal(2, first_example("docs/tiled.md", "return #world"))
  end)
end)

describe("the manual's example of model.fromLove", function()
  it("makes an obb.Mesh of the triangle", function()
    local blocks = examples.blocks("docs/models.md")
    local slope = assert(loadstring(('local obb, model = require "obb", require "obb.model"\n%s\nreturn slope')
      :format(blocks[#blocks].code)))()
    assert.same({0, 0, 0, 4, 0, 0, 4, 1, 2}, slope:getTriangles())
  end)
end)
