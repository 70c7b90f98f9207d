// The tuned tests of a box against a box and against a ray. Each is compiled for any processor and for AVX2.
#ifndef OBB_COLLIDE_KERNELS_BOXES_H
#define OBB_COLLIDE_KERNELS_BOXES_H

#include "math/avx2.h"
#include "shape/ray.h"
#include "shape/shape.h"

// True for all boxes within `margin` of each other. With a margin above 0, also for some a little further
// apart.
INTERNAL bool obb_boxes_overlap(const Shape *a, const Shape *b, double margin);
INTERNAL bool obb_boxes_overlap_avx2(const Shape *a, const Shape *b, double margin);

// With no `hit`, it only tests for one.
INTERNAL bool obb_ray_cast_box(const Ray *ray, const Shape *box, RayHit *hit);
INTERNAL bool obb_ray_cast_box_avx2(const Ray *ray, const Shape *box, RayHit *hit);

// Corrects the hit of a ray that starts on the surface, or enters nearly along a face.
INTERNAL void obb_resolve_box_ray_tie(const Ray *ray, const Shape *box, RayHit *hit);

static inline bool boxes_overlap(const Shape *a, const Shape *b, double margin) {
  return FASTEST(obb_boxes_overlap)(a, b, margin);
}

#endif
