---@meta _
-- luacheck: ignore 212 241

---@class (exact) obb.FilterFields
---@field mask? integer Keeps the shapes on any of these layers, in place of the two-way match.
---@field ignore? obb.Shape
---@field sensors? boolean

--- A table of options, a mask, or a function that sees every shape and returns true to keep it.
---@alias obb.Filter obb.FilterFields|integer|(fun(shape: obb.AnyShape): any)

---@alias obb.Response
---| "slide" # Move on along the surface.
---| "stop" # End the move here.
---| "bounce" # Reflect what is left of the move.
---| "cross" # Pass through, and report it.
---| "ignore" # Pass through, unlisted.

--- Chooses what a mover does about a shape that it meets. False is "ignore"; nil is the default.
--- If `other` has parts, the part follows the normal: in 2D, it comes in place of `nz`.
---@alias obb.Respond fun(shape: obb.AnyShape, other: obb.AnyShape, depth: number,
--- nx: number, ny: number, nz: number, part: integer?): obb.Response|false|nil

--- A shape or part met by a move, with the contact point and the normal out of it.
---@class obb.Hit
---@field other obb.AnyShape
---@field part? integer If `other` has parts.
---@field response obb.Response
---@field depth number Above 0 only for an overlap at the start.
---@field x number
---@field y number
---@field z number In 3D.
---@field nx number
---@field ny number
---@field nz number In 3D.

---@class (exact) obb.WalkOptions
---@field up? obb.Vector `{0, -1}` by default, and in 3D `{0, 1, 0}`.
---@field slope? number Radians. A face within this angle of `up` is ground; 50° by default.
---@field step? number The highest ledge that it climbs, from its feet; 0 by default.
---@field snap? number How far down it follows the ground. By default, `step` and the fall of the steepest ground.
---@field respond? obb.Respond

---@class (exact) obb.ShoveOptions
---@field mask? integer The layers that can be pushed or carried; all by default.
---@field up? obb.Vector With it, whatever stands on a shape that moves is carried.

---@class (exact) obb.HookOptions
---@field between? integer[] Two masks: only pairs with those layers, passed in that order.
---@field priority? number Higher runs first; 0 by default.
---@field owner? any Passed to "error" hooks, and to `off` to remove all of its hooks.

--- What `on` returns, for `off`.
---@class obb.Handle

--- What `save` returns, for `restore`.
---@class obb.Snapshot

--- A set of shapes of one dimension. It keeps them alive and follows every change to them. `#world` counts them.
---@class obb.World
---@operator len: integer
local World = {}

--- Raises if the shape is in a world already.
---@generic S: obb.Shape
---@param shape S
---@return S
function World:add(shape) end

---@param shape obb.Shape
---@return boolean was_there
function World:remove(shape) end

---@param shape obb.Shape
---@return boolean
function World:has(shape) end

--- The shapes in the order added.
---@param out? table Filled, trimmed and returned in place of a new list.
---@return obb.AnyShape[]
function World:getShapes(out) end

--- Removes the shapes, and keeps the hooks.
---@return self
function World:clear() end

--- The shapes that this one collides with, sensors too.
---@param shape obb.Shape
---@param filter? obb.Filter
---@param out? table Filled, trimmed and returned in place of a new list.
---@return obb.AnyShape[]
function World:query(shape, filter, out) end

--- The shapes that contain the point, sensors too.
---@param x number
---@param y number
---@param filter? obb.Filter
---@param out? table Filled, trimmed and returned in place of a new list.
---@return obb.AnyShape[]
---@overload fun(self: obb.World, x: number, y: number, z: number, filter?: obb.Filter, out?: table): obb.AnyShape[]
function World:queryPoint(x, y, filter, out) end

--- Whether the shape or ray meets anything at all.
---@param subject obb.Shape|obb.Ray
---@param filter? obb.Filter
---@return boolean
function World:collides(subject, filter) end

--- Whether the shape is in anything deeper than the slop.
---@param shape obb.Shape
---@param filter? obb.Filter
---@return boolean
function World:overlaps(shape, filter) end

--- The ray's nearest hit, or nil.
---@param ray obb.Ray
---@param filter? obb.Filter
---@return obb.AnyShape? shape
---@return number distance
---@return number ... The point, then the normal out of the shape, then the part if the shape has parts.
function World:raycast(ray, filter) end

--- The shapes that the ray hits, nearest first.
---@param ray obb.Ray
---@param filter? obb.Filter
---@param out? table Filled, trimmed and returned in place of a new list.
---@return obb.AnyShape[]
function World:raycastAll(ray, filter, out) end

--- For each ray, the shape and the distance that `raycast` gives, or false in both lists.
---@param rays obb.Ray[]
---@param filter? obb.Filter
---@param shapes? table Filled, trimmed and returned in place of a new list.
---@param distances? table Likewise.
---@return (obb.AnyShape|false)[] shapes
---@return (number|false)[] distances
function World:raycastEach(rays, filter, shapes, distances) end

--- The first shape that this one would hit if moved by the displacement, or nil.
---@param shape obb.Shape
---@param dx number
---@param dy number
---@param filter? obb.Filter
---@return obb.AnyShape? other
---@return number t The share of the displacement, from 0 to 1.
---@return number ... The middle of the contact patch, then the normal out of `other`, then its part if it has parts.
---@overload fun(self: obb.World, shape: obb.Shape, dx: number, dy: number, dz: number,
--- filter?: obb.Filter): obb.AnyShape?, number, ...: number
function World:sweep(shape, dx, dy, filter) end

--- Every shape that this one would meet while it moves and turns to that pose, earliest first.
---@param shape obb.Shape
---@param x number
---@param y number
---@param angle number Unwrapped, and within 16 turns of its own.
---@param filter? obb.Filter
---@param out? table Filled, trimmed and returned in place of a new list.
---@return obb.AnyShape[]
---@overload fun(self: obb.World, shape: obb.Shape, x: number, y: number, z: number,
--- qx: number, qy: number, qz: number, qw: number, filter?: obb.Filter, out?: table): obb.AnyShape[]
function World:sweepTo(shape, x, y, angle, filter, out) end

--- The shape nearest to this one, or nil if none is within that distance.
---@param shape obb.Shape
---@param within number May be `math.huge`.
---@param filter? obb.Filter
---@return obb.AnyShape? other
---@return number distance
---@return number ... The nearest point on `shape`, then the one on `other`.
function World:nearest(shape, within, filter) end

--- Iterates over each colliding pair once, the earlier added first. The loop may change the world.
---@return fun(state: any): obb.AnyShape, obb.AnyShape iterator
---@return any state
function World:collisions() end

--- Moves the shape by a displacement, sliding along what it meets, and returns its new position and what it met.
---@param shape obb.Shape Not a Grid or a Mesh.
---@param dx number
---@param dy number
---@param respond? obb.Respond
---@param out? obb.Hit[] Filled, trimmed and returned in place of a new list. Its records are reused.
---@return number x
---@return number y
---@return obb.Hit[] hits
---@overload fun(self: obb.World, shape: obb.Shape, dx: number, dy: number, dz: number,
--- respond?: obb.Respond, out?: obb.Hit[]): number, number, number, obb.Hit[]
function World:moveBy(shape, dx, dy, respond, out) end

--- What `moveBy` would return, leaving the shape where it is.
---@param shape obb.Shape Not a Grid or a Mesh.
---@param dx number
---@param dy number
---@param respond? obb.Respond
---@param out? obb.Hit[] Filled, trimmed and returned in place of a new list. Its records are reused.
---@return number x
---@return number y
---@return obb.Hit[] hits
---@overload fun(self: obb.World, shape: obb.Shape, dx: number, dy: number, dz: number,
--- respond?: obb.Respond, out?: obb.Hit[]): number, number, number, obb.Hit[]
function World:testMove(shape, dx, dy, respond, out) end

--- `moveBy` for someone with feet: it stands on slopes, follows the ground and climbs ledges.
--- The displacement is the whole step, gravity included.
---@param shape obb.Shape Not a Grid or a Mesh.
---@param dx number
---@param dy number
---@param options? obb.WalkOptions
---@param out? obb.Hit[] Filled, trimmed and returned in place of a new list. Its records are reused.
---@return number x
---@return number y
---@return obb.Hit[] hits
---@return obb.AnyShape? ground What it ends standing on.
---@return number ... With ground, the normal of that face, then its part if it has parts.
---@overload fun(self: obb.World, shape: obb.Shape, dx: number, dy: number, dz: number,
--- options?: obb.WalkOptions, out?: obb.Hit[]): number, number, number, obb.Hit[], obb.AnyShape?, ...: number
function World:walk(shape, dx, dy, options, out) end

--- Moves the shape by the whole displacement, whatever is in its way, pushing and carrying others.
---@param shape obb.Shape
---@param dx number
---@param dy number
---@param options? obb.ShoveOptions
---@param out? table Filled, trimmed and returned in place of a new list.
---@return obb.AnyShape[] crushed Those that could not get clear, in the order added.
---@overload fun(self: obb.World, shape: obb.Shape, dx: number, dy: number, dz: number,
--- options?: obb.ShoveOptions, out?: table): obb.AnyShape[]
function World:shove(shape, dx, dy, options, out) end

--- Adds a hook: for a pair's events in `update`, for every move's responses, or for other hooks' errors.
---@param event "enter"|"stay"|"exit"
---@param hook fun(a: obb.AnyShape, b: obb.AnyShape)
---@param options? obb.HookOptions
---@return obb.Handle
---@overload fun(self: obb.World, event: "respond", hook: obb.Respond, options?: obb.HookOptions): obb.Handle
---@overload fun(self: obb.World, event: "error", hook: fun(message: any, owner: any, event: string),
--- options?: obb.HookOptions): obb.Handle
function World:on(event, hook, options) end

--- Removes one hook by its handle, or all of an owner's.
---@param handle_or_owner any
---@return integer removed
function World:off(handle_or_owner) end

--- Compares with the last update, and fires every "exit", then every "enter", then every "stay".
---@return self
function World:update() end

--- Saves the shapes, their order and what touches. Not inside a hook, filter or response.
---@param snapshot? obb.Snapshot One of this world's, to overwrite and return in place of a new one.
---@return obb.Snapshot
function World:save(snapshot) end

--- Goes back to a snapshot, without events. Not inside a hook, filter or response.
---@param snapshot obb.Snapshot
---@return self
function World:restore(snapshot) end

--- 16 hex digits, equal for worlds with equal shapes in the same order, of which the same pairs touch.
---@return string
function World:checksum() end

--- Everything but the hooks and the user data, as plain data for `obb.fromTable`.
---@return table
function World:toTable() end
