// The Lua values that a shape keeps alive: its user data and its geometry. `shape` is an index on the stack.
#ifndef OBB_LUA_SHAPE_USER_DATA_H
#define OBB_LUA_SHAPE_USER_DATA_H

#include "lua/runtime/object.h"

// Pops the value that holds a new shape's geometry, and keeps it alive with the shape.
INTERNAL void obb_keep_geometry(lua_State *L, int shape);
INTERNAL void obb_push_geometry(lua_State *L, int shape);

// Pushes a copy that shares the geometry, without the layers, flags or user data.
INTERNAL Object *obb_push_bare_copy(lua_State *L, int shape);

// Pops the value. It allocates only for the first that a shape ever has.
INTERNAL void obb_store_user_data(lua_State *L, int shape);
INTERNAL void obb_push_user_data(lua_State *L, int shape);

#endif
