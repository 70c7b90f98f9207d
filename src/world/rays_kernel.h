// What rays.h declares. It is compiled once for each instruction set: include the headers of Lanes and Triple
// first.
#ifndef OBB_WORLD_RAYS_KERNEL_H
#define OBB_WORLD_RAYS_KERNEL_H

#include "bvh/wave_kernel.h"
#include "collide/kernels/box_ray.h"
#include "world/rays.h"

#define NO_RESULT ((QueryResult){{INFINITY}, NO_INDEX})

KERNEL bool is_nearer(QueryResult a, QueryResult b) {
  return (a.key < b.key) | ((a.key == b.key) & (a.slot < b.slot));
}

// Once a ray is known to start inside a shape, only one added earlier can win.
KERNEL bool is_worth_testing(const Filter *filter, const Proxy *proxy, QueryResult best) {
  bool is_taken = filter_takes(filter, proxy), can_win = is_nearer((QueryResult){{0}, proxy->slot}, best);
  return is_taken & can_win;
}

// Returns whether it has replaced the best.
KERNEL bool keep_nearer(QueryResult *best, QueryResult found) {
  bool is_better = is_nearer(found, *best);
  best->slot += (found.slot - best->slot) & -(int32_t)is_better;
  best->key = smaller(found.key, best->key);
  return is_better;
}

// One ray.

typedef struct LoneRay {
  TreeCast cast;
  const Filter *filter;
  const Ray *ray;
  FirstHit *first;
} LoneRay;

KERNEL void test_leaf(TreeCast *cast, Leaf leaf, int dimensions) {
  const LoneRay *lone = (LoneRay *)cast;
  const Proxy *proxy = leaf_proxy(leaf);
  const Shape *shape = proxy_shape(proxy);
  FirstHit *first = lone->first;
  int spare = !first->which;
  RayHit *hit = &first->hits[spare];
  first->parts[spare] = WHOLE_SHAPE;
  if (!is_worth_testing(lone->filter, proxy, first->result)) return;
  if (!(shape->kind == KIND_BOX ? ray_cast_box(lone->ray, shape, hit, dimensions)
                                : shape_ray_cast(shape, lone->ray, hit, &first->parts[spare])))
    return;
  first->which ^= keep_nearer(&first->result, (QueryResult){{ray_distance(lone->ray, hit->t)}, proxy->slot});
  // A later t may round to the same distance, but the slab test allows for more than that.
  cast->path.limit = smaller(hit->t, cast->path.limit);
}

static TARGET void cast_ray(World *world, const Filter *filter, const Ray *ray, FirstHit *first) {
  ASSERT(!filter->is_mutual);
  const BroadPhase *broad = ready_broad_phase(world);
  LoneRay lone = {{ray_path(ray)}, filter, ray, first};
  first->result = NO_RESULT;
  first->which = 0;
  cast_trees(&broad->pool, broad->trees, TREE_COUNT, &lone.cast, ray->stride, test_leaf, HAS_SORTING_NETWORK);
}

// Many rays.

typedef struct Batch {
  Wave wave;
  const Ray *rays[WAVE_RAYS];
  QueryResult *results[WAVE_RAYS]; // the nearest so far
  WavePath paths[WAVE_RAYS];
} Batch;

KERNEL const Proxy *proxy_met(const Batch *batch, int index) {
  return leaf_proxy(batch->wave.rays[index].next.leaf);
}

// Takes a hit on the leaf that the ray is at.
KERNEL void offer_result(Batch *batch, int index, double t) {
  QueryResult found = {{ray_distance(batch->rays[index], t)}, proxy_met(batch, index)->slot};
  keep_nearer(batch->results[index], found);
}

KERNEL double limit_so_far(const Batch *batch, int index) {
  return smaller(batch->results[index]->key / batch->rays[index]->stride, batch->rays[index]->limit);
}

KERNEL void prune_rays(Batch *batch, RaySet rays) {
  while (rays) {
    int index = take_bit(&rays);
    prune_ray(batch->wave.rays + index, limit_so_far(batch, index));
  }
}

// Returns the rays that are at a composite shape, which it leaves untested.
KERNEL RaySet test_leaves(Batch *batch, RaySet rays, const Filter *filter, int dimensions) {
  RaySet boxes = 0, others = 0, hits = 0, composites = 0;
  while (rays) {
    int index = take_bit(&rays);
    const Proxy *proxy = proxy_met(batch, index);
    bool is_box = proxy_shape(proxy)->kind == KIND_BOX,
         wanted = is_worth_testing(filter, proxy, *batch->results[index]);
    boxes |= ray_if(index, wanted & is_box);
    others |= ray_if(index, wanted & !is_box);
  }
  LocalRay locals[WAVE_RAYS];
  while (boxes) {
    int index = take_bit(&boxes);
    locals[index] = localize(batch->rays[index], proxy_shape(proxy_met(batch, index)), dimensions);
    hits |= ray_if(index, ray_overlaps_box(locals[index], batch->rays[index]->limit, dimensions));
  }
  RayHit hit;
  for (RaySet left = hits; left;) {
    int index = take_bit(&left);
    const Shape *box = proxy_shape(proxy_met(batch, index));
    RayHit entry; // apart from `hit`, so that its normal is never worked out
    if (!enter_slabs(locals[index], batch->rays[index], box, &entry, dimensions)) {
      obb_ray_cast_box(batch->rays[index], box, &hit);
      entry.t = hit.t;
    }
    offer_result(batch, index, entry.t);
  }
  while (others) {
    int index = take_bit(&others);
    const Shape *shape = proxy_shape(proxy_met(batch, index));
    if (is_composite(shape)) {
      composites |= ray_if(index, true);
    } else if (obb_ray_cast_general(batch->rays[index], shape, &hit)) {
      offer_result(batch, index, hit.t);
      hits |= ray_if(index, true);
    }
  }
  prune_rays(batch, hits);
  return composites;
}

static TARGET NOT_INLINE void test_composites(Batch *batch, RaySet rays) {
  CompositeRay casts[WAVE_RAYS];
  int count = 0, places[WAVE_RAYS];
  for (RaySet left = rays; left;) {
    int index = take_bit(&left);
    places[index] = count;
    casts[count++] =
        (CompositeRay){proxy_shape(proxy_met(batch, index)), batch->rays[index], limit_so_far(batch, index)};
  }
  obb_composite_cast_rays(casts, count);
  RaySet hits = 0;
  for (int i = 0; i < count; i++) hits |= ray_if(take_bit(&rays), casts[i].t < INFINITY);
  for (RaySet left = hits; left;) {
    int index = take_bit(&left);
    offer_result(batch, index, casts[places[index]].t);
  }
  prune_rays(batch, hits);
}

// Rays wait at composite shapes until no others are left, and then go through those together.
KERNEL void cast_rays_in(Batch *batch, World *world, const Filter *filter, const Ray *const *rays, int count,
                         QueryResult *results, int dimensions, bool has_origins) {
  const BroadPhase *broad = &world->broad_phase;
  const NodePool *pool = &broad->pool;
  Wave *wave = &batch->wave;
  WaveFront front = {0};
  Child root = root_of(broad->trees + (broad->trees[STATIC_TREE].height > 0));
  int32_t last_entry = first_entry(root) + first_bit(pool->infos[root.node].used_lanes);
  for (RaySet waiting = 0; count > 0 || front.at_node || front.at_leaf;) {
    RaySet started = 0;
    for (RaySet idle = ALL_RAYS & ~(front.at_node | front.at_leaf | waiting); idle && count > 0; count--) {
      int index = take_bit(&idle);
      SweptExtent path = ray_path(*rays);
      if (count > LANES) prefetch_lines((uintptr_t)rays[LANES], 2);
      start_ray(wave->rays + index, &path, (*rays)->stride, (Origin){0}, last_entry, dimensions);
      if (has_origins) batch->paths[index] = (WavePath){path};
      batch->rays[index] = *rays++;
      batch->results[index] = results++;
      started |= ray_if(index, true);
    }
    // All roots but the last are opened in passes of their own.
    bool is_first = true;
    for (const BVH *tree = broad->trees; tree < broad->trees + TREE_COUNT; tree++) {
      if (!tree->height) continue;
      if (!is_first) open_nodes(wave, started, pool, batch->paths, dimensions, has_origins);
      for (RaySet left = started; left;) wave->rays[take_bit(&left)].next = root_of(tree);
      is_first = false;
    }
    open_nodes(wave, front.at_node | started, pool, batch->paths, dimensions, has_origins);
    front = pop_children(wave, front.at_node | front.at_leaf | started, pool, dimensions);
    RaySet arrived = test_leaves(batch, front.at_leaf, filter, dimensions);
    front.at_leaf &= ~arrived;
    waiting |= arrived;
    if (waiting && !front.at_node && !front.at_leaf && (count == 0 || waiting == ALL_RAYS)) {
      test_composites(batch, waiting);
      front.at_leaf = waiting;
      waiting = 0;
    }
    while (wave->spilled) {
      int index = take_bit(&wave->spilled);
      FirstHit first;
      cast_ray(world, filter, batch->rays[index], &first);
      *batch->results[index] = first.result;
    }
  }
}

KERNEL void cast_rays(World *world, const Filter *filter, const Ray *const *rays, int count,
                      QueryResult *results) {
  for (int i = 0; i < count; i++) results[i] = NO_RESULT;
  if (world->state.shape_count == 0) return;
  const NodePool *pool = &ready_broad_phase(world)->pool;
  Batch batch; // not cleared, for its size
  batch.wave.spilled = 0;
  if (pool->dimensions == 2) {
    if (pool->has_origins) {
      cast_rays_in(&batch, world, filter, rays, count, results, 2, true);
    } else {
      cast_rays_in(&batch, world, filter, rays, count, results, 2, false);
    }
  } else if (pool->has_origins) {
    cast_rays_in(&batch, world, filter, rays, count, results, 3, true);
  } else {
    cast_rays_in(&batch, world, filter, rays, count, results, 3, false);
  }
}

#endif
