-- The manual's diagrams: the text of each SVG file, by its path. A scene places shapes and labels, and asks obb for
-- all the rest.

---@type table<string, string>
local diagrams = {}

for _, name in ipairs {"penetration", "contacts", "sweep", "slop", "offset", "slide", "walk", "parts"} do
  diagrams["docs/figures/" .. name .. ".svg"] = require("scripts.figures.scenes." .. name):svg()
end

return diagrams
