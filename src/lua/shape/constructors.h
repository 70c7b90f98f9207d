// What the ways of making a shape share. Each of these pushes the object that it makes.
#ifndef OBB_LUA_SHAPE_CONSTRUCTORS_H
#define OBB_LUA_SHAPE_CONSTRUCTORS_H

#include "lua/runtime/tables.h"
#include "lua/shape/setters.h"

// Runs an operation on `count` arguments.
INTERNAL void obb_apply_arguments(lua_State *L, int first, Operation *operation, Object *object, int count);

// From the table that is the first argument.
INTERNAL void obb_box_from_table(lua_State *L);

// Reads `origin` and `direction`, and leaves the ray endless. With 0 dimensions, the origin tells them.
INTERNAL Object *obb_ray_from_table(lua_State *L, int dimensions);

// From the points on top of the stack.
INTERNAL Object *obb_polygon_from_points(Source source);

#endif
