local examples = require "spec.support.examples"

describe("the README", function()
  it("shows what its example really gives", function()
    assert.equal(3, examples.run "README.md")
  end)
end)
