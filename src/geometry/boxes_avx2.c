// The box tests, in AVX2 registers.
#include "geometry/triple_avx2.h"

#if HAS_AVX2_PATH
#include "geometry/box_ray_kernel.h"

AVX2 bool obb_boxes_meet_avx2(const Shape *a, const Shape *b, double margin) {
  return a->dimensions == 2 ? rectangles_meet(a, b, margin) : cuboids_meet(a, b, margin);
}

AVX2 bool obb_cast_box_avx2(const Ray *ray, const Shape *box, RayHit *hit) {
  return box->dimensions == 2 ? cast_box(ray, box, hit, 2) : cast_box(ray, box, hit, 3);
}
#endif
