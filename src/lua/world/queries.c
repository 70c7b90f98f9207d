// The queries of a world.
#include "lua/world/filtered_query.h"
#include "lua/world/methods.h"

// The fast path reads the slots from the Call, when they fit.
static int give_results(Object *self, int count, Call *call) {
  const QueryResult *results = world_results(world_of(self));
  call->clock++;
  for (int i = 0; i < count && count <= LIST_ROOM; i++) call->list[i] = results[i].slot;
  return count;
}

static int give_all(Object *self, Query *query, Call *call) {
  return give_results(self, filtered_query(world_of(self), query, call), call);
}

static int find_one(Object *self, Query *query, Selection selection, Call *call) {
  query->selection = selection;
  query->max_results = 1;
  return filtered_query(world_of(self), query, call);
}

static int get_shapes(Object *self, Object *other, Call *call) {
  const World *world = world_of(self);
  int count = 0;
  for (int slot = 0; slot < world->state.slot_count; slot++)
    if (proxy_in(&world->state, slot)) world_results(world)[count++] = (QueryResult){.slot = slot};
  return give_results(self, count, call);
}

static int query_shape(Object *self, Object *other, Call *call) {
  Query query;
  query_with_shape(&query, QUERY_COLLIDES, proxy_of(other), ZERO);
  query.filter.takes_sensors = true;
  return give_all(self, &query, call);
}

static int query_point(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  if (!check_point(call, 0, dimensions)) return REFUSED;
  Ray point = ray_at_point(vector_at(call, 0, dimensions), dimensions);
  Query query;
  query_with_ray(&query, &point);
  query.filter.takes_sensors = true;
  return give_all(self, &query, call);
}

// A query takes a copy of its ray, since a filter may aim the original anew.
static int collides(Object *self, Object *other, Call *call) {
  Ray ray;
  Query query;
  if (is_one_of(other, RAYS)) {
    ray = *ray_of(other);
    query_with_ray(&query, &ray);
  } else {
    query_with_shape(&query, QUERY_COLLIDES, proxy_of(other), ZERO);
  }
  return find_one(self, &query, SELECT_ANY, call);
}

static int overlaps(Object *self, Object *other, Call *call) {
  Query query;
  query_with_shape(&query, QUERY_OVERLAPS, proxy_of(other), ZERO);
  return find_one(self, &query, SELECT_ANY, call);
}

static int raycast_all(Object *self, Object *other, Call *call) {
  Ray ray = *ray_of(other);
  Query query;
  query_with_ray(&query, &ray);
  return give_all(self, &query, call);
}

static int sweep(Object *self, Object *other, Call *call) {
  if (!check_point(call, 0, dimensions_of(self))) return REFUSED;
  Vector step = vector_at(call, 0, dimensions_of(self));
  Query query;
  query_with_shape(&query, QUERY_SWEEP, proxy_of(other), step);
  int outcome = find_one(self, &query, SELECT_FIRST, call);
  if (outcome != DONE) return outcome;
  const Shape *hit = proxy_shape(proxy_in(&world_of(self)->state, query.results->slot));
  return give_sweep_hit(give_number(call->results, query.results->slot), &query.sweep_hit,
                        sweep_hit_point(shape_of(other), &step, hit, &query.sweep_hit), dimensions_of(self));
}

static int sweep_to(Object *self, Object *other, Call *call) {
  Swing swing;
  if (!obb_check_swing(call, shape_of(other), &swing)) return REFUSED;
  Query query;
  query_with_swing(&query, proxy_of(other), &swing);
  return give_all(self, &query, call);
}

static int nearest(Object *self, Object *other, Call *call) {
  if (!check_distance(call, 0)) return REFUSED;
  Query query;
  query_within(&query, proxy_of(other), call->numbers[0]);
  int outcome = find_one(self, &query, SELECT_FIRST, call);
  if (outcome != DONE) return outcome;
  return give_distance(give_number(call->results, query.results->slot), &query.distance, dimensions_of(self));
}

const Method obb_world_queries[] = {
    {"getShapes", get_shapes, WORLDS, GIVES_SHAPE_LIST, .takes_out = true},
    {"query", query_shape, WORLDS, GIVES_SHAPE_LIST, .others = SHAPES, .takes_filter = true,
     .takes_out = true},
    {"queryPoint", query_point, WORLDS, GIVES_SHAPE_LIST, .numbers = {2, 3}, .takes_filter = true,
     .takes_out = true},
    {"collides", collides, WORLDS, GIVES_BOOLEAN, .others = SHAPES | RAYS, .takes_filter = true},
    {"overlaps", overlaps, WORLDS, GIVES_BOOLEAN, .others = SHAPES, .takes_filter = true},
    {"raycastAll", raycast_all, WORLDS, GIVES_SHAPE_LIST, .others = RAYS, .takes_filter = true,
     .takes_out = true},
    {"sweep",
     sweep,
     WORLDS,
     GIVES_HIT,
     {6, 8},
     .others = SHAPES,
     .numbers = {2, 3},
     .takes_filter = true,
     .gives_part = true},
    {"sweepTo", sweep_to, WORLDS, GIVES_SHAPE_LIST, .others = SHAPES, .numbers = {3, 7}, .takes_filter = true,
     .takes_out = true},
    {"nearest",
     nearest,
     WORLDS,
     GIVES_HIT,
     {6, 8},
     .others = SHAPES,
     .numbers = {1, 1},
     .takes_filter = true},
    {NULL}};
