-- Makes every call of obb with seeded inputs, and prints a running hash of the results after each section.
-- The last line is the hash of them all, which spec/same_bits/pinned.txt holds.
local digest = require "spec.same_bits.digest"

for dimensions = 2, 3 do
  local function section(name) print(("%s %dD %s"):format(digest.flush(), dimensions, name)) end
  require "spec.same_bits.shapes"(section, dimensions)
  if dimensions == 3 then require "spec.same_bits.hulls"(section) end
  require "spec.same_bits.worlds"(section, dimensions)
end
print(digest.flush())
