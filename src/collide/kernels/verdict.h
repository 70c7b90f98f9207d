// What a kernel says. It leaves anything near a tie to the careful code, which makes touching exact.
#ifndef OBB_COLLIDE_KERNELS_VERDICT_H
#define OBB_COLLIDE_KERNELS_VERDICT_H

#include "shape/shape.h"

typedef enum Verdict { VERDICT_NO, VERDICT_YES, VERDICT_UNSURE } Verdict;

// Whether their bounds are further apart than `margin`, beyond doubt.
SPECIALIZED bool are_bounds_apart(const Shape *a, const Shape *b, double margin, int dimensions) {
  Extent one = shape_extent_in(a, dimensions), other = shape_extent_in(b, dimensions);
  Vector reach = add(add(one.half, other.half), (Vector){margin, margin, margin});
  Vector far = add(add(absolute(shape_get_in(a, ROW_CENTER, dimensions)), absolute(one.center)), reach);
  Vector gap = subtract(absolute(subtract(one.center, other.center)), reach);
  double widest = dimensions == 2 ? larger(gap.x, gap.y) : larger(larger(gap.x, gap.y), gap.z);
  return widest > 0x1p-40 * (far.x + far.y + far.z);
}

// Whether their bounds stay apart, beyond doubt, as `a` moves along the step: SAT on the world's axes, and on
// those across the step.
SPECIALIZED bool do_bounds_pass(const Shape *a, Vector step, const Shape *b, int dimensions) {
  Extent one = shape_extent_in(a, dimensions), other = shape_extent_in(b, dimensions);
  Vector offset = subtract(other.center, one.center), reach = add(one.half, other.half), way = absolute(step);
  Vector far =
      add(add(absolute(shape_get_in(a, ROW_CENTER, dimensions)), absolute(one.center)), add(reach, way));
  double noise = 0x1p-40 * (far.x + far.y + (dimensions == 3 ? far.z : 0));
  reach = add(reach, (Vector){noise, noise, noise});
  Vector along = subtract(absolute(advance(offset, step, -0.5)), advance(reach, way, 0.5));
  Vector across = subtract(absolute(cross(offset, step)),
                           (Vector){reach.y * way.z + reach.z * way.y, reach.z * way.x + reach.x * way.z,
                                    reach.x * way.y + reach.y * way.x});
  double widest = larger(larger(along.x, along.y), across.z);
  return (dimensions == 2 ? widest : larger(larger(widest, along.z), larger(across.x, across.y))) > 1e-200;
}

#endif
