// The box tests, for any processor.
#include "math/triple.h"

#include "collide/kernels/box_ray.h"

bool obb_boxes_overlap(const Shape *a, const Shape *b, double margin) {
  return a->dimensions == 2 ? rectangles_overlap(a, b, margin) : cuboids_overlap(a, b, margin);
}

bool obb_ray_cast_box(const Ray *ray, const Shape *box, RayHit *hit) {
  return box->dimensions == 2 ? ray_cast_box(ray, box, hit, 2) : ray_cast_box(ray, box, hit, 3);
}
