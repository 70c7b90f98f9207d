// The box tests, for any processor.
#include "geometry/triple.h"

#include "geometry/box_ray_kernel.h"

bool obb_boxes_meet(const Shape *a, const Shape *b, double margin) {
  return a->dimensions == 2 ? rectangles_meet(a, b, margin) : cuboids_meet(a, b, margin);
}

bool obb_cast_box(const Ray *ray, const Shape *box, RayHit *hit) {
  return box->dimensions == 2 ? cast_box(ray, box, hit, 2) : cast_box(ray, box, hit, 3);
}
