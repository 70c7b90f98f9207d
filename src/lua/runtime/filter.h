// Reads a filter argument: a mask, a table or a function.
#ifndef OBB_LUA_RUNTIME_FILTER_H
#define OBB_LUA_RUNTIME_FILTER_H

#include "lua/runtime/errors.h"

// Reads the filter at an index into a Call that has none. Allocates nothing.
INTERNAL void obb_read_filter(lua_State *L, int argument, Call *call);

#endif
