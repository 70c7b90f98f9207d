// The edge axes of SAT, for a pair with a hull.
#ifndef OBB_COLLIDE_GAUSS_MAP_H
#define OBB_COLLIDE_GAUSS_MAP_H

#include "collide/sat.h"

// The widest of `best` and the gaps on those axes.
INTERNAL Separation obb_widest_edge_axis(const ConvexPair *pair, Separation best);

#endif
