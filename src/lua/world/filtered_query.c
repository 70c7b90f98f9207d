#include "lua/world/filtered_query.h"

#include "lua/runtime/anchor.h"
#include "lua/runtime/callbacks.h"

// A function is never called inside a traversal. The hits are collected first, as handles, and it is asked
// about those. It may change the world, so what it keeps is tested again.

enum { BATCH_GROWTH = 4 };

typedef struct FunctionQuery {
  lua_State *L;
  int function, scratch; // indexes on the stack
  World *world;
  Query *query;
} FunctionQuery;

// Finds at most `max_results` hits, on any layer and sensors included, and leaves them in the world's
// results. Returns their number, and sets `handles` to the scratch with room for as many.
static int find_hits(const FunctionQuery *asking, int max_results, Handle **handles) {
  for (int room = 16;;) {
    *handles = obb_scratch_memory(asking->L, asking->scratch, sizeof(Handle), &room);
    Query query = *asking->query;
    query.max_results = max_results;
    query.filter = (Filter){.mask = UINT32_MAX, .takes_sensors = true};
    int count = world_query(asking->world, &query);
    if (count <= room) return count;
    room = count; // growing may run a finalizer, so the query is made again
  }
}

static Handle hit_handle(const World *world, int index) {
  return handle_at(&world->state, world_results(world)[index].slot);
}

static bool function_keeps(const FunctionQuery *asking, Handle *handle) {
  lua_State *L = asking->L;
  if (!resolve_handle(&asking->world->state, handle)) return false;
  lua_pushvalue(L, asking->function);
  push_shape(L, 1, handle->slot);
  if (!obb_call_back(L, 1)) obb_raise(L);
  bool keeps = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return keeps;
}

static int find_all_kept(const FunctionQuery *asking) {
  Handle *handles = NULL;
  int count = find_hits(asking, ALL_RESULTS, &handles), kept = 0;
  for (int i = 0; i < count; i++) handles[i] = hit_handle(asking->world, i);
  for (int i = 0; i < count; i++)
    if (function_keeps(asking, &handles[i])) handles[kept++] = handles[i];
  return obb_world_query_among(asking->world, asking->query, handles, kept);
}

// Collects the first hit, then the first 4, 16 and so on, so that the cost follows the hits that the function
// rejects. Each batch repeats the previous one's hits, which are skipped. The last takes
// all, so it ends even if the function keeps adding shapes.
static int find_first_kept(const FunctionQuery *asking) {
  World *world = asking->world;
  int shape_count = world->state.shape_count, rejected = 0;
  for (int max_results = 1;;
       max_results = max_results < shape_count / BATCH_GROWTH ? max_results * BATCH_GROWTH : ALL_RESULTS) {
    Handle *handles = NULL;
    int count = find_hits(asking, max_results, &handles), known = 0;
    while (known < rejected && known < count && handles[known].id == hit_handle(world, known).id) known++;
    for (int i = known; i < count; i++) handles[i] = hit_handle(world, i);
    for (int i = known; i < count; i++)
      if (function_keeps(asking, &handles[i]) && obb_world_query_among(world, asking->query, &handles[i], 1))
        return 1;
    if (count < max_results) return 0;
    rejected = count;
  }
}

static int query_with_function(lua_State *L, int function, World *world, Query *query) {
  ASSERT(query->max_results == 1 || query->max_results == ALL_RESULTS);
  int scratch = obb_borrow_scratch(L);
  FunctionQuery asking = {L, function, scratch, world, query};
  int count = query->max_results == 1 ? find_first_kept(&asking) : find_all_kept(&asking);
  obb_return_scratch(L, scratch);
  lua_pop(L, 1);
  return count;
}

int obb_query_with_filter(World *world, Query *query, Call *call) {
  if (call->filter & FILTER_FUNCTION)
    return query_with_function(call->state, call->filter_index, world, query);
  return apply_plain_filter(&query->filter, call) ? world_query(world, query) : REFUSED;
}
