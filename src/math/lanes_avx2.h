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

SPECIALIZED AVX2 __m256i load_keys(const int32_t *keys) { return _mm256_loadu_si256((const __m256i *)keys); }

#define HAS_SORTING_NETWORK 1

// One layer of a sorting network. The lanes in `upper` take the greater of themselves and their partners.
#define EXCHANGE(a, partners, upper)                                                                         \
  _mm256_blend_epi32(_mm256_min_epi32(a, partners), _mm256_max_epi32(a, partners), upper)

// Batcher's bitonic network.
SPECIALIZED AVX2 __m256i sort_eight(__m256i a) {
  a = EXCHANGE(a, _mm256_shuffle_epi32(a, 0xB1), 0xAA);
  a = EXCHANGE(a, _mm256_shuffle_epi32(a, 0x1B), 0xCC);
  a = EXCHANGE(a, _mm256_shuffle_epi32(a, 0xB1), 0xAA);
  a = EXCHANGE(a, _mm256_shuffle_epi32(_mm256_permute2x128_si256(a, a, 1), 0x1B), 0xF0);
  a = EXCHANGE(a, _mm256_shuffle_epi32(a, 0x4E), 0xCC);
  return EXCHANGE(a, _mm256_shuffle_epi32(a, 0xB1), 0xAA);
}

SPECIALIZED AVX2 int lanes_keys(Lanes near, Lanes far, const int32_t *skipped, int32_t *keys) {
  Lanes missed = _mm256_cmp_ps(near, far, _CMP_GT_OQ);
  if (skipped) missed = _mm256_or_ps(missed, _mm256_castsi256_ps(_mm256_srai_epi32(load_keys(skipped), 31)));
  __m256i bits = _mm256_and_si256(_mm256_castps_si256(near), _mm256_set1_epi32(INT32_MAX & ~7));
  bits = _mm256_or_si256(bits, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
  _mm256_storeu_si256((__m256i *)keys, _mm256_or_si256(bits, _mm256_castps_si256(missed)));
  return 8 - __builtin_popcount((unsigned)_mm256_movemask_ps(missed));
}

SPECIALIZED AVX2 unsigned keys_above(const int32_t *keys, int32_t key) {
  return (unsigned)_mm256_movemask_ps(
      _mm256_castsi256_ps(_mm256_cmpgt_epi32(load_keys(keys), _mm256_set1_epi32(key))));
}

SPECIALIZED AVX2 void sort_keys(const int32_t *keys, int32_t first, int32_t *sorted, int32_t *ids) {
  __m256i bits = sort_eight(load_keys(keys));
  _mm256_storeu_si256((__m256i *)sorted, bits);
  _mm256_storeu_si256((__m256i *)ids, _mm256_or_si256(_mm256_and_si256(bits, _mm256_set1_epi32(7)),
                                                      _mm256_set1_epi32(first)));
}

// As unsigned numbers.
SPECIALIZED AVX2 uint32_t least_key(const int32_t *keys) {
  __m256i all = load_keys(keys);
  __m128i a = _mm_min_epu32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
  a = _mm_min_epu32(a, _mm_shuffle_epi32(a, 0x4E));
  return (uint32_t)_mm_cvtsi128_si32(_mm_min_epu32(a, _mm_shuffle_epi32(a, 0xB1)));
}

// The nearest is found apart from the sort, which takes longer.
SPECIALIZED AVX2 unsigned lanes_push(Lanes near, Lanes far, int32_t first, int32_t *keys, int32_t *ids,
                                     int *count) {
  int32_t own[8];
  *count = lanes_keys(near, far, NULL, own);
  unsigned nearest = least_key(own) % 8;
  sort_keys(own, first, keys - 8, ids - 8);
  return nearest;
}
#endif

#endif
