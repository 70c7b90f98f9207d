// The time of impact of one convex shape that swings toward another.
#ifndef OBB_COLLIDE_SWING_CAST_H
#define OBB_COLLIDE_SWING_CAST_H

#include "collide/shape_cast.h"
#include "collide/swing.h"

// A convex shape, or a part of a shape, on a swing.
typedef struct Swinger {
  const Swing *swing;
  Shape *shape;       // a copy, turned as at the time last looked at
  Vector pivot, arm;  // at the start, the shape's position is their sum
  double rotation[4]; // at the start
  Interval heights;   // of the core along the axis, from the pivot
  double reach;       // no point of the core is further from the axis
  double size;        // at most its diameter
  bool was_coarse;    // a cast has let it enter a shape deeper than the slop unseen
} Swinger;

// Takes over `copy`, which lies where the swing starts.
INTERNAL void obb_swinger_init(Swinger *swinger, const Swing *swing, Vector pivot, Shape *copy);

// The pair as it is at time t. It lasts until the swinger is used again.
INTERNAL void obb_swinger_pair(Swinger *swinger, double t, const Shape *b, ConvexPair *pair);

// Whether it goes deeper into `b` than the slop. If so, the impact is the touch that leads there. It may miss
// an impact after `limit`, and an overlap that passes the slop by less than a thousandth of its size.
INTERNAL bool obb_swing_cast(Swinger *swinger, const Shape *b, double limit, Impact *impact);

// The same, for an overlap at time t or just before.
INTERNAL bool obb_swing_trace_back(Swinger *swinger, const Shape *b, double t, Impact *impact);

// For pruning: a time before which, within `times`, it stays clear of the slop of `b`; or infinity if it
// always does. It stops refining once the swinger advances by less than `precision`.
INTERNAL double obb_swing_approach(Swinger *swinger, const Shape *b, Interval times, double precision);

#endif
