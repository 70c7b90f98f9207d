// A ray against a composite shape.
#ifndef OBB_COLLIDE_COMPOSITE_RAY_H
#define OBB_COLLIDE_COMPOSITE_RAY_H

#include "shape/ray.h"
#include "shape/shape.h"

// Sets the nearest hit, and the number of the part that was hit. With neither, it only tests for one.
INTERNAL bool obb_composite_ray_cast(const Shape *shape, const Ray *ray, RayHit *hit, int *part);

#endif
