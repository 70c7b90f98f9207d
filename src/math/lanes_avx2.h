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

// One layer of a sorting network. The lanes in `lower` take the lesser of themselves and their partners.
#define EXCHANGE(a, partners, lower)                                                                         \
  _mm256_blend_epi32(_mm256_max_epi32(a, partners), _mm256_min_epi32(a, partners), lower)

// Batcher's bitonic network, falling.
SPECIALIZED AVX2 __m256i sort_eight(__m256i a) {
  a = EXCHANGE(a, _mm256_shuffle_epi32(a, 0xB1), 0xAA);
  a = EXCHANGE(a, _mm256_shuffle_epi32(a, 0x1B), 0xCC);
  a = EXCHANGE(a, _mm256_shuffle_epi32(a, 0xB1), 0xAA);
  a = EXCHANGE(a, _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0)), 0xF0);
  a = EXCHANGE(a, _mm256_shuffle_epi32(a, 0x4E), 0xCC);
  return EXCHANGE(a, _mm256_shuffle_epi32(a, 0xB1), 0xAA);
}

SPECIALIZED AVX2 int lanes_sort_entered(Lanes near, Lanes far, int32_t first, int32_t *keys, int32_t *ids) {
  Lanes missed = _mm256_cmp_ps(near, far, _CMP_GT_OQ);
  __m256i bits = _mm256_and_si256(_mm256_castps_si256(near), _mm256_set1_epi32(INT32_MAX & ~7));
  bits = _mm256_or_si256(bits, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
  bits = sort_eight(_mm256_or_si256(bits, _mm256_castps_si256(missed)));
  _mm256_storeu_si256((__m256i *)keys, bits);
  _mm256_storeu_si256((__m256i *)ids, _mm256_add_epi32(_mm256_and_si256(bits, _mm256_set1_epi32(7)),
                                                       _mm256_set1_epi32(first)));
  return 8 - __builtin_popcount((unsigned)_mm256_movemask_ps(missed));
}
#endif

#endif
