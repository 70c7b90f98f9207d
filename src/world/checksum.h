// A digest of all that the stored format holds of a world's shapes, and of which of them touch.
#ifndef OBB_WORLD_CHECKSUM_H
#define OBB_WORLD_CHECKSUM_H

#include "world/world.h"

// The world has a journal, which remembers the digests of shapes that do not change. Overwrites the scratch.
INTERNAL uint64_t obb_world_checksum(World *world);

#endif
