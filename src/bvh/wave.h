// Sets of the rays of a wave (wave_kernel.h).
#ifndef OBB_BVH_WAVE_H
#define OBB_BVH_WAVE_H

#include "math/base.h"

enum { WAVE_RAYS = 32 }; // more gain nothing, since they crowd the first cache

// A bit for each.
typedef uint64_t RaySet;

#define ALL_RAYS (UINT64_MAX >> (64 - WAVE_RAYS))

static inline RaySet ray_if(int index, bool condition) { return (RaySet)condition << index; }

// Removes the lowest bit from a set that is not empty, and returns its index.
static inline int take_bit(uint64_t *set) {
#if defined(__GNUC__)
  int index = __builtin_ctzll(*set);
#else
  int index = (uint32_t)*set ? first_bit((uint32_t)*set) : 32 + first_bit((uint32_t)(*set >> 32));
#endif
  *set &= *set - 1;
  return index;
}

#endif
