// Vectors for both dimensions: in 2D, z is 0.
#ifndef OBB_MATH_VECTOR_H
#define OBB_MATH_VECTOR_H

#include "math/base.h"
#include "math/tolerances.h"

typedef struct Vector {
  double x, y, z;
} Vector;

// A 2D point, for lists so long that an unused z would waste memory.
typedef struct Point {
  double x, y;
} Point;

typedef struct Interval {
  double low, high;
} Interval;

#define ZERO ((Vector){0, 0, 0})
#define EMPTY_INTERVAL ((Interval){INFINITY, -INFINITY})

static inline Interval interval_with(Interval span, double value) {
  return (Interval){smaller(span.low, value), larger(span.high, value)};
}

static inline Vector add(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vector subtract(Vector a, Vector b) { return (Vector){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vector multiply(Vector a, Vector b) { return (Vector){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline Vector times(Vector v, double k) { return (Vector){v.x * k, v.y * k, v.z * k}; }
static inline Vector divide_each(Vector a, Vector b) { return (Vector){a.x / b.x, a.y / b.y, a.z / b.z}; }
static inline Vector divide(Vector v, double k) { return (Vector){v.x / k, v.y / k, v.z / k}; }
static inline Vector negate(Vector v) { return (Vector){-v.x, -v.y, -v.z}; }
static inline Vector absolute(Vector v) { return (Vector){fabs(v.x), fabs(v.y), fabs(v.z)}; }
static inline Vector advance(Vector from, Vector step, double t) { return add(from, times(step, t)); }
static inline Vector midpoint(Vector a, Vector b) { return times(add(a, b), 0.5); }
static inline double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double max_abs(Vector v) { return larger(larger(fabs(v.x), fabs(v.y)), fabs(v.z)); }
static inline bool is_zero(Vector v) { return v.x == 0 && v.y == 0 && v.z == 0; }
static inline double component(Vector v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }
static inline Vector world_axis(int axis) { return (Vector){axis == 0, axis == 1, axis == 2}; }

// Spends nothing on z in 2D.
SPECIALIZED double dot_in(Vector a, Vector b, int dimensions) {
  return dimensions == 2 ? a.x * b.x + a.y * b.y : dot(a, b);
}

static inline Vector with_component(Vector v, int axis, double value) {
  return (Vector){axis == 0 ? value : v.x, axis == 1 ? value : v.y, axis == 2 ? value : v.z};
}

static inline Vector lowest(Vector a, Vector b) {
  return (Vector){smaller(a.x, b.x), smaller(a.y, b.y), smaller(a.z, b.z)};
}

static inline Vector highest(Vector a, Vector b) {
  return (Vector){larger(a.x, b.x), larger(a.y, b.y), larger(a.z, b.z)};
}

static inline Vector cross(Vector a, Vector b) {
  return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// A vector's components along three axes, and the vector that has those components.
static inline Vector along_axes(Vector v, const Vector axes[3]) {
  return (Vector){dot(v, axes[0]), dot(v, axes[1]), dot(v, axes[2])};
}
static inline Vector from_axes(Vector local, const Vector axes[3]) {
  return advance(advance(times(axes[0], local.x), axes[1], local.y), axes[2], local.z);
}

// A quarter turn in the plane, from +x toward +y.
static inline Vector perpendicular(Vector v) { return (Vector){-v.y, v.x, 0}; }

// Some vector perpendicular to v, which is not zero. Its components are those of v, so nothing is rounded.
static inline Vector any_perpendicular(Vector v) {
  return fabs(v.z) > larger(fabs(v.x), fabs(v.y)) ? (Vector){0, -v.z, v.y} : perpendicular(v);
}

// Scales an extreme vector by a power of two, which keeps its direction exactly, so that the sixth power of
// its length neither overflows nor underflows.
static inline Vector rescale_pow2(Vector v) {
  double size = max_abs(v);
  if (size > 1e-30 && size < 1e30) return v;
  int exponent = 0;
  (void)frexp(size, &exponent);
  return (Vector){ldexp(v.x, -exponent), ldexp(v.y, -exponent), ldexp(v.z, -exponent)};
}

// For vectors within MAX_COORDINATE. Tiny ones are scaled up first, since their squares underflow.
static inline double length(Vector v) {
  double square = dot(v, v);
  if (square > 1e-200) return sqrt(square);
  v = times(v, 0x1p600);
  return sqrt(dot(v, v)) * 0x1p-600;
}

// Zero stays zero.
static inline Vector normalize(Vector v) {
  v = rescale_pow2(v);
  return is_zero(v) ? v : divide(v, sqrt(dot(v, v)));
}

static inline bool is_unit(Vector v) { return fabs(dot(v, v) - 1) <= 1e-9; }

static inline bool point_equals(Point a, Point b) { return a.x == b.x && a.y == b.y; }

// Lexicographic order: by x, then by y. The second is for merge_sort.
static inline bool point_precedes(Point a, Point b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }
static inline bool point_sorts_before(const void *a, const void *b) {
  return point_precedes(*(const Point *)a, *(const Point *)b);
}

// Of a triangle: signed, and rounded. orient2d gives its sign exactly.
static inline double doubled_area(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static inline Vector load_vector(const double *numbers, int dimensions) {
  return (Vector){numbers[0], numbers[1], dimensions == 3 ? numbers[2] : 0};
}

// Returns the place after the last number stored.
static inline double *store_vector(double *numbers, Vector v, int dimensions) {
  numbers[0] = v.x;
  numbers[1] = v.y;
  if (dimensions == 3) numbers[2] = v.z;
  return numbers + dimensions;
}

#endif
