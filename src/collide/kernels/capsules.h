// Two capsules, by the distance between their segments (Ericson, 5.1.9).
#ifndef OBB_COLLIDE_KERNELS_CAPSULES_H
#define OBB_COLLIDE_KERNELS_CAPSULES_H

#include "collide/distance.h"
#include "collide/kernels/verdict.h"
#include "collide/manifold.h"
#include "collide/sat.h"

static inline bool are_capsules(const Shape *a, const Shape *b) {
  return a->kind == KIND_CAPSULE && b->kind == KIND_CAPSULE;
}

typedef struct Segments {
  Vector on_a;    // its nearest point, in world space
  Vector u, v;    // along `a` and `b`
  double s, t;    // how far along each its nearest point lies
  Vector between; // to that of `a`, from that of `b`
  double square;  // of that
  double size;    // squared too
} Segments;

// Nothing branches, since where the nearest points lie cannot be predicted.
SPECIALIZED Segments nearest_on_segments(const Shape *a, const Shape *b, int dimensions) {
  const double *ends_a = a->numbers + vertices_start(dimensions),
               *ends_b = b->numbers + vertices_start(dimensions);
  Vector from_a = load_vector(ends_a, dimensions),
         u = subtract(load_vector(ends_a + dimensions, dimensions), from_a);
  Vector from_b = load_vector(ends_b, dimensions),
         v = subtract(load_vector(ends_b + dimensions, dimensions), from_b);
  Vector origin = shape_get_in(a, ROW_POSITION, dimensions); // as in a ConvexPair
  Vector apart = subtract(shape_get_in(b, ROW_POSITION, dimensions), origin);
  from_a = add(subtract(shape_get_in(a, ROW_CENTER, dimensions), origin), from_a);
  from_b = add(subtract(shape_get_in(b, ROW_CENTER, dimensions), origin), from_b);
  Vector offset = subtract(from_a, from_b);
  double uu = dot_in(u, u, dimensions), uv = dot_in(u, v, dimensions), vv = dot_in(v, v, dimensions);
  double along_u = dot_in(u, offset, dimensions), along_v = dot_in(v, offset, dimensions);
  double s = clamp((uv * along_v - vv * along_u) / larger(uu * vv - uv * uv, 1e-200), 0, 1);
  double t = clamp((uv * s + along_v) * (1 / (vv + 1e-200)), 0, 1);
  s = clamp((uv * t - along_u) * (1 / (uu + 1e-200)), 0, 1);
  Vector between = advance(advance(offset, u, s), v, -t);
  double size = uu + vv + dot_in(offset, offset, dimensions) +
                (dot_in(from_a, from_a, dimensions) + dot_in(apart, apart, dimensions)) * 1e-12;
  return (Segments){add(origin, advance(from_a, u, s)),   u,   v, s, t, between,
                    dot_in(between, between, dimensions), size};
}

// The formula loses half the digits when the segments are nearly parallel, hence the wide tolerance.
SPECIALIZED Verdict are_within(const Segments *segments, double reach) {
  if (fabs(segments->square - reach * reach) <= 1e-6 * segments->size + 1e-40) return VERDICT_UNSURE;
  return segments->square < reach * reach ? VERDICT_YES : VERDICT_NO;
}

SPECIALIZED Verdict capsules_meet(const Shape *a, const Shape *b, double margin, int dimensions) {
  Segments segments = nearest_on_segments(a, b, dimensions);
  return are_within(&segments, a->radius + b->radius + margin);
}

// Returns whether the normal is true: no end may lie nearer along it than the nearest points do.
SPECIALIZED bool separate_segments(const Segments *segments, double radius, Separation *separation,
                                   int dimensions) {
  double distance = sqrt(segments->square), s = segments->s, t = segments->t;
  double on_u = dot_in(segments->between, segments->u, dimensions),
         on_v = -dot_in(segments->between, segments->v, dimensions);
  double slack = larger(s * on_u, (s - 1) * on_u) + larger(t * on_v, (t - 1) * on_v);
  *separation = (Separation){divide(segments->between, distance), distance - radius};
  return segments->square > 1e-6 * segments->size + 1e-40 &&
         slack * slack <= 0x1p-98 * segments->size * segments->square;
}

// These three answer as the ring kernels do.

// In 3D, where segments seldom meet.
SPECIALIZED bool capsules_separation(const Shape *a, const Shape *b, Separation *separation) {
  Segments segments = nearest_on_segments(a, b, 3);
  return separate_segments(&segments, a->radius + b->radius, separation, 3);
}

SPECIALIZED bool capsules_distance(const Shape *a, const Shape *b, Distance *distance, int dimensions) {
  Segments segments = nearest_on_segments(a, b, dimensions);
  Separation separation;
  double radius = a->radius + b->radius;
  Verdict verdict = are_within(&segments, radius);
  if (verdict == VERDICT_YES) {
    Vector shared = advance(segments.on_a, segments.between, -a->radius / radius);
    *distance = (Distance){0, shared, shared};
    return true;
  }
  if (verdict == VERDICT_UNSURE || !separate_segments(&segments, radius, &separation, dimensions))
    return false;
  *distance = (Distance){separation.gap, advance(segments.on_a, separation.normal, -a->radius),
                         advance(subtract(segments.on_a, segments.between), separation.normal, b->radius)};
  return true;
}

// In 3D. Segments that cross as seen along the normal have one contact.
SPECIALIZED Verdict capsules_contacts(const Shape *a, const Shape *b, Manifold *manifold) {
  Segments segments = nearest_on_segments(a, b, 3);
  Separation separation;
  Verdict verdict = are_within(&segments, a->radius + b->radius + SLOP);
  if (verdict != VERDICT_YES) return verdict;
  if (!separate_segments(&segments, a->radius + b->radius, &separation, 3)) return VERDICT_UNSURE;
  double crossing = dot(separation.normal, cross(segments.u, segments.v));
  manifold->points[0] = advance(segments.on_a, separation.normal, -(a->radius + separation.gap / 2));
  manifold->count = 1;
  return crossing * crossing > 1e-4 * dot(segments.u, segments.u) * dot(segments.v, segments.v)
             ? VERDICT_YES
             : VERDICT_UNSURE;
}

#endif
