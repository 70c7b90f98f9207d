// The rectangle of least area around 2D points.
#ifndef OBB_BUILD_CALIPERS_H
#define OBB_BUILD_CALIPERS_H

#include "math/vector.h"

// A box must be this much smaller than another to replace it, so that rounding breaks no ties.
#define CLEARLY_SMALLER (1 - 1e-14)

// The unit direction of one of the rectangle's sides; +x if no other is better. Takes one point or more,
// with coordinates near 1 or below, and overwrites them. `spare` has room for `count` + 2 points.
INTERNAL Point obb_tightest_direction(Point *points, Point *spare, size_t count);

#endif
