// A ray against one convex shape.
#ifndef OBB_COLLIDE_RAY_CAST_H
#define OBB_COLLIDE_RAY_CAST_H

#include "collide/kernels/boxes.h"

// For any shape but a box.
INTERNAL bool obb_ray_cast_general(const Ray *ray, const Shape *shape, RayHit *hit);

static inline bool ray_cast_part(const Ray *ray, const Shape *shape, RayHit *hit) {
  return shape->kind == KIND_BOX ? FASTEST(obb_ray_cast_box)(ray, shape, hit)
                                 : obb_ray_cast_general(ray, shape, hit);
}

// Always agrees with ray_cast_part, and is quicker for a box.
static inline bool ray_collides_part(const Ray *ray, const Shape *shape) {
  RayHit hit;
  return ray_cast_part(ray, shape, shape->kind == KIND_BOX ? NULL : &hit);
}

#endif
