// Axis-aligned rectangles around 2D points.
#ifndef OBB_REGION_H
#define OBB_REGION_H

#include "geometry/vector.h"

typedef struct Region {
  Point low, high;
} Region;

// Takes one point or more.
static inline Region region_around(const Point *points, size_t count) {
  Region region = {points[0], points[0]};
  for (size_t i = 1; i < count; i++) {
    region.low = (Point){smaller(region.low.x, points[i].x), smaller(region.low.y, points[i].y)};
    region.high = (Point){larger(region.high.x, points[i].x), larger(region.high.y, points[i].y)};
  }
  return region;
}

static inline Point region_size(Region region) {
  return (Point){region.high.x - region.low.x, region.high.y - region.low.y};
}

static inline bool regions_meet(Region a, Region b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

#endif
