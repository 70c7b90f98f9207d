// Many ray casts that advance together, a step of each in turn: a wavefront.
//
// One cast alone waits on memory, and on branches that no processor can predict: how many children it enters,
// which is nearest, whether that is a leaf. Here each step has no such branch. Its outcome goes into a set of
// rays, and the next pass takes a whole set, so the steps of different rays overlap.
#ifndef OBB_BVH_WAVE_H
#define OBB_BVH_WAVE_H

#include "bvh/traverse.h"

enum { WAVE_RAYS = 64, WAVE_STACK = 42 };

// A bit for each ray of a wave.
typedef uint64_t RaySet;

static inline RaySet only_ray(int index) { return (RaySet)1 << index; }

// Removes the lowest from a set that is not empty.
static inline int take_ray(RaySet *set) {
#if defined(__GNUC__)
  int index = __builtin_ctzll(*set);
#else
  int index = (uint32_t)*set ? first_bit((uint32_t)*set) : 32 + first_bit((uint32_t)(*set >> 32));
#endif
  *set &= *set - 1;
  return index;
}

typedef struct WaveRay {
  SlabRay slabs;
  float limit;
  int32_t depth; // of the stack, whose entry 0 is never a child
  int32_t level; // of `next`; 0 for a leaf
  Child next;
  double longest; // of the step's components
  // The children that it has yet to visit. A key is the bits of a distance, but for the last three.
  int32_t keys[WAVE_STACK], children[WAVE_STACK];
  SweptExtent path;
  Origin origin; // of `slabs`
} WaveRay;

// The caller starts rays, and then alternates between obb_wave_advance and testing the leaves.
typedef struct Wave {
  RaySet at_node, at_leaf; // where `next` is
  RaySet spilled;          // stopped short, since their stacks were full. The caller must cast them alone
  WaveRay rays[WAVE_RAYS];
} Wave;

// Starts these rays, whose paths have been set. They join `at_leaf`, as if they had just tested one.
INTERNAL void obb_wave_start(Wave *wave, RaySet rays, const NodePool *pool, const BVH *trees, int tree_count);
INTERNAL void obb_wave_start_avx2(Wave *wave, RaySet rays, const NodePool *pool, const BVH *trees,
                                  int tree_count);

// Takes each ray of `at_node` and `at_leaf` on to its next child. One that has none leaves both sets.
INTERNAL void obb_wave_advance(Wave *wave, const NodePool *pool);
INTERNAL void obb_wave_advance_avx2(Wave *wave, const NodePool *pool);

// Drops what lies beyond the paths' limits, which the caller has lowered.
INTERNAL void obb_wave_prune(Wave *wave, RaySet rays);
INTERNAL void obb_wave_prune_avx2(Wave *wave, RaySet rays);

#endif
