-- Run by: make figures
for path, svg in pairs(require "scripts.figures.diagrams") do
  local file = assert(io.open(path, "wb"))
  assert(file:write(svg))
  assert(file:close())
end
