// The first impact of one whole shape that swings toward another. Either may be composite, and ties and seams
// go as in a sweep (composite.h).
#ifndef OBB_COLLIDE_COMPOSITE_SWING_H
#define OBB_COLLIDE_COMPOSITE_SWING_H

#include "collide/composite.h"
#include "collide/swing.h"

// For a swing that turns, and starts no deeper than the slop.
INTERNAL bool obb_first_swing_hit(const Shape *a, const Swing *swing, const Shape *b, SweepHit *hit);

// Where that is, in world space.
INTERNAL Vector obb_swing_hit_point(const Shape *a, const Swing *swing, const Shape *b, const SweepHit *hit);

#endif
