// Arithmetic without rounding: a number is an expansion, a sum of doubles whose bits do not overlap.
#include "math/predicates.h"

// A number as a rounded value and what the rounding lost.
typedef struct Split {
  double high, low;
} Split;

// The terms are not zero and grow in magnitude, so the last has the sign of the whole.
typedef struct Expansion {
  double terms[192]; // the most that a 3 by 3 determinant of differences adds
  int count;
} Expansion;

static Split two_sum(double a, double b) {
  double high = a + b, from_b = high - a;
  return (Split){high, (a - (high - from_b)) + (b - from_b)};
}

// Two halves of 26 bits, whose products with other such halves are exact.
static Split halves(double value) {
  double spread = value * (0x1p27 + 1), high = spread - (spread - value);
  return (Split){high, value - high};
}

static Split two_product(double a, double b) {
  Split x = halves(a), y = halves(b);
  double high = a * b;
  return (Split){high, x.low * y.low - (high - x.high * y.high - x.low * y.high - x.high * y.low)};
}

static void add_number(Expansion *sum, double value) {
  if (value == 0) return;
  int kept = 0;
  for (int i = 0; i < sum->count; i++) {
    Split split = two_sum(value, sum->terms[i]);
    if (split.low != 0) sum->terms[kept++] = split.low;
    value = split.high;
  }
  if (value != 0) sum->terms[kept++] = value;
  sum->count = kept;
}

// Adds `factor` times each of two terms.
static void add_product(Expansion *sum, Split terms, double factor) {
  for (int i = 0; i < 2 && factor != 0; i++) {
    Split product = two_product(i ? terms.high : terms.low, factor);
    add_number(sum, product.low);
    add_number(sum, product.high);
  }
}

// Sets `sum` to (b - a) × (d - c).
static void expand_cross(Expansion *sum, Point a, Point b, Point c, Point d) {
  Split x = two_sum(b.x, -a.x), y = two_sum(a.y, -b.y);
  Split other_y = two_sum(d.y, -c.y), other_x = two_sum(d.x, -c.x);
  sum->count = 0;
  add_product(sum, x, other_y.low);
  add_product(sum, x, other_y.high);
  add_product(sum, y, other_x.low);
  add_product(sum, y, other_x.high);
}

// The same for one component of a 3D cross product.
static void expand_component(Expansion *sum, int axis, Vector a, Vector b, Vector c, Vector d) {
  expand_cross(sum, seen_along(a, axis), seen_along(b, axis), seen_along(c, axis), seen_along(d, axis));
}

static int sign_of(const Expansion *sum) {
  if (sum->count == 0) return 0;
  return sum->terms[sum->count - 1] > 0 ? 1 : -1;
}

int obb_cross_sign_exact(Point a, Point b, Point c, Point d) {
  Expansion sum;
  expand_cross(&sum, a, b, c, d);
  return sign_of(&sum);
}

Vector obb_accurate_cross(Vector a, Vector b, Vector c, Vector d) {
  double rounded[3] = {0, 0, 0};
  for (int axis = 0; axis < 3; axis++) {
    Expansion sum;
    expand_component(&sum, axis, a, b, c, d);
    for (int i = 0; i < sum.count; i++) rounded[axis] += sum.terms[i];
  }
  return load_vector(rounded, 3);
}

int obb_orient3d_exact(Vector a, Vector b, Vector c, Vector d) {
  Expansion sum, minor;
  sum.count = 0;
  for (int axis = 0; axis < 3; axis++) {
    Split rise = two_sum(component(d, axis), -component(a, axis));
    if (rise.high == 0) continue;
    expand_component(&minor, axis, a, b, a, c);
    for (int i = 0; i < minor.count; i++) add_product(&sum, rise, minor.terms[i]);
  }
  return sign_of(&sum);
}
