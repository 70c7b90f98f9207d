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

// These push a list and return 1: after removing what follows that length; after filling `out` from the Call.
INTERNAL int obb_end_list(lua_State *L, int list, int length);
INTERNAL int obb_push_call_list(lua_State *L, const Arguments *arguments, int length);

static inline void push_vector(lua_State *L, Vector v, int dimensions) {
  for (int i = 0; i < dimensions; i++) lua_pushnumber(L, component(v, i) + 0.0);
}

// For a list that may be longer than a Call's, and so goes straight into a table. That runs no finalizer.
// Returns the new length.
static inline int append_vector(lua_State *L, int list, int length, Vector v, int dimensions) {
  for (int axis = 0; axis < dimensions; axis++) {
    lua_pushnumber(L, component(v, axis) + 0.0);
    lua_rawseti(L, list, ++length);
  }
  return length;
}

#endif
