// The cast traversal: depth first, nearest child first, with a slab test on all eight lanes at once. It is
// compiled once for each instruction set: the including file defines Lanes and KERNEL.
//
// How many children a cast enters, and in which order, cannot be predicted. So with AVX2 all eight are sorted
// onto the stack without a branch, while the cast goes ahead into the nearest.
#ifndef OBB_BVH_CAST_KERNEL_H
#define OBB_BVH_CAST_KERNEL_H

#include "bvh/slab_kernel.h"

// A stack grows downward, so that the sorted keys of a node end with those that were entered, and the nearest
// of them is on top. Its entry for a child is its lane_id, with this bit if it is a node.
enum { NODE_BIT = 1 << 30, CAST_STACK = MAX_HEIGHT * (LANES - 1) + 1 };

enum { CACHED_NODES = 2048 }; // about as many as a second-level cache holds

KERNEL int32_t first_entry(Child node) { return node.node * LANES | (node.level > 1) * NODE_BIT; }

KERNEL Child entry_child(const NodePool *pool, uint32_t entry, int dimensions) {
  return node_at(pool, entry % NODE_BIT / LANES, dimensions)->children[entry % LANES];
}

// Or the first, if there is only one.
KERNEL unsigned second_lane(unsigned lanes) {
  return (unsigned)first_bit((lanes & (lanes - 1)) | lanes << LANES) % LANES;
}

// What lies beyond the limit has a higher key (lanes_keys).
KERNEL int32_t last_key_within(float limit) { return float_bits(limit) | (LANES - 1); }

// The slab test. The ray is first aimed anew if the node has another origin.
KERNEL Spans node_spans(const NodePool *pool, int node, const SweptExtent *path, double stride, SlabRay *ray,
                        Origin *origin, float limit, int dimensions, bool has_origins) {
  if (has_origins && !is_same_origin(*origin, pool->infos[node].origin)) {
    *origin = pool->infos[node].origin;
    aim_slabs(ray, path, stride, *origin, dimensions);
  }
  const Node *lanes = node_at(pool, node, dimensions);
  return slab_spans(lanes->bounds, ray, limit, dimensions);
}

// The first two, which are usually all. It is worth more to start on them than to wait for their order.
KERNEL void prefetch_entered(const NodePool *pool, const Child *children, unsigned lanes, bool are_nodes,
                             int dimensions) {
  Child first = children[first_bit(lanes)], second = children[second_lane(lanes)];
  if (are_nodes) {
    prefetch_node(pool, first.node, dimensions);
    prefetch_node(pool, second.node, dimensions);
  } else {
    prefetch_leaf(first.leaf, dimensions);
    prefetch_leaf(second.leaf, dimensions);
  }
}

// `visit` is as a TreeCast's. A long ray is quicker if it `always_sorts`. A short cast mostly enters one
// child, and is quicker with a branch for that.
KERNEL void cast_trees_in(const NodePool *pool, const BVH *trees, int tree_count, TreeCast *cast,
                          double stride, void (*visit)(TreeCast *, Leaf, int), bool always_sorts,
                          int dimensions, bool has_origins) {
  const SweptExtent *path = &cast->path;
  SlabRay ray;
  Origin origin = {0};
  aim_slabs(&ray, path, stride, origin, dimensions);
  float limit = distance_limit(path, stride);
  int32_t keys[CAST_STACK], entries[CAST_STACK];
  for (const BVH *tree = trees + tree_count; tree-- > trees;) {
    if (!tree->height) continue;
    Child next = root_of(tree);
    bool is_node = true;
    for (ptrdiff_t top = CAST_STACK;;) {
      if (is_node) {
        const Child *children = node_at(pool, next.node, dimensions)->children;
        PREFETCH(children);
        Spans spans =
            node_spans(pool, next.node, path, stride, &ray, &origin, limit, dimensions, has_origins);
        unsigned lanes = lanes_at_most(spans.near, spans.far);
        if (lanes) {
          int32_t first = first_entry(next);
          is_node = next.level > 1;
          if (!always_sorts && !(lanes & (lanes - 1))) {
            next = children[first_bit(lanes)];
            if (!is_node) prefetch_leaf(next.leaf, dimensions);
            continue;
          }
          prefetch_entered(pool, children, lanes, is_node, dimensions);
          int count = 0;
          next = children[lanes_push(spans.near, spans.far, first, keys + top, entries + top, &count)];
          top -= count - 1;
          if (!is_node || !always_sorts || pool->used < CACHED_NODES) continue;
          // The second nearest may not have been among the first two, which matters if it is far off.
          // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): a vector store has set it
          prefetch_node(pool, children[(uint32_t)keys[top - (count == 1)] % LANES].node, dimensions);
          continue;
        }
      } else {
        visit(cast, next.leaf, dimensions);
        if (path->limit < 0) return;
        limit = distance_limit(path, stride);
      }
      while (top < CAST_STACK && keys[top] > last_key_within(limit)) top++;
      if (top == CAST_STACK) break;
      is_node = entries[top] & NODE_BIT;
      next = entry_child(pool, (uint32_t)entries[top++], dimensions);
    }
  }
}

KERNEL void cast_trees(const NodePool *pool, const BVH *trees, int tree_count, TreeCast *cast, double stride,
                       void (*visit)(TreeCast *, Leaf, int dimensions), bool always_sorts) {
  if (pool->dimensions == 2) {
    if (pool->has_origins) {
      cast_trees_in(pool, trees, tree_count, cast, stride, visit, always_sorts, 2, true);
    } else {
      cast_trees_in(pool, trees, tree_count, cast, stride, visit, always_sorts, 2, false);
    }
  } else if (pool->has_origins) {
    cast_trees_in(pool, trees, tree_count, cast, stride, visit, always_sorts, 3, true);
  } else {
    cast_trees_in(pool, trees, tree_count, cast, stride, visit, always_sorts, 3, false);
  }
}

KERNEL void call_visit(TreeCast *cast, Leaf leaf, int dimensions) {
  (void)dimensions;
  cast->visit(cast, leaf);
}

#endif
