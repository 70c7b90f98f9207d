#include "collide/narrow_phase.h"

#include "collide/kernels/capsules.h"
#include "collide/kernels/rings.h"
#include "collide/overlap.h"

// Each way of answering is a function that is never in line, so that none pays for the stack and the
// registers of another.

static NOT_INLINE void separate_as_pair(const Shape *a, const Shape *b, Separation *separation) {
  ConvexPair pair;
  pair_init(&pair, a, ZERO, b);
  *separation = obb_separation(&pair);
}

static NOT_INLINE bool separate_capsules(const Shape *a, const Shape *b, Separation *separation) {
  return a->dimensions == 3 && capsules_separation(a, b, separation);
}

void obb_parts_separation(const Shape *a, const Shape *b, Separation *separation) {
  if (are_capsules(a, b) && separate_capsules(a, b, separation)) return;
  RingPair rings;
  if (!pair_rings(&rings, a, b) || !ring_kernels()->separation(&rings, separation))
    separate_as_pair(a, b, separation);
}

static NOT_INLINE bool manifold_as_pair(const Shape *a, const Shape *b, Manifold *manifold) {
  if (!parts_touch(a, b)) return false;
  ConvexPair pair;
  pair_init(&pair, a, ZERO, b);
  obb_manifold(&pair, obb_separation(&pair).normal, manifold);
  return true;
}

bool obb_parts_manifold(const Shape *a, const Shape *b, Manifold *manifold) {
  RingPair rings;
  Verdict verdict = VERDICT_UNSURE;
  if (pair_rings(&rings, a, b)) {
    verdict = are_bounds_apart(a, b, SLOP, 2) ? VERDICT_NO : ring_kernels()->contacts(&rings, manifold);
  } else if (are_capsules(a, b)) {
    verdict = capsules_contacts(a, b, manifold);
  }
  return verdict == VERDICT_UNSURE ? manifold_as_pair(a, b, manifold) : verdict == VERDICT_YES;
}

// From the closest points of the cores to those of the surfaces, for shapes that are apart.
static inline Distance distance_apart(const ConvexPair *pair, const ClosestPoints *closest) {
  Vector normal = pair_radius(pair) > 0 ? normalize(closest->direction) : ZERO;
  return (Distance){larger(closest->distance - pair_radius(pair), 0),
                    add(pair->origin, advance(closest->on_a, normal, -pair->a.radius)),
                    add(pair->origin, advance(closest->on_b, normal, pair->b.radius))};
}

// A gap wider than this is no touch to parts_collide, whichever position it takes as its origin.
static inline double tie_width(const Shape *a, const Shape *b, const ConvexPair *pair) {
  return 64 * obb_pair_noise(pair) +
         1e-13 * max_abs(subtract(shape_get(b, ROW_POSITION), shape_get(a, ROW_POSITION)));
}

static NOT_INLINE void distance_as_pair(const Shape *a, const Shape *b, Distance *distance) {
  ConvexPair pair;
  pair_init(&pair, a, ZERO, b);
  ClosestPoints closest = obb_closest_points(&pair);
  double gap = closest.distance - pair_radius(&pair);
  if (gap > 0 && (gap > tie_width(a, b, &pair) || !parts_collide(a, b))) {
    *distance = distance_apart(&pair, &closest);
  } else {
    Vector shared = shared_point(&pair, &closest);
    *distance = (Distance){0, shared, shared};
  }
}

static NOT_INLINE bool distance_of_capsules(const Shape *a, const Shape *b, Distance *distance) {
  return a->dimensions == 2 ? capsules_distance(a, b, distance, 2) : capsules_distance(a, b, distance, 3);
}

void obb_parts_distance(const Shape *a, const Shape *b, Distance *distance) {
  if (are_capsules(a, b) && distance_of_capsules(a, b, distance)) return;
  RingPair rings;
  if (!pair_rings(&rings, a, b) || !ring_kernels()->distance(&rings, distance))
    distance_as_pair(a, b, distance);
}

Distance obb_point_distance(Vector point, const Shape *b) {
  ConvexPair pair;
  pair_init_point(&pair, point, b);
  ClosestPoints closest = obb_closest_points(&pair);
  return distance_apart(&pair, &closest);
}

static NOT_INLINE bool cast_as_pair(const Shape *a, const Vector *step, const Shape *b, Impact *impact) {
  ConvexPair pair;
  pair_init(&pair, a, ZERO, b);
  return obb_shape_cast(&pair, *step, SLOP, impact);
}

bool obb_parts_cast(const Shape *a, const Vector *step, const Shape *b, Impact *impact) {
  if (a->dimensions == 2 ? do_bounds_pass(a, *step, b, 2) : do_bounds_pass(a, *step, b, 3)) return false;
  RingPair rings;
  Verdict verdict = VERDICT_UNSURE;
  if (pair_rings(&rings, a, b))
    verdict = ring_kernels()->cast(&rings, (Point){step->x, step->y}, SLOP, impact);
  return verdict == VERDICT_UNSURE ? cast_as_pair(a, step, b, impact) : verdict == VERDICT_YES;
}

static NOT_INLINE Vector impact_point_as_pair(const Shape *a, const Vector *step, const Shape *b,
                                              const Impact *impact) {
  ConvexPair pair;
  pair_init(&pair, a, ZERO, b);
  return obb_impact_point(&pair, *step, impact);
}

Vector obb_parts_impact_point(const Shape *a, const Vector *step, const Shape *b, const Impact *impact) {
  if (impact->starts_deep) {
    Distance found;
    obb_parts_distance(a, b, &found);
    return found.on_a;
  }
  RingPair rings;
  Manifold manifold;
  if (pair_rings(&rings, a, b)) {
    rings.center = (Point){rings.center.x + step->x * impact->toi, rings.center.y + step->y * impact->toi};
    if (ring_kernels()->manifold(&rings, (Point){impact->normal.x, impact->normal.y}, &manifold))
      return manifold_center(&manifold);
  }
  return impact_point_as_pair(a, step, b, impact);
}
