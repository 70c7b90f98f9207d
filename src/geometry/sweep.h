// One shape moving in a straight line toward another.
#ifndef OBB_SWEEP_H
#define OBB_SWEEP_H

#include "geometry/pair.h"

typedef struct Impact {
  double t; // the fraction of the step at which they first touch
  Vector normal;
  bool buried; // they start deeper than the allowance: t is 0, and the normal is the way out
} Impact;

// Whether `a`, moved along `step`, would be deeper in `b` than `allowance` at any time.
INTERNAL bool obb_sweep(const Pair *pair, Vector step, double allowance, Impact *impact);

// Where they meet, in the world. Moves the pair's `a` to the impact.
INTERNAL Vector obb_impact_point(Pair *pair, Vector step, const Impact *impact);

#endif
