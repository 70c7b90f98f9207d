// Exact 2D orientation tests, so that hulls and triangulations never contradict themselves. Doubles decide
// when their error bound allows, and exact arithmetic otherwise (Shewchuk's adaptive predicates).
#ifndef OBB_MATH_PREDICATES_H
#define OBB_MATH_PREDICATES_H

#include "math/vector.h"

// Rounds a coordinate below about 1e-130 to zero. The tests here are exact for coordinates that have passed
// through this, since no product of their differences can underflow.
static inline double flush_tiny(double value) { return fabs(value) < 0x1p-430 ? 0 : value; }

// The slow path of cross_sign.
INTERNAL int obb_cross_sign_exact(Point a, Point b, Point c, Point d);

// The sign of (b - a) × (d - c).
static inline int cross_sign(Point a, Point b, Point c, Point d) {
  double left = (b.x - a.x) * (d.y - c.y), right = (b.y - a.y) * (d.x - c.x);
  double error = 0x1p-50 * (fabs(left) + fabs(right));
  if (fabs(left - right) >= error) return (left > right) - (left < right);
  return obb_cross_sign_exact(a, b, c, d);
}

// 1 if a, b and c wind counterclockwise (with +y up), -1 if clockwise, and 0 if they are collinear.
static inline int orient2d(Point a, Point b, Point c) { return cross_sign(a, b, a, c); }

#endif
