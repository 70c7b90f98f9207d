// The distance between any two cores, from their support functions alone (Gilbert, Johnson and Keerthi,
// 1988). It is the distance from the origin to their Minkowski difference, a - b.
#ifndef OBB_COLLIDE_GJK_H
#define OBB_COLLIDE_GJK_H

#include "collide/pair.h"

// The Minkowski difference, magnified by a power of two if it is so small that products would underflow.
typedef struct Difference {
  const ConvexPair *pair;
  double zoom;
  Vector magnitudes; // after the zoom
  int hints[2];
} Difference;

typedef struct DifferencePoint {
  Vector point, on_a;
} DifferencePoint;

SPECIALIZED DifferencePoint difference_support(Difference *difference, Vector direction) {
  Vector on_a = convex_support(&difference->pair->a, direction, &difference->hints[0]);
  Vector on_b = convex_support(&difference->pair->b, negate(direction), &difference->hints[1]);
  return (DifferencePoint){times(subtract(on_a, on_b), difference->zoom), on_a};
}

// The error of a projection on a direction, in units of its length.
static inline double difference_noise(const Difference *difference, Vector direction) {
  return ROUNDING * dot(absolute(direction), difference->magnitudes);
}

// The vertex, edge or triangle that is nearest to the origin, or a tetrahedron around it.
typedef struct Simplex {
  Difference difference;
  int count;
  DifferencePoint corners[4];
  Vector direction; // from the origin toward it, of any length
  double distance;  // without the zoom; exactly 0 if the cores touch within rounding, or overlap
} Simplex;

#define ANY_DISTANCE ((Interval){0, INFINITY})

// Stops early once the distance is sure to be outside `wanted`. The one that it gives is then on the same
// side.
INTERNAL void obb_gjk(const ConvexPair *pair, Interval wanted, Simplex *simplex);

// The simplex's nearest point, and the point of core `a` that it stands for.
INTERNAL DifferencePoint obb_simplex_witness(const Simplex *simplex);

#endif
