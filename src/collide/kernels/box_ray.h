// A ray against a box. SAT decides whether they meet, so that `collides` and `raycast` cannot disagree, and
// the slab test then says where (Ericson, 5.3.3). Include triple.h or triple_avx2.h first.
#ifndef OBB_COLLIDE_KERNELS_BOX_RAY_H
#define OBB_COLLIDE_KERNELS_BOX_RAY_H

#include "collide/kernels/box_box.h"

#define SHALLOW_SINE 1e-3 // the sine of an angle to a face that magnifies rounding too much

// A ray in the frame of a box.
typedef struct LocalRay {
  Triple origin, step, half;
} LocalRay;

KERNEL LocalRay localize(const Ray *ray, const Shape *box, int dimensions) {
  const double *matrix = matrix_of(box, dimensions);
  Vector offset = subtract(ray->origin, shape_get_in(box, ROW_CENTER, dimensions));
  return (LocalRay){along_columns(matrix, offset, dimensions), along_columns(matrix, ray->step, dimensions),
                    triple_load(half_of(box, dimensions))};
}

// Six axes in 3D and three in 2D, with no division and no branch.
KERNEL bool ray_overlaps_box(LocalRay ray, double limit, int dimensions) {
  // The ray starts outside a slab, and either does not head in or ends before it gets there.
  Triple outward = triple_min(triple_flip(ray.step, ray.origin), triple_splat(0));
  Mask falls_short =
      triple_above(triple_abs(ray.origin), triple_subtract(ray.half, triple_scale(outward, limit)));
  // Or its line passes beside the box, as seen along an axis, by more than the rounding in `area`: a ray that
  // was aimed at a corner hits it.
  Triple half = triple_add(ray.half, triple_scale(triple_abs(ray.origin), 0x1p-51));
  Triple next_step = triple_next(ray.step, dimensions), next_half = triple_next(half, dimensions);
  Triple area = triple_subtract(triple_multiply(ray.origin, next_step),
                                triple_multiply(triple_next(ray.origin, dimensions), ray.step));
  Triple reach = triple_add(triple_multiply(half, triple_abs(next_step)),
                            triple_multiply(next_half, triple_abs(ray.step)));
  return !mask_bits(mask_or(falls_short, triple_above(triple_abs(area), reach)), dimensions);
}

// The hit is in the last slab that the ray enters. From inside, t and the normal are 0. Returns false if the
// hit needs obb_resolve_box_ray_tie: when the ray starts on the surface, or runs nearly along the face.
KERNEL bool enter_slabs(LocalRay local, const Ray *ray, const Shape *box, RayHit *hit, int dimensions) {
  Triple outside = triple_subtract(triple_abs(local.origin), local.half), speeds = triple_abs(local.step);
  Triple entries = triple_divide(outside, triple_max(speeds, triple_splat(DBL_MIN)));
  Triple last = triple_max(entries, triple_next(entries, dimensions));
  if (dimensions == 3) last = triple_max(last, triple_previous(entries));
  unsigned earlier = mask_bits(triple_above(last, entries), dimensions),
           axis = (earlier & 1) + ((earlier & 3) == 3);
  double t = triple_number(last), sides[4];
  triple_store(sides, triple_where(triple_flip(triple_splat(1), local.origin), outside));
  hit->t = triple_number(triple_min(triple_max(last, triple_splat(0)), triple_splat(ray->limit)));
  hit->normal = times(shape_axis(box, (int)axis, dimensions), sides[axis]);
  if (box->corner_pivot && t < 0) return false;
  return fabs(t) > 0 && ray->limit > 0 &&
         mask_bits(triple_above(speeds, triple_splat(SHALLOW_SINE * ray->stride)), dimensions) >> axis & 1;
}

// With no `hit`, it only tests for one.
KERNEL bool ray_cast_box(const Ray *ray, const Shape *box, RayHit *hit, int dimensions) {
  LocalRay local = localize(ray, box, dimensions);
  if (!ray_overlaps_box(local, ray->limit, dimensions)) return false;
  if (hit && !enter_slabs(local, ray, box, hit, dimensions)) obb_resolve_box_ray_tie(ray, box, hit);
  return true;
}

#endif
