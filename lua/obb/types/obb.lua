---@meta obb
-- luacheck: ignore 212 241
-- Editor types for the module. The files of this folder are read by lua-language-server and never run.

---@alias obb.Dimensions 2|3
---@alias obb.Vector number[]|{x: number, y: number, z: number?}
---@alias obb.Quaternion number[]|{x: number, y: number, z: number, w: number}
---@alias obb.Points number[]|obb.Vector[] A flat list of numbers, or a list of vectors.

--- Points, which may also be rows with more numbers after their coordinates, or any values with `x`, `y` and `z`.
---@alias obb.Vertices obb.Points|table[]|userdata[]|ffi.cdata*[]

---@class (exact) obb.BoxFields
---@field center obb.Vector Its length makes the box 2D or 3D.
---@field size? obb.Vector Full widths. Give this or `half`.
---@field half? obb.Vector Half widths.
---@field angle? number In 2D. Give at most one of `angle`, `quaternion` and `axes`.
---@field quaternion? obb.Quaternion In 3D.
---@field axes? obb.Vector[] The box's own axes, square to one another. Each one's length multiplies that size.

---@class (exact) obb.RayFields
---@field origin obb.Vector
---@field direction obb.Vector
---@field length? number Endless by default.

--- Oriented boxes, rays, other convex shapes and shapes with parts, in 2D and 3D.
---@class obb
---@field _VERSION string
---@field slop number An overlap this shallow is a graze, and a gap this narrow is a touch: 1e-6.
local obb = {}

--- An oriented box, by its centre and full widths. Angles are radians.
---@param x number
---@param y number
---@param width number
---@param height number
---@param angle? number
---@return obb.OBB
---@overload fun(x: number, y: number, z: number, width: number, height: number, depth: number): obb.OBB
---@overload fun(x: number, y: number, z: number, width: number, height: number, depth: number,
--- qx: number, qy: number, qz: number, qw: number): obb.OBB
---@overload fun(fields: obb.BoxFields): obb.OBB
function obb.OBB(x, y, width, height, angle) end

--- A 2D box whose position, and pivot, is its top left corner.
---@param left number
---@param top number
---@param width number
---@param height number
---@param angle? number
---@return obb.OBB
function obb.Rect(left, top, width, height, angle) end

--- A ray from a point along a direction, which is normalised.
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param length? number Endless by default.
---@return obb.Ray
---@overload fun(x: number, y: number, z: number, dx: number, dy: number, dz: number, length?: number): obb.Ray
---@overload fun(fields: obb.RayFields): obb.Ray
function obb.Ray(x, y, dx, dy, length) end

--- A ray from one point to another.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return obb.Ray
---@overload fun(x1: number, y1: number, z1: number, x2: number, y2: number, z2: number): obb.Ray
function obb.RayTo(x1, y1, x2, y2) end

--- A convex 2D polygon of up to 1,024 points, in either winding.
---@param points obb.Points Relative to `x, y`.
---@param x? number
---@param y? number
---@param angle? number
---@return obb.Polygon
function obb.Polygon(points, x, y, angle) end

---@param x number
---@param y number
---@param radius number
---@return obb.Circle
function obb.Circle(x, y, radius) end

---@param x number
---@param y number
---@param z number
---@param radius number
---@return obb.Sphere
function obb.Sphere(x, y, z, radius) end

--- Everything within `radius` of a line segment. Its position is midway between the ends.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius number
---@return obb.Capsule
---@overload fun(x1: number, y1: number, z1: number, x2: number, y2: number, z2: number, radius: number): obb.Capsule
function obb.Capsule(x1, y1, x2, y2, radius) end

--- The 3D convex hull of the points, positioned at the origin. Past 1,024 corners it raises, unless given `most`.
---@param points obb.Vertices
---@param most? integer From 4 to 1,024: keeps at most this many corners, chosen to lose little.
---@return obb.Hull
function obb.Hull(points, most) end

--- One shape made of copies of convex shapes, as they are placed now; positioned at the origin.
---@param parts (obb.ConvexShape|obb.Points)[] All of one dimension. A list of points is a 2D polygon.
---@return obb.Compound
function obb.Compound(parts) end

--- A 3D surface of triangles: two-sided, hollow, in any winding; positioned at the origin.
---@param points obb.Vertices|obb.Vertices[] Without `indices` they are taken in threes, or are a list of triangles.
---@param indices? integer[]|integer[][] They count from 1, flat or in threes.
---@return obb.Mesh
function obb.Mesh(points, indices) end

--- A grid of empty cells. Its position is its lowest corner.
---@param columns integer
---@param rows integer
---@param width number Of one cell.
---@param height number
---@return obb.Grid
---@overload fun(nx: integer, ny: integer, nz: integer, width: number, height: number, depth: number): obb.Grid
function obb.Grid(columns, rows, width, height) end

--- An empty world.
---@param dimensions? obb.Dimensions 2 by default.
---@return obb.World
function obb.World(dimensions) end

--- A tight box round the points: in 2D, the one of least area.
---@param points obb.Vertices
---@param dimensions? obb.Dimensions A flat list is 2D unless this is 3, and a longer row 3D unless it is 2.
---@return obb.OBB
function obb.fit(points, dimensions) end

--- Cuts a 2D outline, less its holes, into convex pieces. They may touch but not cross, and have 10,000 points in all.
---@param outline obb.Points
---@param holes? obb.Points[]
---@return number[][] pieces Each a flat list of points, ready for `obb.Polygon`.
function obb.decompose(outline, holes) end

--- The shape, ray or world that `toTable` wrote.
---@param stored table
---@return any object
function obb.fromTable(stored) end

--- The type and dimensions of a shape, ray, world or snapshot; nil for any other value.
---@param value any
---@return "OBB"|"Polygon"|"Circle"|"Sphere"|"Capsule"|"Hull"|"Compound"|"Grid"|"Mesh"|"Ray"|"World"|"Snapshot"|nil type
---@return obb.Dimensions? dimensions
function obb.type(value) end

return obb
