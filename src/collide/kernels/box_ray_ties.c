// The rare hits of a ray on a box, which the kernel leaves unfinished.
#include "math/triple.h"

#include "collide/kernels/box_ray.h"

// From inside or on the box: the normal of the face that the ray starts on, if any, and that it most opposes.
static Vector starting_normal(const LocalRay *ray, const Shape *box) {
  Vector normal = ZERO, excess = ZERO; // a corner pivot's half sizes are rounded up
  if (box->corner_pivot)
    excess = times(add(absolute(shape_inverse_rotate(box, shape_get_in(box, ROW_CENTER, 2), 2)), ray->half),
                   0x1p-51);
  double least = INFINITY;
  for (int i = 0; i < box->dimensions; i++) {
    double origin = component(ray->origin, i), step = component(ray->step, i);
    double side = origin != 0 ? copysign(1, origin) : step > 0 ? -1 : 1;
    if (fabs(origin) < component(ray->half, i) - component(excess, i) || side * step >= least) continue;
    least = side * step;
    normal = times(shape_axis(box, i, box->dimensions), side);
  }
  return normal;
}

// Along a face, the time of entry is all rounding, and may lie past the box. Then the ray hits where it first
// comes within rounding of it.
static void resolve_shallow_entry(LocalRay local, const Ray *ray, const Shape *box, RayHit *hit) {
  double noise = 1e-15 * (max_abs(local.origin) + max_abs(local.half));
  Vector outside = subtract(absolute(advance(local.origin, local.step, hit->t)), local.half);
  if (max_abs(highest(outside, ZERO)) <= noise) return;
  RayHit padded;
  local.half = add(local.half, triple_splat(noise));
  enter_slabs(local, ray, box, &padded, box->dimensions);
  *hit = (RayHit){smaller(padded.t, hit->t), padded.t > 0 ? padded.normal : hit->normal};
}

void obb_resolve_box_ray_tie(const Ray *ray, const Shape *box, RayHit *hit) {
  LocalRay local = localize(ray, box, box->dimensions);
  if (box->dimensions == 2) local.origin.z = local.step.z = local.half.z = 0;
  if (hit->t == 0) {
    hit->normal = starting_normal(&local, box);
  } else {
    resolve_shallow_entry(local, ray, box, hit);
  }
}
