// The tuned tests of a box against a box and against a ray. Each comes for any processor and for AVX2.
#ifndef OBB_BOXES_H
#define OBB_BOXES_H

#include "geometry/avx2.h"
#include "geometry/ray.h"

// With a `margin`, boxes further apart than that are mostly refused, and nearer ones never are.
INTERNAL bool obb_boxes_meet(const Shape *a, const Shape *b, double margin);
INTERNAL bool obb_boxes_meet_avx2(const Shape *a, const Shape *b, double margin);

// With no `hit`, it only says whether they meet.
INTERNAL bool obb_cast_box(const Ray *ray, const Shape *box, RayHit *hit);
INTERNAL bool obb_cast_box_avx2(const Ray *ray, const Shape *box, RayHit *hit);

// Corrects the hit of a ray that starts on the surface, or enters nearly along a side.
INTERNAL void obb_settle_box_hit(const Ray *ray, const Shape *box, RayHit *hit);

// Orders two shapes by their centers, so that a test rounds the same way whichever of them asks.
static inline bool center_precedes(const Shape *a, const Shape *b) {
  const double *u = a->numbers, *v = b->numbers;
  if (u[0] != v[0]) return u[0] < v[0];
  return u[1] != v[1] || a->dimensions == 2 ? u[1] < v[1] : u[2] < v[2];
}

static inline bool boxes_meet(const Shape *a, const Shape *b, double margin) {
  return FASTEST(obb_boxes_meet)(a, b, margin);
}

#endif
