// How two solids that are not both static form one body: they touch, and have a face flush.
//
// That alone would join a crate to the wall that it stands against, since both rest on the floor, and a mover
// could be pushed from the one through the other. So a push needs one of the two closer relations below.
#ifndef OBB_MOVER_TILES_H
#define OBB_MOVER_TILES_H

#include "shape/shape.h"

// Whether they touch, and are flush on two opposite sides, as tiles, strips and layers are.
INTERNAL bool obb_have_same_span(const Shape *a, const Shape *b);

// Whether they touch, and the push takes the mover out through a flush face that is on its own side of both.
INTERNAL bool obb_share_exit(const Shape *a, const Shape *b, const Shape *mover, Vector push);

typedef enum Joint {
  JOINT_NONE,
  JOINT_BUTT, // they touch without overlapping, and have some face flush
  JOINT_OVERLAP
} Joint;

INTERNAL Joint obb_joint(const Shape *a, const Shape *b);

#endif
