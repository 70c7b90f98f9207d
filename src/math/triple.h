// Three doubles at a time, in plain C. The box kernels are written with these operations, and compiled a
// second time with those of triple_avx2.h. In 2D the third lane holds a stray number that is never read.
#ifndef OBB_MATH_TRIPLE_H
#define OBB_MATH_TRIPLE_H

#include "math/vector.h"

// A KERNEL is inlined into a function marked TARGET, and both use the instruction set of this header.
#define TARGET
#define KERNEL SPECIALIZED

typedef Vector Triple;

// The lanes in which a comparison holds.
typedef struct Mask {
  unsigned x, y, z;
} Mask;

KERNEL Triple triple_load(const double *numbers) { return load_vector(numbers, 3); }
KERNEL Triple triple_splat(double k) { return (Triple){k, k, k}; }
KERNEL Triple triple_add(Triple a, Triple b) { return add(a, b); }
KERNEL Triple triple_subtract(Triple a, Triple b) { return subtract(a, b); }
KERNEL Triple triple_multiply(Triple a, Triple b) { return multiply(a, b); }
KERNEL Triple triple_divide(Triple a, Triple b) { return (Triple){a.x / b.x, a.y / b.y, a.z / b.z}; }
KERNEL Triple triple_scale(Triple a, double k) { return times(a, k); }
KERNEL Triple triple_abs(Triple a) { return absolute(a); }
KERNEL Triple triple_min(Triple a, Triple b) { return lowest(a, b); }
KERNEL Triple triple_max(Triple a, Triple b) { return highest(a, b); }
KERNEL Triple triple_previous(Triple a) { return (Triple){a.z, a.x, a.y}; }
KERNEL Triple triple_first(Triple a) { return triple_splat(a.x); }
KERNEL Triple triple_second(Triple a) { return triple_splat(a.y); }
KERNEL Triple triple_third(Triple a) { return triple_splat(a.z); }
KERNEL double triple_number(Triple a) { return a.x; } // that of the first lane

// `numbers` has room for four.
KERNEL void triple_store(double *numbers, Triple a) { store_vector(numbers, a, 3); }

// Rotates the lanes: each takes the value of the next.
KERNEL Triple triple_next(Triple a, int dimensions) {
  return dimensions == 2 ? (Triple){a.y, a.x, 0} : (Triple){a.y, a.z, a.x};
}

// Negates the lanes of `a` in which `b` has its sign bit set.
KERNEL Triple triple_flip(Triple a, Triple b) {
  return multiply(a, (Triple){copysign(1, b.x), copysign(1, b.y), copysign(1, b.z)});
}

// Keeps the lanes of `a` in which `b` is positive, and makes the rest 0.
KERNEL Triple triple_where(Triple a, Triple b) { return multiply(a, (Triple){b.x > 0, b.y > 0, b.z > 0}); }

KERNEL Mask triple_above(Triple a, Triple b) { return (Mask){a.x > b.x, a.y > b.y, a.z > b.z}; }
KERNEL Mask mask_or(Mask a, Mask b) { return (Mask){a.x | b.x, a.y | b.y, a.z | b.z}; }
KERNEL unsigned mask_bits(Mask a, int dimensions) {
  return a.x | a.y << 1 | (dimensions == 3 ? a.z << 2 : 0);
}

KERNEL void triple_transpose(const Triple rows[3], Triple columns[3]) {
  columns[0] = (Triple){rows[0].x, rows[1].x, rows[2].x};
  columns[1] = (Triple){rows[0].y, rows[1].y, rows[2].y};
  columns[2] = (Triple){rows[0].z, rows[1].z, rows[2].z};
}

#endif
