// The contact manifold: the corners of the patch where two convex shapes meet.
#ifndef OBB_COLLIDE_MANIFOLD_H
#define OBB_COLLIDE_MANIFOLD_H

#include "collide/pair.h"

enum { MAX_MANIFOLD_POINTS = 8 }; // as many as two boxes can have

typedef struct Manifold {
  int count;
  Vector points[MAX_MANIFOLD_POINTS];
} Manifold;

// Points this near count as one: half the slop, unless the shapes are too small or too large for that.
static inline double weld_distance(double noise) { return smaller(SLOP / 2, 1e8 * noise) + noise; }

// For a pair that touches or overlaps along `normal`: one world point or more, midway between the surfaces.
// Of a patch with too many corners, it keeps the deepest and those that cover the most of it.
INTERNAL void obb_manifold(const ConvexPair *pair, Vector normal, Manifold *manifold);

// The mean of the points.
static inline Vector manifold_center(const Manifold *manifold) {
  Vector spread = ZERO;
  for (int i = 1; i < manifold->count; i++)
    spread = add(spread, subtract(manifold->points[i], manifold->points[0]));
  return add(manifold->points[0], divide(spread, manifold->count));
}

INTERNAL Vector obb_manifold_center(const ConvexPair *pair, Vector normal);

#endif
