---@meta _
-- luacheck: ignore 212 241
-- Shapes: first what all have, then each type's own methods.

---@alias obb.ConvexShape obb.OBB|obb.Polygon|obb.Circle|obb.Sphere|obb.Capsule|obb.Hull
---@alias obb.AnyShape obb.ConvexShape|obb.Compound|obb.Grid|obb.Mesh

--- A solid, closed, convex shape, or a union of convex parts.
--- A local point `v` lies at `position + rotation * (scale * (offset + v))`.
---@class obb.Shape
local Shape = {}

--- Whether the two share a point. Touching collides.
---@param other obb.Shape|obb.Ray
---@return boolean
function Shape:collides(other) end

--- Where the ray first meets the shape, or nil. From inside: 0, the ray's origin and a zero normal.
---@param ray obb.Ray
---@return number? distance
---@return number ... The point, then the normal out of the shape, then the part if the shape has parts.
function Shape:raycast(ray) end

--- The shortest way out of `other`: move by `depth` times the normal. Nil when they are apart.
--- With parts, it is that of the deepest pair.
---@param other obb.Shape
---@return number? depth
---@return number nx
---@return number ny
---@return number nz In 3D.
function Shape:penetration(other) end

--- The ends or corners of the patch where the two meet, midway between the surfaces. Empty when they are apart.
---@param other obb.Shape
---@param out? number[] Filled, trimmed and returned in place of a new list.
---@return number[] points A flat list.
function Shape:contacts(other, out) end

--- How far apart the two are: 0 when they collide, and nil when either has nothing in it.
---@param other obb.Shape
---@return number? distance
---@return number ... The nearest point on this shape, then the one on `other`.
function Shape:distance(other) end

--- When this shape, moving by the displacement, first touches `other`. Nil for a miss or a graze.
---@param other obb.Shape
---@param dx number
---@param dy number
---@param dz? number In 3D.
---@return number? t The share of the displacement, from 0 to 1.
---@return number ... The middle of the contact patch, then the normal out of `other`, then its part if it has parts.
function Shape:sweep(other, dx, dy, dz) end

--- As `sweep`, while this shape moves to that position and turns steadily to that rotation.
---@param other obb.Shape
---@param x number
---@param y number
---@param angle number Unwrapped, and within 16 turns of its own.
---@return number? t The share of the way, from 0 to 1.
---@return number ... The middle of the contact patch, then the normal out of `other`, then its part if it has parts.
---@overload fun(self: obb.Shape, other: obb.Shape, x: number, y: number, z: number,
--- qx: number, qy: number, qz: number, qw: number): number?, ...: number
function Shape:sweepTo(other, x, y, angle) end

--- Whether the point is inside the shape or on its surface.
---@param x number
---@param y number
---@param z? number In 3D.
---@return boolean
function Shape:contains(x, y, z) end

--- The shape's nearest point to the one given: that point itself when it is inside. Nil if the shape is empty.
---@param x number
---@param y number
---@param z? number In 3D.
---@return number? x
---@return number y
---@return number z In 3D.
function Shape:closestPoint(x, y, z) end

--- The interval that the shape covers along an axis, which is normalised.
---@param dx number
---@param dy number
---@param dz? number In 3D.
---@return number min
---@return number max
function Shape:project(dx, dy, dz) end

---@return number ... The axis-aligned minimum, then the maximum.
function Shape:getBounds() end

---@return number x
---@return number y
---@return number z In 3D.
function Shape:getPosition() end

---@generic S
---@param self S
---@param x number
---@param y number
---@param z? number In 3D.
---@return S
function Shape:setPosition(x, y, z) end

--- Moves by a displacement in world coordinates.
---@generic S
---@param self S
---@param dx number
---@param dy number
---@param dz? number In 3D.
---@return S
function Shape:translate(dx, dy, dz) end

--- Turns about the position; in 3D, about a world axis through it.
---@generic S
---@param self S
---@param angle number Radians.
---@return S
---@overload fun(self: S, angle: number, dx: number, dy: number, dz: number): S
function Shape:rotate(angle) end

--- Sets the position and the rotation in one call.
---@generic S
---@param self S
---@param x number
---@param y number
---@param angle number
---@return S
---@overload fun(self: S, x: number, y: number, z: number, qx: number, qy: number, qz: number, qw: number): S
function Shape:setPose(x, y, angle) end

---@return number dx
---@return number dy
---@return number dz In 3D.
function Shape:getOffset() end

--- Moves the shape off its pivot, along its own axes and before scale.
---@generic S
---@param self S
---@param dx number
---@param dy number
---@param dz? number In 3D.
---@return S
function Shape:setOffset(dx, dy, dz) end

---@return number sx
---@return number sy
---@return number sz In 3D.
function Shape:getScale() end

--- One factor for each axis, or one for all. Negative mirrors.
--- A round shape, a Compound or a Grid takes equal magnitudes only.
---@generic S
---@param self S
---@param sx number
---@param sy? number
---@param sz? number In 3D.
---@return S
function Shape:setScale(sx, sy, sz) end

--- Takes a world point into the frame of the shape's position and rotation. Scale and offset play no part.
---@param x number
---@param y number
---@param z? number In 3D.
---@return number x
---@return number y
---@return number z In 3D.
function Shape:toLocal(x, y, z) end

--- Takes a point from the frame of the shape's position and rotation into the world. Scale and offset play no part.
---@param x number
---@param y number
---@param z? number In 3D.
---@return number x
---@return number y
---@return number z In 3D.
function Shape:toWorld(x, y, z) end

---@return integer layers
---@return integer mask
function Shape:getLayers() end

--- Sets the layers that the shape is on, and those that it meets, as sets of 32 bits.
---@generic S
---@param self S
---@param layers integer
---@param mask? integer Kept when omitted.
---@return S
function Shape:setLayers(layers, mask) end

---@return boolean
function Shape:isStatic() end

--- Two static shapes never pair in a world. A static shape may still be moved.
---@generic S
---@param self S
---@param static boolean
---@return S
function Shape:setStatic(static) end

---@return boolean
function Shape:isSensor() end

--- A sensor is reported by a world, but blocks nothing.
---@generic S
---@param self S
---@param sensor boolean
---@return S
function Shape:setSensor(sensor) end

--- The one-way direction at length 1, along the shape's own axes. Nil if it blocks from all sides.
---@return number? dx
---@return number dy
---@return number dz In 3D.
function Shape:getOneWay() end

--- Makes the shape block movers from one side only, or with false from all sides again.
--- The direction points out of that side, along the shape's own axes: it turns with the shape, and ignores its scale.
---@generic S
---@param self S
---@param dx number|false
---@param dy? number
---@param dz? number In 3D.
---@return S
function Shape:setOneWay(dx, dy, dz) end

---@return any
function Shape:getUserData() end

---@generic S
---@param self S
---@param value any
---@return S
function Shape:setUserData(value) end

--- A Compound's parts, a Mesh's triangles or a Grid's cells, empty ones too. A convex shape has one.
---@return integer
function Shape:getPartCount() end

--- A new shape that lies where that part lies now. Nil for an empty cell or a triangle without area.
---@param part integer From 1. A cell's is `i + (j-1)*nx + (k-1)*nx*ny`.
---@return obb.ConvexShape|obb.Compound|nil part A triangle is a flat Hull, and a cell's tile may be a Compound.
function Shape:getPart(part) end

--- A copy that is in no world, with the same user data. A Grid's has cells and tiles of its own.
---@generic S
---@param self S
---@return S
function Shape:clone() end

--- Everything but the world and the user data, as plain data for `obb.fromTable`.
---@return table
function Shape:toTable() end

---@class obb.Shape2D: obb.Shape
local Shape2D = {}

--- In 2D. Radians, never wrapped.
---@return number
function Shape2D:getAngle() end

--- In 2D. A positive angle turns +x toward +y.
---@generic S
---@param self S
---@param angle number Radians.
---@return S
function Shape2D:setAngle(angle) end

---@class obb.Shape3D: obb.Shape
local Shape3D = {}

--- In 3D.
---@return number qx
---@return number qy
---@return number qz
---@return number qw
function Shape3D:getQuaternion() end

--- In 3D. The quaternion must have length 1 within 2%, and is normalised.
---@generic S
---@param self S
---@param qx number
---@param qy number
---@param qz number
---@param qw number
---@return S
function Shape3D:setQuaternion(qx, qy, qz, qw) end

--- In 3D. Sets the rotation to turns about the fixed x, then y, then z.
---@generic S
---@param self S
---@param rx number
---@param ry number
---@param rz number
---@return S
function Shape3D:setEuler(rx, ry, rz) end

--- In 3D. Sets the position, rotation and scale from a 4 by 4 matrix. Shear or perspective raises.
---@generic S
---@param self S
---@param matrix number[] A flat list of 16.
---@param order "rows"|"columns" The position is items 4, 8 and 12 in rows, and 13, 14 and 15 in columns.
---@return S
function Shape3D:setMatrix(matrix, order) end

--- An oriented box, 2D or 3D.
---@class obb.OBB: obb.Shape2D, obb.Shape3D
local OBB = {}

--- Full widths, before scale.
---@return number width
---@return number height
---@return number depth In 3D.
function OBB:getSize() end

---@param width number
---@param height number
---@param depth? number In 3D.
---@return self
function OBB:setSize(width, height, depth) end

---@return number ... The box's own unit axes, one after another: 4 numbers in 2D, 9 in 3D.
function OBB:getAxes() end

--- The corners in world coordinates. In 3D, bits 0, 1, 2 of a corner's index from 0 choose the + side of x, y, z.
---@param out? number[] Filled, trimmed and returned in place of a new list.
---@return number[] points A flat list.
function OBB:getPoints(out) end

--- A convex 2D polygon.
---@class obb.Polygon: obb.Shape2D
local Polygon = {}

--- The corners in world coordinates, in order round the outline.
---@param out? number[] Filled, trimmed and returned in place of a new list.
---@return number[] points A flat list.
function Polygon:getPoints(out) end

--- A convex 3D hull, which may be flat, a segment or a point.
---@class obb.Hull: obb.Shape3D
local Hull = {}

--- The corners in world coordinates.
---@param out? number[] Filled, trimmed and returned in place of a new list.
---@return number[] points A flat list.
function Hull:getPoints(out) end

--- The surface in world coordinates, anticlockwise from outside. A flat hull has triangles on both sides.
---@param out? number[] Filled, trimmed and returned in place of a new list.
---@return number[] triangles A flat list, with nine numbers a triangle.
function Hull:getTriangles(out) end

---@class obb.Round: obb.Shape
local Round = {}

--- Before scale.
---@return number
function Round:getRadius() end

---@generic S
---@param self S
---@param radius number
---@return S
function Round:setRadius(radius) end

---@class obb.Circle: obb.Round, obb.Shape2D

---@class obb.Sphere: obb.Round, obb.Shape3D

--- Everything within a radius of a line segment, 2D or 3D.
---@class obb.Capsule: obb.Round, obb.Shape2D, obb.Shape3D
local Capsule = {}

---@return number ... Both ends of the segment, in world coordinates.
function Capsule:getEnds() end

--- Lays the capsule between two world points: midway, unturned and with no offset. Its radius and scale stay.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return self
---@overload fun(self: obb.Capsule, x1: number, y1: number, z1: number, x2: number, y2: number, z2: number): obb.Capsule
function Capsule:setEnds(x1, y1, x2, y2) end

--- The distance between the ends, before scale.
---@return number
function Capsule:getLength() end

--- Changes the length about the midpoint. The direction outlasts a length of 0.
---@param length number
---@return self
function Capsule:setLength(length) end

--- The union of a list of convex shapes, 2D or 3D.
---@class obb.Compound: obb.Shape2D, obb.Shape3D

--- A two-sided, hollow surface of triangles. It cannot be a mover.
---@class obb.Mesh: obb.Shape3D
local Mesh = {}

--- The triangles in world coordinates, in the order and winding given.
---@param out? number[] Filled, trimmed and returned in place of a new list.
---@return number[] triangles A flat list, with nine numbers a triangle.
function Mesh:getTriangles(out) end

--- Cells of one size, 2D or 3D, each with the number of a tile. It cannot be a mover.
---@class obb.Grid: obb.Shape2D, obb.Shape3D
local Grid = {}

---@return integer columns, integer rows, integer? layers The third in 3D.
function Grid:getCellCounts() end

--- As it was given, before scale.
---@return number w, number h, number? d The third in 3D.
function Grid:getCellSize() end

--- Cells count from 1.
---@param i integer
---@param j integer
---@param k? integer In 3D.
---@return integer tile 0 for an empty cell.
function Grid:getCell(i, j, k) end

---@param i integer
---@param j integer
---@param tile integer From 0, which is empty, to 65,535.
---@return self
---@overload fun(self: obb.Grid, i: integer, j: integer, k: integer, tile: integer): obb.Grid
function Grid:setCell(i, j, tile) end

--- Sets every cell.
---@param tiles integer[] In the order of parts: x varies first, then y, then z.
---@return self
function Grid:setCells(tiles) end

--- Sets what a cell of that number holds: a copy of the shape, or nothing. By default it is a box that fills the cell.
---@param tile integer From 1 to 65,535.
---@param shape obb.ConvexShape|obb.Compound|false Placed relative to the cell's lowest corner. It may overhang.
---@return self
function Grid:setTile(tile, shape) end
