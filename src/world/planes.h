// The nearest point that a few half-spaces allow. It is what both a slide and a push come down to.
#ifndef OBB_PLANES_H
#define OBB_PLANES_H

#include "geometry/vector.h"

#define SAME_WAY (1 - 1e-15) // the cosine above which two normals are one

// Allows the points p with normal · p >= offset, and forgives those that fall short by `tolerance`.
typedef struct Plane {
  Vector normal;
  double offset, tolerance;
} Plane;

static inline bool plane_allows(const Plane *plane, Vector point) {
  return dot(plane->normal, point) >= plane->offset - plane->tolerance;
}

// Returns false when the planes allow no point.
INTERNAL bool obb_nearest_allowed(const Plane *planes, int count, Vector target, Vector *nearest);

#endif
