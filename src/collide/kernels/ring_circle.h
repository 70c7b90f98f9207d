// Whether a polygon and a circle meet, and how far apart they are. With only a point to measure to, making
// the normals unit would be the slowest step, so these do without.
#ifndef OBB_COLLIDE_KERNELS_RING_CIRCLE_H
#define OBB_COLLIDE_KERNELS_RING_CIRCLE_H

#include "collide/kernels/ring_distance.h"

KERNEL bool is_circle_and_polygon(const RingPair *pair) {
  return (1U << pair->a->kind | 1U << pair->b->kind) == (1U << KIND_POLYGON | 1U << KIND_BALL);
}

// The distance from the center of a circle to every face of a polygon, with no branch, root or division: each
// is squared, and multiplied by the squared length of its face.
static NOT_INLINE TARGET Verdict circle_meets_ring(const RingPair *pair, double margin) {
  Rings rings;
  if (!load_rings(&rings, pair, ANY_NORMALS)) return VERDICT_UNSURE;
  int side = pair->a->kind == KIND_POLYGON ? SIDE_A : SIDE_B;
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

// As any_rings_distance, with one square root: the gaps are compared by their signed squares.
static NOT_INLINE TARGET bool circle_distance(const RingPair *pair, Distance *distance) {
  Rings rings;
  if (!load_rings(&rings, pair, ANY_NORMALS)) return false;
  int side = pair->a->kind == KIND_POLYGON ? SIDE_A : SIDE_B;
  Ring *ring = &rings.sides[side];
  Vector center = ring_corner(&rings.sides[1 - side], 0);
  Quad widest = quad_splat(-INFINITY);
  for (int i = 0; i < ring->count; i += 4) {
    Quad x = quad_load(ring->normal_x + i), y = quad_load(ring->normal_y + i);
    Quad above =
        quad_subtract(quad_along(ring->normal_x + i, ring->normal_y + i, center), face_offsets(ring, i));
    Quad gaps = quad_divide(quad_multiply(above, quad_max(above, quad_subtract(quad_splat(0), above))),
                            quad_add(quad_multiply(x, x), quad_multiply(y, y)));
    quad_store(ring->gaps + i, gaps);
    widest = quad_max(widest, gaps);
  }
  widest = quad_highest(widest);
  double square = quad_number(widest);
  if (square <= rings.noise * rings.noise) {
    *distance = (Distance){0, in_world(&rings, center), in_world(&rings, center)};
    return square < -rings.noise * rings.noise;
  }
  int face = first_bit(faces_as_wide(ring, widest)), next = ring_next(ring, face);
  Vector from = ring_corner(ring, face), edge = perpendicular(ring_normal(ring, face));
  double along = dot2(subtract(center, from), edge), whole = dot2(edge, edge);
  Vector nearest = add(from, divide(times(edge, along), whole));
  if ((along < 0) | (along > whole)) {
    int end = along < 0 ? face : next;
    nearest = ring_corner(ring, end);
    square = dot2(subtract(center, nearest), subtract(center, nearest));
    if (!is_extreme(ring, end, subtract(center, nearest))) return false;
  }
  double apart = sqrt(square), gap = apart - rings.radius;
  Vector on_ring = in_world(&rings, nearest);
  Vector on_circle =
      in_world(&rings, add(nearest, divide(times(subtract(center, nearest), larger(gap, 0)), apart)));
  *distance = side == SIDE_A ? (Distance){larger(gap, 0), on_ring, on_circle}
                             : (Distance){larger(gap, 0), on_circle, on_ring};
  return fabs(gap) > rings.noise;
}

static TARGET bool rings_distance(const RingPair *pair, Distance *distance) {
  return is_circle_and_polygon(pair) ? circle_distance(pair, distance) : any_rings_distance(pair, distance);
}

#endif
