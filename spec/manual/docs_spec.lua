local obb = require "obb"
local calls = require "spec.support.calls"
local examples = require "spec.support.examples"
local shell = require "spec.support.shell"

local function list(command)
  local lines = {}
  for line in shell.run(command):gmatch("[^\n]+") do lines[#lines + 1] = line end
  return lines
end

local function read(paths)
  local lines = {}
  for _, path in ipairs(paths) do
    for line in io.lines(path) do lines[#lines + 1] = line end
  end
  return table.concat(lines, "\n")
end

-- What a page has under the heading with that anchor, subsections included. With "" for the anchor, all of it.
local function section(path, anchor)
  if anchor == "" then return read {path} end
  local lines, level, fenced = {}, nil, false
  for line in (read {path} .. "\n"):gmatch("(.-)\n") do
    if line:find("^```") then fenced = not fenced end
    local marks, title = line:match("^(#+) (.*)")
    if marks and not fenced then
      if level and #marks <= level then break end
      if title:lower():gsub("[^%w -]", ""):gsub(" ", "-") == anchor then level = #marks end
    end
    if level then lines[#lines + 1] = line end
  end
  assert(level, path .. " has no #" .. anchor)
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
      shell.write(path, text)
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

  -- The rows of the reference's index, as `{page = path, anchor = text or "", calls = {"world:add", ...}}`.
  local function index()
    local rows = {}
    for page, anchor, cell in section("docs/reference.md", "every-call"):gmatch("%]%((%w+%.md)#?([^)]*)%) |(.-)|") do
      local row = {page = "docs/" .. page, anchor = anchor, calls = {}}
      for call in cell:gmatch("`(%w+[.:][%w_]+)`") do table.insert(row.calls, call) end
      rows[#rows + 1] = row
    end
    return rows
  end

  it("is in the reference's index, which lists nothing else", function()
    local SHAPES = {box = true, capsule = true, grid = true, hull = true, mesh = true}
    local OWNERS = {World = "world:", Ray = "ray:"}
    local public, listed = {}, {}
    each_name(function(name, object)
      public[(object and (OWNERS[obb.type(object)] or "shape:") or "obb.") .. name] = true
    end)
    for _, add_on in ipairs {"draw", "model", "tiled"} do
      for name in read {"lua/obb/" .. add_on .. ".lua"}:gmatch("\nfunction " .. add_on .. "%.([%w_]+)") do
        public[add_on .. "." .. name] = true
      end
    end
    for _, row in ipairs(index()) do
      for _, call in ipairs(row.calls) do
        listed[(call:gsub("^%w+", function(owner) return SHAPES[owner] and "shape" end))] = true
      end
    end
    assert.same(public, listed)
  end)

  it("is described where the index says", function()
    for _, row in ipairs(index()) do
      local text = section(row.page, row.anchor):gsub("```.-```", "")
      for _, call in ipairs(row.calls) do
        local name = call:match("[.:].*"):gsub("%.", "%%.")
        assert(text:find(name .. "%f[^%w_]"), ("%s#%s lacks %s"):format(row.page, row.anchor, call))
      end
    end
  end)

  it("of an option or a field is described with its call", function()
    local places = {
      BoxFields = {"docs/shapes.md", "boxes"},
      RayFields = {"docs/rays.md", "making-a-ray"},
      FilterFields = {"docs/world.md", "filters"},
      Hit = {"docs/moving.md", "hits"},
      WalkOptions = {"docs/characters.md", "walking"},
      ShoveOptions = {"docs/characters.md", "shoving"},
      HookOptions = {"docs/hooks.md", "calls"},
    }
    local types = read(list("ls lua/obb/types/*.lua")) .. "\n\n"
    for class, body in types:gmatch("@class[^\n]- obb%.(%w+)(.-)\n\n") do
      for field in body:gmatch("@field ([%w_]+)") do
        local place = assert(places[class], class)
        assert(section(place[1], place[2]):find("[`{ ]" .. field .. " ?[`=]"), class .. "." .. field)
      end
    end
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
