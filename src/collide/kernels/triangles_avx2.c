// The triangle kernels, in AVX2 registers.
#include "math/lanes_avx2.h"
#include "math/quad_avx2.h"

#if HAS_AVX2_PATH
#include "collide/kernels/triangle_ray.h"
#include "collide/kernels/triangle_round.h"

const TriangleKernels obb_triangle_kernels_avx2 = {triangle_separation, triangle_cast, mesh_ray_cast,
                                                   mesh_cast_rays};
#endif
