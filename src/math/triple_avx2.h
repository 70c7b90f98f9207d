// The operations of triple.h, in AVX2 registers. The fourth lane is never looked at.
#ifndef OBB_MATH_TRIPLE_AVX2_H
#define OBB_MATH_TRIPLE_AVX2_H

#include "math/avx2.h"

#if HAS_AVX2_PATH
#include <immintrin.h>

#define TARGET AVX2
#define KERNEL SPECIALIZED AVX2

typedef __m256d Triple, Mask;

KERNEL Triple triple_load(const double *numbers) { return _mm256_loadu_pd(numbers); }
KERNEL Triple triple_splat(double k) { return _mm256_set1_pd(k); }
KERNEL Triple triple_add(Triple a, Triple b) { return _mm256_add_pd(a, b); }
KERNEL Triple triple_subtract(Triple a, Triple b) { return _mm256_sub_pd(a, b); }
KERNEL Triple triple_multiply(Triple a, Triple b) { return _mm256_mul_pd(a, b); }
KERNEL Triple triple_divide(Triple a, Triple b) { return _mm256_div_pd(a, b); }
KERNEL Triple triple_scale(Triple a, double k) { return _mm256_mul_pd(a, triple_splat(k)); }
KERNEL Triple triple_abs(Triple a) { return _mm256_andnot_pd(triple_splat(-0.0), a); }
KERNEL Triple triple_min(Triple a, Triple b) { return _mm256_min_pd(a, b); }
KERNEL Triple triple_max(Triple a, Triple b) { return _mm256_max_pd(a, b); }
KERNEL Triple triple_previous(Triple a) { return _mm256_permute4x64_pd(a, _MM_SHUFFLE(3, 1, 0, 2)); }
KERNEL Triple triple_first(Triple a) { return _mm256_permute4x64_pd(a, _MM_SHUFFLE(0, 0, 0, 0)); }
KERNEL Triple triple_second(Triple a) { return _mm256_permute4x64_pd(a, _MM_SHUFFLE(1, 1, 1, 1)); }
KERNEL Triple triple_third(Triple a) { return _mm256_permute4x64_pd(a, _MM_SHUFFLE(2, 2, 2, 2)); }
KERNEL double triple_number(Triple a) { return _mm256_cvtsd_f64(a); }
KERNEL void triple_store(double *numbers, Triple a) { _mm256_storeu_pd(numbers, a); }

KERNEL Triple triple_next(Triple a, int dimensions) {
  return dimensions == 2 ? _mm256_permute_pd(a, 5) : _mm256_permute4x64_pd(a, _MM_SHUFFLE(3, 0, 2, 1));
}

KERNEL Triple triple_flip(Triple a, Triple b) {
  return _mm256_xor_pd(a, _mm256_and_pd(b, triple_splat(-0.0)));
}
KERNEL Triple triple_where(Triple a, Triple b) {
  return _mm256_and_pd(a, _mm256_cmp_pd(b, triple_splat(0), _CMP_GT_OQ));
}

KERNEL Mask triple_above(Triple a, Triple b) { return _mm256_cmp_pd(a, b, _CMP_GT_OQ); }
KERNEL Mask mask_or(Mask a, Mask b) { return _mm256_or_pd(a, b); }
KERNEL unsigned mask_bits(Mask a, int dimensions) {
  return (unsigned)_mm256_movemask_pd(a) & ((1U << dimensions) - 1);
}

KERNEL void triple_transpose(const Triple rows[3], Triple columns[3]) {
  Triple even = _mm256_unpacklo_pd(rows[0], rows[1]), odd = _mm256_unpackhi_pd(rows[0], rows[1]);
  columns[0] = _mm256_permute2f128_pd(even, rows[2], 0x20);
  columns[1] = _mm256_permute2f128_pd(odd, _mm256_unpackhi_pd(rows[2], rows[2]), 0x20);
  columns[2] = _mm256_permute2f128_pd(even, rows[2], 0x31);
}
#endif

#endif
