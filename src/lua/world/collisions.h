// What the module and the fast path need of the loop over collisions.
#ifndef OBB_LUA_WORLD_COLLISIONS_H
#define OBB_LUA_WORLD_COLLISIONS_H

#include "lua/runtime/library.h"

// Sets KEPT_ITERATOR and KEPT_ITERATOR_MAKER, where this Lua needs them.
INTERNAL void obb_keep_iterator(lua_State *L, int kept);

// The fields of a world's ANCHOR_LOOPS.
enum { LOOPS_MEMORY = 1, LOOPS_ITERATOR };

// The operation of `collisions` takes that memory as `other`, and these as its first number.
typedef enum LoopRequest {
  LOOP_START,   // gives a ticket
  LOOP_ADVANCE, // takes a ticket as the second number, and gives the next pair's slots
  LOOP_REPEAT   // the same, but the current pair counts: for when the slots have changed under the caller
} LoopRequest;

#endif
