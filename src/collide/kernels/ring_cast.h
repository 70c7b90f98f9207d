// A shape cast of one ring at another, as a ray cast at their Minkowski difference.
#ifndef OBB_COLLIDE_KERNELS_RING_CAST_H
#define OBB_COLLIDE_KERNELS_RING_CAST_H

#include "collide/kernels/ring_distance.h"

// How fast the gaps of four faces close.
KERNEL Quad closing_speeds(const Rings *rings, int side, int first, Vector step) {
  const Ring *ring = &rings->sides[side];
  return quad_along(ring->normal_x + first, ring->normal_y + first, side == SIDE_B ? negate(step) : step);
}

// Whether some gap stays at least that wide all along the step.
KERNEL bool stays_apart(const Rings *rings, Vector step, double gap) {
  unsigned wide = 0;
  UNROLLED for (int side = 0; side < 2; side++) {
    for (int i = 0; i < rings->sides[side].face_count; i += 4) {
      Quad closed = quad_max(closing_speeds(rings, side, i, step), quad_splat(0));
      wide |= quad_at_least(quad_subtract(quad_load(rings->sides[side].gaps + i), closed), quad_splat(gap));
    }
  }
  return wide;
}

// When the last of the closing gaps is down to `gap`, or 0.
KERNEL double entry_time(const Rings *rings, Vector step, double gap) {
  Quad last = quad_splat(0);
  UNROLLED for (int side = 0; side < 2; side++) {
    for (int i = 0; i < rings->sides[side].face_count; i += 4) {
      Quad left = quad_subtract(quad_load(rings->sides[side].gaps + i), quad_splat(gap));
      Quad speeds = closing_speeds(rings, side, i, step);
      last = quad_max(quad_where(quad_divide(left, speeds), speeds), last);
    }
  }
  return quad_number(quad_highest(last));
}

// As measure_gaps, after `a` has moved. The corners stay where they were.
KERNEL Quad close_gaps(Rings *rings, Vector moved) {
  Quad widest = quad_splat(-INFINITY);
  UNROLLED for (int side = 0; side < 2; side++) {
    double *gaps = rings->sides[side].gaps;
    for (int i = 0; i < rings->sides[side].face_count; i += 4) {
      Quad left = quad_subtract(quad_load(gaps + i), closing_speeds(rings, side, i, moved));
      quad_store(gaps + i, left);
      widest = quad_max(widest, left);
    }
  }
  return quad_highest(widest);
}

KERNEL void move_corners(Ring *ring, Vector moved) {
  for (int i = 0; i < ring->count; i += 4) {
    quad_store(ring->x + i, quad_add(quad_load(ring->x + i), quad_splat(moved.x)));
    quad_store(ring->y + i, quad_add(quad_load(ring->y + i), quad_splat(moved.y)));
  }
}

// Swept SAT, as in shape_cast.c: the normal is that of the last face to get too deep.
KERNEL Verdict cast_sharp(Rings *rings, Quad widest, Vector step, double allowance, Impact *impact) {
  *impact = (Impact){0, ZERO, quad_number(widest) < -allowance};
  if (!impact->starts_deep) {
    impact->toi = entry_time(rings, step, 0);
    widest = close_gaps(rings, times(step, entry_time(rings, step, -allowance)));
  }
  Face face = widest_face(rings, widest);
  impact->normal = face.normal;
  if (face.is_tied) return VERDICT_UNSURE;
  return impact->starts_deep || dot2(face.normal, step) < 0 ? VERDICT_YES : VERDICT_NO;
}

// Casts at the difference with each face moved out by the radius. That is too large only at its corners, and
// from there the ray can reach the rounded shape only by the circle around that corner.
KERNEL Verdict cast_round(Rings *rings, Quad widest, Vector step, double allowance, Impact *impact) {
  double radius = rings->radius, toi = 0, square = dot2(step, step);
  if (quad_number(widest) > radius + rings->noise) {
    toi = entry_time(rings, step, radius);
    widest = close_gaps(rings, times(step, toi));
    move_corners(&rings->sides[SIDE_A], times(step, toi));
  }
  Face face = widest_face(rings, widest);
  if (toi > 0 && dot2(face.normal, step) >= 0) return VERDICT_NO;
  CoreGap found;
  if (!find_core_gap(rings, face, &found)) return VERDICT_UNSURE;
  *impact = (Impact){toi, found.normal, found.distance - radius < -allowance};
  if (impact->starts_deep) return VERDICT_YES;
  Vector between = subtract(found.on[SIDE_A], found.on[SIDE_B]);
  double along = -dot2(between, step), deep = radius - allowance - rings->noise;
  if (dot2(found.normal, step) >= 0) return VERDICT_NO;
  if (deep <= 0 || square < 1e-200) return VERDICT_UNSURE;
  if (found.distance > radius + rings->noise) {
    if (!found.is_at_corners) return VERDICT_UNSURE;
    double aside = dot2(perpendicular(between), step), room = radius * radius * square - aside * aside;
    if (room <= 0) return VERDICT_NO;
    double further = (found.distance - radius) * (found.distance + radius) / (along + sqrt(room));
    *impact = (Impact){toi + further, normalize(advance(between, step, further)), false};
    if (impact->toi >= 1) return VERDICT_NO;
  }
  // It is a hit, and no graze, if those two points of the cores alone get near enough.
  Vector nearest = advance(between, step, smaller(along / square, 1 - toi));
  return dot2(nearest, nearest) < deep * deep ? VERDICT_YES : VERDICT_UNSURE;
}

static TARGET Verdict rings_cast(const RingPair *pair, Point along, double allowance, Impact *impact) {
  Rings rings;
  Vector step = {along.x, along.y};
  if (!load_rings(&rings, pair, UNIT_NORMALS) || allowance < 8 * rings.noise) return VERDICT_UNSURE;
  Quad widest = measure_gaps(&rings);
  if (stays_apart(&rings, step, rings.radius - allowance)) return VERDICT_NO;
  return rings.radius == 0 ? cast_sharp(&rings, widest, step, allowance, impact)
                           : cast_round(&rings, widest, step, allowance, impact);
}

#endif
