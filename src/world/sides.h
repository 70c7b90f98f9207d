// The planes that part a mover from a solid that it touches. Keeping behind any one of them keeps it out.
//
// Flat on a side there is one such plane. Corner to corner there are more, and one of those may be the hidden
// side of a seam.
#ifndef OBB_SIDES_H
#define OBB_SIDES_H

#include "geometry/slab.h"

enum { MAX_SIDES = 4 };

typedef struct Sides {
  int count;
  Separation list[MAX_SIDES];
  Vector normal;  // the one to report
  bool is_corner; // they face clearly different ways
} Sides;

// The pair's `a` is heading along `motion`, and is no deeper than `allowance`.
INTERNAL void obb_find_sides(const Pair *pair, Vector motion, double allowance, Sides *sides);

#endif
