// Exact orientation tests, so that hulls and triangulations never contradict themselves. Doubles decide
// when their error bound allows, and exact arithmetic otherwise (Shewchuk's adaptive predicates).
#ifndef OBB_MATH_PREDICATES_H
#define OBB_MATH_PREDICATES_H

#include "math/vector.h"

// Rounds a coordinate below about 1e-130 to zero. The 2D tests are exact for coordinates that have passed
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

// 1 if a, b and c wind anticlockwise (with +y up), -1 if clockwise, and 0 if they are collinear.
static inline int orient2d(Point a, Point b, Point c) { return cross_sign(a, b, a, c); }

// A power of two that brings a magnitude to between 1/2 and 1, or as near as a double can.
static inline double unit_scale(double magnitude) {
  int exponent = 0;
  (void)frexp(larger(magnitude, 0x1p-1022), &exponent);
  return ldexp(1, -exponent);
}

// As flush_tiny, for the 3D tests, which multiply three differences. Their callers first scale coordinates to
// about 1.
static inline double flush_tiny_3d(double value) { return fabs(value) < 0x1p-200 ? 0 : value; }

// A point as seen from the positive end of a world axis.
static inline Point seen_along(Vector v, int axis) {
  return axis == 0 ? (Point){v.y, v.z} : axis == 1 ? (Point){v.z, v.x} : (Point){v.x, v.y};
}

// (b - a) × (d - c), with each component right to about its last bit however much cancels.
INTERNAL Vector obb_accurate_cross(Vector a, Vector b, Vector c, Vector d);

// The slow path of orient3d.
INTERNAL int obb_orient3d_exact(Vector a, Vector b, Vector c, Vector d);

// 1 if a, b and c wind anticlockwise as seen from d, -1 if clockwise, and 0 if the four are coplanar.
static inline int orient3d(Vector a, Vector b, Vector c, Vector d) {
  Vector u = subtract(b, a), v = subtract(c, a), w = subtract(d, a);
  Vector left = {u.y * v.z, u.z * v.x, u.x * v.y}, right = {u.z * v.y, u.x * v.z, u.y * v.x};
  double volume = dot(subtract(left, right), w);
  double error = 0x1p-50 * dot(add(absolute(left), absolute(right)), absolute(w));
  if (fabs(volume) >= error) return (volume > 0) - (volume < 0);
  return obb_orient3d_exact(a, b, c, d);
}

#endif
