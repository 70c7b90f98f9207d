// Arithmetic without rounding: a number is kept as a sum of doubles whose bits do not overlap.
#include "geometry/turn.h"

// A number as a rounded value and what the rounding lost.
typedef struct Pair {
  double high, low;
} Pair;

// The parts are not zero and grow in magnitude, so the last has the sign of the whole.
typedef struct Sum {
  double parts[16];
  int count;
} Sum;

static Pair exact_sum(double a, double b) {
  double high = a + b, from_b = high - a;
  return (Pair){high, (a - (high - from_b)) + (b - from_b)};
}

// Two halves of 26 bits, whose products with other such halves are exact.
static Pair halves(double value) {
  double spread = value * (0x1p27 + 1), high = spread - (spread - value);
  return (Pair){high, value - high};
}

static Pair exact_product(double a, double b) {
  Pair x = halves(a), y = halves(b);
  double high = a * b;
  return (Pair){high, x.low * y.low - (high - x.high * y.high - x.low * y.high - x.high * y.low)};
}

static void add_number(Sum *sum, double value) {
  if (value == 0) return;
  int kept = 0;
  for (int i = 0; i < sum->count; i++) {
    Pair pair = exact_sum(value, sum->parts[i]);
    if (pair.low != 0) sum->parts[kept++] = pair.low;
    value = pair.high;
  }
  if (value != 0) sum->parts[kept++] = value;
  sum->count = kept;
}

static void add_product(Sum *sum, Pair a, Pair b) {
  for (int i = 0; i < 4; i++) {
    Pair product = exact_product(i & 1 ? a.high : a.low, i & 2 ? b.high : b.low);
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
