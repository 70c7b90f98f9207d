#include "world/ray_batch.h"

#include "bvh/wave.h"

// A ray of the wave, and its nearest hit so far.
typedef struct Runner {
  const Ray *ray;
  QueryResult *result;
} Runner;

typedef struct Batch {
  Wave wave;
  Runner runners[WAVE_RAYS];
  const Filter *filter;
} Batch;

static const Proxy *proxy_met(const Batch *batch, int index) {
  return leaf_proxy(batch->wave.rays[index].next.leaf);
}

static bool is_wanted(const Filter *filter, const Proxy *proxy) {
  return ((proxy->layers & filter->mask) != 0) & (proxy != filter->ignored) &
         (filter->takes_sensors | !proxy->is_sensor);
}

static void offer_result(Batch *batch, int index, double t) {
  Runner runner = batch->runners[index];
  QueryResult found = {{ray_distance(runner.ray, t)}, proxy_met(batch, index)->slot}, best = *runner.result;
  bool is_better = (found.key < best.key) | ((found.key == best.key) & (found.slot < best.slot));
  runner.result->slot = best.slot + (found.slot - best.slot) * is_better;
  runner.result->key = smaller(found.key, best.key);
  batch->wave.rays[index].path.limit = runner.result->key / runner.ray->stride;
}

// Boxes are first sifted by the test that has no branch.
static void test_leaves(Batch *batch) {
  RaySet likely = 0, hits = 0;
  for (RaySet rays = batch->wave.at_leaf; rays;) {
    int index = take_ray(&rays);
    const Proxy *proxy = proxy_met(batch, index);
    const Shape *shape = proxy_shape(proxy);
    bool may_hit = shape->kind != KIND_BOX || ray_collides_part(batch->runners[index].ray, shape);
    likely |= (RaySet)(may_hit & is_wanted(batch->filter, proxy)) << index;
  }
  while (likely) {
    int index = take_ray(&likely), part = WHOLE_SHAPE;
    RayHit hit;
    if (!shape_ray_cast(proxy_shape(proxy_met(batch, index)), batch->runners[index].ray, &hit, &part))
      continue;
    offer_result(batch, index, hit.t);
    hits |= only_ray(index);
  }
  FASTEST(obb_wave_prune)(&batch->wave, hits);
}

static void cast_alone(World *world, const Filter *filter, Runner runner) {
  Query query;
  query_with_ray(&query, runner.ray);
  query.filter = *filter;
  query.max_results = 1;
  if (world_query(world, &query)) *runner.result = *query.results;
}

void obb_world_cast_rays(World *world, const Filter *filter, const Ray *const *rays, int count,
                         QueryResult *results) {
  ASSERT(!filter->is_mutual);
  for (int i = 0; i < count; i++) results[i] = (QueryResult){{INFINITY}, NO_INDEX};
  if (world->state.shape_count == 0) return;
  const BroadPhase *broad = ready_broad_phase(world);
  Batch batch; // not cleared, for its size
  Wave *wave = &batch.wave;
  batch.filter = filter;
  wave->at_node = wave->at_leaf = wave->spilled = 0;
  for (int next = 0; next < count || wave->at_node || wave->at_leaf;) {
    RaySet started = 0;
    for (RaySet idle = ~(wave->at_node | wave->at_leaf); idle && next < count; next++) {
      int index = take_ray(&idle);
      batch.runners[index] = (Runner){rays[next], results + next};
      wave->rays[index].path = ray_path(rays[next]);
      started |= only_ray(index);
    }
    FASTEST(obb_wave_start)(wave, started, &broad->pool, broad->trees, TREE_COUNT);
    FASTEST(obb_wave_advance)(wave, &broad->pool);
    test_leaves(&batch);
    while (wave->spilled) cast_alone(world, filter, batch.runners[take_ray(&wave->spilled)]);
  }
}
