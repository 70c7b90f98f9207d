// The nearest points of two cores, found edge by edge, with no iteration to stall.
#ifndef OBB_NEAREST_H
#define OBB_NEAREST_H

#include "geometry/pair.h"

typedef struct Nearest {
  double distance; // within rounding of 0 when the cores meet, and then the points are a shared one
  Vector on_a, on_b;
  Vector away; // along on_a - on_b, of any length, and exactly square to a side where it leaves one
} Nearest;

INTERNAL Nearest obb_nearest(const Pair *pair);

// With the point as `a` and the segment as `b`.
INTERNAL Nearest obb_nearest_on_segment(Vector point, Vector from, Vector to);

#endif
