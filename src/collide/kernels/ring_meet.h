// Whether two rings meet. A yes or no needs no unit normals, unless one is a capsule or there is a margin.
#ifndef OBB_COLLIDE_KERNELS_RING_MEET_H
#define OBB_COLLIDE_KERNELS_RING_MEET_H

#include "collide/kernels/ring_distance.h"

// SAT, with each gap multiplied by the length of its normal: that of a face, or 1 for a box.
KERNEL Verdict sharp_rings_meet(const Couple *couple, Loading loading) {
  Rings rings;
  if (!load_rings(&rings, couple, loading)) return VERDICT_UNSURE;
  double gap = quad_number(measure_gaps(&rings)), longest = larger(rings.noise * (3 / RING_NOISE), 1);
  return fabs(gap) <= rings.noise * longest ? VERDICT_UNSURE : gap < 0 ? VERDICT_YES : VERDICT_NO;
}

// The distance from the center of a circle to every face of a polygon, with no branch, root or division: each
// is squared, and multiplied by the squared length of its face.
static NOT_INLINE TARGET Verdict circle_meets_ring(const Couple *couple, double margin) {
  Rings rings;
  if (!load_rings(&rings, couple, ANY_NORMALS)) return VERDICT_UNSURE;
  int side = couple->a->kind == KIND_POLYGON ? SIDE_A : SIDE_B;
  const Ring *ring = &rings.sides[side], *circle = &rings.sides[1 - side];
  double reach = rings.radius + margin, more = reach + rings.noise, less = larger(reach - rings.noise, 0);
  Quad zero = quad_splat(0);
  unsigned outside = 0, shallow = 0; // the faces whose plane the center is beyond, and within rounding of
  unsigned reached = 0, within = 0;  // those that may be within reach, and that surely are
  for (int i = 0; i < ring->count; i += 4) {
    Quad out_x = quad_load(ring->normal_x + i), out_y = quad_load(ring->normal_y + i);
    Quad x = quad_subtract(quad_splat(circle->x[0]), quad_load(ring->x + i));
    Quad y = quad_subtract(quad_splat(circle->y[0]), quad_load(ring->y + i));
    Quad square = quad_add(quad_multiply(out_x, out_x), quad_multiply(out_y, out_y));
    Quad above = quad_add(quad_multiply(out_x, x), quad_multiply(out_y, y));
    Quad along = quad_subtract(quad_multiply(out_x, y), quad_multiply(out_y, x));
    Quad beyond = quad_max(quad_max(quad_subtract(zero, along), quad_subtract(along, square)), zero);
    Quad sum = quad_add(quad_multiply(above, above), quad_multiply(beyond, beyond));
    outside |= quad_at_least(above, zero);
    shallow |= quad_at_least(quad_multiply(square, quad_splat(rings.noise * rings.noise)),
                             quad_multiply(above, above));
    reached |= quad_at_least(quad_multiply(square, quad_splat(more * more)), sum);
    within |= ~quad_at_least(sum, quad_multiply(square, quad_splat(less * less))) & 15;
  }
  bool is_yes = (within != 0) | ((outside | shallow) == 0), is_no = (reached == 0) & (outside != 0);
  return is_yes == is_no ? VERDICT_UNSURE : is_yes ? VERDICT_YES : VERDICT_NO;
}

static NOT_INLINE TARGET Verdict rings_meet_within(const Couple *couple, double margin) {
  Rings rings;
  CoreGap found;
  if (!load_rings(&rings, couple, UNIT_NORMALS)) return VERDICT_UNSURE;
  Quad widest = measure_gaps(&rings);
  double gap = quad_number(widest), reach = rings.radius + margin;
  if ((gap < -rings.noise) | (gap > reach + rings.noise)) return gap < 0 ? VERDICT_YES : VERDICT_NO;
  if (!find_nearest(&rings, widest_face(&rings, widest), &found)) return VERDICT_UNSURE;
  return judge_gap(&rings, found.distance - reach);
}

static NOT_INLINE TARGET Verdict polygons_meet(const Couple *couple) {
  return sharp_rings_meet(couple, ANY_NORMALS);
}

// For the smallest, testing the bounds first would cost more than it saves.
static TARGET Verdict rings_meet(const Couple *couple, double margin) {
  const Shape *a = couple->a, *b = couple->b;
  unsigned kinds = 1U << a->kind | 1U << b->kind;
  bool are_sharp = margin == 0 && !(kinds & (1U << KIND_CAPSULE | 1U << KIND_BALL));
  if (are_sharp && a->vertex_count <= 4 && b->vertex_count <= 4)
    return sharp_rings_meet(couple, FOUR_CORNERS);
  if (kinds == (1U << KIND_POLYGON | 1U << KIND_BALL)) return circle_meets_ring(couple, margin);
  if (are_bounds_apart(a, b, margin, 2)) return VERDICT_NO;
  return are_sharp ? polygons_meet(couple) : rings_meet_within(couple, margin);
}

#endif
