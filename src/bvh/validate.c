// Checks every invariant of a pool and its trees, in time proportional to their size.
#include "bvh/bvh.h"

#ifdef OBB_DEBUG

typedef struct Census {
  int nodes, leaves;
} Census;

// Whether a lane reaches over an extent. Doubles lose a little in the subtraction, which the slop covers.
static bool lane_covers(const NodePool *pool, int lane_id, Extent extent) {
  AABB box = aabb_at(pool, lane_id);
  Vector center = subtract(extent.center, origin_point(node_origin(pool, lane_id / LANES)));
  for (int axis = 0; axis < pool->dimensions; axis++) {
    double middle = component(center, axis), half = component(extent.half, axis);
    if (!(box.low[axis] <= middle - half && middle + half <= box.high[axis])) return false;
  }
  return true;
}

// This is what makes a traversal complete: it can reach the leaf from the root.
static const char *find_leaf_fault(const NodePool *pool, int lane_id) {
  Extent extent = leaf_extent(pool, child_at(pool, lane_id).leaf);
  if (!lane_covers(pool, lane_id, extent)) return "a leaf's AABB is out of date";
  while ((lane_id = pool->infos[lane_id / LANES].lane_id) != NO_INDEX)
    if (!lane_covers(pool, lane_id, extent)) return "a leaf has escaped from an ancestor";
  return NULL;
}

static const char *find_node_fault(const NodePool *pool, int64_t node, int level, int lane_id,
                                   Census *census) {
  if (node < 0 || node >= pool->used) return "a child is not a node of the pool";
  const NodeInfo *info = &pool->infos[node];
  if (info->lane_id != lane_id) return "a node does not know its lane_id";
  if (info->used_lanes == 0) return "a node has no children";
  if (!pool->has_origins && !is_same_origin(info->origin, (Origin){0})) return "an origin would be ignored";
  census->nodes++;
  const char *fault = NULL;
  for (int lane = 0; lane < LANES && !fault; lane++) {
    int own = (int)node * LANES + lane;
    if (!(info->used_lanes >> lane & 1)) {
      if (aabb_at(pool, own).low[0] != INFINITY) fault = "an unused lane is not empty";
    } else if (level > 1) {
      Child child = child_at(pool, own);
      fault = child.level < 1 || child.level >= level
                  ? "a child is not of a lower level"
                  : find_node_fault(pool, child.node, child.level, own, census);
    } else {
      fault = find_leaf_fault(pool, own);
      census->leaves++;
    }
  }
  return fault;
}

const char *obb_bvh_find_fault(const NodePool *pool, const BVH *trees, int tree_count) {
  Census census = {0};
  for (const BVH *tree = trees; tree < trees + tree_count; tree++) {
    census.leaves = 0;
    const char *fault =
        tree->height ? find_node_fault(pool, tree->root, tree->height, NO_INDEX, &census) : NULL;
    if (fault) return fault;
    if (census.leaves != tree->leaf_count) return "a tree has miscounted its leaves";
  }
  if (pool->used > pool->capacity) return "the pool has overflowed";
  return census.nodes + pool->free_count == pool->used ? NULL
                                                       : "a node has leaked, or is both free and in use";
}

#endif
