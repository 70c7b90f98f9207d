// The closest points of two cores, ignoring the radii. A point or a segment against another or against a box
// has a closed form, and every other pair goes to GJK.
#ifndef OBB_COLLIDE_DISTANCE_H
#define OBB_COLLIDE_DISTANCE_H

#include "collide/pair.h"

typedef struct ClosestPoints {
  double distance; // within rounding of 0 when the cores overlap, and then the points are a shared one
  Vector on_a, on_b;
  Vector direction; // along on_a - on_b, of any length, and exactly the normal of a face that it leaves
} ClosestPoints;

// Of the surfaces, in world space.
typedef struct Distance {
  double distance;
  Vector on_a, on_b;
} Distance;

// A shape as a search for what is nearest to it sees it.
typedef struct RoundedExtent {
  Extent core;
  double radius;
} RoundedExtent;

static inline RoundedExtent rounded_extent(const Shape *shape) {
  return (RoundedExtent){extent_expand(shape_extent(shape), -shape->radius), shape->radius};
}

// A lower bound on the distance to anything within an extent, which may be out by `noise`.
static inline double least_distance(const RoundedExtent *from, Extent extent, double noise, int dimensions) {
  Vector offset = absolute(subtract(extent.center, from->core.center));
  Vector gap = highest(subtract(offset, add(extent.half, from->core.half)), ZERO);
  noise += DOUBLE_NOISE * (max_abs(offset) + max_abs(from->core.center));
  return larger(length(load_vector(&gap.x, dimensions)) - from->radius - 4 * noise, 0);
}

INTERNAL ClosestPoints obb_closest_points(const ConvexPair *pair);

// With the point as `a` and the segment as `b`.
INTERNAL ClosestPoints obb_closest_on_segment(Vector point, Vector from, Vector to);

// A world point that lies in both of two colliding shapes, radii included.
INTERNAL Vector obb_shared_point(const ConvexPair *pair);

// The same, from the closest points of their cores.
static inline Vector shared_point(const ConvexPair *pair, const ClosestPoints *closest) {
  double share = pair_radius(pair) > 0 ? pair->a.radius / pair_radius(pair) : 0.5;
  return add(pair->origin, advance(closest->on_a, subtract(closest->on_b, closest->on_a), share));
}

#endif
