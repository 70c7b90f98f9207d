// Two convex shapes relative to an origin near them, so that distance from the world's origin costs no
// precision.
#ifndef OBB_COLLIDE_PAIR_H
#define OBB_COLLIDE_PAIR_H

#include "shape/convex.h"

#define NEARLY_PARALLEL 1e-4 // the squared sine below which rounding tilts a cross product too much
#define ROUNDING 0x1p-51     // relative: the error of one projection

typedef struct ConvexPair {
  Convex a, b;
  Vector origin;
} ConvexPair;

// `a` is taken as translated by `offset`.
static inline void pair_init(ConvexPair *pair, const Shape *a, Vector offset, const Shape *b) {
  ASSERT(a->dimensions == b->dimensions);
  Vector origin = shape_get(a, ROW_POSITION);
  obb_convex_init(&pair->a, a, &origin);
  obb_convex_init(&pair->b, b, &origin);
  pair->a.center = add(pair->a.center, offset);
  pair->origin = origin;
}

// The same, with a lone point as `a`.
static inline void pair_init_point(ConvexPair *pair, Vector point, const Shape *b) {
  obb_convex_init_point(&pair->a, b->dimensions);
  pair->origin = point;
  obb_convex_init(&pair->b, b, &point);
}

static inline double pair_radius(const ConvexPair *pair) { return pair->a.radius + pair->b.radius; }

static inline bool has_hull(const ConvexPair *pair) {
  return pair->a.kind == KIND_HULL || pair->b.kind == KIND_HULL;
}

// Bounds on each coordinate of a point of one core minus a point of the other.
static inline Vector pair_magnitudes(const ConvexPair *pair) {
  return add(convex_magnitudes(&pair->a), convex_magnitudes(&pair->b));
}

// A generous bound on the rounding error of a distance between the two.
INTERNAL double obb_pair_noise(const ConvexPair *pair);

// A tighter bound, for a distance along a unit normal: the width of a level floor adds nothing to it.
INTERNAL double obb_pair_noise_along(const ConvexPair *pair, Vector normal);

// The direction of a × b, accurate even when they are nearly parallel. Zero if parallel within rounding.
INTERNAL Vector obb_common_normal(Vector a, Vector b);

// The same, with the usual case in line.
SPECIALIZED Vector common_normal(Vector a, Vector b) {
  Vector normal = cross(a, b);
  return dot(normal, normal) > NEARLY_PARALLEL * (dot(a, a) * dot(b, b)) ? normal : obb_common_normal(a, b);
}

#endif
