// Walks through a forest. They find the shapes whose bounds are met, and leave exact tests to their callers.
#ifndef OBB_WALK_H
#define OBB_WALK_H

#include "geometry/avx2.h"
#include "world/tree.h"

// An extent, moved along t * step for t from 0 to `limit`: a ray if it has no reach, a region if no step.
typedef struct Beam {
  Extent start;
  Vector step;
  double limit;
  // Called for each shape met, roughly nearest first. It may lower the limit, below 0 to end the walk.
  void (*visit)(struct Beam *beam, Member *member);
} Beam;

INTERNAL void obb_walk_beam(const Forest *forest, Beam *beam);
INTERNAL void obb_walk_beam_avx2(const Forest *forest, Beam *beam);

enum { BATCH_SIZE = 32 };

// Pairs are handed over many at a time, so that their shapes have reached the cache by then.
typedef struct Batch {
  int count;
  Member *pairs[BATCH_SIZE + LANES][2];
  // Takes the pairs, and says whether to go on.
  bool (*take)(struct Batch *batch);
} Batch;

// Each pair once, in no order, unless both are static.
INTERNAL void obb_walk_pairs(const Forest *forest, Batch *batch);
INTERNAL void obb_walk_pairs_avx2(const Forest *forest, Batch *batch);

#endif
