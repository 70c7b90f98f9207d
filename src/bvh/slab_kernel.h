// The slab test of a moving box against the eight lanes of a node. It is compiled once for each instruction
// set: the including file defines Lanes and KERNEL.
//
// On each axis the moving box enters a lane when its front passes the near bound, and leaves when its back
// passes the far bound. Every rounding favours a hit. A step counts for a distance of `stride`, which need
// only be near its length, so that floats can hold the speeds.
#ifndef OBB_BVH_SLAB_KERNEL_H
#define OBB_BVH_SLAB_KERNEL_H

#include "bvh/traverse.h"

#define MIN_SPEED 1e-18   // stands for a speed of zero, whose inverse would make NaN
#define MIN_STEP 1e-280   // likewise for a step of zero
#define MAX_DISTANCE 1e20 // stands for no limit

// A path as the slab test wants it, relative to the origin of a node. For each axis:
typedef struct SlabRay {
  float front[3], back[3];              // the sides of the moving box
  float inverse_down[3], inverse_up[3]; // 1 / speed, rounded toward zero and away from it
  uint8_t near[3], far[3];              // the offsets of those bounds in a node's, in bytes
} SlabRay;

KERNEL double stride_of(const SweptExtent *path) { return larger(max_abs(path->step), MIN_STEP); }

KERNEL void aim_slabs(SlabRay *slabs, const SweptExtent *path, double stride, Origin origin, int dimensions) {
  AABB start = aabb_around(path->start, origin, dimensions);
  UNROLLED for (int axis = 0; axis < dimensions; axis++) {
    double step = component(path->step, axis);
    int is_negative = signbit(step) != 0;
    float ends[2] = {start.high[axis], start.low[axis]};
    double inverse = stride / copysign(larger(fabs(step), MIN_SPEED * stride), step);
    slabs->front[axis] = ends[is_negative];
    slabs->back[axis] = ends[!is_negative];
    slabs->inverse_down[axis] = (float)(inverse * (1 - 2 * FLOAT_NOISE));
    slabs->inverse_up[axis] = (float)(inverse * (1 + 2 * FLOAT_NOISE));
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
  Lanes entries[3], exits[3], zero = lanes_splat(0), end = lanes_splat(limit);
  UNROLLED for (int i = 0; i < dimensions; i++) {
    entries[i] = crossings(bounds, ray->near[i], ray->front[i], ray->inverse_down[i]);
    exits[i] = crossings(bounds, ray->far[i], ray->back[i], ray->inverse_up[i]);
  }
  return (Spans){
      lanes_max(lanes_max(entries[0], entries[1]), dimensions == 3 ? lanes_max(entries[2], zero) : zero),
      lanes_min(lanes_min(exits[0], exits[1]), dimensions == 3 ? lanes_min(exits[2], end) : end)};
}

// Returns a bit for each lane that the cast enters before `limit`, and stores the distances at which it does.
KERNEL unsigned slab_test(const float (*bounds)[LANES], const SlabRay *ray, float limit, float *distances,
                          int dimensions) {
  Spans span = slab_spans(bounds, ray, limit, dimensions);
  lanes_store(distances, span.near);
  return lanes_at_most(span.near, span.far);
}

// Never -0, as the t of a hit may be: its bits would not sort with those of other distances.
KERNEL float distance_limit(const SweptExtent *path, double stride) {
  return (float)smaller(path->limit * stride * (1 + FLOAT_NOISE) + 0.0, MAX_DISTANCE);
}

#endif
