// SIMD on eight floats, as two groups of four, in SSE2, NEON or plain C. No lane is ever NaN, so all three
// agree.
#ifndef OBB_MATH_LANES_H
#define OBB_MATH_LANES_H

#include "math/aabb.h"

#if !defined(OBB_PORTABLE) && (defined(__SSE2__) || defined(_M_X64))
#include <emmintrin.h>

typedef __m128 Four;

static inline Four four_load(const float *numbers) { return _mm_loadu_ps(numbers); }
static inline void four_store(float *numbers, Four a) { _mm_storeu_ps(numbers, a); }
static inline Four four_of(float x, float y, float z, float w) { return _mm_setr_ps(x, y, z, w); }
static inline Four four_splat(float number) { return _mm_set1_ps(number); }
static inline Four four_add(Four a, Four b) { return _mm_add_ps(a, b); }
static inline Four four_subtract(Four a, Four b) { return _mm_sub_ps(a, b); }
static inline Four four_multiply(Four a, Four b) { return _mm_mul_ps(a, b); }
static inline Four four_min(Four a, Four b) { return _mm_min_ps(a, b); }
static inline Four four_max(Four a, Four b) { return _mm_max_ps(a, b); }
static inline unsigned four_at_most(Four a, Four b) { return (unsigned)_mm_movemask_ps(_mm_cmple_ps(a, b)); }

#elif !defined(OBB_PORTABLE) && defined(__aarch64__)
#include <arm_neon.h>

typedef float32x4_t Four;

static inline Four four_load(const float *numbers) { return vld1q_f32(numbers); }
static inline void four_store(float *numbers, Four a) { vst1q_f32(numbers, a); }
static inline Four four_of(float x, float y, float z, float w) {
  return four_load((const float[]){x, y, z, w});
}
static inline Four four_splat(float number) { return vdupq_n_f32(number); }
static inline Four four_add(Four a, Four b) { return vaddq_f32(a, b); }
static inline Four four_subtract(Four a, Four b) { return vsubq_f32(a, b); }
static inline Four four_multiply(Four a, Four b) { return vmulq_f32(a, b); }
static inline Four four_min(Four a, Four b) { return vminq_f32(a, b); }
static inline Four four_max(Four a, Four b) { return vmaxq_f32(a, b); }

static inline unsigned four_at_most(Four a, Four b) {
  static const uint32_t bits[4] = {1, 2, 4, 8};
  return vaddvq_u32(vandq_u32(vcleq_f32(a, b), vld1q_u32(bits)));
}

#else

typedef struct Four {
  float x, y, z, w;
} Four;

static inline Four four_load(const float *numbers) {
  return (Four){numbers[0], numbers[1], numbers[2], numbers[3]};
}
static inline void four_store(float *numbers, Four a) { memcpy(numbers, &a, sizeof a); }
static inline Four four_of(float x, float y, float z, float w) { return (Four){x, y, z, w}; }
static inline Four four_splat(float number) { return (Four){number, number, number, number}; }
static inline Four four_add(Four a, Four b) { return (Four){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
static inline Four four_subtract(Four a, Four b) {
  return (Four){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}
static inline Four four_multiply(Four a, Four b) {
  return (Four){a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w};
}

static inline Four four_min(Four a, Four b) {
  return (Four){float_min(a.x, b.x), float_min(a.y, b.y), float_min(a.z, b.z), float_min(a.w, b.w)};
}

static inline Four four_max(Four a, Four b) {
  return (Four){float_max(a.x, b.x), float_max(a.y, b.y), float_max(a.z, b.z), float_max(a.w, b.w)};
}

static inline unsigned four_at_most(Four a, Four b) {
  return (unsigned)((a.x <= b.x) | (a.y <= b.y) << 1 | (a.z <= b.z) << 2 | (a.w <= b.w) << 3);
}

#endif

typedef struct Lanes {
  Four low, high;
} Lanes;

static inline Lanes lanes_load(const float *numbers) {
  return (Lanes){four_load(numbers), four_load(numbers + 4)};
}
static inline Lanes lanes_splat(float number) { return (Lanes){four_splat(number), four_splat(number)}; }
static inline Lanes lanes_min(Lanes a, Lanes b) {
  return (Lanes){four_min(a.low, b.low), four_min(a.high, b.high)};
}
static inline Lanes lanes_max(Lanes a, Lanes b) {
  return (Lanes){four_max(a.low, b.low), four_max(a.high, b.high)};
}

static inline void lanes_store(float *numbers, Lanes a) {
  four_store(numbers, a.low);
  four_store(numbers + 4, a.high);
}

static inline Lanes lanes_subtract(Lanes a, Lanes b) {
  return (Lanes){four_subtract(a.low, b.low), four_subtract(a.high, b.high)};
}

static inline Lanes lanes_multiply(Lanes a, Lanes b) {
  return (Lanes){four_multiply(a.low, b.low), four_multiply(a.high, b.high)};
}

// A bit for each lane where a <= b.
static inline unsigned lanes_at_most(Lanes a, Lanes b) {
  return four_at_most(a.low, b.low) | four_at_most(a.high, b.high) << 4;
}

// A bit for each of eight integers that is negative.
static inline unsigned lanes_negative(const int32_t *numbers) {
  unsigned bits = 0;
  UNROLLED for (int i = 0; i < 8; i++) bits |= (uint32_t)numbers[i] >> 31 << i;
  return bits;
}

// Writes a key for each lane, and returns how many have near <= far. The key of those is the bits of `near`,
// which is not negative, with the lane in place of the last three. The others' are negative. If there is a
// list `skipped`, the lanes where it is negative count among the others.
static inline int lanes_keys(Lanes near, Lanes far, const int32_t *skipped, int32_t *keys) {
  float nears[8], fars[8];
  int32_t count = 0;
  lanes_store(nears, near);
  lanes_store(fars, far);
  for (int i = 0; i < 8; i++) {
    int32_t is_entered = (nears[i] <= fars[i]) & (!skipped || skipped[i] >= 0);
    keys[i] = (((float_bits(nears[i]) & INT32_MAX) | (is_entered - 1)) & ~7) | i;
    count += is_entered;
  }
  return count;
}

// A bit for each of eight keys.
static inline unsigned keys_above(const int32_t *keys, int32_t key) {
  unsigned bits = 0;
  for (int i = 0; i < 8; i++) bits |= (unsigned)(keys[i] > key) << i;
  return bits;
}

// Sorts eight keys, and writes beside each its lane plus `first`, a multiple of eight. Each finds its
// place by counting those below it, which takes no branch.
static inline void sort_keys(const int32_t *keys, int32_t first, int32_t *sorted, int32_t *ids) {
  int32_t unsorted[8], ranks[8] = {0};
  memcpy(unsorted, keys, sizeof unsorted);
  UNROLLED for (int other = 0; other < 8; other++) {
    for (int i = 0; i < 8; i++) ranks[i] += unsorted[other] < unsorted[i];
  }
  UNROLLED for (int i = 0; i < 8; i++) {
    sorted[ranks[i]] = unsorted[i];
    ids[ranks[i]] = first + i;
  }
}

#define HAS_SORTING_NETWORK 0

// Both of those, for a caller that waits for the result. At least one lane has near <= far. Returns the
// nearest of the `count` that do, and puts the others just before `keys` and `ids`, which have room for eight
// there. Without a sorting network, it is quicker to insert those few one by one.
static inline unsigned lanes_push(Lanes near, Lanes far, int32_t first, int32_t *keys, int32_t *ids,
                                  int *count) {
  unsigned lanes = lanes_at_most(near, far);
  ASSERT(lanes != 0);
  float nears[8];
  int pushed = 0;
  lanes_store(nears, near);
  for (; lanes; lanes &= lanes - 1) {
    int lane = first_bit(lanes), at = -++pushed;
    int32_t key = (float_bits(nears[lane]) & INT32_MAX & ~7) | lane;
    for (; at < -1 && keys[at + 1] < key; at++) {
      keys[at] = keys[at + 1];
      ids[at] = ids[at + 1];
    }
    keys[at] = key;
    ids[at] = first + lane;
  }
  *count = pushed;
  return (unsigned)keys[-pushed] % 8;
}

static inline float lanes_least(Lanes a) {
  float four[4];
  four_store(four, four_min(a.low, a.high));
  return float_min(float_min(four[0], four[1]), float_min(four[2], four[3]));
}

static inline float lanes_most(Lanes a) {
  float four[4];
  four_store(four, four_max(a.low, a.high));
  return float_max(float_max(four[0], four[1]), float_max(four[2], four[3]));
}

#endif
