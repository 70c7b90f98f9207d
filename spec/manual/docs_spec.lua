local obb = require "obb"
local calls = require "spec.support.calls"
local examples = require "spec.support.examples"

local function list(command)
  local pipe, lines = assert(io.popen(command)), {}
  for line in pipe:lines() do lines[#lines + 1] = line end
  pipe:close()
  return lines
end

local function read(paths)
  local lines = {}
  for _, path in ipairs(paths) do
    for line in io.lines(path) do lines[#lines + 1] = line end
  end
  return table.concat(lines, "\n")
end

describe("the examples", function()
  for _, path in ipairs(list("ls README.md docs/*.md")) do
    if #examples.blocks(path) > 0 then
      it(("of %s run, and give what the page says"):format(path), function() examples.run(path) end)
    end
  end

  it("fail when a page is wrong", function()
    local path = os.tmpname()
    finally(function() os.remove(path) end)
    local function run(text)
      local file = assert(io.open(path, "w"))
      file:write(text)
      file:close()
      return pcall(function() return (examples.run(path)) end)
    end
    assert.same({true, 2}, {run("```lua\n1 / 3, {2} --> 0.333, {2}\nerror('no') --> error: no\n```")})
    for _, line in ipairs {"1 / 3 --> 0.334", "1, 2 --> 1", "{1, 2} --> {1}", "1 --> error: no", "missing()"} do
      assert.is_false((run("```lua\n" .. line .. "\n```")))
    end
    assert.is_true((run("<!-- needs a host -->\n```lua\nmissing()\n```")))
    assert.is_false((run("<!-- needs a host -->\n```lua\nmissing(\n```")))
  end)
end)

describe("every public name", function()
  -- The module's own, and the methods of one object of each type.
  local function each_name(visit)
    local objects = {obb.World(2), obb.World(3)}
    calls.each_owner(function(name, dimensions) objects[#objects + 1] = calls.of(name, dimensions)[1].self end)
    for name in pairs(obb) do visit(name) end
    for _, object in ipairs(objects) do
      for name in pairs(debug.getmetatable(object).__index) do visit(name, object) end
    end
  end

  it("is in the manual", function()
    local manual = read {"docs/reference.md", "docs/parts.md", "docs/world.md", "docs/characters.md", "docs/hooks.md",
      "docs/rollback.md"}
    each_name(function(name, object) assert(manual:find((object and ":" or "obb%.") .. name .. "%f[^%w]"), name) end)
  end)

  it("has an editor type, and no editor type lacks its call", function()
    local types, declared = read(list("ls lua/obb/types/*.lua")), {slop = true, _VERSION = true}
    for name in types:gmatch("\nfunction %w+[.:](%w+)") do declared[name] = true end
    local public = {}
    each_name(function(name) public[name] = true end)
    assert.same(public, declared)
  end)

  it("of a shape or ray is among the calls that the specs cover", function()
    each_name(function(name, object)
      if not object or obb.type(object) == "World" then return end
      for _, call in ipairs(calls.of(obb.type(object))) do
        if call.name == name then return end
      end
      error(name)
    end)
  end)
end)
