// Axis-aligned bounding boxes. An AABB is in floats and only prunes, so it is always rounded outward.
#ifndef OBB_MATH_AABB_H
#define OBB_MATH_AABB_H

#include "math/vector.h"

// A bounding box in doubles, by its center and half sizes.
typedef struct Extent {
  Vector center, half;
} Extent;

// The same by its lowest and highest corners, which rounds neither.
typedef struct Bounds {
  Vector low, high;
} Bounds;

#define NO_BOUNDS ((Bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

// The space that an Extent covers as it moves by t * step, for t from 0 to `limit`. It is a ray if it has no
// size, and a plain box if it has no step.
typedef struct SweptExtent {
  Extent start;
  Vector step;
  double limit;
} SweptExtent;

enum { MAX_SLABS = 9 };

// A k-DOP: the points p for which normal · (p - origin) lies in the span, for each of its slabs. It can fit
// a long diagonal shape, which an Extent cannot.
typedef struct KDOP {
  Vector origin;
  int count;
  struct {
    Vector normal;
    Interval span;
  } slabs[MAX_SLABS];
} KDOP;

// The point that an AABB is relative to. It need only be near the box, so floats are enough.
typedef struct Origin {
  float x, y, z;
} Origin;

// In 2D the third numbers are 0.
typedef struct AABB {
  float low[3], high[3];
} AABB;

#define EMPTY_AABB ((AABB){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

// Snapping leaves the axes of a 3D shape slightly out of square, so its size needs this many times the
// margin.
#define SKEW_FACTOR 16

static inline float float_min(float a, float b) { return a < b ? a : b; }
static inline float float_max(float a, float b) { return a > b ? a : b; }

// For numbers that are not negative, these sort as the numbers do.
static inline int32_t float_bits(float number) {
  int32_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

static inline Vector origin_point(Origin origin) { return (Vector){origin.x, origin.y, origin.z}; }
static inline bool is_same_origin(Origin a, Origin b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static inline Extent extent_expand(Extent extent, double margin) {
  return (Extent){extent.center, add(extent.half, (Vector){margin, margin, margin})};
}

static inline Bounds bounds_union(Bounds a, Bounds b) {
  return (Bounds){lowest(a.low, b.low), highest(a.high, b.high)};
}

static inline Extent bounds_extent(Bounds bounds) {
  return (Extent){midpoint(bounds.low, bounds.high), times(subtract(bounds.high, bounds.low), 0.5)};
}

// For two that meet.
static inline Extent extent_intersection(Extent a, Extent b) {
  Vector low = highest(subtract(a.center, a.half), subtract(b.center, b.half));
  Vector high = lowest(add(a.center, a.half), add(b.center, b.half));
  return (Extent){times(add(low, high), 0.5), highest(times(subtract(high, low), 0.5), ZERO)};
}

// Contains everything within the slop of the extent, however the narrow phase rounds.
SPECIALIZED AABB aabb_around(Extent extent, Origin origin, int dimensions) {
  Vector center = subtract(extent.center, origin_point(origin)),
         span = advance(absolute(extent.center), extent.half, dimensions == 3 ? SKEW_FACTOR : 1);
  double margin = SLOP + DOUBLE_NOISE * (span.x + span.y + (dimensions == 3 ? span.z : 0));
  Vector half = advance(extent.half, add(absolute(center), extent.half), FLOAT_NOISE);
  half = add(half, (Vector){margin, margin, margin});
  Vector low = subtract(center, half), high = add(center, half);
  return (AABB){{(float)low.x, (float)low.y, dimensions == 3 ? (float)low.z : 0},
                {(float)high.x, (float)high.y, dimensions == 3 ? (float)high.z : 0}};
}

// The same box, which is not empty, relative to another origin. It may grow by rounding, and never shrinks.
INTERNAL AABB obb_aabb_rebase(AABB box, Origin from, Origin to);

// Relative to the same origin.
static inline Extent aabb_extent(AABB box) {
  return bounds_extent(
      (Bounds){{box.low[0], box.low[1], box.low[2]}, {box.high[0], box.high[1], box.high[2]}});
}

static inline Extent aabb_world_extent(AABB box, Origin origin) {
  Extent extent = aabb_extent(box);
  return (Extent){add(extent.center, origin_point(origin)), extent.half};
}

// For an extent that is relative to `origin`. False only if they are apart.
INTERNAL bool obb_extent_meets_kdop(Extent extent, Origin origin, const KDOP *kdop);

// The sum of its widths.
static inline float aabb_size(AABB box) {
  return (box.high[0] - box.low[0]) + (box.high[1] - box.low[1]) + (box.high[2] - box.low[2]);
}

static inline AABB aabb_union(AABB a, AABB b) {
  for (int axis = 0; axis < 3; axis++) {
    a.low[axis] = float_min(a.low[axis], b.low[axis]);
    a.high[axis] = float_max(a.high[axis], b.high[axis]);
  }
  return a;
}

static inline AABB aabb_intersection(AABB a, AABB b) {
  for (int axis = 0; axis < 3; axis++) {
    a.low[axis] = float_max(a.low[axis], b.low[axis]);
    a.high[axis] = float_min(a.high[axis], b.high[axis]);
  }
  return a;
}

static inline bool aabb_contains(AABB outer, AABB inner) {
  bool inside = true;
  for (int axis = 0; axis < 3; axis++)
    inside &= (outer.low[axis] <= inner.low[axis]) & (inner.high[axis] <= outer.high[axis]);
  return inside;
}

#endif
