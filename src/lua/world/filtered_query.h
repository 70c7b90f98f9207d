// Runs a world query under a script's filter.
#ifndef OBB_LUA_WORLD_FILTERED_QUERY_H
#define OBB_LUA_WORLD_FILTERED_QUERY_H

#include "lua/runtime/errors.h"
#include "world/query.h"

// Changes a query's default filter as the Call's says, which is no function. Returns false if it refuses.
static inline bool apply_plain_filter(Filter *filter, Call *call) {
  if (call->filter & FILTER_MASK) {
    if (!obb_to_bits(call->mask, &filter->mask)) return refuse(call, BLAME_FILTER, NOT_BITS);
    filter->is_mutual = false;
  }
  if (call->filter & FILTER_IGNORE) filter->ignored = &((const ShapeObject *)call->ignored)->proxy;
  if (call->filter & (FILTER_SENSORS | FILTER_NO_SENSORS))
    filter->takes_sensors = call->filter & FILTER_SENSORS;
  return true;
}

INTERNAL int obb_query_with_filter(World *world, Query *query, Call *call);

// As world_query, with the Call's filter; or REFUSED. A function's error is raised. A function may run any
// method, so whatever else the Call held is gone afterwards.
static inline int filtered_query(World *world, Query *query, Call *call) {
  call->clock++;
  return call->filter ? obb_query_with_filter(world, query, call) : world_query(world, query);
}

#endif
