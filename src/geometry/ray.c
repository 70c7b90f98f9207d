#include "geometry/ray.h"

#include "geometry/boxes.h"

#define ENDLESS 1e270 // as good as infinite, and zero times it is zero

void obb_ray_set(Ray *ray, Vector origin, Vector direction, double length) {
  Vector step = moderate(direction);
  double stride = sqrt(dot(step, step));
  if ((step.x != 0) + (step.y != 0) + (step.z != 0) == 1) { // then normalising is exact, and so are distances
    step = divide(step, largest(step));
    stride = 1;
  }
  double limit = length / stride * (1 + 0x1p-51); // rounded up, so that a ray hits what it ends on
  *ray = (Ray){ray->dimensions, origin, step, smaller(limit, ENDLESS), stride, length};
}

void obb_ray_set_to(Ray *ray, Vector origin, Vector end) {
  Vector span = subtract(end, origin);
  obb_ray_set(ray, origin, is_zero(span) ? world_axis(0) : span, length(span));
}

bool obb_raycast(const Ray *ray, const Shape *shape, RayHit *hit) {
  return shape->kind == KIND_BOX ? FASTEST(obb_cast_box)(ray, shape, hit)
                                 : obb_raycast_general(ray, shape, hit);
}

bool obb_ray_collides(const Ray *ray, const Shape *shape) {
  RayHit hit;
  return obb_raycast(ray, shape, shape->kind == KIND_BOX ? NULL : &hit);
}

bool obb_contains(const Shape *shape, Vector point) {
  Ray stub = ray_at_point(point, shape->dimensions);
  return obb_ray_collides(&stub, shape);
}
