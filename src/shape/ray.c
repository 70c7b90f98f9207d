#include "shape/ray.h"

#define ENDLESS 1e270 // as good as infinite, and zero times it is zero

void obb_ray_set(Ray *ray, Vector origin, Vector direction, double length) {
  ASSERT(!is_zero(direction) && length >= 0);
  Vector step = rescale_pow2(direction);
  double stride = sqrt(dot(step, step));
  if ((step.x != 0) + (step.y != 0) + (step.z != 0) == 1) { // then normalising is exact, and so are distances
    step = divide(step, max_abs(step));
    stride = 1;
  }
  double limit = length / stride * (1 + 0x1p-51); // rounded up, so that a ray hits what it ends on
  *ray = (Ray){ray->dimensions, origin, step, smaller(limit, ENDLESS), stride, length};
}

void obb_ray_set_to(Ray *ray, Vector origin, Vector end) {
  Vector span = subtract(end, origin);
  obb_ray_set(ray, origin, is_zero(span) ? world_axis(0) : span, length(span));
}
