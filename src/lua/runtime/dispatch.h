// Calls a method through Lua's C API: read, run, push.
#ifndef OBB_LUA_RUNTIME_DISPATCH_H
#define OBB_LUA_RUNTIME_DISPATCH_H

#include "lua/runtime/errors.h"

typedef struct Arguments {
  Object *self, *other;
  Call *call;       // holds the numbers and the filter
  int first_number; // indexes on the stack
  int last;         // where `out` is, which is made if it was not given
} Arguments;

// Checks the types of the running method's arguments, all but its `values`.
INTERNAL Arguments obb_read_arguments(lua_State *L);

// Raises what an operation refused.
INTERNAL _Noreturn void obb_raise_refusal(lua_State *L, const Arguments *arguments);

INTERNAL int obb_dispatch(lua_State *L);

// Ends a list of that length, by removing what follows it.
INTERNAL void obb_trim(lua_State *L, int list, int length);

#endif
