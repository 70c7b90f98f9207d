#include "math/aabb.h"

AABB obb_aabb_rebase(AABB box, Origin from, Origin to) {
  Vector shifts = subtract(origin_point(from), origin_point(to));
  for (int axis = 0; axis < 3; axis++) {
    double shift = component(shifts, axis), low = box.low[axis] + shift, high = box.high[axis] + shift;
    box.low[axis] = (float)(low - FLOAT_NOISE * fabs(low) - DOUBLE_NOISE * fabs(shift));
    box.high[axis] = (float)(high + FLOAT_NOISE * fabs(high) + DOUBLE_NOISE * fabs(shift));
  }
  return box;
}
