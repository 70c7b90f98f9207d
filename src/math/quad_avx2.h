// The operations of quad.h, in AVX2 registers.
#ifndef OBB_MATH_QUAD_AVX2_H
#define OBB_MATH_QUAD_AVX2_H

#include "math/triple_avx2.h"

#if HAS_AVX2_PATH
typedef __m256d Quad;

KERNEL Quad quad_of(double x, double y, double z, double w) { return _mm256_setr_pd(x, y, z, w); }
KERNEL Quad quad_splat(double k) { return _mm256_set1_pd(k); }
KERNEL Quad quad_load(const double *numbers) { return _mm256_loadu_pd(numbers); }
KERNEL void quad_store(double *numbers, Quad a) { _mm256_storeu_pd(numbers, a); }
KERNEL Quad quad_add(Quad a, Quad b) { return _mm256_add_pd(a, b); }
KERNEL Quad quad_subtract(Quad a, Quad b) { return _mm256_sub_pd(a, b); }
KERNEL Quad quad_multiply(Quad a, Quad b) { return _mm256_mul_pd(a, b); }
KERNEL Quad quad_divide(Quad a, Quad b) { return _mm256_div_pd(a, b); }
KERNEL Quad quad_sqrt(Quad a) { return _mm256_sqrt_pd(a); }
KERNEL Quad quad_determinant(Quad a, Quad b, Quad c, Quad d) {
  return quad_subtract(quad_multiply(a, d), quad_multiply(b, c));
}

KERNEL Quad quad_abs(Quad a) { return triple_abs(a); }
KERNEL Quad quad_min(Quad a, Quad b) { return _mm256_min_pd(a, b); }
KERNEL Quad quad_max(Quad a, Quad b) { return _mm256_max_pd(a, b); }

KERNEL Quad quad_highest(Quad a) {
  a = _mm256_max_pd(a, _mm256_permute2f128_pd(a, a, 1));
  return _mm256_max_pd(a, _mm256_permute_pd(a, 5));
}

KERNEL double quad_number(Quad a) { return _mm256_cvtsd_f64(a); }
KERNEL Quad quad_where(Quad a, Quad b) {
  return _mm256_and_pd(a, _mm256_cmp_pd(b, quad_splat(0), _CMP_GT_OQ));
}

KERNEL unsigned quad_at_least(Quad a, Quad b) {
  return (unsigned)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_GE_OQ));
}

KERNEL Quad two_points(const double *low, const double *high) {
  return _mm256_insertf128_pd(_mm256_castpd128_pd256(_mm_loadu_pd(low)), _mm_loadu_pd(high), 1);
}

KERNEL void quad_gather(const double *const points[4], Quad *x, Quad *y) {
  Quad even = two_points(points[0], points[2]), odd = two_points(points[1], points[3]);
  *x = _mm256_unpacklo_pd(even, odd);
  *y = _mm256_unpackhi_pd(even, odd);
}
#endif

#endif
