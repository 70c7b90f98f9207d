#include "binding/filter.h"

#include "binding/callbacks.h"
#include "binding/storage.h"
#include "binding/tables.h"

// The key and the value are on top of the stack. Pops the value.
static void read_filter_field(lua_State *L, int argument, Call *call) {
  if (is_word(L, -2, "mask")) {
    call->mask = obb_pop_bits((Source){L, argument, "mask"});
    call->filter |= FILTER_MASK;
  } else if (is_word(L, -2, "sensors")) {
    call->filter |= obb_pop_boolean((Source){L, argument, "sensors"}) ? FILTER_SENSORS : FILTER_NO_SENSORS;
  } else if (is_word(L, -2, "ignore")) {
    call->ignored = to_object(L, -1);
    if (!is_one_of(call->ignored, SHAPES)) obb_source_type_error((Source){L, argument, "ignore"}, "shape");
    call->filter |= FILTER_IGNORE;
    lua_pop(L, 1);
  } else {
    obb_argument_error(L, argument, "unknown key: %s", obb_quote_value(L, -2));
  }
}

void obb_read_filter(lua_State *L, int argument, Call *call) {
  int type = lua_type(L, argument);
  call->filter = 0;
  call->state = L;
  call->function = argument;
  if (type == LUA_TNUMBER) {
    call->filter = FILTER_MASK;
    call->mask = lua_tonumber(L, argument);
  } else if (type == LUA_TFUNCTION) {
    call->filter = FILTER_FUNCTION;
  } else if (type == LUA_TTABLE) {
    for (lua_pushnil(L); lua_next(L, argument);) read_filter_field(L, argument, call);
  } else if (type > LUA_TNIL) {
    obb_type_error(L, argument, "number, table or function");
  }
}

// Every shape that could be a result, in order, in the scratch.
static Handle *find_candidates(lua_State *L, int scratch, World *world, const Query *query, int *count) {
  Query all = *query;
  all.want = WANT_ALL;
  all.filter = (Filter){.mask = UINT32_MAX, .takes_sensors = true};
  int room = 64;
  Handle *handles = obb_scratch_memory(L, scratch, sizeof *handles, &room);
  while ((*count = obb_world_find(world, &all)) > room) {
    room = *count;
    handles = obb_scratch_memory(L, scratch, sizeof *handles, &room);
  }
  for (int i = 0; i < *count; i++) handles[i] = handle_at(world, (int)world_found(world)[i].y);
  return handles;
}

static bool function_keeps(lua_State *L, int function, World *world, Handle *handle) {
  if (!obb_world_resolve(world, handle)) return false;
  lua_pushvalue(L, function);
  obb_push_shape(L, 1, handle->slot);
  if (!obb_call_back(L, 1)) obb_raise(L);
  bool keeps = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return keeps;
}

// The function is never called inside a walk. It may change the world, so what it keeps is tested again.
static int find_with_function(lua_State *L, int function, World *world, Query *query) {
  int scratch = obb_borrow_scratch(L), count = 0, kept = 0;
  Handle *handles = find_candidates(L, scratch, world, query, &count);
  for (int i = 0; i < count && (query->want == WANT_ALL || kept == 0); i++) {
    if (!function_keeps(L, function, world, &handles[i])) continue;
    if (query->want == WANT_ALL || obb_world_find_among(world, query, &handles[i], 1))
      handles[kept++] = handles[i];
  }
  count = obb_world_find_among(world, query, handles, kept);
  obb_return_scratch(L, scratch);
  lua_pop(L, 1);
  return count;
}

int obb_find_with_filter(World *world, Query *query, Call *call) {
  Filter *filter = &query->filter;
  if (call->filter & FILTER_FUNCTION) return find_with_function(call->state, call->function, world, query);
  if (call->filter & FILTER_MASK) {
    if (!obb_to_bits(call->mask, &filter->mask)) return refusal(call, BLAME_FILTER, NOT_BITS);
    filter->is_mutual = false;
  }
  if (call->filter & FILTER_IGNORE) filter->ignored = &((const ShapeObject *)call->ignored)->member;
  if (call->filter & (FILTER_SENSORS | FILTER_NO_SENSORS))
    filter->takes_sensors = call->filter & FILTER_SENSORS;
  return obb_world_find(world, query);
}
