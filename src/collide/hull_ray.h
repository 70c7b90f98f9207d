// A ray against a hull.
#ifndef OBB_COLLIDE_HULL_RAY_H
#define OBB_COLLIDE_HULL_RAY_H

#include "shape/ray.h"
#include "shape/shape.h"

// A ray that passes within rounding of the surface hits it.
INTERNAL bool obb_ray_cast_hull(const Ray *ray, const Shape *shape, RayHit *hit);

#endif
