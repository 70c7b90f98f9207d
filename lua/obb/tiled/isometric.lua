-- Tiled's isometric projection. Its objects are stored in map coordinates, which run along the two edges of a cell and
-- count one cell's height for each cell.

local fields = require((...):match("^(.*)%.isometric$") .. ".fields")

---@class obb.tiled.Projection
---@field x number the top corner of the first cell, in pixels
---@field y number
---@field width number of a cell's diamond, in pixels
---@field height number

local isometric = {}

---@param width number
---@param height number
---@param rows number the first cell lies so far right that the last row starts at x = 0
---@param top number
---@return obb.tiled.Projection
function isometric.projection(width, height, rows, top)
  if width <= 0 or height <= 0 then
    fields.fail("an isometric cell cannot be %g by %g pixels", width, height)
  end
  local left = rows * width / 2
  return {x = left - left % 1, y = top, width = width, height = height}
end

--- A step in map coordinates, in pixels.
---@param projection obb.tiled.Projection
---@param u number
---@param v number
---@return number dx
---@return number dy
function isometric.step(projection, u, v)
  return (u - v) * projection.width / (2 * projection.height), (u + v) / 2
end

--- The inverse of `step`.
---@param projection obb.tiled.Projection
---@param dx number
---@param dy number
---@return number u
---@return number v
function isometric.map_step(projection, dx, dy)
  local across = dx * projection.height / projection.width
  return dy + across, dy - across
end

--- The most that the projection lengthens anything.
---@param projection obb.tiled.Projection
---@return number
function isometric.stretch(projection)
  return math.max(projection.width / projection.height, 1) / math.sqrt(2)
end

--- An object's position in pixels.
---@param projection? obb.tiled.Projection none if the object is in orthogonal coordinates
---@param object table
---@return number x
---@return number y
function isometric.position(projection, object)
  local x, y = fields.number(object, "x"), fields.number(object, "y")
  if not projection then
    return x, y
  end
  x, y = isometric.step(projection, x, y)
  return projection.x + x, projection.y + y
end

return isometric
