// The module as a whole.
#ifndef OBB_LUA_MODULE_MODULE_H
#define OBB_LUA_MODULE_MODULE_H

#include "lua/runtime/library.h"

// Every list of methods in turn, and then NULL.
INTERNAL const Method *obb_method_list(int index);

INTERNAL extern const Method obb_identity_methods[];

// Pushes what lua/obb/fast.lua needs. Only the first call in a Lua state pushes anything.
INTERNAL int obb_describe_fast_path(lua_State *L);

// Keeps the shared library that holds this code loaded until the process ends.
INTERNAL void obb_pin_library(void);

// Pushes a new module table.
int luaopen_obb_core(lua_State *L);

#endif
