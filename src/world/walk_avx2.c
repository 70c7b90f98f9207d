// The walks, with a node's eight lanes in one AVX2 register.
#include "world/walk.h"

#if HAS_AVX2_PATH
#include <immintrin.h>

#define KERNEL SPECIALIZED AVX2

typedef __m256 Lanes;

KERNEL Lanes lanes_load(const float *numbers) { return _mm256_loadu_ps(numbers); }
KERNEL void lanes_store(float *numbers, Lanes a) { _mm256_storeu_ps(numbers, a); }
KERNEL Lanes lanes_splat(float number) { return _mm256_set1_ps(number); }
KERNEL Lanes lanes_subtract(Lanes a, Lanes b) { return _mm256_sub_ps(a, b); }
KERNEL Lanes lanes_multiply(Lanes a, Lanes b) { return _mm256_mul_ps(a, b); }
KERNEL Lanes lanes_min(Lanes a, Lanes b) { return _mm256_min_ps(a, b); }
KERNEL Lanes lanes_max(Lanes a, Lanes b) { return _mm256_max_ps(a, b); }
KERNEL unsigned lanes_at_most(Lanes a, Lanes b) {
  return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}

#include "world/beam_kernel.h"
#include "world/pairs_kernel.h"

AVX2 void obb_walk_beam_avx2(const Forest *forest, Beam *beam) { walk_beam(forest, beam); }
AVX2 void obb_walk_pairs_avx2(const Forest *forest, Batch *batch) { walk_pairs(forest, batch); }
#endif
