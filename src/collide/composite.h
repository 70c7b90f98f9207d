// The queries of queries.h on two shapes, of which one or both are composite. Each runs the narrow phase on
// the pairs of parts that may matter. Ties go to the lowest part of `b`, and then of `a`.
#ifndef OBB_COLLIDE_COMPOSITE_H
#define OBB_COLLIDE_COMPOSITE_H

#include "collide/narrow_phase.h"
#include "collide/seams.h"

INTERNAL bool obb_composite_collides(const Shape *a, const Shape *b);
INTERNAL bool obb_composite_touches(const Shape *a, const Shape *b);

// Returns the deepest pair.
INTERNAL PartPair obb_composite_penetration(const Shape *a, const Shape *b, Separation *separation);

enum { MAX_TOUCHING_PAIRS = 1000000, TOUCHING_PAIR_BYTES = sizeof(PartPair) * 3 / 2 }; // with room to sort it

// Counts the pairs of parts that touch, until they pass the limit. If there is room for all, lists them in
// order.
INTERNAL int obb_find_touching_parts(const Shape *a, const Shape *b, PartPair *pairs, int room);
INTERNAL void obb_composite_manifold(const Shape *a, const Shape *b, PartPair pair, Manifold *manifold);

INTERNAL bool obb_composite_distance(const Shape *a, const Shape *b, Distance *distance);
INTERNAL bool obb_composite_closest_point(const Shape *shape, Vector *point);

typedef struct SweepHit {
  Impact impact;
  PartPair parts;
} SweepHit;

INTERNAL bool obb_composite_sweep(const Shape *a, const Vector *step, const Shape *b, SweepHit *hit);
INTERNAL Vector obb_composite_impact_point(const Shape *a, const Vector *step, const Shape *b,
                                           const SweepHit *hit);

#endif
