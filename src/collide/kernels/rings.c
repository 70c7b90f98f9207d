// The ring kernels, for any processor.
#include "math/quad.h"

#include "collide/kernels/ring_cast.h"
#include "collide/kernels/ring_manifold.h"
#include "collide/kernels/ring_meet.h"

const RingKernels obb_ring_kernels = {rings_meet,     rings_separation, rings_distance,
                                      rings_manifold, rings_contacts,   rings_cast};
