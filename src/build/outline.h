// Cleans up and classifies a closed 2D outline from a user.
#ifndef OBB_BUILD_OUTLINE_H
#define OBB_BUILD_OUTLINE_H

#include "math/vector.h"

// A closed path, which may touch or cross itself.
typedef struct Contour {
  Point *points;
  int count;
  int sign; // 1 or -1: what each of its windings counts for among other contours
} Contour;

static inline int contour_points(const Contour *contours, int count) {
  int total = 0;
  for (int i = 0; i < count; i++) total += contours[i].count;
  return total;
}

typedef enum Outline { OUTLINE_CONVEX, OUTLINE_NOT_CONVEX, OUTLINE_NO_AREA } Outline;

// Drops repeated and collinear points in place, updates `count` and classifies what is left. The points keep
// their order and winding, and a tidy outline is left as it is. Collinear means up to rounding, and includes
// the tip of a spike that has no width.
INTERNAL Outline obb_outline_tidy(Point *points, int *count);

// How far, along each axis, rounding may have moved these points.
INTERNAL Point obb_outline_rounding(const Point *points, int count);

// Whether an outline that runs from a through b to c goes straight on, up to rounding.
INTERNAL bool obb_outline_is_straight(Point a, Point b, Point c);

#endif
