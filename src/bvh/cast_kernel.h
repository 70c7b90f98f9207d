// The cast traversal: depth first, nearest child first, with a slab test on all eight lanes at once. It is
// compiled once for each instruction set: the including file defines Lanes and KERNEL.
#ifndef OBB_BVH_CAST_KERNEL_H
#define OBB_BVH_CAST_KERNEL_H

#include "bvh/slab_kernel.h"

// A child that the cast enters and has yet to visit.
typedef struct Pending {
  Child child;
  float distance;
  int level; // 0 for a leaf
} Pending;

// Takes the first of `lanes` off, and prefetches its child.
KERNEL Pending pop_lane(const NodePool *pool, const Node *node, int level, unsigned *lanes,
                        const float *distances, int dimensions) {
  int lane = first_bit(*lanes);
  *lanes &= *lanes - 1;
  Pending pending = {node->children[lane], distances[lane], level - 1};
  if (level == 1) {
    prefetch_leaf(pending.child.leaf, dimensions);
  } else {
    prefetch_node(pool, pending.child.node, dimensions);
  }
  return pending;
}

// Follows the nearest child down from `next`, and pushes its siblings with the nearer on top. Returns whether
// `next` has become a leaf.
KERNEL bool descend(const NodePool *pool, const SweptExtent *path, LocalCast *local, Pending *next,
                    float limit, Pending **top, int dimensions, bool has_origins) {
  while (next->level > 0) {
    const Node *node = node_at(pool, next->child.node, dimensions);
    float distances[LANES];
    int level = next->level;
    if (has_origins && !is_same_origin(local->origin, pool->infos[next->child.node].origin))
      localize_cast(local, path, pool->infos[next->child.node].origin, dimensions);
    unsigned lanes = slab_test(node->bounds, local->axes, limit, distances, dimensions);
    if (lanes == 0) return false;
    *next = pop_lane(pool, node, level, &lanes, distances, dimensions);
    for (const Pending *base = *top; lanes;) {
      Pending sibling = pop_lane(pool, node, level, &lanes, distances, dimensions), *at = (*top)++;
      if (sibling.distance < next->distance) {
        *at = *next;
        *next = sibling;
        continue;
      }
      for (; at > base && at[-1].distance < sibling.distance; at--) at[0] = at[-1];
      *at = sibling;
    }
  }
  return true;
}

KERNEL void cast_trees_in(const NodePool *pool, const BVH *trees, int tree_count, TreeCast *cast,
                          int dimensions, bool has_origins) {
  const SweptExtent *path = &cast->path;
  LocalCast local;
  localize_cast(&local, path, (Origin){0}, dimensions);
  double longest = max_abs(path->step);
  float limit = distance_limit(path, longest);
  Pending stack[MAX_HEIGHT * (LANES - 1) + MAX_CAST_TREES], *top = stack;
  for (const BVH *tree = trees; tree < trees + tree_count; tree++)
    if (tree->height) *top++ = (Pending){{.node = tree->root}, 0, tree->height};
  while (top > stack) {
    Pending next = *--top;
    if (next.distance > limit || !descend(pool, path, &local, &next, limit, &top, dimensions, has_origins))
      continue;
    cast->visit(cast, next.child.leaf);
    if (path->limit < 0) return;
    limit = distance_limit(path, longest);
  }
}

KERNEL void cast_trees(const NodePool *pool, const BVH *trees, int tree_count, TreeCast *cast) {
  ASSERT(tree_count <= MAX_CAST_TREES);
  if (pool->has_origins) {
    cast_trees_in(pool, trees, tree_count, cast, pool->dimensions, true);
  } else if (pool->dimensions == 2) {
    cast_trees_in(pool, trees, tree_count, cast, 2, false);
  } else {
    cast_trees_in(pool, trees, tree_count, cast, 3, false);
  }
}

#endif
