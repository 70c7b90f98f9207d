#include "world/bounds.h"

Bounds obb_shift_bounds(Bounds bounds, Origin from, Origin to) {
  Vector shifts = subtract(origin_point(from), origin_point(to));
  for (int axis = 0; axis < 3; axis++) {
    double shift = component(shifts, axis), low = bounds.low[axis] + shift, high = bounds.high[axis] + shift;
    bounds.low[axis] = (float)(low - FLOAT_NOISE * fabs(low) - DOUBLE_NOISE * fabs(shift));
    bounds.high[axis] = (float)(high + FLOAT_NOISE * fabs(high) + DOUBLE_NOISE * fabs(shift));
  }
  return bounds;
}
