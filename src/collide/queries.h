// Queries on whole shapes, both 2D or both 3D. Convex ones go straight to the narrow phase, and composite
// ones to composite.h, which combines the answers of their parts.
#ifndef OBB_COLLIDE_QUERIES_H
#define OBB_COLLIDE_QUERIES_H

#include "collide/composite.h"
#include "collide/composite_ray.h"
#include "collide/composite_swing.h"
#include "collide/narrow_phase.h"
#include "collide/overlap.h"
#include "collide/ray_cast.h"

static inline bool are_convex(const Shape *a, const Shape *b) {
  ASSERT(a->dimensions == b->dimensions);
  return !is_composite(a) && !is_composite(b);
}

// Whether they share a point. The same whichever comes first, to the bit.
static inline bool shapes_collide(const Shape *a, const Shape *b) {
  return are_convex(a, b) ? parts_collide(a, b) : obb_composite_collides(a, b);
}

// Whether they collide or are within the slop of it.
static inline bool shapes_touch(const Shape *a, const Shape *b) {
  return are_convex(a, b) ? parts_touch(a, b) : obb_composite_touches(a, b);
}

// For shapes that collide: the separation of their deepest pair of parts.
static inline void shapes_penetration(const Shape *a, const Shape *b, Separation *separation) {
  if (are_convex(a, b)) {
    obb_parts_separation(a, b, separation);
  } else {
    obb_composite_penetration(a, b, separation);
  }
  ASSERT(is_unit(separation->normal));
}

// For shapes that collide, 0 and a shared point twice. Returns false if either has no parts.
static inline bool shapes_distance(const Shape *a, const Shape *b, Distance *distance) {
  if (!are_convex(a, b)) return obb_composite_distance(a, b, distance);
  obb_parts_distance(a, b, distance);
  return true;
}

// The first impact of `a` on `b` as it moves along `step`, if it would go deeper than the slop.
static inline bool shapes_sweep(const Shape *a, const Vector *step, const Shape *b, SweepHit *hit) {
  if (!are_convex(a, b)) return obb_composite_sweep(a, step, b, hit);
  hit->parts = (PartPair){ONLY_PART, ONLY_PART};
  return obb_parts_cast(a, step, b, &hit->impact);
}

// Where that impact is, in world space.
static inline Vector sweep_hit_point(const Shape *a, const Vector *step, const Shape *b,
                                     const SweepHit *hit) {
  return are_convex(a, b) ? obb_parts_impact_point(a, step, b, &hit->impact)
                          : obb_composite_impact_point(a, step, b, hit);
}

// The same two for a swing. One that does not turn is a sweep, and any other starts as a sweep does.

static inline bool shapes_swing(const Shape *a, const Swing *swing, const Shape *b, SweepHit *hit) {
  if (swing->angle == 0) return shapes_sweep(a, &swing->step, b, hit);
  return shapes_sweep(a, &ZERO, b, hit) || obb_first_swing_hit(a, swing, b, hit);
}

static inline Vector swing_hit_point(const Shape *a, const Swing *swing, const Shape *b,
                                     const SweepHit *hit) {
  return swing->angle == 0 || hit->impact.starts_deep ? sweep_hit_point(a, &swing->step, b, hit)
                                                      : obb_swing_hit_point(a, swing, b, hit);
}

// Sets the nearest hit, and the number of the part that was hit.
static inline bool shape_ray_cast(const Shape *shape, const Ray *ray, RayHit *hit, int *part) {
  *part = WHOLE_SHAPE;
  return is_composite(shape) ? obb_composite_ray_cast(shape, ray, hit, part) : ray_cast_part(ray, shape, hit);
}

// Always agrees with shape_ray_cast.
static inline bool shape_ray_collides(const Shape *shape, const Ray *ray) {
  return is_composite(shape) ? obb_composite_ray_cast(shape, ray, NULL, NULL) : ray_collides_part(ray, shape);
}

static inline bool shape_contains(const Shape *shape, Vector point) {
  Ray ray = ray_at_point(point, shape->dimensions);
  return shape_ray_collides(shape, &ray);
}

// Moves the point to the nearest of the shape. Returns false if it has no parts.
static inline bool shape_closest_point(const Shape *shape, Vector *point) {
  if (shape_contains(shape, *point)) return true;
  if (is_composite(shape)) return obb_composite_closest_point(shape, point);
  *point = obb_point_distance(*point, shape).on_b;
  return true;
}

#endif
