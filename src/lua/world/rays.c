// world:raycast and world:raycastEach.
#include "lua/world/rays.h"

#include "lua/runtime/anchor.h"
#include "lua/runtime/callbacks.h"
#include "lua/runtime/dispatch.h"
#include "lua/runtime/filter.h"
#include "lua/runtime/tables.h"
#include "lua/world/filtered_query.h"
#include "lua/world/methods.h"
#include "world/rays.h"

enum { AT_RAYS = 2, AT_FILTER, AT_SHAPES, AT_DISTANCES }; // the arguments
enum { MAX_RAYS = 1 << 24 };

// It takes a copy of the ray, since the function may aim the original anew.
static NOT_INLINE int cast_with_function(World *world, Ray ray, Call *call) {
  Query query;
  query_with_ray(&query, &ray);
  query.max_results = 1;
  if (!filtered_query(world, &query, call)) return MISS;
  return give_ray_hit(give_number(call->results, query.results->slot), &ray, query.ray_hit, query.ray_part,
                      ray.dimensions);
}

static int raycast(Object *self, Object *other, Call *call) {
  const Ray *ray = ray_of(other);
  if (call->filter & FILTER_FUNCTION) return cast_with_function(world_of(self), *ray, call);
  Filter filter = RAY_FILTER;
  FirstHit first;
  call->clock++;
  if (!apply_plain_filter(&filter, call)) return REFUSED;
  FASTEST(obb_world_cast_ray)(world_of(self), &filter, ray, &first);
  if (first.result.slot == NO_INDEX) return MISS;
  return give_ray_hit(give_number(call->results, first.result.slot), ray, first.hits[first.which],
                      first.parts[first.which], ray->dimensions);
}

// If the clock has ticked, a finalizer may have overwritten the addresses.
static int cast_listed_rays(Object *self, Object *other, Call *call) {
  Filter filter = RAY_FILTER;
  const Ray *rays[RAYS_AT_ONCE];
  QueryResult results[RAYS_AT_ONCE];
  if (call->numbers[1] != call->clock++ || !apply_plain_filter(&filter, call)) return REFUSED;
  int count = (int)call->numbers[0];
  ASSERT(count <= RAYS_AT_ONCE);
  if (count <= 0) return DONE;
  for (int i = 0; i < count; i++) {
    void *object = NULL;
    memcpy(&object, (const char *)call->list + (size_t)i * sizeof object, sizeof object);
    rays[i] = ray_of(object);
  }
  FASTEST(obb_world_cast_rays)(world_of(self), &filter, rays, count, results);
  double *list = call->list;
  for (int i = 0; i < count; i++) list = give_number(give_number(list, results[i].slot), results[i].key);
  return DONE;
}

// Returns their number.
static int check_rays(lua_State *L, int dimensions) {
  Source list = {L, AT_RAYS};
  const Library *library = library_of(L);
  lua_pushvalue(L, AT_RAYS);
  int count = (int)obb_check_list(list, MAX_RAYS, "more than 16,777,216 rays");
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(L, AT_RAYS, i);
    if (!is_one_of(to_object_of(L, -1, library), RAYS & types_in(dimensions)))
      obb_source_type_error(item_source(&list, "item", i), dimensions == 2 ? "2D Ray" : "3D Ray");
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
  return count;
}

// For a list that has been checked, with no finalizer since.
static const Ray *listed_ray(lua_State *L, int position) {
  lua_rawgeti(L, AT_RAYS, position);
  const Ray *ray = ray_of(lua_touserdata(L, -1));
  lua_pop(L, 1);
  return ray;
}

// Pops the shape that was hit, or false.
static void write_result(lua_State *L, int position, bool is_hit, double distance) {
  lua_rawseti(L, AT_SHAPES, position);
  if (is_hit) {
    lua_pushnumber(L, distance + 0.0);
  } else {
    lua_pushboolean(L, false);
  }
  lua_rawseti(L, AT_DISTANCES, position);
}

// Setting a table's fields runs no finalizer, so the rays and the world stay as they are throughout. Its
// arrays must not be on the stack while a filter runs.
static NOT_INLINE int cast_together(lua_State *L, const Arguments *arguments) {
  Filter filter = RAY_FILTER;
  const Ray *rays[RAYS_AT_ONCE];
  QueryResult results[RAYS_AT_ONCE];
  if (!apply_plain_filter(&filter, arguments->call)) obb_raise_refusal(L, arguments);
  int total = check_rays(L, dimensions_of(arguments->self));
  arguments->call->clock++;
  push_shapes_table(L, 1);
  for (int done = 0; done < total; done += RAYS_AT_ONCE) {
    int count = total - done < RAYS_AT_ONCE ? total - done : RAYS_AT_ONCE;
    for (int i = 0; i < count; i++) rays[i] = listed_ray(L, done + i + 1);
    FASTEST(obb_world_cast_rays)(world_of(arguments->self), &filter, rays, count, results);
    for (int i = 0; i < count; i++) {
      bool is_hit = results[i].slot != NO_INDEX;
      if (is_hit) {
        lua_rawgeti(L, -1, results[i].slot + 1);
      } else {
        lua_pushboolean(L, false);
      }
      write_result(L, done + i + 1, is_hit, results[i].key);
    }
  }
  return total;
}

// A function may aim the rays anew, change their list or raise. So the rays are copied first, and the results
// wait in the scratch until it has had its last word.
typedef struct PendingRay {
  Ray ray;
  double distance;
} PendingRay;

static PendingRay *copy_rays(lua_State *L, int scratch, int dimensions, int *count) {
  for (int room = 1;;) {
    PendingRay *pending = obb_scratch_memory(L, scratch, sizeof *pending, &room);
    *count = check_rays(L, dimensions); // after growing, which may run a finalizer
    if (*count > room) {
      room = *count;
      continue;
    }
    for (int i = 0; i < *count; i++) pending[i].ray = *listed_ray(L, i + 1);
    return pending;
  }
}

static int cast_one_by_one(lua_State *L, const Arguments *arguments) {
  int scratch = obb_borrow_scratch(L), count = 0;
  PendingRay *pending = copy_rays(L, scratch, dimensions_of(arguments->self), &count);
  for (int i = 0; i < count; i++) {
    Call *call = arguments->call;
    obb_read_filter(L, AT_FILTER, call);
    if (cast_with_function(world_of(arguments->self), pending[i].ray, call) != MISS) {
      pending[i].distance = call->results[1];
      push_shape(L, 1, (int)call->results[0]);
    } else {
      lua_pushboolean(L, false);
    }
    lua_rawseti(L, scratch, i + 1);
  }
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, scratch, i + 1);
    bool is_hit = lua_toboolean(L, -1);
    write_result(L, i + 1, is_hit, is_hit ? pending[i].distance : 0);
    lua_pushboolean(L, false);
    lua_rawseti(L, scratch, i + 1);
  }
  obb_return_scratch(L, scratch);
  return count;
}

static void prepare_out(lua_State *L, int out) {
  if (lua_isnil(L, out)) {
    lua_newtable(L);
    lua_replace(L, out);
  }
  if (!lua_istable(L, out)) obb_type_error(L, out, "table");
  for (int earlier = AT_RAYS; earlier < out; earlier++)
    if (lua_rawequal(L, earlier, out)) obb_argument_error(L, out, "the same table is given twice");
}

static int raycast_each(lua_State *L) {
  Arguments arguments = obb_read_arguments(L);
  if (!lua_istable(L, AT_RAYS)) obb_type_error(L, AT_RAYS, "list");
  lua_settop(L, AT_DISTANCES);
  prepare_out(L, AT_SHAPES);
  prepare_out(L, AT_DISTANCES);
  check_world_is_alive(L, arguments.self);
  arguments.call->filter = 0;
  arguments.call->clock++;
  obb_read_filter(L, AT_FILTER, arguments.call);
  int count = (lua_isfunction(L, AT_FILTER) ? cast_one_by_one : cast_together)(L, &arguments);
  obb_end_list(L, AT_SHAPES, count);
  obb_end_list(L, AT_DISTANCES, count);
  return 2;
}

const Method obb_world_ray_methods[] = {
    {"raycast", raycast, WORLDS, GIVES_HIT, {6, 8}, .others = RAYS, .takes_filter = true, .gives_part = true},
    {"raycastEach", cast_listed_rays, WORLDS, .values = 4, .function = raycast_each},
    {NULL}};
