// When two solids that are not both static form one body: they touch, and have a face flush.
//
// That alone would join a crate to the wall that it stands against, since both rest on the floor; and a
// mover could then be pushed from the one through the other. So a seam is crossed only on the way out through
// the flush face, or between solids that are flush on opposite sides too, as tiles and layers are.
#ifndef OBB_MOVER_TILES_H
#define OBB_MOVER_TILES_H

#include "shape/shape.h"

// A push that would cross a seam.
typedef struct Crossing {
  const Shape *mover; // at the start
  Vector push;
  bool is_buried; // its anchor
} Crossing;

// Whether the push may cross from one to the other. They are alike if both or neither are static.
INTERNAL bool obb_are_tiles(const Shape *a, const Shape *b, const Crossing *crossing, bool are_alike);

// Whether they touch without overlapping, and have any face flush.
INTERNAL bool obb_are_butted(const Shape *a, const Shape *b);

#endif
