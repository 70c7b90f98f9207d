// The 3D box test in AVX2 registers. The fourth lane holds whatever number came next, and is never looked at.
#include "geometry/boxes.h"

#if HAS_AVX2_PATH
#include <immintrin.h>

#define KERNEL SPECIALIZED AVX2

typedef __m256d Triple;

KERNEL Triple triple_load(const double *numbers) { return _mm256_loadu_pd(numbers); }
KERNEL Triple triple_add(Triple a, Triple b) { return _mm256_add_pd(a, b); }
KERNEL Triple triple_subtract(Triple a, Triple b) { return _mm256_sub_pd(a, b); }
KERNEL Triple triple_multiply(Triple a, Triple b) { return _mm256_mul_pd(a, b); }
KERNEL Triple triple_scale(Triple a, double k) { return _mm256_mul_pd(a, _mm256_set1_pd(k)); }
KERNEL Triple triple_abs(Triple a) { return _mm256_andnot_pd(_mm256_set1_pd(-0.0), a); }
KERNEL Triple triple_max(Triple a, Triple b) { return _mm256_max_pd(a, b); }
KERNEL Triple triple_next(Triple a) { return _mm256_permute4x64_pd(a, _MM_SHUFFLE(3, 0, 2, 1)); }
KERNEL Triple triple_previous(Triple a) { return _mm256_permute4x64_pd(a, _MM_SHUFFLE(3, 1, 0, 2)); }
KERNEL Triple triple_first(Triple a) { return _mm256_permute4x64_pd(a, _MM_SHUFFLE(0, 0, 0, 0)); }
KERNEL Triple triple_second(Triple a) { return _mm256_permute4x64_pd(a, _MM_SHUFFLE(1, 1, 1, 1)); }
KERNEL Triple triple_third(Triple a) { return _mm256_permute4x64_pd(a, _MM_SHUFFLE(2, 2, 2, 2)); }

KERNEL bool triple_exceeds(Triple a, double limit) {
  return _mm256_movemask_pd(_mm256_cmp_pd(a, _mm256_set1_pd(limit), _CMP_GT_OQ)) & 7;
}

KERNEL void triple_transpose(const Triple rows[3], Triple columns[3]) {
  Triple even = _mm256_unpacklo_pd(rows[0], rows[1]), odd = _mm256_unpackhi_pd(rows[0], rows[1]);
  columns[0] = _mm256_permute2f128_pd(even, rows[2], 0x20);
  columns[1] = _mm256_permute2f128_pd(odd, _mm256_unpackhi_pd(rows[2], rows[2]), 0x20);
  columns[2] = _mm256_permute2f128_pd(even, rows[2], 0x31);
}

#include "geometry/cuboids_kernel.h"

AVX2 bool obb_cuboids_meet_avx2(const Shape *a, const Shape *b, double margin) {
  return cuboids_meet(a, b, margin);
}
#endif
