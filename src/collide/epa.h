// The depth of two 3D cores that overlap, by the expanding polytope algorithm (van den Bergen, 2001).
#ifndef OBB_COLLIDE_EPA_H
#define OBB_COLLIDE_EPA_H

#include "collide/gjk.h"
#include "collide/sat.h"

// Takes a simplex at distance 0, and spoils it. The gap allows for the radii. An answer is always right to
// within rounding; it returns false where it would need too many vertices, as deep inside two round hulls.
INTERNAL bool obb_epa(Simplex *simplex, Separation *separation);

#endif
