// The operations of lanes.h that traversals use, with the eight floats in one AVX2 register.
#ifndef OBB_MATH_LANES_AVX2_H
#define OBB_MATH_LANES_AVX2_H

#include "math/avx2.h"

#if HAS_AVX2_PATH
#include <immintrin.h>

typedef __m256 Lanes;

SPECIALIZED AVX2 Lanes lanes_load(const float *numbers) { return _mm256_loadu_ps(numbers); }
SPECIALIZED AVX2 void lanes_store(float *numbers, Lanes a) { _mm256_storeu_ps(numbers, a); }
SPECIALIZED AVX2 Lanes lanes_splat(float number) { return _mm256_set1_ps(number); }
SPECIALIZED AVX2 Lanes lanes_subtract(Lanes a, Lanes b) { return _mm256_sub_ps(a, b); }
SPECIALIZED AVX2 Lanes lanes_multiply(Lanes a, Lanes b) { return _mm256_mul_ps(a, b); }
SPECIALIZED AVX2 Lanes lanes_min(Lanes a, Lanes b) { return _mm256_min_ps(a, b); }
SPECIALIZED AVX2 Lanes lanes_max(Lanes a, Lanes b) { return _mm256_max_ps(a, b); }
SPECIALIZED AVX2 unsigned lanes_at_most(Lanes a, Lanes b) {
  return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}
SPECIALIZED AVX2 unsigned lanes_negative(const int32_t *numbers) {
  return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_loadu_si256((const __m256i *)numbers)));
}
#endif

#endif
