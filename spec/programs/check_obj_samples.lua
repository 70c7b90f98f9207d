-- Usage: check_obj_samples.lua FOLDER
-- Checks obb.model on Assimp's sample models: each OBJ file gives the triangles and area that Assimp finds, or is
-- refused at the line that is broken.
local model = require "obb.model"
local areas = require "spec.support.areas"
local expect = require "spec.support.expect"

local BROKEN = {
  ["OBJ/box_UTF16BE.obj"] = "line 1: .*UTF%-8",
  ["OBJ/number_formats.obj"] = "line 11: '3.1%+e2' is not a number",
  ["invalid/empty.obj"] = "no vertices",
  ["invalid/malformed.obj"] = "line 28: there is no vertex '0'",
  ["invalid/malformed2.obj"] = "line 23: a face needs 3 corners",
}

-- Their numbers of vertices. Assimp exports no STL file without a face.
local FACELESS = {["OBJ/point_cloud.obj"] = 3, ["OBJ/testline.obj"] = 8, ["OBJ/testpoints.obj"] = 8}

local function read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

-- Assimp's triangles as points and indices, by way of an STL file.
local function assimp_triangles(path)
  local stl, points, indices = os.tmpname(), {}, {}
  local pipe = assert(io.popen(("assimp export '%s' '%s' -fstl -tri 2>&1"):format(path, stl)))
  local log = pipe:read("*a")
  pipe:close()
  local text = read(stl)
  os.remove(stl)
  assert(text ~= "", log)
  for facet in text:gmatch("outer loop(.-)endloop") do
    if select(2, facet:gsub("vertex", "")) == 3 then
      for number in facet:gsub("vertex", ""):gmatch("%S+") do points[#points + 1] = tonumber(number) end
    end
  end
  for i = 1, #points / 3 do indices[i] = i end
  return points, indices
end

local function check_sample(folder, name)
  local is_read, points, indices = pcall(model.fromOBJ, read(folder .. "/" .. name))
  if BROKEN[name] then
    assert(not is_read and points:find(BROKEN[name]), name .. " is not refused for its fault")
    return print(("%s: %s"):format(name, points))
  end
  assert(is_read, points)
  if FACELESS[name] then return expect.near({FACELESS[name], 0}, {#points / 3, #indices}, 0, name) end
  local their_points, their_indices = assimp_triangles(folder .. "/" .. name)
  local area = areas.total_area(their_points, their_indices)
  expect.near(#their_indices / 3, #indices / 3, 0, name .. ", triangles")
  expect.near(area, (areas.total_area(points, indices)), 1e-4 * area, name .. ", area") -- Assimp has floats
  print(("%s: %d triangles, area %.6g"):format(name, #indices / 3, area))
end

local listing, count = assert(io.popen(("cd '%s' && ls OBJ/*.obj invalid/*.obj"):format(arg[1]))), 0
for name in listing:lines() do
  check_sample(arg[1], name)
  count = count + 1
end
listing:close()
expect.at_least(20, count, "samples")
