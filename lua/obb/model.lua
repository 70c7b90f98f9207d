-- The points and triangles of a 3D model, from an OBJ file's text or a LÖVE Mesh. See docs/models.md.

local root = (...):match("^(.*)[./]model$")
local love_mesh = require(root .. ".model.love_mesh")
local obj = require(root .. ".model.obj")

local model = {}

-- Runs a reader, which gives points and indices or else nil and a cause. Errors are raised at the caller's line.
local function read(name, reader, source, ...)
  for index = 1, select("#", ...) do
    if select(index, ...) ~= nil then
      error(("bad argument #%d to '%s' (too many arguments)"):format(index + 1, name), 3)
    end
  end
  local points, result = reader(source)
  if not points then
    error(("bad argument #1 to '%s' (%s)"):format(name, result), 3)
  end
  return points, result
end

--- All the vertices of a Wavefront OBJ file, and its faces cut into triangles, both in the file's order.
---@param text string the file's contents
---@return number[] points x, y and z of each vertex
---@return integer[] indices three for each triangle, counting vertices from 1
function model.fromOBJ(text, ...)
  local points, indices = read("fromOBJ", obj.read, text, ...) -- a tail call would lose the caller's line
  return points, indices
end

--- All the vertices of a LÖVE Mesh, and the triangles that it draws.
---@param mesh userdata a Mesh whose draw mode is "triangles", "strip" or "fan"
---@return number[] points x, y and z of each vertex
---@return integer[] indices three for each triangle, counting vertices from 1
function model.fromLove(mesh, ...)
  local points, indices = read("fromLove", love_mesh.read, mesh, ...)
  return points, indices
end

return model
