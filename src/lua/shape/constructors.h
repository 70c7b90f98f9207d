// What the ways of making a shape share. Those that make an object push it.
#ifndef OBB_LUA_SHAPE_CONSTRUCTORS_H
#define OBB_LUA_SHAPE_CONSTRUCTORS_H

#include "lua/runtime/tables.h"
#include "lua/shape/setters.h"

// Runs an operation on `count` arguments.
INTERNAL void obb_apply_arguments(lua_State *L, int first, Operation *operation, Object *object, int count);

// Raises for more than that many arguments, and pushes the first again.
INTERNAL Source obb_push_first_argument(lua_State *L, int arguments);

// From the table that is the first argument.
INTERNAL void obb_box_from_table(lua_State *L);

// Reads `origin` and `direction`, and leaves the ray endless. With 0 dimensions, the origin tells them.
INTERNAL Object *obb_ray_from_table(lua_State *L, int dimensions);

// From the points on top of the stack.
INTERNAL Object *obb_polygon_from_points(Source source);

// From the vertices of a hull, on top of the stack. It is that hull again, to the bit.
INTERNAL Object *obb_hull_from_vertices(Source source);

// With a copy of the geometry.
INTERNAL Object *obb_push_hull(lua_State *L, const Hull *geometry);

// Raises unless the value on top of the stack is a list that a compound could have. Returns its length.
INTERNAL int obb_check_parts(Source source);

// Takes a list of that many convex shapes on top of the stack. No script may have the list.
INTERNAL Object *obb_compound_from_shapes(Source source, int count);

// From a list of points, taken in threes, on top of the stack.
INTERNAL Object *obb_mesh_from_points(Source source);

#endif
