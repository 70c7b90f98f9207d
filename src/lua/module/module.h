// The module as a whole.
#ifndef OBB_LUA_MODULE_MODULE_H
#define OBB_LUA_MODULE_MODULE_H

#include "lua/runtime/library.h"

// Every list of methods in turn, and then NULL.
INTERNAL const Method *obb_method_list(int index);

INTERNAL extern const Method obb_identity_methods[];

// Pushes what lua/obb/fast.lua needs. Only the first call in a Lua state pushes anything.
INTERNAL int obb_describe_fast_path(lua_State *L);

// Pushes a new module table.
INTERNAL void obb_push_module(lua_State *L);

// What `require "obb.core"` calls. obb.h declares it too, but only a host's build has that header.
EXPORTED int luaopen_obb_core(lua_State *L); // NOLINT(readability-redundant-declaration)

#endif
