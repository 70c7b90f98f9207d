// Whether two rings meet. A yes or no needs no unit normals, unless one is a capsule or there is a margin.
#ifndef OBB_COLLIDE_KERNELS_RING_MEET_H
#define OBB_COLLIDE_KERNELS_RING_MEET_H

#include "collide/kernels/ring_circle.h"

// SAT, with each gap multiplied by the length of its normal: that of a face, or 1 for a box.
KERNEL Verdict sharp_rings_meet(const RingPair *pair, Loading loading) {
  Rings rings;
  if (!load_rings(&rings, pair, loading)) return VERDICT_UNSURE;
  double gap = quad_number(measure_gaps(&rings)), longest = larger(rings.noise * (3 / RING_NOISE), 1);
  return fabs(gap) <= rings.noise * longest ? VERDICT_UNSURE : gap < 0 ? VERDICT_YES : VERDICT_NO;
}

static NOT_INLINE TARGET Verdict rings_meet_within(const RingPair *pair, double margin) {
  Rings rings;
  CoreGap found;
  if (!load_rings(&rings, pair, UNIT_NORMALS)) return VERDICT_UNSURE;
  Quad widest = measure_gaps(&rings);
  double gap = quad_number(widest), reach = rings.radius + margin;
  if ((gap < -rings.noise) | (gap > reach + rings.noise)) return gap < 0 ? VERDICT_YES : VERDICT_NO;
  if (!find_nearest(&rings, widest_face(&rings, widest), &found)) return VERDICT_UNSURE;
  return judge_gap(&rings, found.distance - reach);
}

static NOT_INLINE TARGET Verdict polygons_meet(const RingPair *pair) {
  return sharp_rings_meet(pair, ANY_NORMALS);
}

// For the smallest, testing the bounds first would cost more than it saves.
static TARGET Verdict rings_meet(const RingPair *pair, double margin) {
  const Shape *a = pair->a, *b = pair->b;
  bool are_sharp = margin == 0 && !is_round(shape_kind(a)) && !is_round(shape_kind(b));
  if (are_sharp && a->vertex_count <= 4 && b->vertex_count <= 4) return sharp_rings_meet(pair, FOUR_CORNERS);
  if (is_circle_and_polygon(pair)) return circle_meets_ring(pair, margin);
  if (are_bounds_apart(a, b, margin, 2)) return VERDICT_NO;
  return are_sharp ? polygons_meet(pair) : rings_meet_within(pair, margin);
}

#endif
