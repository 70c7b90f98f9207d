// The traversals, for any processor.
#include "bvh/traverse.h"

#include "math/lanes.h"

#define KERNEL SPECIALIZED

#include "bvh/cast_kernel.h"
#include "bvh/pairs_kernel.h"

void obb_bvh_cast(const NodePool *pool, const BVH *trees, int tree_count, TreeCast *cast) {
  cast_trees(pool, trees, tree_count, cast);
}

static void query_node(const NodePool *pool, int64_t index, int level, const KDOP *kdop, TreeCast *cast) {
  const Node *node = node_at(pool, index, pool->dimensions);
  for (unsigned lanes = pool->infos[index].used_lanes; lanes; lanes &= lanes - 1) {
    int lane = first_bit(lanes);
    if (!obb_aabb_meets_kdop(lane_aabb(node, lane, pool->dimensions), node_origin(pool, index), kdop))
      continue;
    if (level == 1) {
      cast->visit(cast, node->children[lane].leaf);
    } else {
      query_node(pool, node->children[lane].node, level - 1, kdop, cast);
    }
  }
}

void obb_bvh_query_kdop(const NodePool *pool, const BVH *tree, const KDOP *kdop, TreeCast *cast) {
  if (tree->height) query_node(pool, tree->root, tree->height, kdop, cast);
}

void obb_bvh_pairs(const NodePool *pool, const BVH *tree, const BVH *other, PairBatch *batch) {
  find_pairs(pool, tree, other, batch);
}
