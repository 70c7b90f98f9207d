// The nearest hit of a ray, and of many. They give what a Query for the first result would, with the box
// kernel compiled into the traversal. The filter is not mutual.
#ifndef OBB_WORLD_RAYS_H
#define OBB_WORLD_RAYS_H

#include "world/query.h"

typedef struct FirstHit {
  QueryResult result; // for a miss, its slot is NO_INDEX
  // Which of two places holds the hit. The next test writes the other, which spares a branch and a copy.
  int which, parts[2];
  RayHit hits[2];
} FirstHit;

INTERNAL void obb_world_cast_ray(World *world, const Filter *filter, const Ray *ray, FirstHit *first);
INTERNAL void obb_world_cast_ray_avx2(World *world, const Filter *filter, const Ray *ray, FirstHit *first);

// The rays go through the world together (bvh/wave_kernel.h).
INTERNAL void obb_world_cast_rays(World *world, const Filter *filter, const Ray *const *rays, int count,
                                  QueryResult *results);
INTERNAL void obb_world_cast_rays_avx2(World *world, const Filter *filter, const Ray *const *rays, int count,
                                       QueryResult *results);

#endif
