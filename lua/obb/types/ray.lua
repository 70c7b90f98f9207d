---@meta _
-- luacheck: ignore 212 241

--- A ray, 2D or 3D, endless or of a length.
---@class obb.Ray
local Ray = {}

--- Whether the ray meets the shape. Grazing it, or ending on it, counts.
---@param shape obb.Shape
---@return boolean
function Ray:collides(shape) end

--- Where the ray first meets the shape, or nil. From inside: 0, the origin and a zero normal.
---@param shape obb.Shape
---@return number? distance
---@return number ... The point, then the normal out of the shape, then the part if the shape has parts.
function Ray:raycast(shape) end

---@return number x
---@return number y
---@return number z In 3D.
function Ray:getOrigin() end

--- A unit vector.
---@return number dx
---@return number dy
---@return number dz In 3D.
function Ray:getDirection() end

--- `math.huge` for an endless ray.
---@return number
function Ray:getLength() end

--- The point at that distance from the origin.
---@param distance number
---@return number x
---@return number y
---@return number z In 3D.
function Ray:at(distance) end

--- Aims the ray anew, with the arguments of `obb.Ray`.
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param length? number Endless by default.
---@return obb.Ray
---@overload fun(self: obb.Ray, x: number, y: number, z: number, dx: number, dy: number, dz: number,
--- length?: number): obb.Ray
function Ray:set(x, y, dx, dy, length) end

--- Aims the ray from one point to another.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return obb.Ray
---@overload fun(self: obb.Ray, x1: number, y1: number, z1: number, x2: number, y2: number, z2: number): obb.Ray
function Ray:setTo(x1, y1, x2, y2) end

---@return obb.Ray
function Ray:clone() end

--- The ray as plain data for `obb.fromTable`.
---@return table
function Ray:toTable() end
