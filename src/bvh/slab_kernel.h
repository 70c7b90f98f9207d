// The slab test of a moving box against the eight lanes of a node. It is compiled once for each instruction
// set: the including file defines Lanes and KERNEL.
//
// On each axis the moving box enters a lane when its front passes the near bound, and leaves when its back
// passes the far bound. Distances are measured along the step's longest axis, and every rounding favours a
// hit.
#ifndef OBB_BVH_SLAB_KERNEL_H
#define OBB_BVH_SLAB_KERNEL_H

#include "bvh/traverse.h"

#include <float.h>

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

KERNEL Lanes entries(const float (*bounds)[LANES], const AxisCast *axis) {
  return lanes_multiply(lanes_subtract(lanes_load(bounds[axis->near_row]), axis->front), axis->inverse_down);
}

KERNEL Lanes exits(const float (*bounds)[LANES], const AxisCast *axis) {
  return lanes_multiply(lanes_subtract(lanes_load(bounds[axis->far_row]), axis->back), axis->inverse_up);
}

// Returns a bit for each lane that the cast enters before `limit`, and stores the distances at which it does.
KERNEL unsigned slab_test(const float (*bounds)[LANES], const AxisCast *axes, float limit, float *distances,
                          int dimensions) {
  Lanes near = lanes_max(entries(bounds, &axes[0]), entries(bounds, &axes[1]));
  Lanes far = lanes_min(exits(bounds, &axes[0]), exits(bounds, &axes[1]));
  near = lanes_max(near,
                   dimensions == 3 ? lanes_max(entries(bounds, &axes[2]), lanes_splat(0)) : lanes_splat(0));
  far = lanes_min(far, dimensions == 3 ? lanes_min(exits(bounds, &axes[2]), lanes_splat(limit))
                                       : lanes_splat(limit));
  lanes_store(distances, near);
  return lanes_at_most(near, far);
}

KERNEL void aim_slabs(SlabRay *slabs, const SweptExtent *path, Origin origin, int dimensions) {
  AABB start = aabb_around(path->start, origin, dimensions);
  double longest = max_abs(path->step);
  UNROLLED for (int axis = 0; axis < dimensions; axis++) {
    double step = component(path->step, axis);
    int is_negative = signbit(step) != 0;
    float ends[2] = {start.high[axis], start.low[axis]};
    double inverse = (longest + DBL_MIN) / larger(fabs(step), MIN_SPEED * longest + DBL_MIN);
    slabs->front[axis] = ends[is_negative];
    slabs->back[axis] = ends[!is_negative];
    slabs->inverse[axis] = (float)copysign(inverse * (1 - 2 * FLOAT_NOISE), step);
    slabs->near[axis] = (uint8_t)((size_t)(2 * axis + is_negative) * sizeof(float[LANES]));
    slabs->far[axis] = slabs->near[axis] ^ sizeof(float[LANES]);
  }
}

// Where a cast enters and leaves each lane. It misses those where near > far.
typedef struct Spans {
  Lanes near, far;
} Spans;

KERNEL Lanes crossings(const float (*bounds)[LANES], size_t offset, float side, float inverse) {
  Lanes row = lanes_load((const float *)((const char *)bounds + offset));
  return lanes_multiply(lanes_subtract(row, lanes_splat(side)), lanes_splat(inverse));
}

KERNEL Spans slab_spans(const float (*bounds)[LANES], const SlabRay *ray, float limit, int dimensions) {
  Lanes near = lanes_splat(0), far = crossings(bounds, ray->far[0], ray->back[0], ray->inverse[0]);
  UNROLLED for (int i = 0; i < dimensions; i++) {
    near = lanes_max(crossings(bounds, ray->near[i], ray->front[i], ray->inverse[i]), near);
    if (i > 0) far = lanes_min(crossings(bounds, ray->far[i], ray->back[i], ray->inverse[i]), far);
  }
  return (Spans){near, lanes_min(lanes_multiply(far, lanes_splat(1 + 4 * FLOAT_NOISE)), lanes_splat(limit))};
}

KERNEL float distance_limit(const SweptExtent *path, double longest) {
  return (float)smaller(path->limit * longest * (1 + FLOAT_NOISE), MAX_DISTANCE);
}

#endif
