// The cast traversal: depth first, nearest child first, with a slab test on all eight lanes at once. It is
// compiled once for each instruction set: the including file defines Lanes and KERNEL.
//
// On each axis the moving box enters a lane when its front passes the near bound, and leaves when its back
// passes the far bound. Distances are measured along the step's longest axis, and every rounding favours a
// hit.
#ifndef OBB_BVH_CAST_KERNEL_H
#define OBB_BVH_CAST_KERNEL_H

#define MIN_SPEED 1e-18   // stands for a speed of zero, whose inverse would make NaN
#define MAX_DISTANCE 1e20 // stands for no limit

// The cast along one axis.
typedef struct AxisCast {
  Lanes front, back;
  Lanes inverse_down, inverse_up; // 1 / speed, rounded toward zero and away from it
  int near_row, far_row;          // of Node.bounds
} AxisCast;

// The cast relative to the origin of a node.
typedef struct LocalCast {
  AxisCast axes[3];
  Origin origin;
} LocalCast;

// A child that the cast enters and has yet to visit.
typedef struct Pending {
  Child child;
  float distance;
  int level; // 0 for a leaf
} Pending;

KERNEL AxisCast axis_cast(int axis, const AABB *start, double step, double longest) {
  bool is_negative = step < 0;
  float ends[2] = {start->high[axis], start->low[axis]};
  double inverse = fabs(step) > MIN_SPEED * longest ? longest / step : (is_negative ? -1 : 1) / MIN_SPEED;
  return (AxisCast){lanes_splat(ends[is_negative]),
                    lanes_splat(ends[!is_negative]),
                    lanes_splat((float)(inverse * (1 - 2 * FLOAT_NOISE))),
                    lanes_splat((float)(inverse * (1 + 2 * FLOAT_NOISE))),
                    2 * axis + is_negative,
                    2 * axis + !is_negative};
}

KERNEL void localize_cast(LocalCast *local, const SweptExtent *path, Origin origin, int dimensions) {
  AABB start = aabb_around(path->start, origin, dimensions);
  double longest = max_abs(path->step);
  local->origin = origin;
  local->axes[0] = axis_cast(0, &start, path->step.x, longest);
  local->axes[1] = axis_cast(1, &start, path->step.y, longest);
  local->axes[2] = axis_cast(2, &start, path->step.z, longest);
}

KERNEL Lanes entries(const Node *node, const AxisCast *axis) {
  return lanes_multiply(lanes_subtract(lanes_load(node->bounds[axis->near_row]), axis->front),
                        axis->inverse_down);
}

KERNEL Lanes exits(const Node *node, const AxisCast *axis) {
  return lanes_multiply(lanes_subtract(lanes_load(node->bounds[axis->far_row]), axis->back),
                        axis->inverse_up);
}

// Returns a bit for each lane that the cast enters before `limit`, and stores the distances at which it does.
KERNEL unsigned slab_test(const Node *node, const AxisCast *axes, float limit, float *distances,
                          int dimensions) {
  Lanes near = lanes_max(entries(node, &axes[0]), entries(node, &axes[1]));
  Lanes far = lanes_min(exits(node, &axes[0]), exits(node, &axes[1]));
  near =
      lanes_max(near, dimensions == 3 ? lanes_max(entries(node, &axes[2]), lanes_splat(0)) : lanes_splat(0));
  far = lanes_min(far, dimensions == 3 ? lanes_min(exits(node, &axes[2]), lanes_splat(limit))
                                       : lanes_splat(limit));
  lanes_store(distances, near);
  return lanes_at_most(near, far);
}

KERNEL float distance_limit(const SweptExtent *path, double longest) {
  return (float)smaller(path->limit * longest * (1 + FLOAT_NOISE), MAX_DISTANCE);
}

// Takes the first of `lanes` off, and prefetches its child.
KERNEL Pending pop_lane(const NodePool *pool, const Node *node, int level, unsigned *lanes,
                        const float *distances, int dimensions) {
  int lane = first_bit(*lanes);
  *lanes &= *lanes - 1;
  Pending pending = {node->children[lane], distances[lane], level - 1};
  if (level == 1) {
    prefetch_leaf(pending.child.leaf, dimensions);
  } else {
    prefetch_node(pool, pending.child.node, dimensions);
  }
  return pending;
}

// Follows the nearest child down from `next`, and pushes its siblings with the nearer on top. Returns whether
// `next` has become a leaf.
KERNEL bool descend(const NodePool *pool, const SweptExtent *path, LocalCast *local, Pending *next,
                    float limit, Pending **top, int dimensions, bool has_origins) {
  while (next->level > 0) {
    const Node *node = node_at(pool, next->child.node, dimensions);
    float distances[LANES];
    int level = next->level;
    if (has_origins && !is_same_origin(local->origin, pool->infos[next->child.node].origin))
      localize_cast(local, path, pool->infos[next->child.node].origin, dimensions);
    unsigned lanes = slab_test(node, local->axes, limit, distances, dimensions);
    if (lanes == 0) return false;
    *next = pop_lane(pool, node, level, &lanes, distances, dimensions);
    for (const Pending *base = *top; lanes;) {
      Pending sibling = pop_lane(pool, node, level, &lanes, distances, dimensions), *at = (*top)++;
      if (sibling.distance < next->distance) {
        *at = *next;
        *next = sibling;
        continue;
      }
      for (; at > base && at[-1].distance < sibling.distance; at--) at[0] = at[-1];
      *at = sibling;
    }
  }
  return true;
}

KERNEL void cast_trees_in(const NodePool *pool, const BVH *trees, int tree_count, TreeCast *cast,
                          int dimensions, bool has_origins) {
  const SweptExtent *path = &cast->path;
  LocalCast local;
  localize_cast(&local, path, (Origin){0}, dimensions);
  double longest = max_abs(path->step);
  float limit = distance_limit(path, longest);
  Pending stack[MAX_HEIGHT * (LANES - 1) + MAX_CAST_TREES], *top = stack;
  for (const BVH *tree = trees; tree < trees + tree_count; tree++)
    if (tree->height) *top++ = (Pending){{.node = tree->root}, 0, tree->height};
  while (top > stack) {
    Pending next = *--top;
    if (next.distance > limit || !descend(pool, path, &local, &next, limit, &top, dimensions, has_origins))
      continue;
    cast->visit(cast, next.child.leaf);
    if (path->limit < 0) return;
    limit = distance_limit(path, longest);
  }
}

KERNEL void cast_trees(const NodePool *pool, const BVH *trees, int tree_count, TreeCast *cast) {
  ASSERT(tree_count <= MAX_CAST_TREES);
  if (pool->has_origins) {
    cast_trees_in(pool, trees, tree_count, cast, pool->dimensions, true);
  } else if (pool->dimensions == 2) {
    cast_trees_in(pool, trees, tree_count, cast, 2, false);
  } else {
    cast_trees_in(pool, trees, tree_count, cast, 3, false);
  }
}

#endif
