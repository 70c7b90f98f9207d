-- Local coordinates: a frame puts the point (u, v) at (x, y) + rotation * (scale_x * u, scale_y * v).

local obb = require((...):match("^(.*)[./]tiled%.frames$"))

---@class obb.tiled.Frame
---@field x number
---@field y number
---@field degrees number kept as Tiled gives it, so that sums of quarter turns stay exact
---@field angle number
---@field cos number
---@field sin number
---@field scale_x number
---@field scale_y number

local frames = {}

local RADIANS_PER_DEGREE = math.pi / 180
local protractor = obb.OBB(0, 0, 1, 1)

--- obb's own cosine and sine, which unlike the math library's are the same on every platform.
---@param degrees number
---@return number cos
---@return number sin
function frames.direction(degrees)
  local cos, sin = protractor:setAngle(degrees * RADIANS_PER_DEGREE):getAxes()
  return cos, sin
end

---@param x number
---@param y number
---@param degrees? number
---@param scale_x? number
---@param scale_y? number
---@return obb.tiled.Frame
function frames.new(x, y, degrees, scale_x, scale_y)
  degrees = degrees or 0
  local cos, sin = frames.direction(degrees)
  return {
    x = x, y = y, degrees = degrees, angle = degrees * RADIANS_PER_DEGREE, cos = cos, sin = sin,
    scale_x = scale_x or 1, scale_y = scale_y or 1,
  }
end

---@param frame obb.tiled.Frame
---@param u number
---@param v number
---@return number x
---@return number y
function frames.point(frame, u, v)
  u, v = u * frame.scale_x, v * frame.scale_y
  return frame.x + (frame.cos * u - frame.sin * v), frame.y + (frame.sin * u + frame.cos * v)
end

--- The frame of something at (u, v) in `parent`, turned by `degrees`; nil if uneven scale shears it.
---@param parent obb.tiled.Frame
---@param u number
---@param v number
---@param degrees number
---@return obb.tiled.Frame?
function frames.within(parent, u, v, degrees)
  local x, y = frames.point(parent, u, v)
  local scale_x, scale_y = parent.scale_x, parent.scale_y
  if degrees % 180 == 90 then
    scale_x, scale_y = scale_y, scale_x
  elseif degrees % 180 ~= 0 then
    if math.abs(scale_x) ~= math.abs(scale_y) then
      return nil
    end
    degrees = scale_x == scale_y and degrees or -degrees -- a mirror turns things the other way
  end
  return frames.new(x, y, parent.degrees + degrees, scale_x, scale_y)
end

return frames
