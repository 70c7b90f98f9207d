// Four doubles at a time, in plain C. The ring kernels and the scan of a hull are written with these
// operations, and compiled a second time with those of quad_avx2.h.
#ifndef OBB_MATH_QUAD_H
#define OBB_MATH_QUAD_H

#include "math/triple.h"

typedef struct Quad {
  double x, y, z, w;
} Quad;

KERNEL Quad quad_of(double x, double y, double z, double w) { return (Quad){x, y, z, w}; }
KERNEL Quad quad_splat(double k) { return (Quad){k, k, k, k}; }
KERNEL Quad quad_load(const double *numbers) {
  return (Quad){numbers[0], numbers[1], numbers[2], numbers[3]};
}
KERNEL void quad_store(double *numbers, Quad a) { *store_vector(numbers, (Vector){a.x, a.y, a.z}, 3) = a.w; }
KERNEL Quad quad_add(Quad a, Quad b) { return (Quad){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
KERNEL Quad quad_subtract(Quad a, Quad b) { return (Quad){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
KERNEL Quad quad_multiply(Quad a, Quad b) { return (Quad){a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w}; }
KERNEL Quad quad_divide(Quad a, Quad b) { return (Quad){a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w}; }
KERNEL Quad quad_sqrt(Quad a) { return (Quad){sqrt(a.x), sqrt(a.y), sqrt(a.z), sqrt(a.w)}; }

KERNEL Quad quad_determinant(Quad a, Quad b, Quad c, Quad d) {
  return quad_subtract(quad_multiply(a, d), quad_multiply(b, c));
}

KERNEL Quad quad_abs(Quad a) { return (Quad){fabs(a.x), fabs(a.y), fabs(a.z), fabs(a.w)}; }
KERNEL Quad quad_min(Quad a, Quad b) {
  return (Quad){smaller(a.x, b.x), smaller(a.y, b.y), smaller(a.z, b.z), smaller(a.w, b.w)};
}

KERNEL Quad quad_max(Quad a, Quad b) {
  return (Quad){larger(a.x, b.x), larger(a.y, b.y), larger(a.z, b.z), larger(a.w, b.w)};
}

// Every lane takes the highest of them.
KERNEL Quad quad_highest(Quad a) { return quad_splat(larger(larger(a.x, a.z), larger(a.y, a.w))); }
KERNEL double quad_number(Quad a) { return a.x; } // that of the first lane

// Keeps the lanes of `a` in which `b` is positive, and makes the rest 0.
KERNEL Quad quad_where(Quad a, Quad b) {
  return (Quad){b.x > 0 ? a.x : 0, b.y > 0 ? a.y : 0, b.z > 0 ? a.z : 0, b.w > 0 ? a.w : 0};
}

// A bit for each lane.
KERNEL unsigned quad_at_least(Quad a, Quad b) {
  return (unsigned)((a.x >= b.x) | (a.y >= b.y) << 1 | (a.z >= b.z) << 2 | (a.w >= b.w) << 3);
}

// From the addresses of four 2D points.
KERNEL void quad_gather(const double *const points[4], Quad *x, Quad *y) {
  *x = (Quad){points[0][0], points[1][0], points[2][0], points[3][0]};
  *y = (Quad){points[0][1], points[1][1], points[2][1], points[3][1]};
}

#endif
