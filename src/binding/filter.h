// Filters: a mask, a table or a function.
#ifndef OBB_FILTER_H
#define OBB_FILTER_H

#include "binding/errors.h"
#include "world/query.h"

// Reads the filter at an index into the Call. Allocates nothing.
INTERNAL void obb_read_filter(lua_State *L, int argument, Call *call);

INTERNAL int obb_find_with_filter(World *world, Query *query, Call *call);

// Runs a query under the Call's filter, and returns how many it found, or REFUSED. A function's error is
// raised. A function may run any method, so what else the Call held is gone afterwards.
static inline int find_filtered(World *world, Query *query, Call *call) {
  return call->filter ? obb_find_with_filter(world, query, call) : obb_world_find(world, query);
}

#endif
