// The cast traversal of a static tree, nearest child first. It is compiled once for each instruction set: the
// including file defines Lanes and KERNEL.
//
// A node's leaves are handed over together. One or two other children, as is usual, are ordered in line, and
// up to four without a branch, since their order cannot be predicted.
#ifndef OBB_BVH_STATIC_KERNEL_H
#define OBB_BVH_STATIC_KERNEL_H

#include "bvh/slab_kernel.h"

// A child that the cast enters and has yet to visit. The bits of its distance, which is not negative, come
// above its index, so these sort as integers.
typedef uint64_t ChildKey;

static inline ChildKey child_key(float distance, int32_t child) {
  uint32_t bits = 0;
  memcpy(&bits, &distance, sizeof bits);
  return (ChildKey)bits << 32 | (uint32_t)child;
}

// The lanes of a node that the cast enters.
typedef struct Entered {
  const StaticNode *node;
  unsigned lanes;
  const float *distances; // one for each lane, and then infinity
} Entered;

// Takes the lowest lane. With none left, the result sorts last.
KERNEL ChildKey take_lane(Entered *entered) {
  int lane = first_bit(entered->lanes | 1U << LANES);
  entered->lanes &= entered->lanes - 1;
  return child_key(entered->distances[lane], entered->node->children[lane % LANES]);
}

KERNEL void order_two(ChildKey *a, ChildKey *b) {
  ChildKey swap = (*a ^ *b) & -(ChildKey)(*b < *a);
  *a ^= swap;
  *b ^= swap;
}

// Pushes them with the nearest on top, and returns the new top. It may write one place past that.
KERNEL ChildKey *push_lanes(Entered entered, ChildKey *top) {
  ChildKey *base = top, four[4], none = child_key(INFINITY, 0);
  UNROLLED for (int i = 0; i < 4; i++) four[i] = take_lane(&entered);
  order_two(&four[0], &four[1]);
  order_two(&four[2], &four[3]);
  order_two(&four[0], &four[2]);
  order_two(&four[1], &four[3]);
  order_two(&four[1], &four[2]);
  UNROLLED for (int i = 3; i >= 0; i--) {
    *top = four[i];
    top += four[i] < none;
  }
  while (entered.lanes) {
    ChildKey other = take_lane(&entered), *at = top++;
    for (; at > base && at[-1] < other; at--) at[0] = at[-1];
    *at = other;
  }
  return top;
}

KERNEL void prefetch_static_node(const StaticNode *node) {
  UNROLLED for (int i = 0; i < (int)sizeof *node; i += CACHE_LINE) PREFETCH((const char *)node + i);
}

// Returns the nearest, and pushes the rest.
KERNEL uint32_t nearest_child(const StaticNode *nodes, Entered entered, ChildKey **top) {
  unsigned rest = entered.lanes & (entered.lanes - 1);
  if (!rest) return (uint32_t)entered.node->children[first_bit(entered.lanes)];
  ChildKey nearest = 0;
  if (rest & (rest - 1)) {
    *top = push_lanes(entered, *top) - 1;
    nearest = **top;
  } else {
    ChildKey a = take_lane(&entered), b = take_lane(&entered);
    nearest = a < b ? a : b;
    *(*top)++ = a ^ b ^ nearest;
  }
  prefetch_static_node(nodes + (uint32_t)(*top)[-1]);
  return (uint32_t)nearest;
}

// What lies further than the path's limit sorts after this.
KERNEL ChildKey last_key(const SweptExtent *path) {
  return child_key(distance_limit(path, stride_of(path)), -1);
}

// `visit_leaves` is as a TreeCast's visit, for the leaves of one node.
KERNEL void cast_static_tree(const StaticTree *tree, const SweptExtent *path, void *context,
                             void (*visit_leaves)(void *, Entered)) {
  const StaticNode *nodes = tree->nodes;
  SlabRay slabs;
  double stride = stride_of(path);
  aim_slabs(&slabs, path, stride, tree->origin, 3);
  float limit = distance_limit(path, stride), distances[LANES + 1];
  distances[LANES] = INFINITY;
  ChildKey stack[MAX_STATIC_DEPTH * (LANES - 1) + 2], *top = stack;
  for (const StaticNode *node = nodes;;) {
    unsigned lanes = slab_test(node->bounds, &slabs, limit, distances, 3);
    unsigned leaves = lanes & lanes_negative(node->children);
    Entered inner = {node, lanes ^ leaves, distances};
    if (leaves) {
      visit_leaves(context, (Entered){node, leaves, distances});
      if (path->limit < 0) return;
      limit = distance_limit(path, stride);
      if (inner.lanes) top = push_lanes(inner, top);
    } else if (lanes) {
      node = nodes + nearest_child(nodes, inner, &top);
      continue;
    }
    do {
      if (top == stack) return;
    } while (*--top > child_key(limit, -1));
    node = nodes + (uint32_t)*top;
  }
}

KERNEL void visit_each_leaf(void *context, Entered leaves) {
  TreeCast *cast = context;
  ChildKey sorted[LANES + 1], *top = push_lanes(leaves, sorted);
  while (top > sorted && cast->path.limit >= 0 && *--top <= last_key(&cast->path))
    cast->visit(cast, child_leaf((int32_t)(uint32_t)*top));
}

#endif
