// Sets of the rays of a wave (wave_kernel.h).
#ifndef OBB_BVH_WAVE_H
#define OBB_BVH_WAVE_H

#include "math/base.h"

enum { WAVE_RAYS = 32 }; // more gain nothing, since they crowd the first cache

// A bit for each.
typedef uint64_t RaySet;

#define ALL_RAYS (UINT64_MAX >> (64 - WAVE_RAYS))

static inline RaySet ray_if(int index, bool condition) { return (RaySet)condition << index; }

#endif
