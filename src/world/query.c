#include "world/query.h"

#include "geometry/collide.h"
#include "geometry/sort.h"

static inline bool passes(const Query *query, const Member *member) {
  const Filter *filter = &query->filter;
  return (member->layers & filter->mask) && member != query->asker && member != filter->ignored &&
         (filter->takes_sensors || !member->is_sensor) &&
         (!filter->is_mutual || member->mask & query->asker->layers);
}

// `order` sorts the shapes found.
static inline void record(Query *query, const Member *member, double order, const Impact *impact) {
  Point *found = world_found(query->world), here = {order, member->slot};
  if (query->want == WANT_ALL) {
    found[query->count++] = here;
    return;
  }
  if (query->count && (found->x < here.x || (found->x == here.x && found->y < here.y))) return;
  *found = here;
  query->count = 1;
  query->first = *impact;
  query->beam.limit = query->want == WANT_ANY ? -1 : impact->t;
}

static inline void test_ray(Query *query, const Member *member) {
  RayHit hit;
  if (obb_raycast(query->ray, member_shape(member), &hit))
    record(query, member, ray_distance(query->ray, hit.t), &(Impact){hit.t, hit.normal, false});
}

static bool meets(const Query *query, const Shape *other, Impact *impact) {
  const Shape *shape = member_shape(query->asker);
  if (query->question == ASK_NEAR) return true;
  if (query->question != ASK_SWEEP && !shapes_collide(shape, other)) return false;
  if (query->question == ASK_COLLIDES) return true;
  Pair pair;
  obb_pair_init(&pair, shape, ZERO, other);
  if (query->question == ASK_OVERLAPS) return obb_separation(&pair).gap < -SLOP;
  return obb_sweep(&pair, query->beam.step, SLOP, impact);
}

static inline void test_shape(Query *query, const Member *member) {
  Impact impact = {0};
  if (meets(query, member_shape(member), &impact)) record(query, member, impact.t, &impact);
}

static void visit_with_ray(Beam *beam, Member *member) {
  if (passes((Query *)beam, member)) test_ray((Query *)beam, member);
}

static void visit_with_shape(Beam *beam, Member *member) {
  if (passes((Query *)beam, member)) test_shape((Query *)beam, member);
}

static int sort_found(const Query *query) {
  Point *found = world_found(query->world);
  if (query->count > 1) obb_sort(found, found + query->count, (size_t)query->count);
  return query->count;
}

int obb_world_find(World *world, Query *query) {
  world_sync(world);
  query->world = world;
  query->count = 0;
  query->beam.visit = query->ray ? visit_with_ray : visit_with_shape;
  FASTEST(obb_walk_beam)(&world->forest, &query->beam);
  return sort_found(query);
}

int obb_world_find_among(World *world, Query *query, Handle *handles, int count) {
  query->world = world;
  query->count = 0;
  for (int i = 0; i < count; i++) {
    const Member *member = obb_world_resolve(world, &handles[i]);
    if (member) (query->ray ? test_ray : test_shape)(query, member);
  }
  return sort_found(query);
}
