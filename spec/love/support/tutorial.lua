-- Follows the instructions of docs/tutorial.md as a reader does, and gives the main.lua that each step leaves.
local examples = require "spec.support.examples"

local PAGE = "docs/tutorial.md"

local lines = {}
for line in io.lines(PAGE) do lines[#lines + 1] = line end

-- The captures of the nearest line above a block that matches.
local function above(block, pattern)
  for number = block.line, 1, -1 do
    if lines[number]:find(pattern) then return lines[number]:match(pattern) end
  end
end

local order, sections, steps = {}, {}, {}

for _, block in ipairs(examples.blocks(PAGE)) do
  local verb, named = above(block, "^%*%*(%a+)%*%* (.*):$")
  local where, found, name = ("%s:%d: "):format(PAGE, block.line), {}, nil
  for line in (block.code .. "\n"):gmatch(".-\n") do
    local heading = line:match("^%-%- (%[%a+%])\n")
    if heading then
      assert((verb == "Replace") == (sections[heading] ~= nil), where .. "cannot " .. verb .. " " .. heading)
      if not sections[heading] then order[#order + 1] = heading end
      name, sections[heading], found[#found + 1] = heading, "", heading
    end
    assert(name, where .. "code outside a section")
    sections[name] = sections[name] .. line
  end
  assert(verb == "Create" or named:gsub("[^[]*(%b[])[^[]*", "%1") == table.concat(found),
    where .. "the instruction names other sections than the code has")

  local file = {}
  for index, heading in ipairs(order) do file[index] = sections[heading] end
  steps[tonumber(above(block, "^## (%d+)%."))] = table.concat(file)
end

return steps
