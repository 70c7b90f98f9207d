// Close bounds for the path of a long or flat shape that lies across the world's axes.
#ifndef OBB_MOVER_SWEPT_BOUNDS_H
#define OBB_MOVER_SWEPT_BOUNDS_H

#include "shape/shape.h"

// Whether a convex shape fills only a small part of its bounds.
INTERNAL bool obb_is_slender(const Shape *shape, Extent bounds);

// Bounds all within `margin` of a convex shape that is translated by `from` and then along `segment`.
INTERNAL void obb_bound_sweep(const Shape *shape, Vector from, Vector segment, double margin, KDOP *kdop);

#endif
