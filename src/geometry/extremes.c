#include "geometry/extremes.h"

// A convex outline has one peak, but rounding can dent it. So the way goes on in each direction until it has
// dropped by more than any dent, which on a flattened polygon may be all the way round.
static double climb(const Core *polygon, Vector axis, double dent, int *peak) {
  int start = *peak, count = polygon->count, unseen = count - 1;
  double height = corner_along(polygon, start, axis);
  for (int way = 0; way < 2; way++) {
    for (int at = start; unseen > 0;) {
      at = way == 0 ? core_next(polygon, at) : (at == 0 ? count : at) - 1;
      unseen--;
      double along = corner_along(polygon, at, axis);
      if (along < height - dent) break;
      if (along > height) *peak = at;
      height = larger(height, along);
    }
  }
  return height;
}

// Placing and projecting a corner lose about ten units in the last place, or the least double on underflow.
static double deepest_dent(const Core *polygon, Vector axis) {
  double size = largest(polygon->center) + largest(polygon->half);
  return largest(axis) * (1e-14 * size + 1e-300) + 1e-300;
}

Interval obb_climb_to_extremes(const Core *polygon, Vector axis, Extremes *extremes) {
  double dent = deepest_dent(polygon, axis);
  return (Interval){-climb(polygon, negate(axis), dent, &extremes->low),
                    climb(polygon, axis, dent, &extremes->high)};
}
