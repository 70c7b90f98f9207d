-- Reads the positions and triangles of a LÖVE Mesh.

local love_mesh = {}

local function is_mesh(value)
  local answers, answer = pcall(function() return value:typeOf("Mesh") end)
  return answers and answer == true
end

local function position_attribute(mesh)
  for index, attribute in ipairs(mesh:getVertexFormat()) do
    if attribute[1] == "VertexPosition" then
      return index
    end
  end
end

-- The vertices that it draws, in order.
local function drawn_vertices(mesh)
  local map, drawn = mesh:getVertexMap(), {}
  local total = map and #map or mesh:getVertexCount()
  local first, count = mesh:getDrawRange()
  first, count = first or 1, count or total
  for place = first, math.min(first + count - 1, total) do
    drawn[#drawn + 1] = map and map[place] or place
  end
  return drawn
end

local function triangles(drawn, mode)
  local indices = {}
  for last = 3, #drawn, mode == "triangles" and 3 or 1 do
    local a, b = drawn[mode == "fan" and 1 or last - 2], drawn[last - 1]
    if mode == "strip" and last % 2 == 0 then -- so that the whole strip faces one way
      a, b = b, a
    end
    local count = #indices
    indices[count + 1], indices[count + 2], indices[count + 3] = a, b, drawn[last]
  end
  return indices
end

---@param mesh any
---@return number[]? points
---@return integer[]|string indices or the cause of a failure
function love_mesh.read(mesh)
  if not is_mesh(mesh) then
    return nil, "LÖVE Mesh expected, got " .. type(mesh)
  end
  local attribute, mode = position_attribute(mesh), mesh:getDrawMode()
  if not attribute then
    return nil, "its vertex format has no VertexPosition"
  elseif mode ~= "triangles" and mode ~= "strip" and mode ~= "fan" then
    return nil, ("its draw mode is '%s', which makes no triangles"):format(mode)
  end
  local points = {}
  for vertex = 1, mesh:getVertexCount() do
    local x, y, z = mesh:getVertexAttribute(vertex, attribute)
    points[3 * vertex - 2], points[3 * vertex - 1], points[3 * vertex] = x, y or 0, z or 0
  end
  return points, triangles(drawn_vertices(mesh), mode)
end

return love_mesh
