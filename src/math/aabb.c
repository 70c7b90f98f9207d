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

bool obb_aabb_meets_kdop(AABB box, Origin origin, const KDOP *kdop) {
  Vector low = {box.low[0], box.low[1], box.low[2]}, high = {box.high[0], box.high[1], box.high[2]};
  Vector center = add(subtract(origin_point(origin), kdop->origin), midpoint(low, high));
  Vector half = times(subtract(high, low), 0.5);
  for (int i = 0; i < kdop->count; i++) {
    double middle = dot(kdop->slabs[i].normal, center), reach = dot(absolute(kdop->slabs[i].normal), half);
    if (middle + reach < kdop->slabs[i].span.low || middle - reach > kdop->slabs[i].span.high) return false;
  }
  return true;
}
