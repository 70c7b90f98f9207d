// Axis-aligned bounds. Those in single precision only prune, so they are always padded outward.
#ifndef OBB_BOUNDS_H
#define OBB_BOUNDS_H

#include "geometry/shape.h"

#define FLOAT_NOISE 0x1p-22  // relative: a few roundings in single precision
#define DOUBLE_NOISE 0x1p-48 // relative: more than any pair query is out by
#define SKEW 16              // times that, of a 3D size: snapped axes are not quite square to one another

typedef struct Extent {
  Vector center, reach;
} Extent;

// What some bounds are relative to. It need only be near them, so single precision is enough.
typedef struct Origin {
  float x, y, z;
} Origin;

// In 2D the third numbers are 0.
typedef struct Bounds {
  float low[3], high[3];
} Bounds;

#define NO_BOUNDS ((Bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline float float_min(float a, float b) { return a < b ? a : b; }
static inline float float_max(float a, float b) { return a > b ? a : b; }

static inline Vector origin_point(Origin origin) { return (Vector){origin.x, origin.y, origin.z}; }
static inline bool is_same_origin(Origin a, Origin b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static inline Extent list_extent(const Shape *shape) {
  const double *points = shape_placed_points(shape);
  Vector low = load_vector(points, shape->dimensions), high = low;
  for (int i = 1; i < shape->count; i++) {
    Vector point = load_vector(points + (ptrdiff_t)i * shape->dimensions, shape->dimensions);
    low = lowest(low, point);
    high = highest(high, point);
  }
  Vector radius = {shape->radius, shape->radius, shape->radius};
  return (Extent){add(shape_get(shape, ROW_CENTER), midpoint(low, high)),
                  advance(radius, subtract(high, low), 0.5)};
}

SPECIALIZED Extent shape_extent(const Shape *shape, int dimensions) {
  if (shape->count) return list_extent(shape);
  const double *half = shape->numbers + row_start(ROW_HALF, dimensions);
  Vector reach = {shape->radius, shape->radius, shape->radius};
  reach = advance(reach, absolute(shape_axis(shape, 0, dimensions)), half[0]);
  reach = advance(reach, absolute(shape_axis(shape, 1, dimensions)), half[1]);
  if (dimensions == 3) reach = advance(reach, absolute(shape_axis(shape, 2, 3)), half[2]);
  return (Extent){load_vector(shape->numbers, dimensions), reach};
}

// Holds all that is within the slop of the extent, however a query rounds.
SPECIALIZED Bounds bounds_around(Extent extent, Origin origin, int dimensions) {
  Vector center = subtract(extent.center, origin_point(origin)),
         span = advance(absolute(extent.center), extent.reach, dimensions == 3 ? SKEW : 1);
  double margin = SLOP + DOUBLE_NOISE * (span.x + span.y + (dimensions == 3 ? span.z : 0));
  Vector reach = advance(extent.reach, add(absolute(center), extent.reach), FLOAT_NOISE);
  reach = add(reach, (Vector){margin, margin, margin});
  Vector low = subtract(center, reach), high = add(center, reach);
  return (Bounds){{(float)low.x, (float)low.y, dimensions == 3 ? (float)low.z : 0},
                  {(float)high.x, (float)high.y, dimensions == 3 ? (float)high.z : 0}};
}

// The same bounds, which are not empty, from another origin. Bounds that held others still do.
INTERNAL Bounds obb_shift_bounds(Bounds bounds, Origin from, Origin to);

static inline float bounds_size(Bounds bounds) {
  return (bounds.high[0] - bounds.low[0]) + (bounds.high[1] - bounds.low[1]) +
         (bounds.high[2] - bounds.low[2]);
}

#endif
