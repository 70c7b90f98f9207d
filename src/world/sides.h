// The planes that part a mover from a solid that it touches. Keeping behind any one of them keeps it out.
//
// Flat on a side there is one such plane. Corner to corner there are more, and one of those may be the hidden
// side of a seam.
#ifndef OBB_SIDES_H
#define OBB_SIDES_H

#include "geometry/slab.h"

enum { MAX_SIDES = 4 };

// Where the solid is touched, from the surest to the likeliest to be hidden by a neighbour.
typedef enum Touch {
  TOUCH_SURFACE, // on a face, or anywhere on a round solid
  TOUCH_TIP,     // on an edge or a corner, with one way to part
  TOUCH_CORNER,  // with clearly different ways to part
  TOUCHES
} Touch;

typedef struct Sides {
  int count;
  Separation list[MAX_SIDES]; // the first is the one to report
  Vector nearest; // the true direction of the contact, where a round pair just misses the face reported
  Touch touch;
} Sides;

// The pair's `a` is heading along `motion`, and is no deeper than `allowance`.
INTERNAL void obb_find_sides(const Pair *pair, Vector motion, double allowance, Sides *sides);

#endif
