#include "geometry/extremes.h"

enum { MAX_LEVEL_STEPS = 3 }; // beyond these the polygon is too flat along the axis for climbing to pay

// A convex outline has one peak, but rounding can dent it. So the way goes on in each direction until it has
// dropped by more than any dent.
static bool climb(const Core *polygon, Vector axis, double dent, int *peak, double *height) {
  int start = *peak, level_steps = 0;
  *height = corner_along(polygon, start, axis);
  for (int way = 0; way < 2; way++) {
    for (int at = start;;) {
      at = way == 0 ? core_next(polygon, at) : core_previous(polygon, at);
      double along = corner_along(polygon, at, axis);
      if (along < *height - dent) break;
      bool is_rising = along > *height + dent;
      if (!is_rising && ++level_steps > MAX_LEVEL_STEPS) return false;
      if (along > *height) *peak = at;
      *height = larger(*height, along);
    }
  }
  return true;
}

// Placing and projecting a corner lose about ten units in the last place, or the least double on underflow.
static double deepest_dent(const Core *polygon, Vector axis) {
  return largest(axis) * (1e-14 * core_size(polygon) + 1e-300) + 1e-300;
}

bool obb_climb_to_extremes(const Core *polygon, Vector axis, Extremes *extremes, Interval *span) {
  double dent = deepest_dent(polygon, axis), depth = 0, height = 0;
  if (!climb(polygon, negate(axis), dent, &extremes->low, &depth) ||
      !climb(polygon, axis, dent, &extremes->high, &height))
    return false;
  *span = (Interval){-depth, height};
  return true;
}
