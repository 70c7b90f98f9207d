#include "bvh/bvh.h"

enum { LOOK_AHEAD = 8 }; // how many nodes ahead it prefetches; a built tree is in memory order

typedef struct Refit {
  NodePool *pool;
  float distortion; // summed over the nodes, each weighted as `refit` returns
} Refit;

// Returns the number of level-1 nodes in the subtree.
static int refit(Refit *state, Child top) {
  NodePool *pool = state->pool;
  int dimensions = pool->dimensions, node = top.node, weight = top.level == 1;
  const NodeInfo *info = &pool->infos[node];
  if (node + LOOK_AHEAD < pool->used) prefetch_node(pool, node + LOOK_AHEAD, dimensions);
  for (unsigned left = top.level > 1 ? info->used_lanes : 0; left; left &= left - 1)
    weight += refit(state, node_at(pool, node, dimensions)->children[first_bit(left)]);
  if (info->lane_id == NO_INDEX) return weight;
  AABB box = obb_node_aabb(pool, node);
  set_aabb_at(pool, info->lane_id, aabb_for_node(pool, box, node, info->lane_id / LANES));
  float size = aabb_size(box);
  state->distortion += (float)weight * fabsf(size - info->built_size) / float_min(size, info->built_size);
  return weight;
}

float obb_bvh_refit(NodePool *pool, const BVH *tree) {
  Refit state = {pool, 0};
  int weight = tree->height ? refit(&state, root_of(tree)) : 1;
  return state.distortion / (float)weight;
}
