// The tuned test between two boxes: along each axis, the distance of the centers against the summed reach.
// With a `margin`, boxes further apart than that are mostly refused, and nearer ones never are.
#ifndef OBB_BOXES_H
#define OBB_BOXES_H

#include "geometry/avx2.h"
#include "geometry/shape.h"

INTERNAL bool obb_cuboids_meet(const Shape *a, const Shape *b, double margin);
INTERNAL bool obb_cuboids_meet_avx2(const Shape *a, const Shape *b, double margin);

// Without a branch, since no processor can guess which of the four axes will separate.
static inline bool rectangles_meet(const Shape *a, const Shape *b, double margin) {
  Vector offset = subtract(load_vector(b->numbers, 2), load_vector(a->numbers, 2));
  Vector from_a = absolute(shape_unturn(a, offset, 2)), from_b = absolute(shape_unturn(b, offset, 2));
  Vector turn = absolute(shape_unturn(a, shape_axis(b, 0, 2), 2));
  Vector half_a = load_vector(a->numbers + row_start(ROW_HALF, 2), 2);
  Vector half_b = load_vector(b->numbers + row_start(ROW_HALF, 2), 2);
  double gap_a = larger(from_a.x - (half_a.x + (half_b.x * turn.x + half_b.y * turn.y)),
                        from_a.y - (half_a.y + (half_b.x * turn.y + half_b.y * turn.x)));
  double gap_b = larger(from_b.x - (half_b.x + (half_a.x * turn.x + half_a.y * turn.y)),
                        from_b.y - (half_b.y + (half_a.x * turn.y + half_a.y * turn.x)));
  return larger(gap_a, gap_b) <= margin;
}

// Orders two shapes by their centers, so that a test rounds the same way whichever of them asks.
static inline bool center_precedes(const Shape *a, const Shape *b) {
  const double *u = a->numbers, *v = b->numbers;
  if (u[0] != v[0]) return u[0] < v[0];
  return u[1] != v[1] || a->dimensions == 2 ? u[1] < v[1] : u[2] < v[2];
}

static inline bool boxes_meet(const Shape *a, const Shape *b, double margin) {
  if (a->dimensions == 2) return rectangles_meet(a, b, margin);
  const Shape *both[2] = {a, b};
  int second = center_precedes(a, b);
  return FASTEST(obb_cuboids_meet)(both[1 - second], both[second], margin);
}

#endif
