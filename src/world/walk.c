// The walks, for any processor.
#include "world/walk.h"

#include "world/lanes.h"

#define KERNEL SPECIALIZED

#include "world/beam_kernel.h"
#include "world/pairs_kernel.h"

void obb_walk_beam(const Forest *forest, Beam *beam) { walk_beam(forest, beam); }
void obb_walk_pairs(const Forest *forest, Batch *batch) { walk_pairs(forest, batch); }
