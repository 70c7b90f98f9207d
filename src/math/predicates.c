// Arithmetic without rounding: a number is an expansion, a sum of doubles whose bits do not overlap.
#include "math/predicates.h"

// A number as a rounded value and what the rounding lost.
typedef struct Split {
  double high, low;
} Split;

// The terms are not zero and grow in magnitude, so the last has the sign of the whole.
typedef struct Expansion {
  double terms[16];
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

static void add_product(Expansion *sum, Split a, Split b) {
  for (int i = 0; i < 4; i++) {
    Split product = two_product(i & 1 ? a.high : a.low, i & 2 ? b.high : b.low);
    add_number(sum, product.low);
    add_number(sum, product.high);
  }
}

int obb_cross_sign_exact(Point a, Point b, Point c, Point d) {
  Expansion sum = {{0}, 0};
  add_product(&sum, two_sum(b.x, -a.x), two_sum(d.y, -c.y));
  add_product(&sum, two_sum(a.y, -b.y), two_sum(d.x, -c.x));
  if (sum.count == 0) return 0;
  return sum.terms[sum.count - 1] > 0 ? 1 : -1;
}
