// Whether two convex shapes overlap, and how deeply. Unless a kernel answers, shapes without a radius go by
// SAT, round ones by the distance between their cores, and hulls by GJK and EPA. Shapes are closed, so
// touching collides.
#ifndef OBB_COLLIDE_OVERLAP_H
#define OBB_COLLIDE_OVERLAP_H

#include "collide/kernels/boxes.h"
#include "collide/sat.h"

// The two functions below, for the cases that the box kernels do not settle.
INTERNAL bool obb_parts_collide_general(const Shape *a, const Shape *b);
INTERNAL bool obb_parts_touch_general(const Shape *a, const Shape *b);

// The same whichever comes first, to the bit.
static inline bool parts_collide(const Shape *a, const Shape *b) {
  return a->kind == KIND_BOX && b->kind == KIND_BOX ? boxes_overlap(a, b, 0)
                                                    : obb_parts_collide_general(a, b);
}

// Whether they collide or are within the slop of it. Two boxes are nearly always clearly one or the other.
static inline bool parts_touch(const Shape *a, const Shape *b) {
  if (a->kind != KIND_BOX || b->kind != KIND_BOX) return obb_parts_touch_general(a, b);
  bool collide = boxes_overlap(a, b, 0);
  return collide == boxes_overlap(a, b, 2 * SLOP) ? collide : obb_parts_touch_general(a, b);
}

// The signed distance and its direction. For shapes without a radius that are apart, it is only a lower
// bound.
INTERNAL Separation obb_separation(const ConvexPair *pair);

#endif
