// A ray as it is stored.
#ifndef OBB_SHAPE_RAY_H
#define OBB_SHAPE_RAY_H

#include "math/aabb.h"

// The ray is origin + t * step for t from 0 to `limit`. The step is the direction as it was given, not
// normalised, so that a ray aimed through a corner or up to a face meets it exactly. Only a direction along a
// world axis is normalised, which loses nothing.
typedef struct Ray {
  int dimensions;
  Vector origin, step;
  double limit;  // finite, however long the ray
  double stride; // the length of the step
  double length; // may be infinite
} Ray;

typedef struct RayHit {
  double t;      // in steps
  Vector normal; // zero from strictly inside
} RayHit;

// The direction is not zero.
INTERNAL void obb_ray_set(Ray *ray, Vector origin, Vector direction, double length);
INTERNAL void obb_ray_set_to(Ray *ray, Vector origin, Vector end);

// A ray of no length, which meets what contains the point.
static inline Ray ray_at_point(Vector point, int dimensions) {
  return (Ray){dimensions, point, {1, 0, 0}, 0, 1, 0};
}

static inline Vector ray_direction(const Ray *ray) { return divide(ray->step, ray->stride); }
static inline Vector ray_point(const Ray *ray, double t) { return advance(ray->origin, ray->step, t); }

static inline double ray_distance(const Ray *ray, double t) { return smaller(t * ray->stride, ray->length); }

static inline SweptExtent ray_path(const Ray *ray) {
  return (SweptExtent){{ray->origin, ZERO}, ray->step, ray->limit};
}

#endif
