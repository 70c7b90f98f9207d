#include "bvh/node.h"

#include "math/lanes.h"

int obb_node_allocate(NodePool *pool, Origin origin) {
  ASSERT(nodes_left(pool) > 0);
  int node = pool->free_count ? pool->first_free : pool->used++;
  if (pool->free_count) {
    pool->free_count--;
    pool->first_free = pool->infos[node].next_free;
  }
  pool->infos[node] = (NodeInfo){.lane_id = NO_INDEX, .origin = origin};
  Node *lanes = node_at(pool, node, pool->dimensions);
  for (int row = 0; row < 2 * pool->dimensions; row++)
    lanes_store(lanes->bounds[row], lanes_splat(row % 2 ? -INFINITY : INFINITY));
  return node;
}

void obb_node_free(NodePool *pool, int node) {
  ASSERT(pool->free_count < pool->used);
  pool->infos[node].next_free = pool->first_free;
  pool->first_free = node;
  if (++pool->free_count < pool->used) return;
  // All are free: start over, so that the next tree is laid out in memory order.
  pool->free_count = pool->used = 0;
  pool->has_origins = false;
}

AABB obb_node_aabb(const NodePool *pool, int node) {
  const Node *lanes = node_at(pool, node, pool->dimensions);
  AABB box = {{0}, {0}};
  for (int axis = 0; axis < pool->dimensions; axis++) {
    box.low[axis] = lanes_least(lanes_load(lanes->bounds[2 * axis]));
    box.high[axis] = lanes_most(lanes_load(lanes->bounds[2 * axis + 1]));
  }
  return box;
}

void obb_node_refit_lane(NodePool *pool, int lane_id, int level) {
  Child child = child_at(pool, lane_id);
  if (level > 1) {
    AABB box = obb_node_aabb(pool, child.node);
    set_aabb_at(pool, lane_id, aabb_for_node(pool, box, child.node, lane_id / LANES));
  } else if (pool->dimensions == 2) {
    set_leaf_extent(pool, lane_id, leaf_extent(pool, child.leaf), 2);
  } else {
    set_leaf_extent(pool, lane_id, leaf_extent(pool, child.leaf), 3);
  }
}

int obb_node_add_child(NodePool *pool, int node, int level, Child child) {
  ASSERT(pool->infos[node].used_lanes != ALL_LANES);
  int lane = first_bit(~(unsigned)pool->infos[node].used_lanes), lane_id = node * LANES + lane;
  pool->infos[node].used_lanes |= 1U << lane;
  node_at(pool, node, pool->dimensions)->children[lane] = child;
  if (level == 1) {
    pool->source.set_lane_id(pool->source.context, child.leaf, lane_id);
  } else {
    pool->infos[child.node].lane_id = lane_id;
  }
  obb_node_refit_lane(pool, lane_id, level);
  return lane_id;
}

void obb_node_remove_child(NodePool *pool, int lane_id) {
  ASSERT(pool->infos[lane_id / LANES].used_lanes >> lane_id % LANES & 1);
  pool->infos[lane_id / LANES].used_lanes &= ~(1U << lane_id % LANES);
  set_aabb_at(pool, lane_id, EMPTY_AABB);
}

void obb_node_finish(NodePool *pool, int node, int level) {
  NodeInfo *info = &pool->infos[node];
  AABB box = obb_node_aabb(pool, node);
  Vector corner = {box.low[0], box.low[1], box.low[2]};
  info->built_size = aabb_size(box);
  bool has_one_child = (info->used_lanes & (info->used_lanes - 1)) == 0;
  if (has_one_child || max_abs(corner) <= BLUR_DISTANCE * info->built_size) return;
  corner = add(corner, origin_point(info->origin));
  info->origin = (Origin){(float)corner.x, (float)corner.y, (float)corner.z};
  pool->has_origins = true;
  for (unsigned left = info->used_lanes; left; left &= left - 1)
    obb_node_refit_lane(pool, node * LANES + first_bit(left), level);
  info->built_size = aabb_size(obb_node_aabb(pool, node));
}
