// Every pair of shapes that meet: the broad phase's pairs, put through the narrow phase and sorted.
#ifndef OBB_WORLD_PAIRS_H
#define OBB_WORLD_PAIRS_H

#include "world/world.h"

typedef struct SlotPairs {
  const SlotPair *pairs; // NULL if the world's pair_space is too small
  int count;             // counting stops soon after MAX_PAIRS
} SlotPairs;

// The pairs that match and collide, or that are `within_slop` of it, unless both are static. They are sorted
// by slots, and last until the next query.
INTERNAL SlotPairs obb_find_pairs(World *world, bool within_slop);

#endif
