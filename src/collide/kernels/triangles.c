// The triangle kernels, for any processor.
#include "math/lanes.h"
#include "math/quad.h"

#include "collide/kernels/triangle_ray.h"
#include "collide/kernels/triangle_round.h"

const TriangleKernels obb_triangle_kernels = {triangle_separation, triangle_cast, mesh_ray_cast,
                                              mesh_cast_rays};
