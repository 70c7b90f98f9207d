// Runs a world query under a script's filter.
#ifndef OBB_LUA_WORLD_FILTERED_QUERY_H
#define OBB_LUA_WORLD_FILTERED_QUERY_H

#include "lua/runtime/errors.h"
#include "world/query.h"

INTERNAL int obb_query_with_filter(World *world, Query *query, Call *call);

// As world_query, with the Call's filter; or REFUSED. A function's error is raised. A function may run any
// method, so whatever else the Call held is gone afterwards.
static inline int filtered_query(World *world, Query *query, Call *call) {
  call->clock++;
  return call->filter ? obb_query_with_filter(world, query, call) : world_query(world, query);
}

#endif
