// A BVH that never changes, for the parts of one shape. It is built by the surface area heuristic (SAH), so
// its leaves lie at different depths. A leaf is an integer from 0.
#ifndef OBB_BVH_STATIC_TREE_H
#define OBB_BVH_STATIC_TREE_H

#include "bvh/node.h"

enum { MAX_STATIC_DEPTH = 32, NO_CHILD = 0 };

// The bounds are laid out as a Node's. Unused lanes come last, and hold EMPTY_AABB and NO_CHILD.
typedef struct StaticNode {
  float bounds[6][LANES];
  int32_t children[LANES]; // the index of a node, or the complement of a leaf
} StaticNode;

typedef struct StaticTree {
  const StaticNode *nodes; // the root comes first
  Origin origin;           // of all the AABBs
} StaticTree;

static inline Leaf child_leaf(int32_t child) { return ~(Leaf)child; }

static inline AABB static_lane_aabb(const StaticNode *node, int lane) {
  const float(*rows)[LANES] = node->bounds;
  return (AABB){{rows[0][lane], rows[2][lane], rows[4][lane]}, {rows[1][lane], rows[3][lane], rows[5][lane]}};
}

// A leaf on its way into a tree, laid out for SIMD.
typedef struct StaticItem {
  float low[3], leaf, high[4];
} StaticItem;

_Static_assert(MAX_PARTS < 1 << 24, "a float holds a leaf");

// Building takes three steps, since the size of a tree is known only once it has been planned:
//
//   1. obb_static_plan_start, and static_plan_add for each leaf;
//   2. obb_static_plan_finish, which gives the size;
//   3. obb_static_tree_write.
typedef struct StaticPlan {
  StaticItem *items;
  int32_t *outline; // for each node, depth first: its number of lanes, and the number of leaves under each
  int item_count, outline_length, node_count;
  Origin origin;
} StaticPlan;

// The working memory for that many leaves.
INTERNAL size_t obb_static_plan_bytes(int leaf_count);
INTERNAL StaticPlan obb_static_plan_start(void *memory, int leaf_count, Vector point_among_leaves);

// In 2D, the extent's z is 0.
static inline void static_plan_add(StaticPlan *plan, int leaf, Extent extent) {
  AABB box = aabb_around(extent, plan->origin, 3);
  plan->items[plan->item_count++] = (StaticItem){
      {box.low[0], box.low[1], box.low[2]}, (float)leaf, {box.high[0], box.high[1], box.high[2]}};
}

// Returns the bytes that the tree needs.
INTERNAL size_t obb_static_plan_finish(StaticPlan *plan);
INTERNAL StaticTree obb_static_tree_write(const StaticPlan *plan, void *memory);

#endif
