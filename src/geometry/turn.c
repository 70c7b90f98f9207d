// Arithmetic without rounding: a number is kept as a sum of doubles whose bits do not overlap.
#include "geometry/turn.h"

// A number as a rounded value and what the rounding lost.
typedef struct Split {
  double high, low;
} Split;

// The parts are not zero and grow in magnitude, so the last has the sign of the whole.
typedef struct Sum {
  double parts[16];
  int count;
} Sum;

static Split exact_sum(double a, double b) {
  double high = a + b, from_b = high - a;
  return (Split){high, (a - (high - from_b)) + (b - from_b)};
}

// Two halves of 26 bits, whose products with other such halves are exact.
static Split halves(double value) {
  double spread = value * (0x1p27 + 1), high = spread - (spread - value);
  return (Split){high, value - high};
}

static Split exact_product(double a, double b) {
  Split x = halves(a), y = halves(b);
  double high = a * b;
  return (Split){high, x.low * y.low - (high - x.high * y.high - x.low * y.high - x.high * y.low)};
}

static void add_number(Sum *sum, double value) {
  if (value == 0) return;
  int kept = 0;
  for (int i = 0; i < sum->count; i++) {
    Split split = exact_sum(value, sum->parts[i]);
    if (split.low != 0) sum->parts[kept++] = split.low;
    value = split.high;
  }
  if (value != 0) sum->parts[kept++] = value;
  sum->count = kept;
}

static void add_product(Sum *sum, Split a, Split b) {
  for (int i = 0; i < 4; i++) {
    Split product = exact_product(i & 1 ? a.high : a.low, i & 2 ? b.high : b.low);
    add_number(sum, product.low);
    add_number(sum, product.high);
  }
}

int obb_turn_exactly(Point a, Point b, Point c, Point d) {
  Sum sum = {{0}, 0};
  add_product(&sum, exact_sum(b.x, -a.x), exact_sum(d.y, -c.y));
  add_product(&sum, exact_sum(a.y, -b.y), exact_sum(d.x, -c.x));
  if (sum.count == 0) return 0;
  return sum.parts[sum.count - 1] > 0 ? 1 : -1;
}
