-- The 3D scene's looks: each shape as flat-shaded triangles, with a shadow on the floor.
-- luacheck: globals love
local obb = require "obb"
local draw = require "obb.draw"
local camera = require "camera"

local graphics = love.graphics
local view = {}

local COLORS = {
  floor = {0.8, 0.84, 0.88}, level = {0.52, 0.64, 0.88}, crate = {0.95, 0.7, 0.4}, ball = {0.4, 0.8, 0.65},
  lift = {1, 0.85, 0.35}, crusher = {0.5, 0.48, 0.58}, walker = {1, 0.4, 0.38},
}
local SUN_X, SUN_Y, SUN_Z = 0.36, 0.8, 0.48
local SHADOW = {0.56, 0.6, 0.68}
local FLOOR_X, FLOOR_Z = 7, 5.5 -- how far the floor reaches
local RINGS = 12

local font, mesh = graphics.newFont(15), graphics.newMesh(16384, "triangles", "stream")
local shader = graphics.newShader [[
  vec4 position(mat4 transform, vec4 vertex) { return vec4((transform * vertex).xy, VertexTexCoord.x, 1.0); }
]]
local globes, vertices = {}, {}

local function clamp(value, reach)
  return math.max(-reach, math.min(reach, value))
end

local function vertex(x, y, z, color, light)
  local screen_x, screen_y, depth = camera.project(x, y, z)
  vertices[#vertices + 1] = {screen_x, screen_y, -1 / depth, 0, color[1] * light, color[2] * light, color[3] * light}
end

-- Both sides are lit alike, so the winding does not matter.
local function sunlight(x1, y1, z1, x2, y2, z2, x3, y3, z3)
  local ux, uy, uz, vx, vy, vz = x2 - x1, y2 - y1, z2 - z1, x3 - x1, y3 - y1, z3 - z1
  local nx, ny, nz = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
  return math.abs(nx * SUN_X + ny * SUN_Y + nz * SUN_Z) / math.sqrt(nx * nx + ny * ny + nz * nz)
end

local function shadow_vertex(x, y, z)
  x, z = x - y * SUN_X / SUN_Y, z - y * SUN_Z / SUN_Y
  vertex(clamp(x, FLOOR_X), y < -0.2 and -0.1 or 0.01, clamp(z, FLOOR_Z), SHADOW, 1)
end

local function triangles(p, color)
  for first = 1, #p, 9 do
    local is_floor = p[first + 1] == 0 and p[first + 4] == 0 and p[first + 7] == 0
    local light = 0.55 + 0.5 * sunlight(unpack(p, first, first + 8))
    for at = first, first + 6, 3 do
      vertex(p[at], p[at + 1], p[at + 2], is_floor and COLORS.floor or color, light)
    end
    if not is_floor then
      for at = first, first + 6, 3 do
        shadow_vertex(p[at], p[at + 1], p[at + 2])
      end
    end
  end
end

-- Points on a sphere, or on an upright capsule: a globe whose halves are pulled apart.
local function globe(shape)
  local points, radius = {}, shape:getRadius()
  local half = obb.type(shape) == "Capsule" and shape:getLength() / 2 or 0
  for ring = 0.5, RINGS do
    local polar = ring / RINGS * math.pi
    local girth, y = radius * math.sin(polar), radius * math.cos(polar) + (ring < RINGS / 2 and half or -half)
    for slice = 1, 2 * RINGS do
      local around, count = slice / RINGS * math.pi, #points
      points[count + 1], points[count + 2], points[count + 3] = girth * math.cos(around), y, girth * math.sin(around)
    end
  end
  return points
end

-- A Mesh has triangles of its own. Any other shape borrows those of a Hull.
local function triangles_of(shape)
  local kind = obb.type(shape)
  if kind == "Mesh" then
    return shape:getTriangles()
  elseif kind == "OBB" then
    return obb.Hull(shape:getPoints()):translate(0, 0.02, 0):getTriangles() -- so a box flush with the floor shows
  end
  globes[shape] = globes[shape] or obb.Hull(globe(shape))
  return globes[shape]:setPosition(shape:getPosition()):getTriangles()
end

function view.draw(game)
  vertices = {}
  for _, shape in ipairs(game.world:getShapes()) do
    triangles(triangles_of(shape), COLORS[shape:getUserData()])
  end
  mesh:setVertices(vertices)
  mesh:setDrawRange(1, #vertices)
  graphics.clear(0.13, 0.15, 0.23)
  graphics.setColor(1, 1, 1)
  graphics.push("all")
  graphics.setShader(shader)
  graphics.setDepthMode("less", true)
  graphics.draw(mesh)
  graphics.pop()
  if game.picked then
    draw.shape(game.picked:getPart(game.part or 1), camera.project)
    graphics.print(game.picked:getUserData() .. (game.part and ", triangle " .. game.part or ""), font, 16, 12)
  end
  graphics.printf("Click or arrows: walk    Space: jump    A, D: orbit    Tab: debug view", font, 0, 12, 944, "right")
end

return view
