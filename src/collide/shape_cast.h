// The time of impact of one convex shape that moves in a straight line toward another.
#ifndef OBB_COLLIDE_SHAPE_CAST_H
#define OBB_COLLIDE_SHAPE_CAST_H

#include "collide/pair.h"

typedef struct Impact {
  double toi;       // the fraction of the step at which they first touch
  Vector normal;    // out of `b`
  bool starts_deep; // deeper than the allowance: `toi` is then 0, and the normal is the way out
} Impact;

// Whether `a`, moved along `step`, would at any time be deeper in `b` than `allowance`. So a graze is a miss.
INTERNAL bool obb_shape_cast(const ConvexPair *pair, Vector step, double allowance, Impact *impact);

// Whether `a` comes within `gap` of `b` along `step`, and when it first does.
INTERNAL bool obb_first_approach(const ConvexPair *pair, Vector step, double gap, Impact *impact);

// Where they meet, in world space. Moves the pair's `a` to the impact.
INTERNAL Vector obb_impact_point(ConvexPair *pair, Vector step, const Impact *impact);

#endif
