#include "mover/tiles.h"

#include "collide/overlap.h"

// The projections of two solids on the normal of a face of either.
typedef struct Spans {
  Vector normal;
  Interval a, b;
} Spans;

static Interval project(const Convex *convex, Vector normal, SupportHint *hint) {
  Interval core = convex_project(convex, normal, hint);
  return (Interval){core.low - convex->radius, core.high + convex->radius};
}

static bool is_flush(double a, double b) { return fabs(a - b) <= SLOP / 2; }

// Advances to the next axis on which they have a face flush. A side of something flat does not count: it
// would be flush with whatever touches it.
static bool next_flush_face(SatAxes *axes, Spans *spans) {
  while (sat_next(axes)) {
    if (obb_sat_face_owner(axes) == FACE_OF_NEITHER) continue;
    Vector normal = sat_separation(axes).normal;
    Interval a = project(&axes->pair->a, normal, &axes->hints[0]);
    Interval b = project(&axes->pair->b, normal, &axes->hints[1]);
    *spans = (Spans){normal, a, b};
    if (!is_zero(normal) && smaller(a.high - a.low, b.high - b.low) > 4 * SLOP &&
        (is_flush(a.low, b.low) || is_flush(a.high, b.high)))
      return true;
  }
  return false;
}

bool obb_have_same_span(const Shape *a, const Shape *b) {
  if (!parts_touch(a, b)) return false;
  ConvexPair pair;
  Spans spans;
  pair_init(&pair, a, ZERO, b);
  for (SatAxes axes = sat_axes(&pair); next_flush_face(&axes, &spans);)
    if (is_flush(spans.a.low, spans.b.low) && is_flush(spans.a.high, spans.b.high)) return true;
  return false;
}

static Interval mirrored(Interval span) { return (Interval){-span.high, -span.low}; }

// Whether their high sides are flush, are nearer to the mover than either's low side, and are left by it.
static bool leaves_high_side(Interval a, Interval b, Interval mover, double push) {
  double depth = a.high - mover.low;
  return is_flush(a.high, b.high) && depth > SLOP / 4 && push >= depth - SLOP &&
         depth <= mover.high - larger(a.low, b.low);
}

bool obb_share_exit(const Shape *a, const Shape *b, const Shape *mover, Vector push) {
  if (!parts_touch(a, b)) return false;
  ConvexPair pair;
  Convex convex;
  Spans spans;
  pair_init(&pair, a, ZERO, b);
  obb_convex_init(&convex, mover, &pair.origin);
  for (SatAxes axes = sat_axes(&pair); next_flush_face(&axes, &spans);) {
    Interval own = project(&convex, spans.normal, &(SupportHint){0});
    double along = dot(spans.normal, push);
    if (leaves_high_side(spans.a, spans.b, own, along) ||
        leaves_high_side(mirrored(spans.a), mirrored(spans.b), mirrored(own), -along))
      return true;
  }
  return false;
}

Joint obb_joint(const Shape *a, const Shape *b) {
  if (!parts_touch(a, b)) return JOINT_NONE;
  ConvexPair pair;
  Spans spans;
  pair_init(&pair, a, ZERO, b);
  SatAxes axes = sat_axes(&pair);
  if (obb_separation(&pair).gap < -SLOP) return JOINT_OVERLAP;
  return next_flush_face(&axes, &spans) ? JOINT_BUTT : JOINT_NONE;
}
