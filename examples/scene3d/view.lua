-- The 3D scene's looks: each shape as flat-shaded faces, with a shadow on the floor.
-- luacheck: globals love
local obb = require "obb"
local draw = require "obb.draw"
local camera = require "camera"

local graphics = love.graphics
local view = {}

local COLORS = {
  floor = {0.8, 0.84, 0.88}, terrace = {0.5, 0.62, 0.85}, ramp = {0.58, 0.72, 0.92}, crate = {0.95, 0.7, 0.4},
  wall = {0.62, 0.55, 0.82}, ball = {0.4, 0.8, 0.65}, paddle = {1, 0.85, 0.35}, walker = {1, 0.4, 0.38},
}
local SUN_X, SUN_Y, SUN_Z = 0.36, 0.8, 0.48
local SHADOW = {0.56, 0.6, 0.68}
local BOX_FACES = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}}
local RINGS = 12

local font, mesh = graphics.newFont(15), graphics.newMesh(16384, "triangles", "stream")
local shader = graphics.newShader [[
  vec4 position(mat4 transform, vec4 vertex) { return vec4((transform * vertex).xy, VertexTexCoord.x, 1.0); }
]]
local vertices

local function vertex(x, y, z, color, light)
  local screen_x, screen_y, depth = camera.project(x, y, z)
  vertices[#vertices + 1] = {screen_x, screen_y, -1 / depth, 0, color[1] * light, color[2] * light, color[3] * light}
end

local function face(corners, name, nx, ny, nz)
  local sunlight = nx * SUN_X + ny * SUN_Y + nz * SUN_Z
  for _, index in ipairs {1, 2, 3, 1, 3, 4} do
    local p = corners[index]
    vertex(p[1], p[2], p[3], COLORS[name], 0.7 + 0.33 * sunlight)
  end
  for _, index in ipairs(name ~= "floor" and sunlight > 0 and {1, 2, 3, 1, 3, 4} or {}) do
    local p = corners[index]
    local x, z = p[1] - p[2] * SUN_X / SUN_Y, p[3] - p[2] * SUN_Z / SUN_Y
    vertex(math.max(-7.5, math.min(7.5, x)), p[2] < -0.2 and -0.1 or 0.01, math.max(-6, math.min(6, z)), SHADOW, 1)
  end
end

local function box(shape)
  local points, axes = shape:getPoints(), {shape:getAxes()}
  for number, indices in ipairs(BOX_FACES) do
    local corners, axis, sign = {}, 3 * math.floor((number - 1) / 2), number % 2 == 0 and 1 or -1
    for corner, index in ipairs(indices) do
      corners[corner] = {points[3 * index + 1], points[3 * index + 2], points[3 * index + 3]}
    end
    face(corners, shape:getUserData(), sign * axes[axis + 1], sign * axes[axis + 2], sign * axes[axis + 3])
  end
end

local function on_globe(ring, slice)
  local polar, around = ring / RINGS * math.pi, slice / RINGS * math.pi
  return math.sin(polar) * math.cos(around), math.cos(polar), math.sin(polar) * math.sin(around)
end

-- A sphere, or an upright capsule: a globe whose halves are pulled apart.
local function round(shape)
  local x, y, z = shape:getPosition()
  local radius, half = shape:getRadius(), obb.type(shape) == "Capsule" and shape:getLength() / 2 or 0
  local function corner(ring, slice)
    local nx, ny, nz = on_globe(ring, slice)
    return {x + nx * radius, y + ny * radius + (ring < RINGS / 2 and half or -half), z + nz * radius}
  end
  for ring = 0, RINGS - 1 do
    for slice = 0, 2 * RINGS - 1 do
      local below, after = ring + 1, slice + 1
      local quad = {corner(ring, slice), corner(ring, after), corner(below, after), corner(below, slice)}
      face(quad, shape:getUserData(), on_globe(ring + 0.5, slice + 0.5))
    end
  end
end

function view.draw(game)
  vertices = {}
  for _, shape in ipairs(game.world:getShapes()) do
    (obb.type(shape) == "OBB" and box or round)(shape)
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
    draw.shape(game.picked, camera.project)
    graphics.print(game.picked:getUserData(), font, 16, 12)
  end
  graphics.printf("Click or arrows: walk    Space: jump    A, D: orbit    Tab: debug view", font, 0, 12, 944, "right")
end

return view
