// The ray casts of a world, for any processor.
#include "math/lanes.h"
#include "math/triple.h"

#include "world/rays_kernel.h"

void obb_world_cast_ray(World *world, const Filter *filter, const Ray *ray, FirstHit *first) {
  cast_ray(world, filter, ray, first);
}

void obb_world_cast_rays(World *world, const Filter *filter, const Ray *const *rays, int count,
                         QueryResult *results) {
  cast_rays(world, filter, rays, count, results);
}
