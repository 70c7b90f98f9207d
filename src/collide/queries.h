// Queries on whole shapes, both 2D or both 3D. Each runs the narrow phase on the convex parts, and combines
// the answers. Ties go to the lowest part numbers.
#ifndef OBB_COLLIDE_QUERIES_H
#define OBB_COLLIDE_QUERIES_H

#include "collide/distance.h"
#include "collide/ray_cast.h"
#include "collide/sat.h"
#include "collide/shape_cast.h"
#include "shape/parts.h"

// Whether they share a point. The same whichever comes first, to the bit.
INTERNAL bool obb_shapes_collide(const Shape *a, const Shape *b);

// Whether they collide or are within the slop of it.
INTERNAL bool obb_shapes_touch(const Shape *a, const Shape *b);

// For shapes that collide: the separation of their deepest pair of parts.
INTERNAL void obb_shapes_penetration(const Shape *a, const Shape *b, Separation *separation);

// Writes the manifolds of the parts that touch, `dimensions` numbers a point and at most `room` numbers.
// Returns how many numbers it wrote.
INTERNAL int obb_shapes_contacts(const Shape *a, const Shape *b, double *numbers, int room);

// For shapes that collide, 0 and a shared point twice.
INTERNAL void obb_shapes_distance(const Shape *a, const Shape *b, Distance *distance);

typedef struct SweepHit {
  Impact impact;
  int part_of_a, part_of_b;
} SweepHit;

// The first impact of `a` on `b` as it moves along `step`, if it would go deeper than the slop.
INTERNAL bool obb_shapes_sweep(const Shape *a, Vector step, const Shape *b, SweepHit *hit);

// Where that impact is, in world space.
INTERNAL Vector obb_sweep_hit_point(const Shape *a, Vector step, const Shape *b, const SweepHit *hit);

// Sets the nearest hit, and the number of the part that was hit.
INTERNAL bool obb_shape_ray_cast(const Shape *shape, const Ray *ray, RayHit *hit, int *part);

// Always agrees with obb_shape_ray_cast.
INTERNAL bool obb_shape_ray_collides(const Shape *shape, const Ray *ray);

INTERNAL bool obb_shape_contains(const Shape *shape, Vector point);

// The point itself, if it is inside.
INTERNAL Vector obb_shape_closest_point(const Shape *shape, Vector point);

#endif
