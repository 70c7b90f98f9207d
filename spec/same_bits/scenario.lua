-- Makes every call of obb with seeded inputs, and prints a running hash of the results after each section.
-- The last line is the hash of them all, which spec/same_bits/pinned.txt holds.
local digest = require "spec.same_bits.digest"

local function sections_in(dimensions)
  return function(name) print(("%s %dD %s"):format(digest.flush(), dimensions, name)) end
end

for dimensions = 2, 3 do
  local section = sections_in(dimensions)
  require("spec.same_bits.shapes").run(section, dimensions)
  if dimensions == 3 then require "spec.same_bits.hulls"(section) end
  require("spec.same_bits.worlds").run(section, dimensions)
end
for dimensions = 2, 3 do require("spec.same_bits.parts").run(sections_in(dimensions), dimensions) end
for dimensions = 2, 3 do require "spec.same_bits.characters"(sections_in(dimensions), dimensions) end
for dimensions = 2, 3 do require "spec.same_bits.rollback"(sections_in(dimensions), dimensions) end
print(digest.flush())
