// Exact axis-aligned bounding boxes of 2D points.
#ifndef OBB_MATH_AABB2_H
#define OBB_MATH_AABB2_H

#include "math/vector.h"

typedef struct AABB2 {
  Point low, high;
} AABB2;

// Takes one point or more.
static inline AABB2 aabb2_around(const Point *points, size_t count) {
  AABB2 box = {points[0], points[0]};
  for (size_t i = 1; i < count; i++) {
    box.low = (Point){smaller(box.low.x, points[i].x), smaller(box.low.y, points[i].y)};
    box.high = (Point){larger(box.high.x, points[i].x), larger(box.high.y, points[i].y)};
  }
  return box;
}

static inline Point aabb2_size(AABB2 box) { return (Point){box.high.x - box.low.x, box.high.y - box.low.y}; }

static inline bool aabb2_overlap(AABB2 a, AABB2 b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

#endif
