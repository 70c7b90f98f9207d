// The traversals, for any processor.
#include "bvh/traverse.h"

#include "math/lanes.h"
#include "math/triple.h"

#include "bvh/cast_kernel.h"
#include "bvh/pairs_kernel.h"
#include "bvh/static_kernel.h"

void obb_bvh_cast(const NodePool *pool, const BVH *trees, int tree_count, TreeCast *cast) {
  cast_trees(pool, trees, tree_count, cast, stride_of(&cast->path), call_visit, false);
}

void obb_static_tree_cast(const StaticTree *tree, TreeCast *cast) {
  cast_static_tree(tree, &cast->path, cast, visit_each_leaf);
}

void obb_bvh_pairs(const NodePool *pool, const BVH *tree, const BVH *other, PairBatch *batch) {
  find_pairs(pool, tree, other, batch);
}

// These test one lane at a time, and so have no second form for AVX2.

static void search_node(const NodePool *pool, int64_t index, int level, TreeSearch *search) {
  const Node *node = node_at(pool, index, pool->dimensions);
  Origin origin = node_origin(pool, index);
  Prospect prospects[LANES];
  int count = 0;
  for (unsigned lanes = pool->infos[index].used_lanes; lanes; lanes &= lanes - 1) {
    Extent extent = aabb_world_extent(lane_aabb(node, first_bit(lanes), pool->dimensions), origin);
    count = add_prospect(search, prospects, count, extent, first_bit(lanes));
  }
  for (const Prospect *next = prospects; next < prospects + count && next->cost <= search->limit; next++) {
    if (level == 1) {
      search->visit(search, node->children[next->child].leaf);
    } else {
      search_node(pool, node->children[next->child].node, node->children[next->child].level, search);
    }
  }
}

void obb_bvh_search(const NodePool *pool, const BVH *tree, TreeSearch *search) {
  if (tree->height) search_node(pool, tree->root, tree->height, search);
}

static void search_static_node(const StaticTree *tree, const StaticNode *node, TreeSearch *search) {
  Prospect prospects[LANES];
  int count = 0;
  for (int lane = 0; lane < LANES && node->children[lane] != NO_CHILD; lane++) {
    Extent extent = aabb_world_extent(static_lane_aabb(node, lane), tree->origin);
    count = add_prospect(search, prospects, count, extent, node->children[lane]);
  }
  for (const Prospect *next = prospects; next < prospects + count && next->cost <= search->limit; next++) {
    if (next->child < 0) {
      search->visit(search, child_leaf(next->child));
    } else {
      search_static_node(tree, tree->nodes + next->child, search);
    }
  }
}

void obb_static_tree_search(const StaticTree *tree, TreeSearch *search) {
  search_static_node(tree, tree->nodes, search);
}

static void query_node(const NodePool *pool, int64_t index, int level, const KDOP *kdop, TreeCast *cast) {
  const Node *node = node_at(pool, index, pool->dimensions);
  for (unsigned lanes = pool->infos[index].used_lanes; lanes; lanes &= lanes - 1) {
    int lane = first_bit(lanes);
    Extent extent = aabb_extent(lane_aabb(node, lane, pool->dimensions));
    if (!obb_extent_meets_kdop(extent, node_origin(pool, index), kdop)) continue;
    if (level == 1) {
      cast->visit(cast, node->children[lane].leaf);
    } else {
      query_node(pool, node->children[lane].node, node->children[lane].level, kdop, cast);
    }
  }
}

void obb_bvh_query_kdop(const NodePool *pool, const BVH *tree, const KDOP *kdop, TreeCast *cast) {
  if (tree->height) query_node(pool, tree->root, tree->height, kdop, cast);
}
