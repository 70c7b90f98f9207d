#include "lua/world/filtered_query.h"

#include "lua/runtime/anchor.h"
#include "lua/runtime/callbacks.h"

// Every shape that could be a result, in order, in the scratch.
static Handle *find_candidates(lua_State *L, int scratch, World *world, const Query *query, int *count) {
  Query all = *query;
  all.most = ALL_RESULTS;
  all.filter = (Filter){.mask = UINT32_MAX, .takes_sensors = true};
  int room = 64;
  Handle *handles = obb_scratch_memory(L, scratch, sizeof *handles, &room);
  while ((*count = world_query(world, &all)) > room) {
    room = *count;
    handles = obb_scratch_memory(L, scratch, sizeof *handles, &room);
  }
  for (int i = 0; i < *count; i++) handles[i] = handle_at(&world->state, world_results(world)[i].slot);
  return handles;
}

static bool function_keeps(lua_State *L, int function, World *world, Handle *handle) {
  if (!resolve_handle(&world->state, handle)) return false;
  lua_pushvalue(L, function);
  push_shape(L, 1, handle->slot);
  if (!obb_call_back(L, 1)) obb_raise(L);
  bool keeps = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return keeps;
}

// The function is never called inside a walk. It may change the world, so what it keeps is tested again.
static int find_with_function(lua_State *L, int function, World *world, Query *query) {
  int scratch = obb_borrow_scratch(L), count = 0, kept = 0;
  Handle *handles = find_candidates(L, scratch, world, query, &count);
  for (int i = 0; i < count && (query->most == ALL_RESULTS || kept == 0); i++) {
    if (!function_keeps(L, function, world, &handles[i])) continue;
    if (query->most == ALL_RESULTS || obb_world_query_among(world, query, &handles[i], 1))
      handles[kept++] = handles[i];
  }
  count = obb_world_query_among(world, query, handles, kept);
  obb_return_scratch(L, scratch);
  lua_pop(L, 1);
  return count;
}

int obb_query_with_filter(World *world, Query *query, Call *call) {
  Filter *filter = &query->filter;
  if (call->filter & FILTER_FUNCTION) return find_with_function(call->state, call->function, world, query);
  if (call->filter & FILTER_MASK) {
    if (!obb_to_bits(call->mask, &filter->mask)) return refusal(call, BLAME_FILTER, NOT_BITS);
    filter->is_mutual = false;
  }
  if (call->filter & FILTER_IGNORE) filter->ignored = &((const ShapeObject *)call->ignored)->proxy;
  if (call->filter & (FILTER_SENSORS | FILTER_NO_SENSORS))
    filter->takes_sensors = call->filter & FILTER_SENSORS;
  return world_query(world, query);
}
