// The projection of a polygon with many points, in a few steps when each axis is close to the one before.
#ifndef OBB_EXTREMES_H
#define OBB_EXTREMES_H

#include "geometry/pair.h"

// The corners that were lowest and highest on the last axis. Any corners give the same answer.
typedef struct Extremes {
  int low, high;
} Extremes;

// Polygons spend their time here, so it is spelled out for two dimensions.
static inline double corner_along(const Core *polygon, int index, Vector axis) {
  const double *point = polygon->points + 2 * (ptrdiff_t)index;
  return axis.x * (polygon->center.x + point[0]) + axis.y * (polygon->center.y + point[1]);
}

// Sets `span` to exactly the least and the greatest corner_along. Searches from `extremes`, and updates them.
// Gives up, leaving `span` alone, where many corners are level within rounding.
INTERNAL bool obb_climb_to_extremes(const Core *polygon, Vector axis, Extremes *extremes, Interval *span);

#endif
