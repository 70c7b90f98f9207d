-- Dots and lines, and the size of the view, under the current transform of love.graphics.
-- luacheck: read globals love

local DOT_PIXELS = 2.5
local CLIP_STEPS = 32

local pen = {}

---@param x number
---@param y number
---@param z? number
---@return number
function pen.length(x, y, z)
  return math.sqrt(x * x + y * y + (z or 0) ^ 2)
end

---@return number size of one pixel
function pen.pixel()
  local x, y = love.graphics.inverseTransformPoint(0, 0)
  local far_x, far_y = love.graphics.inverseTransformPoint(1000, 0)
  return pen.length(far_x - x, far_y - y) / 1000
end

--- The size of the screen or canvas, in pixels.
---@return number width
---@return number height
function pen.target_size()
  local target = love.graphics.getCanvas()
  while type(target) == "table" do -- as it is with a depth or stencil canvas
    target = target[1] or target.depthstencil
  end
  return (target or love.graphics):getDimensions()
end

---@param x number? nil draws nothing
---@param y number?
function pen.dot(x, y)
  if x then
    love.graphics.circle("fill", x, y, DOT_PIXELS * pen.pixel(), 8)
  end
end

--- A line of no length is a dot.
---@param x1 number?
---@param y1 number?
---@param x2 number?
---@param y2 number?
function pen.line(x1, y1, x2, y2)
  if x1 == x2 and y1 == y2 then
    pen.dot(x1, y1)
  else
    love.graphics.line(x1, y1, x2, y2)
  end
end

--- Draws the part of a line for which `project` has an answer.
---@param project obb.draw.Project
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
function pen.line_3d(project, x1, y1, z1, x2, y2, z2)
  local from_x, from_y = project(x1, y1, z1)
  local to_x, to_y = project(x2, y2, z2)
  if from_x and not to_x then
    local seen, unseen = 0, 1
    for _ = 1, CLIP_STEPS do
      local t = (seen + unseen) / 2
      local x, y = project(x1 + (x2 - x1) * t, y1 + (y2 - y1) * t, z1 + (z2 - z1) * t)
      if x then
        seen, to_x, to_y = t, x, y
      else
        unseen = t
      end
    end
  elseif to_x and not from_x then
    return pen.line_3d(project, x2, y2, z2, x1, y1, z1)
  end
  if to_x then
    pen.line(from_x, from_y, to_x, to_y)
  end
end

return pen
