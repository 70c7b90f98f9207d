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

bool obb_extent_meets_kdop(Extent extent, Origin origin, const KDOP *kdop) {
  Vector center = add(subtract(origin_point(origin), kdop->origin), extent.center), half = extent.half;
  for (int i = 0; i < kdop->count; i++) {
    double middle = dot(kdop->slabs[i].normal, center), reach = dot(absolute(kdop->slabs[i].normal), half);
    if (middle + reach < kdop->slabs[i].span.low || middle - reach > kdop->slabs[i].span.high) return false;
  }
  return true;
}
