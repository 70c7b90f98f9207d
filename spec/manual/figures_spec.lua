local shell = require "spec.support.shell"

describe("the diagrams", function()
  it("are what `make figures` draws from obb's answers", function()
    local diagrams, count = require "scripts.figures.diagrams", 0
    for path, svg in pairs(diagrams) do
      assert(shell.read(path) == svg, path .. " is stale: run `make figures`, and look at it")
      count = count + 1
    end
    assert.equal(8, count)
  end)
end)
