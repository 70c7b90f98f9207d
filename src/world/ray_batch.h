// The nearest hits of many rays, which go through the world together (bvh/wave.h).
#ifndef OBB_WORLD_RAY_BATCH_H
#define OBB_WORLD_RAY_BATCH_H

#include "world/query.h"

// For each ray, the result that a query for its first hit would give; or the slot NO_INDEX. The filter is not
// mutual.
INTERNAL void obb_world_cast_rays(World *world, const Filter *filter, const Ray *const *rays, int count,
                                  QueryResult *results);

#endif
