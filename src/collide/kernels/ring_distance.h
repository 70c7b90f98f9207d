// How far apart two rings are, and how deeply they overlap.
#ifndef OBB_COLLIDE_KERNELS_RING_DISTANCE_H
#define OBB_COLLIDE_KERNELS_RING_DISTANCE_H

#include "collide/kernels/ring.h"

// The signed distance of two cores.
typedef struct CoreGap {
  double distance;
  Vector normal; // out of `b`
  Vector on[2];  // by side, if they are apart
  bool is_at_corners;
} CoreGap;

// Whether no part of the ring lies beyond that corner along the direction.
KERNEL bool is_extreme(const Ring *ring, int index, Vector direction) {
  Vector corner = ring_corner(ring, index);
  return larger(dot2(subtract(ring_corner(ring, ring_next(ring, index)), corner), direction),
                dot2(subtract(ring_corner(ring, ring_previous(ring, index)), corner), direction)) <= 0;
}

// The point of a convex polygon that is nearest to one outside it lies on the face with the widest gap. Here
// the polygon is the Minkowski difference, and its face is `face` less the other ring's nearest corner, or
// less its nearest face if the two are parallel. Returns false if the cores touch or rounding has misled it.
KERNEL bool find_nearest(const Rings *rings, Face face, CoreGap *found) {
  const Ring *ring = &rings->sides[face.side], *other = &rings->sides[1 - face.side];
  Vector normal = ring_normal(ring, face.index), tangent = perpendicular(normal);
  int tip = other->count == 1 ? 0 : furthest_along(other->x, other->y, other->count, negate(normal)),
      next = ring_next(ring, face.index);
  Vector point = ring_corner(other, tip);
  bool is_before = dot2(tangent, subtract(point, ring_corner(ring, face.index))) < 0;
  bool is_past = dot2(tangent, subtract(point, ring_corner(ring, next))) > 0;
  found->distance = face.gap;
  found->normal = face.normal;
  found->is_at_corners = false;
  if (!(is_before | is_past)) {
    found->on[face.side] = advance(point, normal, -face.gap);
    found->on[1 - face.side] = point;
    return face.gap > rings->noise;
  }
  int end = is_before ? face.index : next,
      inner = is_before ? ring_previous(other, tip) : ring_next(other, tip);
  Vector corner = ring_corner(ring, end), neighbour = ring_corner(other, inner);
  found->on[face.side] = corner;
  if (other->count > 1 && dot2(normal, subtract(neighbour, point)) <= rings->noise) {
    if ((dot2(tangent, subtract(neighbour, corner)) >= 0) == is_before) {
      found->on[1 - face.side] = advance(corner, normal, face.gap);
      return face.gap > rings->noise;
    }
    tip = inner;
    point = neighbour;
  }
  Vector between = subtract(point, corner);
  found->distance = sqrt(dot2(between, between));
  found->normal = (Vector){between.x / found->distance, between.y / found->distance};
  found->normal = out_of_b(found->normal, face.side);
  found->on[1 - face.side] = point;
  found->is_at_corners = true;
  return found->distance > rings->noise && is_extreme(ring, end, between) &&
         is_extreme(other, tip, negate(between));
}

KERNEL bool find_core_gap(const Rings *rings, Face face, CoreGap *found) {
  if (face.gap >= -rings->noise) return find_nearest(rings, face, found);
  *found = (CoreGap){face.gap, face.normal};
  return !face.is_tied;
}

KERNEL Verdict judge_gap(const Rings *rings, double gap) {
  return fabs(gap) <= rings->noise ? VERDICT_UNSURE : gap < 0 ? VERDICT_YES : VERDICT_NO;
}

// As obb_separation, which without a radius settles for the widest gap.
KERNEL bool find_separation(const Rings *rings, Face face, Separation *separation) {
  CoreGap found;
  *separation = (Separation){face.normal, face.gap};
  if (rings->radius == 0) return !face.is_tied;
  if (!find_core_gap(rings, face, &found)) return false;
  *separation = (Separation){found.normal, found.distance - rings->radius};
  return true;
}

static TARGET bool rings_separation(const RingPair *pair, Separation *separation) {
  Rings rings;
  return load_rings(&rings, pair, UNIT_NORMALS) &&
         find_separation(&rings, widest_face(&rings, measure_gaps(&rings)), separation);
}

// The middle of the part of a segment that lies in a ring (Cyrus and Beck). Returns false if there is none.
KERNEL bool clip_to_ring(const Ring *ring, Vector from, Vector to, double noise, Vector *middle) {
  // Rounding could lengthen a sharp tip by much, so a ring shrinks a little, unless it has no inside.
  double margin = ring->count == 2 ? noise : -noise;
  Quad head = quad_splat(0), tail = head; // the shares that are cut from its two ends
  for (int i = 0; i < ring->face_count; i += 4) {
    Quad offsets = quad_add(face_offsets(ring, i), quad_splat(margin));
    Quad here = quad_subtract(quad_along(ring->normal_x + i, ring->normal_y + i, from), offsets);
    Quad there = quad_subtract(quad_along(ring->normal_x + i, ring->normal_y + i, to), offsets);
    Quad zero = quad_splat(0), fall = quad_subtract(here, there), rise = quad_subtract(there, here);
    head = quad_max(head, quad_where(quad_divide(here, quad_max(fall, zero)), here));
    tail = quad_max(tail, quad_where(quad_divide(there, quad_max(rise, zero)), there));
  }
  double low = quad_number(quad_highest(head)), high = 1 - quad_number(quad_highest(tail));
  *middle = advance(from, subtract(to, from), (low + high) / 2);
  return low <= high;
}

// For cores that overlap, least deeply at `face`. The edge that lies deepest behind it nearly always enters.
KERNEL bool find_shared_point(const Rings *rings, Face face, Vector *shared) {
  int side = rings->sides[face.side].count == 2 ? face.side : 1 - face.side;
  const Ring *ring = &rings->sides[side];
  *shared = ring_corner(ring, 0);
  if (ring->count == 1) return true;
  int edge = face_toward(ring, out_of_b(face.normal, side));
  return clip_to_ring(&rings->sides[1 - side], ring_corner(ring, edge),
                      ring_corner(ring, ring_next(ring, edge)), rings->noise / 8, shared);
}

static NOT_INLINE TARGET bool any_rings_distance(const RingPair *pair, Distance *distance) {
  Rings rings;
  CoreGap found;
  Vector shared;
  if (!load_rings(&rings, pair, UNIT_NORMALS)) return false;
  Face face = widest_face(&rings, measure_gaps(&rings));
  if (face.gap < -rings.noise) {
    if (!find_shared_point(&rings, face, &shared)) return false;
  } else {
    if (!find_nearest(&rings, face, &found)) return false;
    double gap = found.distance - rings.radius, radius_a = rings.sides[SIDE_A].radius;
    if (gap >= -rings.noise) {
      *distance =
          (Distance){gap, in_world(&rings, advance(found.on[SIDE_A], found.normal, -radius_a)),
                     in_world(&rings, advance(found.on[SIDE_B], found.normal, rings.sides[SIDE_B].radius))};
      return gap > rings.noise;
    }
    shared = advance(found.on[SIDE_A], subtract(found.on[SIDE_B], found.on[SIDE_A]), radius_a / rings.radius);
  }
  shared = in_world(&rings, shared);
  *distance = (Distance){0, shared, shared};
  return true;
}

#endif
