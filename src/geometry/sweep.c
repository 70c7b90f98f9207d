#include "geometry/sweep.h"

#include "geometry/collide.h"
#include "geometry/patch.h"

// Newton's method gains a bit a step at its worst, on a tangent, and doubles have 53.
enum { MAX_NEWTON_STEPS = 80 };

static bool report_buried(Separation separation, Impact *impact) {
  *impact = (Impact){0, separation.normal, true};
  return true;
}

// Shapes with no radius are too deep while they are so on every axis at once. The normal is of the last axis
// to get too deep, not the last to touch: that one may be the hidden side of a seam.
static bool sweep_flat(const Pair *pair, Vector step, double allowance, Impact *impact) {
  Interval deep = {-INFINITY, 1};
  Trail trail = {0};
  *impact = (Impact){0};
  for (int i = 0, count = slab_count(pair); i < count; i++) {
    Slab slab = pair_slab(pair, i, &trail);
    double closing = -dot(slab.normal, step);
    if (closing < 0) slab = (Slab){negate(slab.normal), slab.back, slab.front};
    closing = fabs(closing);
    if (slab.back >= -allowance || slab.front - closing >= -allowance) return false;
    if (closing == 0) continue;
    double enters = (slab.front + allowance) / closing;
    if (enters > deep.low) impact->normal = slab.normal;
    deep = (Interval){larger(deep.low, enters), smaller(deep.high, -(slab.back + allowance) / closing)};
    impact->t = larger(impact->t, slab.front / closing);
  }
  if (deep.low < 0) return report_buried(obb_widest_slab(pair), impact);
  return deep.low < deep.high;
}

// A sweep of round shapes, part of the way along.
typedef struct Approach {
  Pair pair;
  Vector start, step;
  double t;
  Separation separation;
} Approach;

// Goes on until the gap is down to `goal`, and says whether it gets there. The signed distance is convex
// along the step, so its tangent never overshoots. Each try aims `beyond` the goal, so as to arrive.
static bool approach(Approach *way, double goal, double beyond) {
  for (int i = 0; i < MAX_NEWTON_STEPS && way->separation.gap > goal; i++) {
    double closing = -dot(way->separation.normal, way->step), left = way->separation.gap - goal;
    if (closing * (1 - way->t) < left) return false;
    double t = smaller(way->t + (left + beyond) / closing, 1);
    if (t == way->t) break;
    way->t = t;
    way->pair.a.center = advance(way->start, way->step, t);
    way->separation = obb_separation(&way->pair);
  }
  return true;
}

static bool sweep_round(const Pair *pair, Vector step, double allowance, Impact *impact) {
  Approach way = {*pair, pair->a.center, step, 0, obb_separation(pair)};
  if (way.separation.gap < -allowance) return report_buried(way.separation, impact);
  double noise = pair_noise(pair);
  if (!approach(&way, noise, noise)) return false;
  *impact = (Impact){way.t, way.separation.normal, false};
  // Aiming much beyond the allowance would step over a solid that is entered only a little deeper.
  return dot(impact->normal, step) < 0 && approach(&way, -allowance, 1e-3 * SLOP + noise / 8);
}

bool obb_sweep(const Pair *pair, Vector step, double allowance, Impact *impact) {
  return (pair_radius(pair) == 0 ? sweep_flat : sweep_round)(pair, step, allowance, impact);
}

Vector obb_impact_point(Pair *pair, Vector step, const Impact *impact) {
  pair->a.center = advance(pair->a.center, step, impact->t);
  return impact->buried ? obb_shared_point(pair) : obb_patch_middle(pair, impact->normal);
}
