// The passes of a wave. They are compiled once for each instruction set: the including file defines Lanes and
// KERNEL.
#ifndef OBB_BVH_WAVE_KERNEL_H
#define OBB_BVH_WAVE_KERNEL_H

#include "bvh/slab_kernel.h"
#include "bvh/wave.h"

// On the stack, a child is its level above its lane_id.
enum { LEVEL_SHIFT = 27 };

_Static_assert(MAX_HEIGHT <= 1 << (32 - LEVEL_SHIFT), "a level fits");

// Pushes the children of a node that the ray enters, with the nearest on top.
KERNEL void open_node(WaveRay *ray, const NodePool *pool, int64_t node, int level, int dimensions,
                      bool has_origins) {
  if (has_origins && !is_same_origin(ray->origin, pool->infos[node].origin)) {
    ray->origin = pool->infos[node].origin;
    aim_slabs(&ray->slabs, &ray->path, ray->origin, dimensions);
  }
  const Node *lanes = node_at(pool, node, dimensions);
  Spans span = slab_spans(lanes->bounds, &ray->slabs, ray->limit, dimensions);
  ASSERT(node * LANES < 1 << LEVEL_SHIFT);
  int32_t depth = ray->depth,
          first = (int32_t)((uint32_t)(level - 1) << LEVEL_SHIFT | (uint32_t)node * LANES);
  ray->depth =
      depth + lanes_sort_entered(span.near, span.far, first, ray->keys + depth, ray->children + depth);
}

KERNEL void start_wave_in(Wave *wave, RaySet rays, const NodePool *pool, const BVH *trees, int tree_count,
                          int dimensions, bool has_origins) {
  wave->at_leaf |= rays;
  while (rays) {
    WaveRay *ray = wave->rays + take_ray(&rays);
    ray->origin = (Origin){0};
    aim_slabs(&ray->slabs, &ray->path, ray->origin, dimensions);
    ray->longest = max_abs(ray->path.step);
    ray->limit = distance_limit(&ray->path, ray->longest);
    ray->depth = 1;
    ray->children[0] = 0;
    for (const BVH *tree = trees; tree < trees + tree_count; tree++)
      if (tree->height) open_node(ray, pool, tree->root, tree->height, dimensions, has_origins);
  }
}

KERNEL void advance_wave_in(Wave *wave, const NodePool *pool, int dimensions, bool has_origins) {
  RaySet going = wave->at_node | wave->at_leaf, at_node = 0, ended = 0;
  for (RaySet rays = wave->at_node; rays;) {
    int index = take_ray(&rays);
    WaveRay *ray = wave->rays + index;
    if (ray->depth + LANES > WAVE_STACK) {
      wave->spilled |= only_ray(index);
      ray->depth = 1;
      continue;
    }
    open_node(ray, pool, ray->next.node, ray->level, dimensions, has_origins);
  }
  for (RaySet rays = going; rays;) {
    RaySet own = rays & -rays;
    WaveRay *ray = wave->rays + take_ray(&rays);
    uint32_t entry = (uint32_t)ray->children[--ray->depth], lane_id = entry % (1U << LEVEL_SHIFT);
    ray->next = node_at(pool, lane_id / LANES, dimensions)->children[lane_id % LANES];
    ray->level = (int32_t)(entry >> LEVEL_SHIFT);
    RaySet if_node = -(RaySet)(ray->level != 0);
    Leaf node = (Leaf)pool->nodes + (Leaf)ray->next.node * node_bytes(dimensions);
    prefetch_child(ray->next.leaf ^ ((ray->next.leaf ^ node) & (Leaf)if_node), dimensions);
    at_node |= own & if_node;
    ended |= own & -(RaySet)(ray->depth == 0);
  }
  wave->at_node = at_node;
  wave->at_leaf = going & ~at_node & ~ended;
}

KERNEL void start_wave(Wave *wave, RaySet rays, const NodePool *pool, const BVH *trees, int tree_count) {
  ASSERT(1 + tree_count * LANES <= WAVE_STACK && pool->used > 0);
  if (pool->has_origins) {
    start_wave_in(wave, rays, pool, trees, tree_count, pool->dimensions, true);
  } else if (pool->dimensions == 2) {
    start_wave_in(wave, rays, pool, trees, tree_count, 2, false);
  } else {
    start_wave_in(wave, rays, pool, trees, tree_count, 3, false);
  }
}

KERNEL void advance_wave(Wave *wave, const NodePool *pool) {
  if (pool->has_origins) {
    advance_wave_in(wave, pool, pool->dimensions, true);
  } else if (pool->dimensions == 2) {
    advance_wave_in(wave, pool, 2, false);
  } else {
    advance_wave_in(wave, pool, 3, false);
  }
}

KERNEL void prune_wave(Wave *wave, RaySet rays) {
  while (rays) {
    WaveRay *ray = wave->rays + take_ray(&rays);
    ray->limit = distance_limit(&ray->path, ray->longest);
    int32_t last = float_bits(ray->limit) | (LANES - 1), kept = 1;
    for (int i = 1; i < ray->depth; i++) {
      int32_t key = ray->keys[i];
      ray->keys[kept] = key;
      ray->children[kept] = ray->children[i];
      kept += key <= last;
    }
    ray->depth = kept;
  }
}

#endif
