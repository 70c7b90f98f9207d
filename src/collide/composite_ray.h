// A ray against a composite shape.
#ifndef OBB_COLLIDE_COMPOSITE_RAY_H
#define OBB_COLLIDE_COMPOSITE_RAY_H

#include "shape/ray.h"
#include "shape/shape.h"

// Sets the nearest hit, and the number of the part that was hit. With neither, it only tests for one.
INTERNAL bool obb_composite_ray_cast(const Shape *shape, const Ray *ray, RayHit *hit, int *part);

// A ray of which only the t of the hit is wanted.
typedef struct CompositeRay {
  const Shape *shape;
  const Ray *ray;
  double limit; // a hit beyond it may be missed, or put further still
  double t;     // the result: as obb_composite_ray_cast gives it, or infinity
} CompositeRay;

// Casts up to WAVE_RAYS. Those that meet meshes go through them together.
INTERNAL void obb_composite_cast_rays(CompositeRay *casts, int count);

#endif
