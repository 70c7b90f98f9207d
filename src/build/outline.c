#include "build/outline.h"

#include "math/aabb2.h"
#include "math/predicates.h"

#define STORAGE_ERROR 0x1p-51  // of a coordinate: two units in its last place
#define ARITHMETIC_ERROR 1e-13 // of an outline's size: what the sums and sines that made it may have lost

Point obb_outline_rounding(const Point *points, int count) {
  AABB2 box = aabb2_around(points, (size_t)count);
  Point size = aabb2_size(box);
  return (Point){STORAGE_ERROR * larger(-box.low.x, box.high.x) + ARITHMETIC_ERROR * size.x,
                 STORAGE_ERROR * larger(-box.low.y, box.high.y) + ARITHMETIC_ERROR * size.y};
}

// Moving a corner by `error` changes the doubled area by up to error × the opposite side.
static bool is_flat(const Point corners[3], Point error) {
  Point size = aabb2_size(aabb2_around(corners, 3));
  return fabs(doubled_area(corners[0], corners[1], corners[2])) <= error.x * size.y + error.y * size.x;
}

bool obb_outline_is_straight(Point a, Point b, Point c) {
  Point corners[3] = {a, b, c};
  return (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) > 0 &&
         is_flat(corners, obb_outline_rounding(corners, 3));
}

// The last of equal neighbours goes, so that a closing point leaves the first point first.
static int drop_repeats(Point *points, int count) {
  int kept = 0;
  for (int i = 0; i < count; i++)
    if (kept == 0 || !point_equals(points[i], points[kept - 1])) points[kept++] = points[i];
  return kept - (kept > 1 && point_equals(points[0], points[kept - 1]));
}

// One pass never drops two neighbours, or a finely sampled curve would be flattened from one end.
static int drop_flat_corners(Point *points, int count) {
  Point error = obb_outline_rounding(points, count), previous = points[count - 1];
  int kept = 0, last_dropped = -2;
  for (int i = 0; i < count; i++) {
    Point corners[3] = {previous, points[i], points[(i + 1) % count]};
    if (last_dropped != i - 1 && is_flat(corners, error))
      last_dropped = i;
    else
      previous = points[kept++] = points[i];
  }
  return kept;
}

// A pentagram also turns one way at every corner, so the reversals in x are counted too.
static bool is_convex(const Point *points, int count) {
  int orientations = 0, reversals = 0;
  for (int i = 0; i < count; i++) {
    Point a = points[i], b = points[(i + 1) % count], c = points[(i + 2) % count];
    orientations += orient2d(a, b, c);
    reversals += point_precedes(a, b) != point_precedes(b, c);
  }
  return (orientations == count || orientations == -count) && reversals == 2;
}

Outline obb_outline_tidy(Point *points, int *count) {
  for (int i = 0; i < *count; i++) points[i] = (Point){flush_tiny(points[i].x), flush_tiny(points[i].y)};
  *count = drop_repeats(points, *count);
  for (int before = 0; *count >= 3 && *count != before;) {
    before = *count;
    *count = drop_flat_corners(points, before);
  }
  if (*count < 3) return OUTLINE_NO_AREA;
  return is_convex(points, *count) ? OUTLINE_CONVEX : OUTLINE_NOT_CONVEX;
}
