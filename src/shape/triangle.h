// A triangle of a mesh, and the flat hull that stands for it in the narrow phase.
#ifndef OBB_SHAPE_TRIANGLE_H
#define OBB_SHAPE_TRIANGLE_H

#include "math/predicates.h"
#include "shape/hull.h"
#include "shape/part_list.h"

static inline Bounds triangle_bounds(const Triangle *triangle) {
  const Vector *corners = triangle->corners;
  return (Bounds){lowest(lowest(corners[0], corners[1]), corners[2]),
                  highest(highest(corners[0], corners[1]), corners[2])};
}

// Of any length, and accurate even for a sliver. It is zero only if the triangle has no area.
static inline Vector triangle_normal(const Triangle *triangle) {
  Vector a = triangle->corners[0], b = triangle->corners[1], c = triangle->corners[2];
  Vector u = subtract(b, a), v = subtract(c, a), normal = cross(u, v);
  return dot(normal, normal) > 1e-4 * (dot(u, u) * dot(v, v)) ? normal : obb_accurate_cross(a, b, a, c);
}

static inline bool has_area(const Triangle *triangle) { return max_abs(triangle_normal(triangle)) > 1e-280; }

typedef struct TriangleHull {
  Hull hull;
  HullFace faces[5];
} TriangleHull;

// The triangle has area, and must outlive the hull.
INTERNAL const Hull *obb_triangle_hull(const Triangle *triangle, TriangleHull *storage);

#endif
