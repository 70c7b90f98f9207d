// The cast traversal of a static tree, nearest child first. It is compiled once for each instruction set: the
// including file defines Lanes and KERNEL.
#ifndef OBB_BVH_STATIC_KERNEL_H
#define OBB_BVH_STATIC_KERNEL_H

#include "bvh/slab_kernel.h"

// A child that the cast enters and has yet to visit.
typedef struct PendingChild {
  int32_t child;
  float distance;
} PendingChild;

// Returns the nearest of the lanes, and pushes the rest with the nearer on top.
KERNEL int32_t order_lanes(const StaticNode *node, unsigned lanes, const float *distances,
                           PendingChild **top) {
  PendingChild next = {node->children[first_bit(lanes)], distances[first_bit(lanes)]};
  for (const PendingChild *base = *top; lanes &= lanes - 1;) {
    PendingChild other = {node->children[first_bit(lanes)], distances[first_bit(lanes)]}, *at = (*top)++;
    bool is_nearer = other.distance < next.distance;
    PendingChild further = is_nearer ? next : other;
    next = is_nearer ? other : next;
    for (; at > base && at[-1].distance < further.distance; at--) at[0] = at[-1];
    *at = further;
  }
  return next.child;
}

KERNEL void cast_static_tree(const StaticTree *tree, TreeCast *cast) {
  const SweptExtent *path = &cast->path;
  LocalCast local;
  localize_cast(&local, path, tree->origin, 3);
  double longest = max_abs(path->step);
  float limit = distance_limit(path, longest), distances[LANES];
  PendingChild stack[MAX_STATIC_DEPTH * (LANES - 1)], *top = stack;
  for (int32_t next = 0;;) {
    if (next >= 0) {
      const StaticNode *node = tree->nodes + next;
      unsigned lanes = slab_test(node->bounds, local.axes, limit, distances, 3);
      if (lanes) {
        next = order_lanes(node, lanes, distances, &top);
        continue;
      }
    } else {
      cast->visit(cast, (Leaf)~next);
      if (path->limit < 0) return;
      limit = distance_limit(path, longest);
    }
    do {
      if (top == stack) return;
    } while ((--top)->distance > limit);
    next = top->child;
  }
}

#endif
