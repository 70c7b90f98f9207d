// What the ways of making a shape share. Those that make an object push it.
#ifndef OBB_LUA_SHAPE_CONSTRUCTORS_H
#define OBB_LUA_SHAPE_CONSTRUCTORS_H

#include "lua/runtime/tables.h"
#include "lua/shape/setters.h"

// Runs an operation on `count` arguments.
INTERNAL void obb_apply_arguments(lua_State *L, int first, Operation *operation, Object *object, int count);

// Raises for more than that many arguments, and pushes the first again.
INTERNAL Source obb_push_first_argument(lua_State *L, int arguments);

// Pops the block that holds a new shape's geometry, and keeps it alive with the shape and its clones.
INTERNAL void obb_keep_geometry(lua_State *L, int shape);

// From the table that is the first argument.
INTERNAL void obb_box_from_table(lua_State *L);

// Reads `origin` and `direction`, and leaves the ray endless. With 0 dimensions, the origin tells them.
INTERNAL Object *obb_ray_from_table(lua_State *L, int dimensions);

// From the points on top of the stack.
INTERNAL Object *obb_polygon_from_points(Source source);

// From the vertices of a hull, on top of the stack. It is that hull again, to the bit.
INTERNAL Object *obb_hull_from_vertices(Source source);

#endif
