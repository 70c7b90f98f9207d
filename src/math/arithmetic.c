#include "math/arithmetic.h"

// Rounds a value, and keeps the optimizer from knowing it.
static double opaque(double value) {
  volatile double stored = value;
  return stored;
}

bool obb_is_arithmetic_exact(void) {
  double a = opaque(1 + 0x1p-30), b = opaque(1 - 0x1p-30), c = opaque(-1), three = opaque(3),
         zero = opaque(-0.0);
  bool fuses = opaque(a * b + c) != opaque(opaque(a) * b) + c;
  bool reorders = opaque(a + 0x1p40 - 0x1p40) != opaque(opaque(a) + 0x1p40) - 0x1p40;
  bool inverts = opaque(three / 10) != three / opaque(10);
  bool drops_signs = copysign(1, opaque(zero + 0.0)) != copysign(1, opaque(zero + opaque(0)));
  return !(fuses || reorders || inverts || drops_signs);
}
