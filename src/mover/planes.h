// The plane solver: the projection of a point onto the intersection of a few half-spaces. A slide projects
// its step, and a push projects zero.
#ifndef OBB_MOVER_PLANES_H
#define OBB_MOVER_PLANES_H

#include "math/vector.h"

#define SAME_NORMAL (1 - 1e-15) // the cosine above which two normals count as equal

// Allows the points p with normal · p >= offset, and forgives those that fall short by `tolerance`.
typedef struct Plane {
  Vector normal;
  double offset, tolerance;
} Plane;

static inline bool plane_allows(const Plane *plane, Vector point) {
  return dot(plane->normal, point) >= plane->offset - plane->tolerance;
}

// Sets `nearest` to the allowed point that is nearest to `target`. Returns false when the planes allow no
// point.
INTERNAL bool obb_project_onto_planes(const Plane *planes, int count, Vector target, Vector *nearest);

#endif
