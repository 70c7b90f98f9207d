// The box tests, in AVX2 registers.
#include "math/triple_avx2.h"

#if HAS_AVX2_PATH
#include "collide/kernels/box_ray.h"

AVX2 bool obb_boxes_overlap_avx2(const Shape *a, const Shape *b, double margin) {
  return a->dimensions == 2 ? rectangles_overlap(a, b, margin) : cuboids_overlap(a, b, margin);
}

AVX2 bool obb_ray_cast_box_avx2(const Ray *ray, const Shape *box, RayHit *hit) {
  return box->dimensions == 2 ? ray_cast_box(ray, box, hit, 2) : ray_cast_box(ray, box, hit, 3);
}
#endif
