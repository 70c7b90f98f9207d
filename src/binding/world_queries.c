// Questions to a world.
#include "binding/filter.h"

static int first_slot(Object *self) { return (int)world_found(world_of(self))->y; }

// The fast path reads the slots from the Call, when they fit.
static int give_found(Object *self, int count, Call *call) {
  const Point *found = world_found(world_of(self));
  call->clock++;
  for (int i = 0; i < count && count <= LIST_ROOM; i++) call->list[i] = found[i].y;
  return count;
}

static int get_shapes(Object *self, Object *other, Call *call) {
  const World *world = world_of(self);
  int count = 0;
  for (int slot = 0; slot < world->used; slot++)
    if (world->entries[slot].member) world_found(world)[count++] = (Point){0, slot};
  return give_found(self, count, call);
}

static int query_shape(Object *self, Object *other, Call *call) {
  Query query;
  query_with_shape(&query, member_of(other), ASK_COLLIDES, ZERO, WANT_ALL);
  query.filter.takes_sensors = true;
  return give_found(self, find_filtered(world_of(self), &query, call), call);
}

static int query_point(Object *self, Object *other, Call *call) {
  int dimensions = dimensions_of(self);
  if (!check_point(call, 0, dimensions)) return REFUSED;
  Ray point = ray_at_point(vector_at(call, 0, dimensions), dimensions);
  Query query;
  query_with_ray(&query, &point, WANT_ALL);
  query.filter.takes_sensors = true;
  return give_found(self, find_filtered(world_of(self), &query, call), call);
}

static int find_with_shape(Object *self, Object *other, Question question, Call *call) {
  Query query;
  query_with_shape(&query, member_of(other), question, ZERO, WANT_ANY);
  return find_filtered(world_of(self), &query, call);
}

// Queries take a copy of their ray, which a filter may want to aim anew.
static int find_with_ray(Object *self, Object *other, Want want, Call *call) {
  Ray ray = *ray_of(other);
  Query query;
  query_with_ray(&query, &ray, want);
  return find_filtered(world_of(self), &query, call);
}

static int collides(Object *self, Object *other, Call *call) {
  if (is_one_of(other, RAYS)) return find_with_ray(self, other, WANT_ANY, call);
  return find_with_shape(self, other, ASK_COLLIDES, call);
}

static int overlaps(Object *self, Object *other, Call *call) {
  return find_with_shape(self, other, ASK_OVERLAPS, call);
}

static int raycast_all(Object *self, Object *other, Call *call) {
  return give_found(self, find_with_ray(self, other, WANT_ALL, call), call);
}

static int raycast(Object *self, Object *other, Call *call) {
  Ray ray = *ray_of(other);
  Query query;
  query_with_ray(&query, &ray, WANT_FIRST);
  int outcome = find_filtered(world_of(self), &query, call);
  if (outcome != DONE) return outcome;
  give_ray_hit(give_number(call->results, first_slot(self)), &ray, query.first.t, query.first.normal,
               ray.dimensions);
  return DONE;
}

static int sweep(Object *self, Object *other, Call *call) {
  if (!check_point(call, 0, dimensions_of(self))) return REFUSED;
  Query query;
  query_with_shape(&query, member_of(other), ASK_SWEEP, vector_at(call, 0, dimensions_of(self)), WANT_FIRST);
  int outcome = find_filtered(world_of(self), &query, call);
  if (outcome != DONE) return outcome;
  Pair pair;
  obb_pair_init(&pair, shape_of(other), ZERO, member_shape(world_of(self)->entries[first_slot(self)].member));
  give_impact(give_number(call->results, first_slot(self)), &pair, query.beam.step, &query.first);
  return DONE;
}

const Method obb_world_queries[] = {
    {"getShapes", get_shapes, WORLDS, GIVES_SHAPE_LIST, .takes_out = true},
    {"query", query_shape, WORLDS, GIVES_SHAPE_LIST, .others = SHAPES, .takes_filter = true,
     .takes_out = true},
    {"queryPoint", query_point, WORLDS, GIVES_SHAPE_LIST, .numbers = {2, 3}, .takes_filter = true,
     .takes_out = true},
    {"collides", collides, WORLDS, GIVES_BOOLEAN, .others = SHAPES | RAYS, .takes_filter = true},
    {"overlaps", overlaps, WORLDS, GIVES_BOOLEAN, .others = SHAPES, .takes_filter = true},
    {"raycast", raycast, WORLDS, GIVES_HIT, {6, 8}, .others = RAYS, .takes_filter = true},
    {"raycastAll", raycast_all, WORLDS, GIVES_SHAPE_LIST, .others = RAYS, .takes_filter = true,
     .takes_out = true},
    {"sweep", sweep, WORLDS, GIVES_HIT, {6, 8}, .others = SHAPES, .numbers = {2, 3}, .takes_filter = true},
    {NULL}};
