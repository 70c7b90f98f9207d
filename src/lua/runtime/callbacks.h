// Calling a script back, and memory that lasts while it runs.
#ifndef OBB_LUA_RUNTIME_CALLBACKS_H
#define OBB_LUA_RUNTIME_CALLBACKS_H

#include "lua/runtime/errors.h"

enum { MAX_DEPTH = 32 }; // LuaJIT does not guard the C stack

// As lua_pcall with one result, which is the error if it returns false. Never raises. The running method's
// self is a world.
//
// Once callbacks have nested too deep, all fail until the outermost returns. Hooks' errors are caught at
// every level, so a hook that recursed twice would otherwise run 2^32 times.
INTERNAL bool obb_call_back(lua_State *L, int arguments);

// Raises if a callback would fail for that reason.
INTERNAL void obb_check_depth(lua_State *L);

// Pushes a scratch table. After an error it is simply garbage, so nothing leaks.
INTERNAL int obb_borrow_scratch(lua_State *L);
INTERNAL void obb_return_scratch(lua_State *L, int scratch);

// The scratch's memory, grown to `*count` items at least, with what it held. Sets `*count` to what fits.
INTERNAL void *obb_scratch_memory(lua_State *L, int scratch, size_t size, int *count);

#endif
