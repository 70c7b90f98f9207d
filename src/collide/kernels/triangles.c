// The triangle kernels, for any processor.
#include "math/quad.h"

#include "collide/kernels/triangle_round.h"

const TriangleKernels obb_triangle_kernels = {triangle_separation, triangle_cast};
