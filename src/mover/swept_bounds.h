// Close bounds for the path of a long or flat shape that lies across the world's axes.
#ifndef OBB_MOVER_SWEPT_BOUNDS_H
#define OBB_MOVER_SWEPT_BOUNDS_H

#include "shape/shape.h"

// Bounds all within `margin` of a convex shape that is translated by `from` and then along `segment`. Returns
// false, and leaves `kdop` unfinished, if the shape fills enough of its Extent for that to serve.
INTERNAL bool obb_bound_sweep(const Shape *shape, Vector from, Vector segment, double margin, KDOP *kdop);

#endif
