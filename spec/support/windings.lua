-- How often closed paths wind round each area of the plane, by brute force. It is for small whole coordinates, where
-- rounding decides nothing.
local windings = {}

local function edges_of(paths)
  local edges = {}
  for index, path in ipairs(paths) do
    local x, y = path[#path - 1], path[#path]
    for i = 1, #path, 2 do
      edges[#edges + 1] = {path = index, x = x, y = y, dx = path[i] - x, dy = path[i + 1] - y}
      x, y = path[i], path[i + 1]
    end
  end
  return edges
end

-- The x of every corner and crossing, in order, and whether any edges cross away from their ends.
local function stops_of(edges)
  local stops, has_crossing = {}, false
  for _, a in ipairs(edges) do
    stops[#stops + 1] = a.x
    for _, b in ipairs(edges) do
      local across = a.dx * b.dy - a.dy * b.dx
      local s = ((b.x - a.x) * b.dy - (b.y - a.y) * b.dx) / across
      local t = ((b.x - a.x) * a.dy - (b.y - a.y) * a.dx) / across
      if s > 0 and s < 1 and t > 0 and t < 1 then stops[#stops + 1], has_crossing = a.x + s * a.dx, true end
    end
  end
  table.sort(stops)
  return stops, has_crossing
end

--- Cuts the plane into trapezoids, and lists each as its middle `x` and `y`, its `area`, and at [i] the winding of
--- path i. Also says whether any edges cross.
function windings.cells(paths)
  local edges, cells = edges_of(paths), {}
  local stops, has_crossing = stops_of(edges)
  for i = 2, #stops do
    local x, width, met = (stops[i - 1] + stops[i]) / 2, stops[i] - stops[i - 1], {}
    for _, edge in ipairs(width > 1e-9 and edges or {}) do
      if (edge.x < x) ~= (edge.x + edge.dx < x) then
        met[#met + 1] = {edge = edge, y = edge.y + (x - edge.x) / edge.dx * edge.dy}
      end
    end
    table.sort(met, function(a, b) return a.y < b.y end)
    local below = {}
    for j = 1, #met - 1 do
      local edge, height = met[j].edge, met[j + 1].y - met[j].y
      local cell = {x = x, y = met[j].y + height / 2, area = width * height}
      for path = 1, #paths do cell[path] = below[path] or 0 end
      cell[edge.path] = cell[edge.path] + (edge.dx > 0 and 1 or -1)
      below = cell
      if height > 1e-9 then cells[#cells + 1] = cell end
    end
  end
  return cells, has_crossing
end

--- The area inside the first path and outside the others, and whether any edges cross. The area is nil unless each
--- path winds once, and one way, round some area, and the holes lie apart inside the first.
function windings.area(paths)
  local cells, has_crossing = windings.cells(paths)
  local area, ways = 0, {}
  for _, cell in ipairs(cells) do
    local layers = 0
    for path, winding in ipairs(cell) do
      if winding ~= 0 then
        ways[path], layers = ways[path] or winding, layers + (path == 1 and 1 or -1)
        if winding ~= ways[path] or math.abs(winding) > 1 then return nil end
      end
    end
    if layers < 0 then return nil end
    area = area + layers * cell.area
  end
  for path = 1, #paths do
    if not ways[path] then return nil end
  end
  return area, has_crossing
end

return windings
