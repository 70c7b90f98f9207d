#include "bvh/search.h"

static void search_node(const NodePool *pool, int64_t index, int level, TreeSearch *search) {
  const Node *node = node_at(pool, index, pool->dimensions);
  Vector origin = origin_point(node_origin(pool, index));
  Prospect prospects[LANES];
  int count = 0;
  for (unsigned lanes = pool->infos[index].used_lanes; lanes; lanes &= lanes - 1) {
    Extent extent = aabb_extent(lane_aabb(node, first_bit(lanes), pool->dimensions));
    extent.center = add(extent.center, origin);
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
