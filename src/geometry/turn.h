// Which way a 2D path turns, decided exactly, so that hulls and triangulations never contradict themselves.
#ifndef OBB_TURN_H
#define OBB_TURN_H

#include "geometry/vector.h"

// Rounds a coordinate below about 1e-130 to zero. The tests here are exact for coordinates that have passed
// through this, since no product of their differences can underflow.
static inline double flush_tiny(double value) { return fabs(value) < 0x1p-430 ? 0 : value; }

// The slow half of turn_between.
INTERNAL int obb_turn_exactly(Point a, Point b, Point c, Point d);

// The sign of (b - a) × (d - c): 1 if the second step is turned from the first as +y is from +x.
static inline int turn_between(Point a, Point b, Point c, Point d) {
  double left = (b.x - a.x) * (d.y - c.y), right = (b.y - a.y) * (d.x - c.x);
  double error = 0x1p-50 * (fabs(left) + fabs(right));
  if (fabs(left - right) >= error) return (left > right) - (left < right);
  return obb_turn_exactly(a, b, c, d);
}

// 1 if the path through a, b and c turns left (with +y up), -1 if right, 0 if they lie on one line.
static inline int turn_of(Point a, Point b, Point c) { return turn_between(a, b, a, c); }

#endif
