// What a kernel says. It leaves anything near a tie to the careful code, which makes touching exact.
#ifndef OBB_COLLIDE_KERNELS_VERDICT_H
#define OBB_COLLIDE_KERNELS_VERDICT_H

#include "shape/shape.h"

typedef enum Verdict { VERDICT_NO, VERDICT_YES, VERDICT_UNSURE } Verdict;

// Whether their bounds are further apart than `margin`, beyond doubt.
SPECIALIZED bool are_bounds_apart(const Shape *a, const Shape *b, double margin, int dimensions) {
  Extent one = shape_extent_in(a, dimensions), other = shape_extent_in(b, dimensions);
  Vector reach = add(add(one.half, other.half), (Vector){margin, margin, margin});
  Vector far = add(add(absolute(load_vector(a->numbers, dimensions)), absolute(one.center)), reach);
  Vector gap = subtract(absolute(subtract(one.center, other.center)), reach);
  double widest = dimensions == 2 ? larger(gap.x, gap.y) : larger(larger(gap.x, gap.y), gap.z);
  return widest > 0x1p-40 * (far.x + far.y + far.z);
}

#endif
