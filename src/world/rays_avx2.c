// The ray casts of a world, for AVX2.
#include "math/lanes_avx2.h"
#include "math/triple_avx2.h"

#if HAS_AVX2_PATH
#include "world/rays_kernel.h"

AVX2 void obb_world_cast_ray_avx2(World *world, const Filter *filter, const Ray *ray, FirstHit *first) {
  cast_ray(world, filter, ray, first);
}

AVX2 void obb_world_cast_rays_avx2(World *world, const Filter *filter, const Ray *const *rays, int count,
                                   QueryResult *results) {
  cast_rays(world, filter, rays, count, results);
}
#endif
