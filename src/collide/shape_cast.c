#include "collide/shape_cast.h"

#include "collide/distance.h"
#include "collide/kernels/rings.h"
#include "collide/kernels/triangles.h"
#include "collide/manifold.h"
#include "collide/overlap.h"

static bool report_deep_start(Separation separation, Impact *impact) {
  *impact = (Impact){0, separation.normal, true};
  return true;
}

// Shapes without a radius: swept SAT (Ericson, 5.5.2). They penetrate only while every axis overlaps by more
// than the allowance. The normal is that of the last axis to get too deep, not the last to touch, which may
// be the hidden side of a seam.

// Narrows the times at which they are too deep. Returns false if this axis shows that they never are.
SPECIALIZED bool cast_on_axis(AxisSeparation axis, Vector step, double allowance, Interval *too_deep,
                              Impact *impact) {
  double speed = -dot(axis.normal, step); // at which the front gap closes
  const double gaps[2] = {axis.front, axis.back};
  int turns = speed < 0; // an index, since a branch could not be predicted
  axis = (AxisSeparation){times(axis.normal, 1 - 2 * turns), gaps[turns], gaps[1 - turns]};
  speed = fabs(speed);
  if (axis.back >= -allowance || axis.front - speed >= -allowance) return false;
  if (speed == 0) return true;
  double enters = (axis.front + allowance) / speed, leaves = -(axis.back + allowance) / speed;
  if (enters > too_deep->low) impact->normal = axis.normal;
  *too_deep = (Interval){larger(too_deep->low, enters), smaller(too_deep->high, leaves)};
  impact->toi = larger(impact->toi, axis.front / speed);
  return true;
}

static bool cast_by_sat(const ConvexPair *pair, Vector step, double allowance, Impact *impact) {
  Interval too_deep = {-INFINITY, 1};
  *impact = (Impact){0};
  if (are_rectangles(pair)) {
    UNROLLED for (int i = 0; i < RECTANGLE_AXES; i++) {
      if (!cast_on_axis(rectangle_separation(pair, i), step, allowance, &too_deep, impact)) return false;
    }
  } else {
    if (pair->a.dimensions == 3) { // the widest gap costs less than a few of the fifteen axes
      Separation start = obb_sat_max_separation(pair);
      if (start.gap < -allowance) return report_deep_start(start, impact);
      if (start.gap + smaller(dot(start.normal, step), 0) >= -allowance) return false;
    }
    for (SatAxes axes = sat_axes(pair); sat_next(&axes);)
      if (!cast_on_axis(sat_separation(&axes), step, allowance, &too_deep, impact)) return false;
  }
  if (too_deep.low < 0) return report_deep_start(obb_sat_max_separation(pair), impact);
  return too_deep.low < too_deep.high;
}

// Round shapes and hulls: conservative advancement, which for a translation is Newton's method on the signed
// distance. That distance is convex along the step, so its tangent never overshoots.

enum { MAX_NEWTON_STEPS = 80 }; // at its worst, on a tangent, a step gains one bit, and doubles have 53

typedef struct Advancement {
  ConvexPair pair; // with `a` at start + t * step
  Vector start, step;
  double t;
  Separation separation; // of that pair
  Vector approach;       // the normal along which the last step was taken
} Advancement;

// Advances until the gap is down to `goal`, and returns false if it never is. Each step aims `overshoot` past
// the goal, or it would only ever approach it.
static bool advance_to_gap(Advancement *state, double goal, double overshoot) {
  for (int i = 0; i < MAX_NEWTON_STEPS && state->separation.gap > goal; i++) {
    double speed = -dot(state->separation.normal, state->step), left = state->separation.gap - goal;
    if (speed * (1 - state->t) < left) return false;
    state->approach = state->separation.normal;
    double t = smaller(state->t + (left + overshoot) / speed, 1);
    if (t == state->t) break;
    state->t = t;
    state->pair.a.center = advance(state->start, state->step, t);
    state->separation = obb_separation(&state->pair);
  }
  return true;
}

static Advancement start_advancement(const ConvexPair *pair, Vector step) {
  Separation separation = obb_separation(pair);
  return (Advancement){*pair, pair->a.center, step, 0, separation, separation.normal};
}

bool obb_first_approach(const ConvexPair *pair, Vector step, double gap, Impact *impact) {
  Advancement state = start_advancement(pair, step);
  if (!advance_to_gap(&state, gap, gap / 2)) return false;
  *impact = (Impact){state.t, state.approach, false};
  return true;
}

// Most misses show along the line on which the centers pass nearest, for the price of one support point each.
static bool passes_clear(const ConvexPair *pair, Vector step) {
  Vector offset = subtract(pair->a.center, pair->b.center);
  Vector normal =
      normalize(advance(offset, step, clamp(-dot(offset, step) / (dot(step, step) + 1e-200), 0, 1)));
  Vector between = subtract(convex_support(&pair->a, negate(normal), &(int){0}),
                            convex_support(&pair->b, normal, &(int){0}));
  return dot(between, normal) + smaller(dot(step, normal), 0) > pair_radius(pair) + 4 * obb_pair_noise(pair);
}

// First to the touch, which is the result; then on to the allowance, which tells a hit from a graze.
static bool cast_by_advancement(const ConvexPair *pair, Vector step, double allowance, Impact *impact) {
  if (passes_clear(pair, step)) return false;
  Advancement state = start_advancement(pair, step);
  if (state.separation.gap < -allowance) return report_deep_start(state.separation, impact);
  double noise = obb_pair_noise(pair);
  if (!advance_to_gap(&state, noise, noise)) return false;
  *impact = (Impact){state.t, state.separation.normal, false};
  // A larger overshoot could step over a solid that is entered only a little deeper than the allowance.
  // Without a radius the distance has no curve, and only rounding needs one.
  double overshoot = (pair_radius(pair) > 0 ? 1e-3 * SLOP : 0) + noise / 8;
  if (dot(impact->normal, step) >= 0 || !advance_to_gap(&state, -allowance, overshoot)) return false;
  if (pair_radius(pair) == 0) impact->normal = state.approach; // as by SAT, the last axis to get too deep
  return true;
}

static bool cast_pair(const ConvexPair *pair, Vector step, double allowance, Impact *impact) {
  RingPair rings;
  TrianglePair with_triangle;
  Verdict verdict = VERDICT_UNSURE;
  if (as_ring_pair(&rings, pair)) {
    verdict = ring_kernels()->cast(&rings, (Point){step.x, step.y}, allowance, impact);
  } else if (as_triangle_pair(&with_triangle, pair)) {
    verdict = triangle_kernels()->cast(&with_triangle, &step, 1, allowance, impact);
  }
  if (verdict != VERDICT_UNSURE) return verdict == VERDICT_YES;
  bool has_few_axes = pair_radius(pair) == 0 && !has_hull(pair);
  return (has_few_axes ? cast_by_sat : cast_by_advancement)(pair, step, allowance, impact);
}

bool obb_shape_cast(const ConvexPair *pair, Vector step, double allowance, Impact *impact) {
  ASSERT(allowance > 0);
  bool is_hit = cast_pair(pair, step, allowance, impact);
  ASSERT(!is_hit || (impact->toi >= 0 && impact->toi <= 1 && is_unit(impact->normal)));
  return is_hit;
}

Vector obb_impact_point(ConvexPair *pair, Vector step, const Impact *impact) {
  pair->a.center = advance(pair->a.center, step, impact->toi);
  return impact->starts_deep ? obb_shared_point(pair) : obb_manifold_center(pair, impact->normal);
}
