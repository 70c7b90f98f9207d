// The ring kernels, in AVX2 registers.
#include "math/quad_avx2.h"

#if HAS_AVX2_PATH
#include "collide/kernels/ring_cast.h"
#include "collide/kernels/ring_manifold.h"
#include "collide/kernels/ring_meet.h"

const RingKernels obb_ring_kernels_avx2 = {rings_meet,     rings_separation, rings_distance,
                                           rings_manifold, rings_contacts,   rings_cast};
#endif
